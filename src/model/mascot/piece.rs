//! One smooth surface of the figure.

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};

use crate::mesh::Vertex;

#[derive(Clone)]
pub struct Piece {
    pub vertices: Vec<Vertex>,
    /// Where two corners meet at a pole, it is a triangle.
    pub quads: Vec<[u32; 4]>,
}

impl Piece {
    /// A closed surface that faces outwards, from a function that goes round in u and shuts at each end of v.
    pub fn closed([columns, rows]: [usize; 2], surface: impl Fn(Vec2) -> Vec3) -> Self {
        let cells =
            |columns: usize, rows: usize| (0..rows).flat_map(move |y| (0..columns).map(move |x| (x, y)));
        let uv =
            |(column, row): (usize, usize)| vec2(column as f32 / columns as f32, row as f32 / rows as f32);
        let points: Vec<Vec3> = cells(columns, rows + 1).map(|cell| surface(uv(cell))).collect();
        let point = |column: usize, row: usize| points[row.min(rows) * columns + column % columns];
        let normal = |column: usize, row: usize| {
            let down = point(column, row + 1) - point(column, row.saturating_sub(1));
            // A pole has no width, so the ring beside it lends its own.
            let ring = row.clamp(1, rows - 1);
            down.cross(point(column + 1, ring) - point(column + columns - 1, ring)).normalize_or_zero()
        };
        let vertex = |(column, row)| Vertex::new(point(column, row), normal(column, row), uv((column, row)));
        let quad = |(column, row)| {
            [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(x, y)| ((row + y) * (columns + 1) + column + x) as u32)
        };
        let mut piece = Self {
            vertices: cells(columns + 1, rows + 1).map(vertex).collect(),
            quads: cells(columns, rows).map(quad).collect(),
        };
        if piece.is_inside_out() {
            piece.turn_faces();
            piece.vertices.iter_mut().for_each(|vertex| vertex.normal = -vertex.normal);
        }
        piece
    }

    fn is_inside_out(&self) -> bool {
        let volume = |quad: &[u32; 4]| {
            let [a, b, c, d] = quad.map(|at| self.vertices[at as usize].position - self.vertices[0].position);
            a.dot(b.cross(c) + c.cross(d))
        };
        self.quads.iter().map(volume).sum::<f32>() < 0.0
    }

    fn turn_faces(&mut self) {
        self.quads.iter_mut().for_each(|quad| quad.reverse());
    }

    pub fn placed(mut self, matrix: Affine3A) -> Self {
        let for_normals = matrix.matrix3.inverse().transpose();
        for vertex in &mut self.vertices {
            vertex.position = matrix.transform_point3(vertex.position);
            vertex.normal = (for_normals * vertex.normal).normalize_or_zero();
        }
        if matrix.matrix3.determinant() < 0.0 {
            self.turn_faces();
        }
        self
    }

    /// As it is for a `side` of 1, which is the figure's left, and mirrored for -1.
    pub fn on_side(self, side: f32) -> Self {
        self.placed(Affine3A::from_scale(vec3(side, 1.0, 1.0)))
    }

    pub fn with_uvs(mut self, uv: impl Fn(&Vertex) -> Vec2) -> Self {
        self.vertices.iter_mut().for_each(|vertex| vertex.uv = uv(vertex));
        self
    }

    /// Leans the normals towards those of a simpler shape, so that shade falls in a few large areas.
    pub fn shaded_like(mut self, share: f32, normal: impl Fn(&Vertex) -> Vec3) -> Self {
        for vertex in &mut self.vertices {
            vertex.normal = vertex.normal.lerp(normal(vertex).normalize_or_zero(), share).normalize_or_zero();
        }
        self
    }
}
