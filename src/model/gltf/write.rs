//! A model of any format as a glTF document: one mesh with a primitive for each material, and its rig.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use glam::{Affine3A, Mat4, Vec3, Vec4};
use gltf::json::texture::{CLAMP_TO_EDGE, LINEAR, MIRRORED_REPEAT, NEAREST, REPEAT};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Value as Json, json};

use super::Document;
use crate::document::Problem;
use crate::mesh::{Influence, Mesh, Offset, Vertex};
use crate::model::rig::{Interpolation, Target};
use crate::model::{Alpha, Clip, Map, Mapping, Material, Model, Pose, Rig};
use crate::value::{Attribute, Filter, Picture, Texture, Wrap, decode_srgb};

pub fn document_of(model: &Model) -> Result<Document, Problem> {
    let (mesh, rig) = (&model.mesh, &model.rig);
    if rig.joints.len() > u16::MAX.into() {
        return Err(Problem::new("has more moving parts than a glTF skin can hold").in_file(&model.name));
    }
    let mut document =
        Document::new(json!({"asset": {"version": "2.0", "generator": "celgraph"}, "scene": 0}));
    let mut primitive = json!({"attributes": attributes(&mut document, model)});
    let mut json = json!({"name": model.name});
    if !rig.morphs.is_empty() {
        primitive["targets"] =
            (0..rig.morphs.len() as u32).map(|morph| target(&mut document, mesh, morph)).collect();
        json["weights"] = rig.morphs.iter().map(|morph| morph.rest).collect();
        json["extras"]["targetNames"] = rig.morphs.iter().map(|morph| morph.name.as_str()).collect();
    }
    let (mut primitives, mut images) = (Vec::new(), Images::default());
    for part in &model.parts {
        let indices = &mesh.indices[part.indices.start as usize..part.indices.end as usize];
        primitive["indices"] = document.add_indices(indices).into();
        primitive["material"] = add_material(&mut document, &part.material, &mut images)?.into();
        primitives.push(primitive.clone());
    }
    json["primitives"] = primitives.into();

    let mut holder = json!({"name": model.name, "mesh": document.push("meshes", json)});
    let mut roots = Vec::new();
    if !rig.joints.is_empty() {
        roots.push(add_nodes(&mut document, rig));
        holder["skin"] = add_skin(&mut document, rig).into();
    }
    let holder = document.push("nodes", holder);
    roots.push(holder);
    document.push("scenes", json!({"nodes": roots}));
    rig.clips.iter().for_each(|clip| add_clip(&mut document, rig, clip, holder));
    Ok(document)
}

fn attributes(document: &mut Document, model: &Model) -> Json {
    let (mesh, about) = (&model.mesh, &model.about);
    let each = |value: fn(&Vertex) -> Vec4| mesh.vertices.iter().map(value).collect::<Vec<_>>();
    let layer = |attribute: Attribute| {
        let absent = || vec![attribute.neutral(); mesh.vertices.len()];
        mesh.extras.layers.get(&attribute).cloned().unwrap_or_else(absent)
    };
    let mut json = json!({
        "POSITION": document.add_attribute(&each(|vertex| vertex.position.extend(0.0)), 3),
        "NORMAL": document.add_attribute(&each(|vertex| vertex.normal.extend(0.0)), 3),
        "TANGENT": document.add_attribute(&mesh.tangents(), 4),
    });
    for set in 0..about.uv_sets.len() as u8 {
        let uvs = if set == 0 {
            each(|vertex| vertex.uv.extend(0.0).extend(0.0))
        } else {
            layer(Attribute::Uv(set + 1))
        };
        json[format!("TEXCOORD_{set}")] = document.add_attribute(&uvs, 2).into();
    }
    // glTF's paint is linear. A set that no material takes for paint holds masks, which stay as they are.
    let decodes = about.paint_is_srgb && model.parts.iter().any(|part| part.material.is_painted);
    for set in 0..about.color_sets.len() as u8 {
        let mut colors =
            if set == 0 { each(|vertex| vertex.color.into()) } else { layer(Attribute::Color(set + 1)) };
        for color in &mut colors {
            let rgb = if set == 0 && decodes { color.truncate().map(decode_srgb) } else { color.truncate() };
            *color = rgb.extend(color.w).clamp(Vec4::ZERO, Vec4::ONE);
        }
        json[format!("COLOR_{set}")] = document.add_attribute(&colors, 4).into();
    }

    let influences = || (0..mesh.vertices.len()).map(|vertex| mesh.extras.influences.get(vertex));
    for set in 0..influences().map(<[_]>::len).max().unwrap_or(0).div_ceil(4) {
        let fours = |value: fn(&Influence) -> f32| -> Vec<Vec4> {
            let four = |all: &[Influence]| std::array::from_fn(|at| all.get(4 * set + at).map_or(0.0, value));
            influences().map(four).map(Vec4::from_array).collect()
        };
        json[format!("JOINTS_{set}")] = document.add_joints(&fours(|by| by.joint as f32)).into();
        json[format!("WEIGHTS_{set}")] = document.add_attribute(&fours(|by| by.weight), 4).into();
    }
    json
}

