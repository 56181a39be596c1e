//! Buffers and accessors, with every range checked.

use std::borrow::Cow;
use std::collections::hash_map::Entry;
use std::hash::Hash;
use std::sync::Arc;

use base64::Engine;
use gltf::json::accessor::{ComponentType, GenericComponentType, IndexComponentType};
use gltf::json::buffer::View;
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Index, Root};
use rustc_hash::FxHashMap;

use super::{item, limits};
use crate::document::text::excerpt;
use crate::document::{Problem, Source, real_path};
use crate::model::find::find_file;
use crate::model::import::MOST_MIB;

/// What a URI stands for.
pub enum Uri<'a> {
    Data(&'a str),
    Path(Cow<'a, str>),
}

impl<'a> Uri<'a> {
    pub fn parse(uri: &'a str) -> Result<Self, String> {
        match uri.split_once(':') {
            Some(("data", rest)) => Ok(Self::Data(rest)),
            Some((scheme, rest)) if rest.starts_with("//") && scheme != "file" => {
                Err(format!("it is at {:?}, and celgraph fetches nothing from a network", excerpt(uri)))
            }
            _ => Ok(Self::Path(
                percent_encoding::percent_decode_str(uri.trim_start_matches("file://")).decode_utf8_lossy(),
            )),
        }
    }
}

pub fn decode_data(data: &str) -> Result<Vec<u8>, String> {
    let (_, encoded) = data.split_once(";base64,").ok_or("its data is not in base64")?;
    let decoded = base64::prelude::BASE64_STANDARD_NO_PAD.decode(encoded.trim_end_matches('='));
    decoded.map_err(|error| format!("its base64 is broken: {error}"))
}

/// Lists that are worked out once, however often a file refers to them.
pub struct Cache<K, T>(FxHashMap<K, Arc<[T]>>);

impl<K, T> Default for Cache<K, T> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<K: Eq + Hash, T> Cache<K, T> {
    pub fn get(&mut self, key: K, read: impl FnOnce() -> Result<Vec<T>, String>) -> Result<Arc<[T]>, String> {
        Ok(match self.0.entry(key) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => new.insert(read()?.into()).clone(),
        })
    }
}

pub struct Data<'a> {
    root: &'a Root,
    /// A file that several name is held once.
    buffers: Vec<Arc<Cow<'a, [u8]>>>,
    bytes: u64,
}

