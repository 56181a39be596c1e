//! glTF, GLB and VRM. The gltf crate gives the document's types. Its importer and its accessors refuse or
//! panic on files that people really have, so buffers and images are read here, one by one.

mod clips;
mod container;
mod data;
mod document;
mod limits;
mod materials;
mod meshes;
mod placing;
mod textures;
mod write;

use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};
use gltf::json::{Index, Root};
use serde_json::Value as Json;

use super::Import;
use super::import::MOST_MIB;
use super::rig::{Node, Transform};
use crate::document::{Problem, Progress};
use clips::{ClipReader, Placed};
pub use container::Container;
use container::required_extensions;
pub use data::Data;
pub use document::Document;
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
    placing::place_meshes(&file, &data, &mut placed, import, progress)?;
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
