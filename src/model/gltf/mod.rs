//! glTF, GLB and VRM. The gltf crate gives the document's types. Its importer and its accessors refuse or
//! panic on files that people really have, so buffers and images are read here, one by one.

mod clips;
mod container;
mod data;
mod document;
mod materials;
mod meshes;
mod textures;
mod write;

use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};
use gltf::json::mesh::Semantic;
use gltf::json::{self, Index, Root};
use rustc_hash::FxHashMap;
use serde_json::Value as Json;

use super::Import;
use super::import::{MOST_MIB, READING, check_triangles};
use super::rig::{Joint, Morph, Node, Transform};
use crate::document::{Problem, Progress};
use crate::mesh::Polygons;
use clips::{ClipReader, Placed};
pub use container::Container;
use container::required_extensions;
use data::Cache;
pub use data::Data;
pub use document::Document;
use meshes::{MeshReader, sets};
pub use meshes::{attribute, corners, declared_triangles};

/// Those that are read, or that hold nothing that a toon look uses.
const KNOWN_EXTENSIONS: [&str; 7] = [
    "KHR_mesh_quantization",
    "KHR_texture_transform",
    "KHR_materials_",
    "KHR_lights_",
    "EXT_texture_webp",
    "EXT_mesh_gpu_instancing",
    "VRM",
];

fn item<'a, T>(items: &'a [T], index: usize, what: &str) -> Result<&'a T, String> {
    items.get(index).ok_or_else(|| format!("it refers to {what} {index}, and there are only {}", items.len()))
}

pub fn read(import: &mut Import, progress: &Progress) -> Result<(), Problem> {
    let bytes = import.source.read_bytes(MOST_MIB)?;
    let file = Container::parse(&bytes)?;
    let data = Data::load(&file.root, file.binary.as_deref(), &import.source, &mut import.about.files)?;
    for name in required_extensions(&file.json)
        .filter(|name| !KNOWN_EXTENSIONS.iter().any(|known| name.starts_with(known)))
    {
        import.warn(format!("it requires the extension {name}, which is not read"));
    }
    // The specification asks for flat normals where a primitive has none.
    (import.crease_degrees, import.was_triangulated) = (0.0, true);

    let mut placed = read_nodes(&file.root, import).map_err(Problem::new)?;
    read_vrm(&file.json["extensions"], &placed, import);
    let maps = materials::read(&file, &data, import);
    place_meshes(&file, &data, &mut placed, import, progress)?;
    maps.load(import, progress)?;

    let mut clips = ClipReader::new(&data, &placed);
    for (index, animation) in file.root.animations.iter().enumerate() {
        let problem =
            |reason| Problem::new(format!("{}: {reason}", label("animation", index, &animation.name)));
        import.rig.clips.push(clips.read(animation).map_err(problem)?);
    }
    let skipped = clips.skipped;
    if skipped > 0 {
        import.warn(format!("{skipped} of its animation channels move no node or morph, and are not played"));
    }
    Ok(())
}

pub fn label(what: &str, index: usize, name: &Option<String>) -> String {
    name.as_ref().map_or_else(|| format!("{what} {index}"), |name| format!("{what} {name:?}"))
}

/// Puts all nodes into the rig, since a skin may use joints from outside the scene that is shown.
fn read_nodes(root: &Root, import: &mut Import) -> Result<Vec<Placed>, String> {
    let mut parents = vec![None; root.nodes.len()];
    for (parent, node) in root.nodes.iter().enumerate() {
        for child in node.children.iter().flatten() {
            item(&root.nodes, child.value(), "node")?;
            if parents[child.value()].replace(parent).is_some() {
                return Err(format!("node {child} has two parents"));
            }
        }
    }
    let mut placed: Vec<Option<Placed>> = vec![None; root.nodes.len()];
    let mut pending: Vec<usize> =
        (0..root.nodes.len()).rev().filter(|&node| parents[node].is_none()).collect();
    while let Some(index) = pending.pop() {
        let node = &root.nodes[index];
        let (scale, rotation, translation) = match node.matrix {
            Some(matrix) => Mat4::from_cols_array(&matrix).to_scale_rotation_translation(),
            None => (
                node.scale.map_or(Vec3::ONE, Vec3::from),
                node.rotation.map_or(Quat::IDENTITY, |rotation| Quat::from_array(rotation.0)),
                node.translation.map_or(Vec3::ZERO, Vec3::from),
            ),
        };
        let rotation = Quat::from_vec4(Vec4::from(rotation).normalize_or(Vec4::W));
        import.rig.nodes.push(Node {
            name: node.name.as_deref().unwrap_or_default().into(),
            parent: parents[index].and_then(|parent| Some(placed[parent].as_ref()?.node)),
            rest: Transform { translation, rotation, scale },
            is_bone: false,
        });
        placed[index] = Some(Placed { node: import.rig.nodes.len() - 1, morphs: 0..0 });
        pending.extend(node.children.iter().flatten().rev().map(Index::value));
    }
    let reached = |(node, placed): (usize, Option<Placed>)| {
        placed.ok_or_else(|| format!("node {node} is in or below a loop of nodes"))
    };
    placed.into_iter().enumerate().map(reached).collect()
}

/// `extensionsUsed` does not reliably tell the versions apart.
fn read_vrm(extensions: &Json, placed: &[Placed], import: &mut Import) {
    let (new, old) = (&extensions["VRMC_vrm"], &extensions["VRM"]);
    let mut old_bones = old["humanoid"]["humanBones"].as_array().into_iter().flatten();
    let head =
        old_bones.find(|bone| bone["bone"] == "head").unwrap_or(&new["humanoid"]["humanBones"]["head"]);
    import.rig.head = head["node"].as_u64().and_then(|node| Some(placed.get(node as usize)?.node));
    import.about.format = match () {
        () if new.is_object() => "VRM 1.0",
        () if old.is_object() => {
            // It faces -Z.
            import.rig.root = Affine3A::from_scale(Vec3::new(-1.0, 1.0, -1.0));
            "VRM 0.x"
        }
        () => "glTF",
    };
}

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

fn place_meshes(
    file: &Container<'_>,
    data: &Data<'_>,
    placed: &mut [Placed],
    import: &mut Import,
    progress: &Progress,
) -> Result<(), Problem> {
    let root = &file.root;
    let mut users: FxHashMap<usize, usize> = FxHashMap::default();
    let mut drawn = Vec::new();
    let (mut triangles, mut skipped) = (0_u64, 0);
    for node in shown_nodes(root).map_err(Problem::new)? {
        let Some(index) = root.nodes[node].mesh.map(|mesh| mesh.value()) else { continue };
        let mesh = item(&root.meshes, index, "mesh").map_err(Problem::new)?;
        let copies = instances(&file.json["nodes"][node], data)
            .map_err(|reason| Problem::new(format!("node {node}: {reason}")))?;
        for count in mesh.primitives.iter().map(|primitive| declared_triangles(root, primitive)) {
            triangles = triangles.saturating_add(count.unwrap_or(0).saturating_mul(copies.len() as u64));
            skipped += usize::from(count.is_none());
        }
        check_triangles(triangles as usize)?;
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
        progress.reach(READING * import.triangles() as f32 / triangles.max(1) as f32)?;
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
