//! The primitives of a mesh that share their vertices, as a VRM's do, and so share what is added to them.

use glam::{Vec2, Vec3, Vec4};
use gltf::json::mesh::{Primitive, Semantic};
use gltf::json::{Accessor, Index};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use serde_json::Value as Json;

use super::{Channel, OutlineNormals};
use crate::mesh::{Mesh, Polygons, Vertex};
use crate::model::gltf::{Container, Data, Document, attribute, corners, declared_triangles};
use crate::value::Attribute;

/// All of a mesh's vertex sets, joined and completed.
pub struct Surface {
    pub mesh: Mesh,
    pub tangents: Vec<Vec4>,
}

pub struct VertexSet<'a> {
    file: &'a Container<'a>,
    data: &'a Data<'a>,
    mesh: usize,
    /// The index of each, with its triangles' corners.
    primitives: Vec<(usize, Vec<u32>)>,
    count: usize,
    /// Where it starts in the surface.
    first_vertex: u32,
    first_corner: usize,
    has_normals: bool,
    /// The file's, or zero where it has none that can be used.
    tangents: Vec<Vec4>,
}

impl<'a> VertexSet<'a> {
    /// Also appends each to `joined`.
    pub fn all_of(
        file: &'a Container<'a>,
        data: &'a Data<'a>,
        mesh: usize,
        joined: &mut Polygons,
    ) -> Result<Vec<Self>, String> {
        let mut groups = IndexMap::<_, Vec<usize>>::new();
        for (index, primitive) in file.root.meshes[mesh].primitives.iter().enumerate() {
            if declared_triangles(&file.root, primitive).is_some_and(|count| count > 0) {
                let json = &file.json["meshes"][mesh]["primitives"][index];
                groups.entry((&json["attributes"], &json["targets"])).or_default().push(index);
            }
        }
        let read = |members: Vec<usize>| {
            let mut set = Self {
                file,
                data,
                mesh,
                primitives: members.into_iter().map(|index| (index, Vec::new())).collect(),
                count: 0,
                first_vertex: joined.mesh.vertices.len() as u32,
                first_corner: joined.mesh.indices.len(),
                has_normals: false,
                tangents: Vec::new(),
            };
            joined.append(Polygons::from_triangles(set.read()?, 0));
            Ok(set)
        };
        groups.into_values().map(read).collect()
    }

