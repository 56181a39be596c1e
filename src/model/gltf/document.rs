//! A glTF document in one piece, to add to and write as a GLB. What is not touched stays as it was read.

use std::borrow::Cow;
use std::path::Path;

use glam::{Vec3, Vec4};
use gltf::json::Index;
use gltf::json::accessor::{FLOAT, UNSIGNED_INT, UNSIGNED_SHORT};
use gltf::json::buffer::{ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER};
use rustc_hash::FxHashMap;
use serde_json::{Value as Json, json};

use super::container::{COMPRESSIONS, Container};
use super::data::{Data, Uri, decode_data};
use crate::document::{Problem, Progress, Source};
use crate::model::find::find_file;
use crate::model::import::{MOST_MIB, extension};
use crate::model::{About, Import, Model, Repair};
use crate::value::Picture;

pub struct Document {
    pub json: Json,
    binary: Vec<u8>,
}

impl Document {
    pub(super) fn new(json: Json) -> Self {
        Self { json, binary: Vec::new() }
    }

    /// A glTF, GLB or VRM file with its buffers and images embedded, or any other model converted.
    pub fn open(path: &Path, progress: &Progress) -> Result<(Self, About), Problem> {
        let source = Source::File(path.to_owned());
        if !["gltf", "glb", "vrm"].contains(&extension(path).as_str()) {
            let model = Model::new(Import::read(path, progress)?, &Repair::default(), progress)?;
            return Ok((super::write::document_of(&model)?, model.about));
        }
        let mut about = About { files: vec![source.clone()], ..About::default() };
        let in_source =
            |problem: Problem| if problem.file.is_some() { problem } else { problem.in_file(&source) };
        Ok((Self::embed(&source, &mut about).map_err(in_source)?, about))
    }

    fn embed(source: &Source, about: &mut About) -> Result<Self, Problem> {
        let bytes = source.read_bytes(MOST_MIB)?;
        let file = Container::parse(&bytes)?;
        // A reader that decodes the compressed copy would not see a change.
        let mut used = file.json["extensionsUsed"].as_array().into_iter().flatten().filter_map(Json::as_str);
        if let Some(name) = used.find(|name| COMPRESSIONS.contains(name)) {
            return Err(Problem::new(format!(
                "also holds its meshes in {name}; export it without compression"
            )));
        }
        let data = Data::load(&file.root, file.binary.as_deref(), source, &mut about.files)?;
        let mut document = Self::new(file.json.clone());
        // serde also reads a struct from a list, which the rest of this file could not then change by name.
        let lists = ["buffers", "bufferViews", "images", "meshes"].map(|name| &file.json[name]);
        let objects = lists.into_iter().flat_map(|list| list.as_array().into_iter().flatten());
        let primitives = objects.clone().flat_map(|mesh| mesh["primitives"].as_array().into_iter().flatten());
        if !objects.chain(primitives).all(Json::is_object) {
            return Err(Problem::new("is not valid glTF: a list stands where an object belongs"));
        }

        // A file that is named many times goes in once.
        let (mut start_of, mut view_of) = (FxHashMap::default(), FxHashMap::default());
        let append = |buffer: &[u8]| {
            *start_of.entry(std::ptr::from_ref(buffer)).or_insert_with(|| document.append(buffer))
        };
        let starts: Vec<usize> = data.buffers().map(append).collect();
        for (index, view) in file.root.buffer_views.iter().enumerate() {
            data.view(Index::new(index as u32)).map_err(Problem::new)?;
            let start = starts[view.buffer.value()] as u64;
            let json = &mut document.json["bufferViews"][index];
            if start > 0 || view.buffer.value() > 0 {
                json["buffer"] = 0.into();
                json["byteOffset"] = (start + view.byte_offset.map_or(0, |offset| offset.0)).into();
            }
        }
        for (index, image) in file.root.images.iter().enumerate() {
            let Some(uri) = image.uri.as_deref().filter(|_| image.buffer_view.is_none()) else { continue };
            let embed = || {
                read_image(source, uri, &mut about.files)
                    .map(|(bytes, kind)| (document.add_view(&bytes, None), kind))
            };
            match view_of.entry(uri).or_insert_with(embed).clone() {
                Ok((view, kind)) => {
                    let json = &mut document.json["images"][index];
                    (json["bufferView"], json["mimeType"]) = (view.into(), kind.into());
                    json.as_object_mut().map(|image| image.shift_remove("uri"));
                }
                Err(reason) => {
                    about.warnings.push(source.problem(format!("image {index} is not embedded: {reason}")))
                }
            }
        }
        Ok(document)
    }

