//! Puts each copy of each mesh of the default scene into the model, with its skin and morphs.

use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};
use gltf::json::mesh::Semantic;
use gltf::json::{self, Index, Root};
use rustc_hash::FxHashMap;
use serde_json::Value as Json;

use super::clips::Placed;
use super::data::Cache;
use super::meshes::{MeshReader, sets};
use super::{Container, Data, declared_triangles, item, label, limits};
use crate::document::{Problem, Progress};
use crate::mesh::Polygons;
use crate::model::Import;
use crate::model::import::READING;
use crate::model::rig::{Joint, Morph};

/// The file's indices of the nodes that are drawn: those of the default scene, or all if there is none.
fn shown_nodes(root: &Root) -> Result<Vec<usize>, String> {
    if root.scenes.is_empty() {
        return Ok((0..root.nodes.len()).collect());
    }
    let scene = item(&root.scenes, root.scene.map_or(0, |scene| scene.value()), "scene")?;
    let mut is_shown = vec![false; root.nodes.len()];
    let mut pending = scene.nodes.clone();
    while let Some(index) = pending.pop() {
        let node = item(&root.nodes, index.value(), "node")?;
        if !std::mem::replace(&mut is_shown[index.value()], true) {
            pending.extend(node.children.iter().flatten());
        }
    }
    Ok((0..root.nodes.len()).filter(|&node| is_shown[node]).collect())
}

pub fn place_meshes(
    file: &Container<'_>,
    data: &Data<'_>,
    placed: &mut [Placed],
    import: &mut Import,
    progress: &Progress,
) -> Result<(), Problem> {
    let root = &file.root;
    let mut users: FxHashMap<usize, usize> = FxHashMap::default();
    let mut drawn = Vec::new();
    let (mut tally, mut skipped) = (limits::Tally::default(), 0);
    for node in shown_nodes(root).map_err(Problem::new)? {
        let Some(index) = root.nodes[node].mesh.map(|mesh| mesh.value()) else { continue };
        let mesh = item(&root.meshes, index, "mesh").map_err(Problem::new)?;
        let copies = instances(&file.json["nodes"][node], data)
            .map_err(|reason| Problem::new(format!("node {node}: {reason}")))?;
        tally.add(root, mesh, copies.len())?;
        skipped +=
            mesh.primitives.iter().filter(|primitive| declared_triangles(root, primitive).is_none()).count();
        *users.entry(index).or_default() += copies.len();
        drawn.push((node, index, copies));
    }
    import.warn_of_skipped(skipped);
    if root.scenes.len() > 1 {
        import.warn(format!("only the default one of its {} scenes is shown", root.scenes.len()));
    }

    let rest = import.rest_matrices(drawn.first().map(|(node, ..)| placed[*node].node));
    let (mut reader, mut skins) = (MeshReader::new(data), Cache::default());
    let mut read_already: FxHashMap<usize, Polygons> = FxHashMap::default();
    let mut has_paint = vec![false; import.materials.len()];
    for (node, index, copies) in drawn {
        progress.reach(READING * import.triangles() as f32 / tally.triangles.max(1) as f32)?;
        let mesh = &root.meshes[index];
        let problem =
            |reason: String| Problem::new(format!("{}: {reason}", label("mesh", index, &mesh.name)));
        let skin = root.nodes[node]
            .skin
            .map(|skin| {
                skins.get(skin.value(), || {
                    joints(root, skin, data, placed).inspect(|skin| import.rig.mark_bones(skin))
                })
            })
            .transpose()
            .map_err(problem)?;
        let own = &mut placed[node];
        own.morphs = add_morphs(file, node, index, import);
        for inverse_bind in copies {
            let mut polygons = match read_already.remove(&index) {
                Some(polygons) => polygons,
                None => read_mesh(root, mesh, &mut reader, import, &mut has_paint).map_err(problem)?,
            };
            if users.get_mut(&index).is_some_and(|left| std::mem::replace(left, *left - 1) > 1) {
                read_already.insert(index, polygons.clone());
            }
            let extras = &mut polygons.mesh.extras;
            extras.offsets.items.iter_mut().for_each(|offset| offset.morph += own.morphs.start as u32);
            match &skin {
                Some(skin) => {
                    let last = extras.influences.items.iter().map(|influence| influence.joint).max();
                    last.map(|joint| item(skin, joint as usize, "joint")).transpose().map_err(problem)?;
                }
                None => extras.influences = Default::default(),
            }
            import.place(
                polygons,
                Joint { node: own.node, inverse_bind },
                skin.as_deref().unwrap_or_default(),
                &rest,
            );
        }
    }
    import
        .materials
        .iter_mut()
        .zip(has_paint)
        .for_each(|(material, has_paint)| material.is_painted &= has_paint);
    Ok(())
}