fn target(document: &mut Document, mesh: &Mesh, morph: u32) -> Json {
    let mut add = |value: fn(&Offset) -> Vec3| {
        let at = |vertex| {
            let own = mesh.extras.offsets.get(vertex).iter().filter(|offset| offset.morph == morph);
            own.map(value).sum()
        };
        document.add_sparse(&(0..mesh.vertices.len()).map(at).collect::<Vec<_>>())
    };
    json!({"POSITION": add(|offset| offset.position), "NORMAL": add(|offset| offset.normal)})
}

/// The index of each image that was added, by its colours and its separate opacity.
type Images = FxHashMap<[Option<*const Picture>; 2], usize>;

fn add_material(document: &mut Document, material: &Material, images: &mut Images) -> Result<usize, Problem> {
    let mut json = json!({
        "name": material.name,
        "doubleSided": material.is_double_sided,
        "pbrMetallicRoughness": {"baseColorFactor": material.color.map(|x| x.clamp(0.0, 1.0)), "metallicFactor": 0},
    });
    match material.alpha {
        Alpha::Opaque => {}
        Alpha::Cut(cutoff) => (json["alphaMode"], json["alphaCutoff"]) = ("MASK".into(), cutoff.into()),
        Alpha::Blend => json["alphaMode"] = "BLEND".into(),
    }
    let mut add = |color: &str, alpha: &str| {
        let maps = [color, alpha].map(|slot| material.maps.get(slot));
        add_texture(document, maps, material.mapping, images)
    };
    if let Some(texture) = add(Texture::BASE_COLOR_SLOT, Texture::ALPHA_SLOT)? {
        json["pbrMetallicRoughness"]["baseColorTexture"] = texture;
    }
    if let Some(texture) = add(Texture::NORMAL_SLOT, "")? {
        json["normalTexture"] = texture;
    }
    if let Some(texture) = add(Texture::EMISSION_SLOT, "")? {
        (json["emissiveTexture"], json["emissiveFactor"]) = (texture, json!([1, 1, 1]));
    }
    Ok(document.push("materials", json))
}

/// `maps` are the colours and a separate opacity, which glTF keeps in one image.
fn add_texture(
    document: &mut Document,
    maps: [Option<&Map>; 2],
    mapping: Mapping,
    images: &mut Images,
) -> Result<Option<Json>, Problem> {
    let Some(map) = maps[0].or(maps[1]) else { return Ok(None) };
    let source = match images.entry(maps.map(|map| map.map(|map| Arc::as_ptr(&map.picture)))) {
        Entry::Occupied(known) => *known.get(),
        Entry::Vacant(new) => {
            let mut image = map.picture.image.to_rgba8();
            if let Some(opacity) = maps[1] {
                let fitted = opacity.picture.image.resize_exact(
                    image.width(),
                    image.height(),
                    image::imageops::Triangle,
                );
                image
                    .pixels_mut()
                    .zip(fitted.into_rgba8().pixels())
                    .for_each(|(pixel, opacity)| pixel[3] = opacity[3]);
            }
            if maps[0].is_none() {
                image.pixels_mut().for_each(|pixel| pixel.0[..3].fill(255));
            }
            let view = document.add_view(&Picture::from(image::DynamicImage::from(image)).into_png()?, None);
            *new.insert(document.push("images", json!({"bufferView": view, "mimeType": "image/png"})))
        }
    };
    let [wrap_u, wrap_v] = map.wrap.map(|wrap| match wrap {
        Wrap::Repeat => REPEAT,
        Wrap::Clamp => CLAMP_TO_EDGE,
        Wrap::Mirror => MIRRORED_REPEAT,
    });
    let filter = if map.filter == Filter::Nearest { NEAREST } else { LINEAR };
    let sampler = document.push("samplers", json!({"wrapS": wrap_u, "wrapT": wrap_v, "magFilter": filter}));
    let texture = document.push("textures", json!({"source": source, "sampler": sampler}));
    let mut info = json!({"index": texture, "texCoord": mapping.uv_set - 1});
    if mapping.transform != Mapping::default().transform {
        let (scale, angle, offset) = mapping.transform.to_scale_angle_translation();
        info["extensions"]["KHR_texture_transform"] =
            json!({"scale": scale, "rotation": -angle, "offset": offset});
        document.json["extensionsUsed"] = json!(["KHR_texture_transform"]);
    }
    Ok(Some(info))
}