    fn primitive(&self, index: usize) -> &'a Primitive {
        &self.file.root.meshes[self.mesh].primitives[index]
    }

    fn accessor(&self, semantic: Semantic) -> Option<Index<Accessor>> {
        attribute(self.primitive(self.primitives[0].0), semantic)
    }

    /// One for each vertex, which is `absent` if there is no such attribute.
    fn values<const N: usize>(&self, semantic: Semantic, absent: f32) -> Result<Vec<[f32; N]>, String> {
        match self.accessor(semantic) {
            Some(accessor) => self.data.floats_for(accessor, self.count),
            None => Ok(vec![[absent; N]; self.count]),
        }
    }

    /// The UV set in which a material's normal map lies, from 0.
    fn normal_mapped_set(&self) -> Option<u32> {
        let materials = self.primitives.iter().filter_map(|(index, _)| self.primitive(*index).material);
        let mut maps = materials
            .filter_map(|material| self.file.json["materials"][material.value()].get("normalTexture"));
        maps.next().map(|map| map["texCoord"].as_u64().unwrap_or(0) as u32)
    }

    fn read(&mut self) -> Result<Mesh, String> {
        let positions =
            self.data.floats::<3>(self.accessor(Semantic::Positions).ok_or("it has no POSITION")?)?;
        if !positions.as_flattened().iter().all(|number| number.is_finite()) {
            return Err("a vertex's position is not three finite numbers".into());
        }
        self.count = positions.len();
        for at in 0..self.primitives.len() {
            self.primitives[at].1 = corners(self.primitive(self.primitives[at].0), self.data, self.count)?;
        }
        let vertex = |(position, normal): ([f32; 3], [f32; 3])| {
            Vertex::new(position.into(), Vec3::from(normal).normalize_or_zero(), Vec2::ZERO)
        };
        let mut mesh = Mesh {
            vertices: positions.into_iter().zip(self.values(Semantic::Normals, 0.0)?).map(vertex).collect(),
            indices: self.primitives.iter().flat_map(|(_, corners)| corners).copied().collect(),
            ..Mesh::default()
        };
        let uvs = self.values::<2>(Semantic::TexCoords(self.normal_mapped_set().unwrap_or(0)), 0.0)?;
        mesh.set_uvs(1, uvs.into_iter().map(Vec2::from));
        self.has_normals =
            mesh.indices.iter().all(|&index| mesh.vertices[index as usize].normal != Vec3::ZERO);

        let usable = |(tangent, vertex): ([f32; 4], &Vertex)| {
            let tangent = Vec4::from(tangent);
            let spans_a_frame =
                tangent.truncate().cross(vertex.normal).length() > 1e-2 && tangent.w.abs() == 1.0;
            if spans_a_frame && tangent.is_finite() { tangent } else { Vec4::ZERO }
        };
        self.tangents =
            self.values(Semantic::Tangents, 0.0)?.into_iter().zip(&mesh.vertices).map(usable).collect();
        mesh.extras.layers.insert(Attribute::Tangent, self.tangents.clone());
        Ok(mesh)
    }

    pub fn write(
        &self,
        surface: &Surface,
        options: OutlineNormals,
        document: &mut Document,
    ) -> Result<(), String> {
        let channel = options.channel;
        let alphas = self.alphas(options)?;
        let has_tangents = !self.tangents.contains(&Vec4::ZERO);
        // The file's vertex and the surface's, for each one that is written.
        let mut vertices: Vec<(u32, u32)> = (0..self.count as u32).zip(self.first_vertex..).collect();
        // One tangent serves both sides of a mirror seam, unless a normal map would show that.
        if !self.has_normals || (!has_tangents && self.normal_mapped_set().is_some()) {
            self.split(surface, &mut vertices, document)?;
        }

        let each = |value: &dyn Fn(usize, &Vertex, Vec4) -> Vec4| -> Vec<Vec4> {
            let at = |&(own, index): &(u32, u32)| {
                value(own as usize, &surface.mesh.vertices[index as usize], surface.tangents[index as usize])
            };
            vertices.iter().map(at).collect()
        };
        let mut add = |semantic: Semantic, values: Vec<Vec4>, components: usize| {
            let accessor = document.add_attribute(&values, components);
            self.patch(document, |primitive| primitive["attributes"][semantic.to_string()] = accessor.into());
        };
        if !self.has_normals {
            add(Semantic::Normals, each(&|_, vertex, _| vertex.normal.extend(0.0)), 3);
        }
        if !has_tangents {
            add(Semantic::Tangents, each(&|_, _, tangent| tangent), 4);
        }
        for filler in channel.earlier().filter(|earlier| self.accessor(earlier.semantic()).is_none()) {
            let kind = filler.attribute();
            add(filler.semantic(), vec![kind.neutral(); vertices.len()], kind.components());
        }
        let encoded = each(&|own, vertex, tangent| {
            // A flat card has no smooth normal.
            channel.encode(
                vertex.smooth_normal.normalize_or(vertex.normal),
                vertex.normal,
                tangent,
                alphas[own],
            )
        });
        add(channel.semantic(), encoded, channel.attribute().components());
        Ok(())
    }

    /// The alphas to keep, if the channel may be written. One that is all zero, or all white, holds no data.
    fn alphas(&self, OutlineNormals { channel, overwrites }: OutlineNormals) -> Result<Vec<f32>, String> {
        let (is_blank, alphas) = match channel {
            Channel::Uv(_) => {
                let uvs = self.values::<2>(channel.semantic(), 0.0)?;
                (uvs.iter().all(|uv| *uv == [0.0; 2]), vec![1.0; self.count])
            }
            Channel::Color(_) => {
                let colors = self.values::<4>(channel.semantic(), 1.0)?;
                (
                    colors.iter().all(|color| color[..3] == [1.0; 3]),
                    colors.iter().map(|color| color[3]).collect(),
                )
            }
        };
        if !is_blank && !overwrites {
            let name = channel.semantic().to_string();
            return Err(format!(
                "{channel} ({name}) holds data already; choose another channel, or ask to overwrite it"
            ));
        }
        Ok(alphas)
    }

    /// Adds the copies of vertices that the surface made at hard edges and mirror seams.
    fn split(
        &self,
        surface: &Surface,
        vertices: &mut Vec<(u32, u32)>,
        document: &mut Document,
    ) -> Result<(), String> {
        let mut copies = FxHashMap::default();
        let mut in_surface = surface.mesh.indices[self.first_corner..].iter();
        let mut renumber = |(&own, &index): (&u32, &u32)| match index == self.first_vertex + own {
            true => own,
            false => *copies.entry(index).or_insert_with(|| {
                vertices.push((own, index));
                vertices.len() as u32 - 1
            }),
        };
        let renumbered: Vec<Vec<u32>> = (self.primitives.iter())
            .map(|(_, corners)| corners.iter().zip(&mut in_surface).map(&mut renumber).collect())
            .collect();
        if vertices.len() == self.count {
            return Ok(());
        }

        let picked: Vec<u32> = vertices.iter().map(|&(own, _)| own).collect();
        let old = &self.file.json["meshes"][self.mesh]["primitives"][self.primitives[0].0];
        let mut gather =
            |attributes: &Json| document.gather_attributes(self.data, attributes, &picked, self.count);
        let attributes = gather(&old["attributes"])?;
        let targets: Option<Json> =
            old["targets"].as_array().map(|all| all.iter().map(gather).collect()).transpose()?;
        for ((index, _), corners) in self.primitives.iter().zip(renumbered) {
            let indices = document.add_indices(&corners);
            let primitive = &mut document.json["meshes"][self.mesh]["primitives"][*index];
            primitive["attributes"] = attributes.clone();
            primitive["indices"] = indices.into();
            primitive["mode"] = gltf::json::mesh::TRIANGLES.into();
            targets.iter().for_each(|targets| primitive["targets"] = targets.clone());
        }
        Ok(())
    }

    fn patch(&self, document: &mut Document, change: impl Fn(&mut Json)) {
        for (index, _) in &self.primitives {
            change(&mut document.json["meshes"][self.mesh]["primitives"][*index]);
        }
    }
}