fn read_mesh(
    root: &Root,
    mesh: &json::Mesh,
    reader: &mut MeshReader<'_>,
    import: &mut Import,
    has_paint: &mut [bool],
) -> Result<Polygons, String> {
    let mut polygons = Polygons::default();
    let (_, named) = import.materials.split_last().expect("the default material is there");
    for primitive in mesh.primitives.iter().filter(|primitive| declared_triangles(root, primitive).is_some())
    {
        let material = primitive.material.map(|at| item(named, at.value(), "material").map(|_| at.value()));
        let material = material.transpose()?.unwrap_or(named.len());
        polygons.append(reader.read(primitive, material as u32)?);
        has_paint[material] |= sets(primitive, Semantic::Colors).next().is_some();
        for (names, count, prefix) in [
            (&mut import.about.uv_sets, sets(primitive, Semantic::TexCoords).count(), "TEXCOORD"),
            (&mut import.about.color_sets, sets(primitive, Semantic::Colors).count(), "COLOR"),
        ] {
            names.extend((names.len()..count).map(|set| format!("{prefix}_{set}").into()));
        }
    }
    Ok(polygons)
}

/// The transform of each copy of a node's mesh, within that node.
fn instances(node: &Json, data: &Data<'_>) -> Result<Vec<Affine3A>, String> {
    let attributes = &node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
    let read = |name: &str| {
        attributes[name].as_u64().map_or(Ok(Vec::new()), |at| data.floats::<4>(Index::new(at as u32)))
    };
    let lists = [read("SCALE")?, read("ROTATION")?, read("TRANSLATION")?];
    let copy = |at: usize| {
        let [scale, rotation, translation] =
            lists.each_ref().map(|list| list.get(at).copied().map(Vec4::from));
        Affine3A::from_scale_rotation_translation(
            scale.map_or(Vec3::ONE, Vec4::truncate),
            Quat::from_vec4(rotation.unwrap_or_default().normalize_or(Vec4::W)),
            translation.unwrap_or_default().truncate(),
        )
    };
    Ok((0..lists.iter().map(Vec::len).fold(1, usize::max)).map(copy).collect())
}

fn joints(
    root: &Root,
    skin: Index<json::Skin>,
    data: &Data<'_>,
    placed: &[Placed],
) -> Result<Vec<Joint>, String> {
    let skin = item(&root.skins, skin.value(), "skin")?;
    let matrices = match skin.inverse_bind_matrices {
        Some(accessor) => data.floats::<16>(accessor)?,
        None => vec![Mat4::IDENTITY.to_cols_array(); skin.joints.len()],
    };
    let joint = |(at, node): (usize, &Index<json::Node>)| {
        let inverse_bind =
            Affine3A::from_mat4(Mat4::from_cols_array(item(&matrices, at, "inverse bind matrix")?));
        Ok(Joint { node: item(placed, node.value(), "node")?.node, inverse_bind })
    };
    skin.joints.iter().enumerate().map(joint).collect()
}

/// Each node has weights of its own, so each use of a mesh adds its morphs again.
fn add_morphs(
    file: &Container<'_>,
    node: usize,
    index: usize,
    import: &mut Import,
) -> std::ops::Range<usize> {
    let (mesh, json) = (&file.root.meshes[index], &file.json["meshes"][index]);
    let count = mesh.primitives.iter().map(|primitive| primitive.targets.as_ref().map_or(0, Vec::len)).max();
    let weights = file.root.nodes[node].weights.as_deref().or(mesh.weights.as_deref()).unwrap_or_default();
    let first = import.rig.morphs.len();
    import.rig.morphs.extend((0..count.unwrap_or(0)).map(|at| {
        // Early VRM exporters name them on each primitive.
        let name = [json, &json["primitives"][0]]
            .into_iter()
            .find_map(|owner| owner["extras"]["targetNames"][at].as_str());
        let numbered =
            || format!("{} {}", mesh.name.clone().unwrap_or_else(|| format!("Mesh {index}")), at + 1).into();
        Morph {
            name: name.map_or_else(numbered, Into::into),
            rest: weights.get(at).copied().filter(|w| w.is_finite()).unwrap_or(0.0),
        }
    }));
    first..import.rig.morphs.len()
}
