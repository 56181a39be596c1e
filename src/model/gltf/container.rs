//! From a file's bytes to its JSON and its binary chunk.

use std::borrow::Cow;

use gltf::json::Root;
use serde_json::Value as Json;

use crate::document::Problem;

/// Without these the geometry cannot be read at all.
pub const COMPRESSIONS: [&str; 3] =
    ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"];

pub struct Container<'a> {
    /// Whole, for extensions and extras.
    pub json: Json,
    pub root: Root,
    pub binary: Option<Cow<'a, [u8]>>,
}

impl<'a> Container<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Problem> {
        let (text, binary) = if bytes.starts_with(b"glTF") {
            let declared = bytes.get(8..12).map_or(u32::MAX, bytemuck::pod_read_unaligned) as usize;
            if !(20..=bytes.len()).contains(&declared) {
                return Err(Problem::new(format!(
                    "is cut short: it has {} bytes, and its header declares {declared}",
                    bytes.len()
                )));
            }
            let glb = gltf::Glb::from_slice(&bytes[..declared])
                .map_err(|error| Problem::new(format!("is not a readable GLB: {error}")))?;
            (glb.json, glb.bin)
        } else {
            (bytes.into(), None)
        };
        // Some exporters pad with zeros where spaces belong.
        let text = encoding_rs::UTF_8.decode(&text).0;
        let text = text.trim_end_matches('\0');
        let json: Json = serde_json::from_str(text)
            .or_else(|error| serde_json::from_str(&with_odd_numbers_quoted(text)).map_err(|_| error))
            .map_err(|error| {
                Problem::new(if error.is_eof() {
                    format!("is cut short: {error}")
                } else {
                    format!("is not glTF: {error}")
                })
            })?;

        match json["asset"]["version"].as_str() {
            Some(version) if version.starts_with('2') => {}
            Some(version) => {
                return Err(Problem::new(format!("is glTF {version}, and celgraph reads glTF 2")));
            }
            None => return Err(Problem::new("is not glTF: it has no asset version")),
        }
        if let Some(name) = required_extensions(&json).find(|name| COMPRESSIONS.contains(name)) {
            return Err(Problem::new(format!(
                "is compressed with {name}, which celgraph does not decode; export it without compression"
            )));
        }
        let root = serde_path_to_error::deserialize(mended(&json))
            .map_err(|error| Problem::new(format!("is not valid glTF at {error}")))?;
        Ok(Self { json, root, binary })
    }
}

/// Some exporters write `NaN` and `Infinity`, which JSON lacks. As text, they spoil only their own value.
fn with_odd_numbers_quoted(text: &str) -> String {
    let (mut mended, mut is_in_string, mut is_escaped) = (String::new(), false, false);
    for piece in text.split_inclusive(['"', '\\', ',', ':', '[', ']', '}']) {
        let value = piece.trim_end_matches([',', ']', '}']);
        if !is_in_string && value.trim().parse::<f64>().is_ok_and(|number| !number.is_finite()) {
            mended.extend(["\"", value.trim(), "\"", &piece[value.len()..]]);
        } else {
            mended.push_str(piece);
        }
        let is_literal = is_escaped && piece.len() == 1;
        is_in_string ^= piece.ends_with('"') && !is_literal;
        is_escaped = piece.ends_with('\\') && !is_literal;
    }
    mended
}

pub fn required_extensions(json: &Json) -> impl Iterator<Item = &str> {
    json["extensionsRequired"].as_array().into_iter().flatten().filter_map(Json::as_str)
}

/// The core of the document, without what the gltf crate refuses although files have it.
fn mended(json: &Json) -> Json {
    fn core(json: &Json) -> Json {
        match json {
            Json::Array(items) => items.iter().map(core).collect(),
            Json::Object(members) => (members.iter())
                // Early VRM exporters write -1 for an index that is absent.
                .filter(|(key, value)| {
                    !["extensions", "extras", "cameras"].contains(&key.as_str())
                        && !value.is_null()
                        && **value != -1
                })
                .map(|(key, value)| (key, core(value)))
                .collect(),
            other => other.clone(),
        }
    }
    let mut json = core(json);
    for scene in json
        .get_mut("scenes")
        .and_then(Json::as_array_mut)
        .into_iter()
        .flatten()
        .filter_map(Json::as_object_mut)
    {
        scene.entry("nodes").or_insert(Json::Array(Vec::new()));
    }
    // A channel without a node belongs to an extension. No node has this index, so it is skipped.
    for animation in json.get_mut("animations").and_then(Json::as_array_mut).into_iter().flatten() {
        for channel in animation.get_mut("channels").and_then(Json::as_array_mut).into_iter().flatten() {
            channel
                .get_mut("target")
                .and_then(Json::as_object_mut)
                .map(|target| target.entry("node").or_insert(u32::MAX.into()));
        }
    }
    // Materials are read from the whole JSON, since most of what they hold is in extensions.
    json.as_object_mut().map(|root| root.remove("materials"));
    json
}