    pub fn to_glb(&self) -> Result<Vec<u8>, Problem> {
        let mut json = self.json.clone();
        let mut buffer = json["buffers"][0].as_object().cloned().unwrap_or_default();
        buffer.shift_remove("uri");
        buffer.insert("byteLength".into(), self.binary.len().into());
        json["buffers"] = json!([buffer]);
        let text = json.to_string();
        // With the headers and the padding.
        let length = u32::try_from(text.len() + self.binary.len() + 36)
            .map_err(|_| Problem::new("would pass the 4 GiB that a GLB can hold"))?;
        let header = gltf::binary::Header { magic: *b"glTF", version: 2, length };
        let glb = gltf::Glb { header, json: text.as_bytes().into(), bin: Some(Cow::Borrowed(&self.binary)) };
        glb.to_vec().map_err(Problem::new)
    }

    /// Adds to one of the document's lists, and returns the index.
    pub(super) fn push(&mut self, list: &str, item: Json) -> usize {
        let mut items = if let Json::Array(items) = self.json[list].take() { items } else { Vec::new() };
        let index = items.len();
        items.push(item);
        self.json[list] = items.into();
        index
    }

    /// Returns where the bytes start.
    fn append(&mut self, bytes: &[u8]) -> usize {
        let start = self.binary.len().next_multiple_of(4);
        self.binary.resize(start, 0);
        self.binary.extend_from_slice(bytes);
        start
    }

    pub(super) fn add_view(&mut self, bytes: &[u8], target: Option<u32>) -> usize {
        let mut view = json!({"buffer": 0, "byteOffset": self.append(bytes), "byteLength": bytes.len()});
        target.into_iter().for_each(|target| view["target"] = target.into());
        self.push("bufferViews", view)
    }

    fn add_accessor<T: bytemuck::Pod>(
        &mut self,
        numbers: &[T],
        kind: u32,
        width: usize,
        target: Option<u32>,
    ) -> usize {
        let shape = match width {
            1 => "SCALAR".into(),
            16 => "MAT4".into(),
            _ => format!("VEC{width}"),
        };
        let view = self.add_view(bytemuck::cast_slice(numbers), target);
        let accessor =
            json!({"bufferView": view, "componentType": kind, "count": numbers.len() / width, "type": shape});
        self.push("accessors", accessor)
    }

    /// With their bounds, which positions and times must have.
    pub(super) fn add_floats(&mut self, numbers: &[f32], width: usize, target: Option<u32>) -> usize {
        let index = self.add_accessor(numbers, FLOAT, width, target);
        for (key, pick) in [("min", f32::min as fn(f32, f32) -> f32), ("max", f32::max)] {
            let bound = |at| numbers.iter().skip(at).step_by(width).copied().reduce(pick).map(f64::from);
            self.json["accessors"][index][key] = (0..width).map(bound).collect();
        }
        index
    }

    /// The first `components` of each value.
    pub fn add_attribute(&mut self, values: &[Vec4], components: usize) -> usize {
        let numbers: Vec<f32> =
            values.iter().flat_map(|value| value.to_array().into_iter().take(components)).collect();
        self.add_floats(&numbers, components, Some(ARRAY_BUFFER))
    }