fn adopt(document: &mut Document, parent: usize, child: usize) {
    match &mut document.json["nodes"][parent]["children"] {
        Json::Array(children) => children.push(child.into()),
        none => *none = json!([child]),
    }
}

/// The rig's nodes keep their indices. Returns the one above them all.
fn add_nodes(document: &mut Document, rig: &Rig) -> usize {
    let mut add = |name: &str, (scale, rotation, translation): (Vec3, glam::Quat, Vec3)| {
        let node = json!({"name": name, "scale": scale, "rotation": rotation.normalize(), "translation": translation});
        document.push("nodes", node)
    };
    for node in &rig.nodes {
        add(&node.name, (node.rest.scale, node.rest.rotation, node.rest.translation));
    }
    let root = add("Root", Affine3A::to_scale_rotation_translation(&rig.root));
    rig.nodes
        .iter()
        .enumerate()
        .for_each(|(index, node)| adopt(document, node.parent.unwrap_or(root), index));
    root
}

fn add_skin(document: &mut Document, rig: &Rig) -> usize {
    let mut taken = FxHashSet::default();
    let mut nodes = Vec::new();
    for joint in &rig.joints {
        // A skin names a node only once, so a second mesh that is bound to it gets a child that stays with it.
        nodes.push(if taken.insert(joint.node) {
            joint.node
        } else {
            let child =
                document.push("nodes", json!({"name": format!("{} bind", rig.nodes[joint.node].name)}));
            adopt(document, joint.node, child);
            child
        });
    }
    let matrices: Vec<f32> =
        rig.joints.iter().flat_map(|joint| Mat4::from(joint.inverse_bind).to_cols_array()).collect();
    let matrices = document.add_floats(&matrices, 16, None);
    document.push("skins", json!({"joints": nodes, "inverseBindMatrices": matrices}))
}

fn add_clip(document: &mut Document, rig: &Rig, clip: &Clip, holder: usize) {
    let (mut channels, mut samplers) = (Vec::new(), Vec::new());
    let mut add =
        |(node, path): (usize, &str), times: &[f32], values: &[f32], width, interpolation: Interpolation| {
            channels.push(json!({"sampler": samplers.len(), "target": {"node": node, "path": path}}));
            samplers.push(json!({
                "input": document.add_floats(times, 1, None),
                "output": document.add_floats(values, width, None),
                "interpolation": match interpolation {
                    Interpolation::Step => "STEP",
                    Interpolation::Linear => "LINEAR",
                    Interpolation::Cubic => "CUBICSPLINE",
                },
            }));
        };
    let mut morph_times = Vec::new();
    for track in clip.tracks.iter() {
        let (target, width) = match track.target {
            Target::Translation(node) => ((node, "translation"), 3),
            Target::Rotation(node) => ((node, "rotation"), 4),
            Target::Scale(node) => ((node, "scale"), 3),
            Target::Morph(_) => {
                morph_times.extend_from_slice(&track.times);
                continue;
            }
        };
        let values: Vec<f32> =
            track.values.iter().flat_map(|value| value.to_array().into_iter().take(width)).collect();
        add(target, &track.times, &values, width, track.interpolation);
    }
    // One channel holds the weights of all morphs, so they share their times.
    morph_times.sort_by(f32::total_cmp);
    morph_times.dedup();
    if !morph_times.is_empty() {
        let pose = Pose { clip: Some(clip.name.clone()), ..Pose::default() };
        let weights =
            morph_times.iter().flat_map(|&seconds| rig.posture(&pose, seconds).deformation.morph_weights);
        add((holder, "weights"), &morph_times, &weights.collect::<Vec<_>>(), 1, Interpolation::Linear);
    }
    if !channels.is_empty() {
        document.push("animations", json!({"name": clip.name, "channels": channels, "samplers": samplers}));
    }
}
