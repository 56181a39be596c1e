//! Gives each mesh below a look that look's passes.

use std::collections::HashMap;

use bevy::light::{NotShadowCaster, NotShadowReceiver};
use bevy::mesh::morph::MeshMorphWeights;
use bevy::mesh::skinning::SkinnedMesh;
use bevy::prelude::*;

use super::geometry::{GeometryBuffer, GeometryDrawer};
use super::loading::Loader;
use super::material::{Key, LookMaterial};
use super::{Description, MaterialValues, Role, Worn, outline};

/// How far apart the passes and the orders of looks are sorted, in world units.
const SORT_STEP: f32 = 1e-3;

#[derive(Component)]
pub struct Dressed {
    /// The entity that has the look.
    pub wearer: Entity,
    pub color: LinearRgba,
    /// From 1, in the order of dressing.
    pub model_id: usize,
    pub material_id: usize,
    pub materials: Vec<Handle<LookMaterial>>,
    /// What it was dressed in, and what it had before.
    look: (&'static Description, &'static MaterialValues),
    source: MeshMaterial3d<StandardMaterial>,
    /// The children that draw its other passes.
    drawers: Vec<Entity>,
}

/// For each model, its number and the materials that it came with.
type Models = HashMap<Entity, (usize, Vec<AssetId<StandardMaterial>>)>;

type Undressed<'a> = (Entity, &'a Mesh3d, &'a MeshMaterial3d<StandardMaterial>, Option<&'a SkinnedMesh>, Option<&'a MeshMorphWeights>);

fn nearest_look<'a>(mesh: Entity, parents: &Query<&ChildOf>, looks: &'a Query<&Worn>) -> Option<(Entity, &'a Worn)> {
    std::iter::once(mesh).chain(parents.iter_ancestors(mesh)).find_map(|wearer| Some((wearer, looks.get(wearer).ok()?)))
}

/// Gives a mesh its own material back once its look is gone, or is another.
pub fn undress(mut commands: Commands, meshes: Query<(Entity, &Dressed)>, parents: Query<&ChildOf>, looks: Query<&Worn>) {
    for (entity, dressed) in &meshes {
        let (look, values) = dressed.look;
        let is_same = |(wearer, worn): (Entity, &Worn)| wearer == dressed.wearer && std::ptr::eq(worn.description, look) && std::ptr::eq(worn.material_values(), values);
        if !nearest_look(entity, &parents, &looks).is_some_and(is_same) {
            dressed.drawers.iter().for_each(|&drawer| commands.entity(drawer).try_despawn());
            let mut mesh = commands.entity(entity);
            mesh.remove::<(Dressed, MeshMaterial3d<LookMaterial>)>().insert(dressed.source.clone());
            mesh.remove_if::<NotShadowCaster>(|| !look.casts_shadows).remove_if::<NotShadowReceiver>(|| !look.receives_shadows);
        }
    }
}

pub fn dress(
    mut commands: Commands,
    (undressed, parents, looks): (Query<Undressed>, Query<&ChildOf>, Query<&Worn>),
    (mut meshes, mut loader, geometry): (ResMut<Assets<Mesh>>, Loader, Res<GeometryBuffer>),
    (standard, mut materials): (Res<Assets<StandardMaterial>>, ResMut<Assets<LookMaterial>>),
    (mut models, mut model_count): (Local<Models>, Local<usize>),
) {
    models.retain(|&model, _| commands.get_entity(model).is_ok());
    for (entity, mesh, source, skin, morphs) in &undressed {
        let Some((wearer, worn)) = nearest_look(entity, &parents, &looks) else { continue };
        let (Some(own), true) = (standard.get(source), outline::prepare(&mut meshes, mesh)) else { continue };
        let (look, values) = (worn.description, worn.material_values());
        let shader = loader.shader(&look.code);
        let map_of = |slot: &str| match slot {
            _ if values.color.is_some() => None,
            "base_color" => own.base_color_texture.clone(),
            "normal" => own.normal_map_texture.clone(),
            "emission" => own.emissive_texture.clone(),
            _ => None,
        };
        let maps: Vec<_> = look.textures.iter().zip(loader.maps(worn)).map(|(texture, map)| map_of(texture.slot).unwrap_or(map)).collect();

        // A scene's materials are worn by single meshes, which are parts of one model.
        let model = if wearer == entity { parents.root_ancestor(entity) } else { wearer };
        let (model_id, sources) = models.entry(model).or_insert_with(|| {
            *model_count += 1;
            (*model_count, Vec::new())
        });
        let known = sources.iter().position(|known| *known == source.id());
        let material_id = 1 + known.unwrap_or(sources.len());
        sources.extend(known.is_none().then(|| source.id()));

        let color = values.color.unwrap_or(own.base_color.into());
        let mut dressed = Dressed { wearer, color, model_id: *model_id, material_id, materials: Vec::new(), look: (look, values), source: source.clone(), drawers: Vec::new() };
        for (index, &pass) in look.passes.iter().enumerate() {
            let key = Key { shader: shader.clone(), pass, is_mirrored: false };
            let sort_offset = (1000.0 * look.order as f32 + index as f32) * SORT_STEP;
            let material = materials.add(LookMaterial::new(key, &maps, geometry.empty.clone(), alpha_mode(look, pass), sort_offset));
            dressed.materials.push(material.clone());
            let is_surface = pass.role == Role::Surface;
            let mut drawer = if is_surface { commands.entity(entity) } else { commands.spawn((mesh.clone(), ChildOf(entity))) };
            dressed.drawers.extend((!is_surface).then(|| drawer.id()));
            drawer.insert(MeshMaterial3d(material)).insert_if((GeometryDrawer, Visibility::Hidden), || pass.role == Role::Geometry);
            drawer.insert_if(NotShadowCaster, || !(is_surface && look.casts_shadows)).insert_if(NotShadowReceiver, || !look.receives_shadows);
            skin.into_iter().for_each(|skin| _ = drawer.insert(skin.clone()));
            morphs.into_iter().for_each(|morphs| _ = drawer.insert(morphs.clone()));
        }
        commands.entity(entity).remove::<MeshMaterial3d<StandardMaterial>>().insert(dressed);
    }
}

/// Bevy keeps an order only among what it takes to be transparent.
fn alpha_mode(look: &Description, pass: super::Pass) -> AlphaMode {
    if look.is_blended || look.order > 0 || pass.blend.is_some() || !pass.writes_depth || pass.role == Role::Geometry {
        AlphaMode::Premultiplied
    } else if look.has_holes {
        AlphaMode::Mask(0.5)
    } else {
        AlphaMode::Opaque
    }
}
