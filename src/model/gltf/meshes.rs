use glam::{Vec2, Vec3, Vec4};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Index, Root};

use super::data::{Cache, Data, check_count};
use crate::mesh::{Influence, Lists, Mesh, Offset, Polygons, Vertex};
use crate::value::Attribute;

/// Reads primitives. In a VRM they often share one large set of vertices.
pub struct MeshReader<'a> {
    data: &'a Data<'a>,
    twos: Cache<usize, [f32; 2]>,
    threes: Cache<usize, [f32; 3]>,
    fours: Cache<usize, [f32; 4]>,
    joints: Cache<usize, [u32; 4]>,
}

/// How many triangles a primitive draws, by what the file declares. `None` for lines, points, and one without positions.
pub fn declared_triangles(root: &Root, primitive: &Primitive) -> Option<u64> {
    let counted =
        attribute(primitive, Semantic::Positions).map(|positions| primitive.indices.unwrap_or(positions))?;
    let corners = root.get(counted).map_or(0, |accessor| accessor.count.0);
    match primitive.mode {
        Checked::Valid(Mode::Triangles) => Some(corners / 3),
        Checked::Valid(Mode::TriangleStrip | Mode::TriangleFan) => Some(corners.saturating_sub(2)),
        _ => None,
    }
}

pub fn attribute(primitive: &Primitive, semantic: Semantic) -> Option<Index<Accessor>> {
    primitive.attributes.get(&Checked::Valid(semantic)).copied()
}

/// The accessors of sets 0, 1 and so on, as far as they go.
pub fn sets(primitive: &Primitive, semantic: fn(u32) -> Semantic) -> impl Iterator<Item = Index<Accessor>> {
    (0..).map_while(move |set| attribute(primitive, semantic(set)))
}

impl<'a> MeshReader<'a> {
    pub fn new(data: &'a Data<'a>) -> Self {
        Self {
            data,
            twos: Cache::default(),
            threes: Cache::default(),
            fours: Cache::default(),
            joints: Cache::default(),
        }
    }

    /// Joints count within the skin, and morphs from 0.
    pub fn read(&mut self, primitive: &Primitive, material: u32) -> Result<Polygons, String> {
        let data = self.data;
        let mut threes =
            |accessor: Index<Accessor>| self.threes.get(accessor.value(), || data.floats(accessor));
        let positions = threes(attribute(primitive, Semantic::Positions).ok_or("it has no POSITION")?)?;
        let count = positions.len();
        let mut indices = corners(primitive, data, count)?;
        let used = Polygons::renumber(&mut indices, count);
        fn pick<T: Copy>(values: &[T], used: &[usize], count: usize) -> Result<Vec<T>, String> {
            check_count(values.len(), count)?;
            Ok(used.iter().map(|&index| values[index]).collect())
        }
        let mut fours = |accessor| {
            let values = self.fours.get(Index::value(&accessor), || data.floats(accessor))?;
            Ok::<_, String>(pick(&values, &used, count)?.into_iter().map(Vec4::from))
        };

        let vertices = used.iter().map(|&index| Vertex::at(positions[index].into())).collect();
        let mut mesh = Mesh { vertices, indices, ..Mesh::default() };
        if let Some(normals) = attribute(primitive, Semantic::Normals) {
            let normals = pick(&threes(normals)?, &used, count)?;
            mesh.vertices.iter_mut().zip(normals).for_each(|(vertex, normal)| vertex.normal = normal.into());
            if let Some(tangents) = attribute(primitive, Semantic::Tangents) {
                mesh.extras.layers.insert(Attribute::Tangent, fours(tangents)?.collect());
            }
        }
        for (set, uvs) in (1..=Attribute::UV_SETS).zip(sets(primitive, Semantic::TexCoords)) {
            mesh.set_uvs(
                set,
                pick(&self.twos.get(uvs.value(), || data.floats(uvs))?, &used, count)?
                    .into_iter()
                    .map(Vec2::from),
            );
        }
        for (set, colors) in (1..=Attribute::COLOR_SETS).zip(sets(primitive, Semantic::Colors)) {
            mesh.set_colors(set, fours(colors)?);
        }

        let mut influences = Vec::new();
        for (joints, weights) in sets(primitive, Semantic::Joints).zip(sets(primitive, Semantic::Weights)) {
            let joints = pick(&self.joints.get(joints.value(), || data.integers(joints))?, &used, count)?;
            for (vertex, (joints, weights)) in (0..).zip(joints.into_iter().zip(fours(weights)?)) {
                let pairs = joints
                    .into_iter()
                    .zip(weights.to_array())
                    .filter(|(_, weight)| *weight > 0.0 && weight.is_finite());
                influences.extend(pairs.map(|(joint, weight)| (vertex, Influence { joint, weight })));
            }
        }
        mesh.extras.influences = Lists::grouped(influences);

        let mut offsets = Vec::new();
        for (morph, target) in (0..).zip(primitive.targets.iter().flatten()) {
            let [positions, normals] = [target.positions, target.normals].map(|accessor| match accessor {
                Some(accessor) => pick(&threes(accessor)?, &used, count),
                None => Ok(vec![[0.0; 3]; used.len()]),
            });
            for (vertex, (position, normal)) in (0..).zip(positions?.into_iter().zip(normals?)) {
                let [position, normal] = [position, normal]
                    .map(|offset| Some(Vec3::from(offset)).filter(|v| v.is_finite()).unwrap_or_default());
                if (position, normal) != (Vec3::ZERO, Vec3::ZERO) {
                    offsets.push((vertex, Offset { morph, position, normal }));
                }
            }
        }
        mesh.extras.offsets = Lists::grouped(offsets);
        Ok(Polygons::from_triangles(mesh, material))
    }
}

/// Three for each triangle, each below `count`.
pub fn corners(primitive: &Primitive, data: &Data<'_>, count: usize) -> Result<Vec<u32>, String> {
    let mut listed = match primitive.indices {
        Some(indices) => data.integers::<1>(indices)?.into_flattened(),
        None => (0..count as u32).collect(),
    };
    if let Some(index) = listed.iter().find(|&&index| index as usize >= count) {
        return Err(format!("it uses vertex {index}, and has only {count}"));
    }
    let windows = listed.windows(3);
    Ok(match primitive.mode {
        Checked::Valid(Mode::TriangleStrip) => {
            windows.enumerate().flat_map(|(at, w)| [w[0], w[1 + at % 2], w[2 - at % 2]]).collect()
        }
        Checked::Valid(Mode::TriangleFan) => windows.flat_map(|w| [w[1], w[2], listed[0]]).collect(),
        _ if listed.len() % 3 != 0 => {
            return Err(format!("its {} corners do not make whole triangles", listed.len()));
        }
        _ => std::mem::take(&mut listed),
    })
}