impl<'a> Data<'a> {
    /// Adds the files that it reads to `files`.
    pub fn load(
        root: &'a Root,
        binary: Option<&'a [u8]>,
        source: &Source,
        files: &mut Vec<Source>,
    ) -> Result<Self, Problem> {
        let (mut buffers, mut by_file, mut total) = (Vec::new(), FxHashMap::default(), 0);
        let mut hold = |bytes: Cow<'a, [u8]>| {
            total += bytes.len() as u64;
            Arc::new(bytes)
        };
        for (index, buffer) in root.buffers.iter().enumerate() {
            let problem = |reason: String| Problem::new(format!("buffer {index}: {reason}"));
            let bytes = match buffer.uri.as_deref().map(Uri::parse).transpose().map_err(problem)? {
                Some(Uri::Data(data)) => hold(decode_data(data).map_err(problem)?.into()),
                Some(Uri::Path(path)) => {
                    let file = find_file(source, &path)
                        .map_err(|_| problem(format!("the file {path:?} was not found")))?;
                    match by_file.entry(real_path(file.path())) {
                        Entry::Occupied(known) => Arc::clone(known.get()),
                        Entry::Vacant(new) => {
                            files.push(file.clone());
                            new.insert(hold(file.read_bytes(MOST_MIB)?)).clone()
                        }
                    }
                }
                None if index == 0 => hold(binary.unwrap_or_default().into()),
                // A placeholder, which only compressed views use.
                None => {
                    buffers.push(Arc::default());
                    continue;
                }
            };
            if (bytes.len() as u64) < buffer.byte_length.0 {
                let name = buffer.uri.as_deref().filter(|uri| !uri.starts_with("data:")).unwrap_or("it");
                return Err(problem(format!(
                    "{name} is cut short: it has {} of {} bytes",
                    bytes.len(),
                    buffer.byte_length.0
                )));
            }
            buffers.push(bytes);
        }
        limits::check_accessors(root, total)?;
        Ok(Self { root, buffers, bytes: total })
    }

    pub fn buffers(&self) -> impl Iterator<Item = &[u8]> {
        self.buffers.iter().map(|buffer| &buffer[..])
    }

    pub fn view(&self, index: Index<View>) -> Result<&[u8], String> {
        let view = item(&self.root.buffer_views, index.value(), "buffer view")?;
        let buffer = item(&self.buffers, view.buffer.value(), "buffer")?;
        let rest = buffer.get(view.byte_offset.map_or(0, |offset| offset.0 as usize)..);
        rest.and_then(|rest| rest.get(..view.byte_length.0 as usize))
            .ok_or_else(|| format!("buffer view {index} runs past the end of its buffer"))
    }

    /// Each element's first `N` components. Those that it lacks are 1, as for the alpha of a colour.
    pub fn floats<const N: usize>(&self, index: Index<Accessor>) -> Result<Vec<[f32; N]>, String> {
        self.read(index, |number| number as f32)
    }

    /// As [`Self::floats`], for an attribute of `count` vertices.
    pub fn floats_for<const N: usize>(
        &self,
        index: Index<Accessor>,
        count: usize,
    ) -> Result<Vec<[f32; N]>, String> {
        let mut values = self.floats(index)?;
        check_count(values.len(), count)?;
        values.truncate(count);
        Ok(values)
    }

    pub fn integers<const N: usize>(&self, index: Index<Accessor>) -> Result<Vec<[u32; N]>, String> {
        self.read(index, |number| number as u32)
    }

    fn read<T: Copy, const N: usize>(
        &self,
        index: Index<Accessor>,
        convert: impl Fn(f64) -> T,
    ) -> Result<Vec<[T; N]>, String> {
        let accessor = item(&self.root.accessors, index.value(), "accessor")?;
        let (Checked::Valid(GenericComponentType(component)), Checked::Valid(shape)) =
            (accessor.component_type, accessor.type_)
        else {
            return Err(format!("accessor {index} has a type that glTF does not know"));
        };
        let width = shape.multiplicity();
        if width != N && (width, N) != (3, 4) {
            return Err(format!("accessor {index} has {width} components where {N} belong"));
        }
        let element = |bytes: &[u8]| -> [T; N] {
            std::array::from_fn(|at| {
                convert(if at < width {
                    number(&bytes[at * component.size()..], component, accessor.normalized)
                } else {
                    1.0
                })
            })
        };
        let elements = |view, offset: u64, count: u64, size: usize| {
            let bytes = self.view(view)?.get(offset as usize..).unwrap_or_default();
            let stride =
                self.root.buffer_views[view.value()].byte_stride.map_or(size, |stride| stride.0.max(size));
            let needed = count
                .checked_sub(1)
                .map_or(0, |last| last.saturating_mul(stride as u64).saturating_add(size as u64));
            let bytes = bytes
                .get(..needed as usize)
                .ok_or_else(|| format!("accessor {index} runs past the end of its buffer view"))?;
            Ok::<_, String>(bytes.chunks(stride))
        };

        let size = width * component.size();
        let mut values: Vec<[T; N]> = match accessor.buffer_view {
            Some(view) => {
                elements(view, accessor.byte_offset.map_or(0, |offset| offset.0), accessor.count.0, size)?
                    .map(element)
                    .collect()
            }
            // All zeros. A true count is that of another accessor, which has data.
            None if accessor.count.0 <= self.bytes => {
                vec![[convert(0.0); N]; accessor.count.0 as usize]
            }
            None => return Err(format!("accessor {index} declares more elements than the file has bytes")),
        };
        if let Some(sparse) = &accessor.sparse {
            let Checked::Valid(IndexComponentType(kind)) = sparse.indices.component_type else {
                return Err(format!("accessor {index} has sparse indices of a type that glTF does not know"));
            };
            let places = elements(
                sparse.indices.buffer_view,
                sparse.indices.byte_offset.0,
                sparse.count.0,
                kind.size(),
            )?;
            let changes =
                elements(sparse.values.buffer_view, sparse.values.byte_offset.0, sparse.count.0, size)?;
            for (place, bytes) in places.zip(changes) {
                let value = values.get_mut(number(place, kind, false) as usize);
                *value.ok_or_else(|| format!("accessor {index} has a sparse index past its end"))? =
                    element(bytes);
            }
        }
        Ok(values)
    }
}

pub fn check_count(values: usize, vertices: usize) -> Result<(), String> {
    if values < vertices {
        return Err(format!("it has {vertices} positions, and an attribute with only {values} values"));
    }
    Ok(())
}

fn number(bytes: &[u8], component: ComponentType, normalized: bool) -> f64 {
    fn first<T: bytemuck::Pod + Into<f64>>(bytes: &[u8]) -> f64 {
        bytemuck::pod_read_unaligned::<T>(&bytes[..size_of::<T>()]).into()
    }
    let (value, full) = match component {
        ComponentType::F32 => return first::<f32>(bytes),
        ComponentType::U32 => return first::<u32>(bytes),
        ComponentType::I8 => (first::<i8>(bytes), 127.0),
        ComponentType::U8 => (first::<u8>(bytes), 255.0),
        ComponentType::I16 => (first::<i16>(bytes), 32_767.0),
        ComponentType::U16 => (first::<u16>(bytes), 65_535.0),
    };
    if normalized { (value / full).max(-1.0) } else { value }
}
