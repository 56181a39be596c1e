//! One pass of any look, as a Bevy material.

use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::pbr::{MaterialPipeline, MaterialPipelineKey};
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, BlendComponent, BlendOperation, BlendState, ColorWrites, DepthBiasState, Face, FrontFace,
    RenderPipelineDescriptor, SpecializedMeshPipelineError,
};
use bevy::shader::ShaderRef;

use super::feeding::{MOST_VALUES, Values};
use super::outline::OUTLINE;
use super::{Pass, Role, geometry};

#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(Key)]
pub struct LookMaterial {
    #[uniform(0)]
    pub values: Values,
    #[texture(1)]
    #[sampler(2)]
    map_0: Option<Handle<Image>>,
    #[texture(3)]
    #[sampler(4)]
    map_1: Option<Handle<Image>>,
    #[texture(5)]
    #[sampler(6)]
    map_2: Option<Handle<Image>>,
    #[texture(7)]
    #[sampler(8)]
    map_3: Option<Handle<Image>>,
    #[texture(9)]
    #[sampler(10)]
    map_4: Option<Handle<Image>>,
    #[texture(11)]
    #[sampler(12)]
    map_5: Option<Handle<Image>>,
    #[texture(13)]
    #[sampler(14)]
    map_6: Option<Handle<Image>>,
    #[texture(15)]
    #[sampler(16)]
    map_7: Option<Handle<Image>>,
    #[texture(17)]
    #[sampler(18)]
    map_8: Option<Handle<Image>>,
    #[texture(19)]
    #[sampler(20)]
    map_9: Option<Handle<Image>>,
    #[texture(21, sample_type = "u_int")]
    pub geometry: Handle<Image>,
    pub key: Key,
    alpha_mode: AlphaMode,
    sort_offset: f32,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Key {
    pub shader: Handle<Shader>,
    pub pass: Pass,
    /// Bevy leaves it to a material to turn the faces of a mirrored mesh back.
    pub is_mirrored: bool,
}

impl From<&LookMaterial> for Key {
    fn from(material: &LookMaterial) -> Self {
        material.key.clone()
    }
}

impl LookMaterial {
    pub fn new(key: Key, maps: &[Handle<Image>], geometry: Handle<Image>, alpha_mode: AlphaMode, sort_offset: f32) -> Self {
        let [map_0, map_1, map_2, map_3, map_4, map_5, map_6, map_7, map_8, map_9] = std::array::from_fn(|index| maps.get(index).cloned());
        let values = [Vec4::ZERO; MOST_VALUES];
        Self { values, map_0, map_1, map_2, map_3, map_4, map_5, map_6, map_7, map_8, map_9, geometry, key, alpha_mode, sort_offset }
    }
}

impl Material for LookMaterial {
    fn alpha_mode(&self) -> AlphaMode {
        self.alpha_mode
    }

    fn depth_bias(&self) -> f32 {
        self.sort_offset
    }

    fn enable_prepass() -> bool {
        false
    }

    /// `specialize` puts the look's shader in place of these. They tell Bevy that its shadow pass reads the material.
    fn prepass_vertex_shader() -> ShaderRef {
        Handle::default().into()
    }

    fn prepass_fragment_shader() -> ShaderRef {
        Handle::default().into()
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let Key { shader, pass, is_mirrored } = key.bind_group_data;
        let always = [Mesh::ATTRIBUTE_POSITION, Mesh::ATTRIBUTE_NORMAL, Mesh::ATTRIBUTE_UV_0, Mesh::ATTRIBUTE_TANGENT, OUTLINE];
        let others = [Mesh::ATTRIBUTE_COLOR, Mesh::ATTRIBUTE_UV_1, Mesh::ATTRIBUTE_JOINT_INDEX, Mesh::ATTRIBUTE_JOINT_WEIGHT];
        let present = always.into_iter().chain(others).zip(0..).filter(|(attribute, _)| layout.0.contains(attribute.id));
        let attributes: Vec<_> = present.map(|(attribute, location)| attribute.at_shader_location(location)).collect();
        descriptor.vertex.buffers = vec![layout.0.get_layout(&attributes)?];
        descriptor.vertex.shader = shader.clone();
        descriptor.vertex.shader_defs.extend((pass.role == Role::Outline).then(|| "CELGRAPH_OUTLINE".into()));
        if pass.role == Role::Geometry {
            descriptor.label = Some(geometry::LABEL.into());
            descriptor.multisample = default();
            descriptor.vertex.shader_defs.push("CELGRAPH_GEOMETRY".into());
            descriptor.fragment.iter_mut().for_each(|fragment| fragment.targets = vec![Some(geometry::FORMAT.into())]);
        }
        descriptor.primitive.front_face = if is_mirrored { FrontFace::Cw } else { FrontFace::Ccw };
        if let Some(fragment) = &mut descriptor.fragment {
            fragment.shader = shader;
            fragment.shader_defs.clone_from(&descriptor.vertex.shader_defs);
            for target in fragment.targets.iter_mut().flatten() {
                let component = |[src_factor, dst_factor]: [_; 2]| BlendComponent { src_factor, dst_factor, operation: BlendOperation::Add };
                target.blend = pass.blend.map(|[color, alpha]| BlendState { color: component(color), alpha: component(alpha) });
                target.write_mask = if pass.role == Role::Depth { ColorWrites::empty() } else { ColorWrites::ALL };
            }
        }
        if descriptor.vertex.shader_defs.contains(&"PREPASS_PIPELINE".into()) {
            // A map of back faces keeps a body out of its own shadow.
            descriptor.primitive.cull_mode = pass.cull.map(|_| Face::Front);
        } else if let Some(depth) = &mut descriptor.depth_stencil {
            descriptor.primitive.cull_mode = pass.cull;
            depth.depth_compare = Some(pass.depth_test);
            depth.depth_write_enabled = Some(pass.writes_depth);
            depth.bias = DepthBiasState { constant: 16 * pass.depth_offset, slope_scale: pass.depth_offset as f32, clamp: 0.0 };
        }
        Ok(())
    }
}
