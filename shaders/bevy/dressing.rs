//! Gives each mesh below a look that look's passes.

use std::collections::HashMap;

use bevy::light::{NotShadowCaster, NotShadowReceiver};
use bevy::mesh::morph::MeshMorphWeights;
use bevy::mesh::skinning::SkinnedMesh;
use bevy::prelude::*;

use super::material::{Key, LookMaterial};
use super::{Description, Worn, images, outline};

/// How far apart the passes and the orders of looks are sorted, in world units.
const SORT_STEP: f32 = 1e-3;

#[derive(Component)]
pub struct Dressed {
    /// The entity that has the look.
    pub wearer: Entity,
    pub color: LinearRgba,
    pub materials: Vec<Handle<LookMaterial>>,
}

/// By the address of what they were made from.
#[derive(Default)]
pub struct Made {
    shaders: HashMap<usize, Handle<Shader>>,
    maps: HashMap<usize, Vec<Handle<Image>>>,
}

type Undressed<'a> = (Entity, &'a Mesh3d, &'a MeshMaterial3d<StandardMaterial>, Option<&'a SkinnedMesh>, Option<&'a MeshMorphWeights>);

pub fn dress(
    mut commands: Commands,
    (undressed, parents, looks): (Query<Undressed>, Query<&ChildOf>, Query<&Worn>),
    (mut meshes, mut pictures, mut shaders): (ResMut<Assets<Mesh>>, ResMut<Assets<Image>>, ResMut<Assets<Shader>>),
    (standard, mut materials): (Res<Assets<StandardMaterial>>, ResMut<Assets<LookMaterial>>),
    mut made: Local<Made>,
) {
    for (entity, mesh, own, skin, morphs) in &undressed {
        let mut wearers = std::iter::once(entity).chain(parents.iter_ancestors(entity));
        let Some((wearer, worn)) = wearers.find_map(|wearer| Some((wearer, looks.get(wearer).ok()?))) else { continue };
        let (Some(own), true) = (standard.get(own), outline::prepare(&mut meshes, mesh)) else { continue };
        let (look, values) = (worn.description, &worn.description.materials[worn.material]);
        let shader = made.shaders.entry(std::ptr::from_ref(look).addr());
        let shader = shader.or_insert_with(|| shaders.add(Shader::from_wgsl(look.shader, format!("celgraph/{}.wgsl", look.name)))).clone();
        let load = || look.textures.iter().zip(values.images).map(|(texture, png)| pictures.add(images::load(texture, *png))).collect();
        let maps = made.maps.entry(std::ptr::from_ref(values).addr()).or_insert_with(load);
        let map_of = |slot: &str| match slot {
            _ if values.color.is_some() => None,
            "base_color" => own.base_color_texture.clone(),
            "normal" => own.normal_map_texture.clone(),
            "emission" => own.emissive_texture.clone(),
            _ => None,
        };
        let maps: Vec<_> = look.textures.iter().zip(maps).map(|(texture, map)| map_of(texture.slot).unwrap_or(map.clone())).collect();

        let mut dressed = Dressed { wearer, color: values.color.unwrap_or(own.base_color.into()), materials: Vec::new() };
        for (index, &pass) in look.passes.iter().enumerate() {
            let key = Key { shader: shader.clone(), pass, is_mirrored: false };
            let sort_offset = (1000.0 * look.order as f32 + index as f32) * SORT_STEP;
            let material = materials.add(LookMaterial::new(key, &maps, alpha_mode(look, pass), sort_offset));
            dressed.materials.push(material.clone());
            let is_surface = pass.writes_color && !pass.is_outline;
            let mut drawer = if is_surface { commands.entity(entity) } else { commands.spawn((mesh.clone(), ChildOf(entity))) };
            drawer.insert(MeshMaterial3d(material));
            drawer.insert_if(NotShadowCaster, || !(is_surface && look.casts_shadows)).insert_if(NotShadowReceiver, || !look.receives_shadows);
            skin.into_iter().for_each(|skin| _ = drawer.insert(skin.clone()));
            morphs.into_iter().for_each(|morphs| _ = drawer.insert(morphs.clone()));
        }
        commands.entity(entity).remove::<MeshMaterial3d<StandardMaterial>>().insert(dressed);
    }
}

/// Bevy keeps an order only among what it takes to be transparent.
fn alpha_mode(look: &Description, pass: super::Pass) -> AlphaMode {
    if look.is_blended || look.order > 0 || pass.blend.is_some() || !pass.writes_depth {
        AlphaMode::Premultiplied
    } else if look.has_holes {
        AlphaMode::Mask(0.5)
    } else {
        AlphaMode::Opaque
    }
}