    /// Stores only those that are not zero, since a morph moves little of a whole model.
    pub(super) fn add_sparse(&mut self, values: &[Vec3]) -> usize {
        let (places, moved): (Vec<u32>, Vec<Vec3>) =
            (0..).zip(values.iter().copied()).filter(|(_, value)| *value != Vec3::ZERO).unzip();
        let [min, max] = [Vec3::min, Vec3::max].map(|pick| values.iter().copied().reduce(pick));
        let mut accessor =
            json!({"componentType": FLOAT, "count": values.len(), "type": "VEC3", "min": min, "max": max});
        if !places.is_empty() {
            let [indices, values] = [bytemuck::cast_slice(&places), bytemuck::cast_slice(&moved)]
                .map(|bytes| self.add_view(bytes, None));
            accessor["sparse"] = json!({
                "count": places.len(),
                "indices": {"bufferView": indices, "componentType": UNSIGNED_INT},
                "values": {"bufferView": values},
            });
        }
        self.push("accessors", accessor)
    }

    pub(super) fn add_joints(&mut self, joints: &[Vec4]) -> usize {
        let numbers: Vec<u16> = joints.iter().flat_map(|four| four.as_u16vec4().to_array()).collect();
        self.add_accessor(&numbers, UNSIGNED_SHORT, 4, Some(ARRAY_BUFFER))
    }

    pub fn add_indices(&mut self, indices: &[u32]) -> usize {
        self.add_accessor(indices, UNSIGNED_INT, 1, Some(ELEMENT_ARRAY_BUFFER))
    }

    /// A primitive's or a morph target's attributes anew, for these of its `count` vertices.
    pub fn gather_attributes(
        &mut self,
        data: &Data<'_>,
        attributes: &Json,
        picked: &[u32],
        count: usize,
    ) -> Result<Json, String> {
        fn widened<const N: usize>(values: Vec<[f32; N]>) -> (Vec<Vec4>, usize) {
            let widen = |value: &[f32; N]| Vec4::from_array(std::array::from_fn(|at| value[at.min(N - 1)]));
            (values.iter().map(widen).collect(), N)
        }
        let mut gathered = json!({});
        for (name, index) in attributes.as_object().into_iter().flatten() {
            let Some(index) = index.as_u64() else { continue };
            let accessor = Index::new(index as u32);
            let (values, components) = match self.json["accessors"][index as usize]["type"].as_str() {
                Some("SCALAR") => widened::<1>(data.floats_for(accessor, count)?),
                Some("VEC2") => widened::<2>(data.floats_for(accessor, count)?),
                Some("VEC3") => widened::<3>(data.floats_for(accessor, count)?),
                _ => widened::<4>(data.floats_for(accessor, count)?),
            };
            let values: Vec<Vec4> = picked.iter().map(|&vertex| values[vertex as usize]).collect();
            let is_joints = name.starts_with("JOINTS_");
            gathered[name] =
                if is_joints { self.add_joints(&values) } else { self.add_attribute(&values, components) }
                    .into();
        }
        Ok(gathered)
    }
}

/// The bytes and their media type. An image of a kind that glTF does not know becomes a PNG.
fn read_image(model: &Source, uri: &str, files: &mut Vec<Source>) -> Result<(Vec<u8>, &'static str), String> {
    let bytes = match Uri::parse(uri)? {
        Uri::Data(text) => decode_data(text)?,
        Uri::Path(path) => {
            let file = find_file(model, &path).map_err(|_| format!("the file {path:?} was not found"))?;
            files.push(file.clone());
            file.read_bytes(MOST_MIB).map_err(|problem| problem.to_string())?.into_owned()
        }
    };
    use image::ImageFormat::{Avif, Dds, Jpeg, Png, WebP};
    match image::guess_format(&bytes) {
        Ok(format @ (Png | Jpeg | WebP | Avif | Dds)) => Ok((bytes, format.to_mime_type())),
        _ if bytes.starts_with(b"\xabKTX 20") => Ok((bytes, "image/ktx2")),
        _ => {
            let picture = Picture::decode(&bytes, Path::new(uri)).map_err(|reason| format!("it {reason}"))?;
            Ok((picture.into_png().map_err(|problem| problem.message)?, Png.to_mime_type()))
        }
    }
}
