//! The MTL files of an OBJ. Whatever is wrong with them is a warning, and the model still shows.

use std::collections::HashMap;
use std::sync::Arc;

use super::statements::statements;
use crate::document::{Problem, Source};
use crate::model::Material;
use crate::model::find::find_file;
use crate::value::Picture;

const MOST_MIB: u64 = 64;

#[derive(Default)]
pub struct Materials {
    /// Each with the library that declares it, to which its texture's path is relative.
    declared: Vec<(Source, tobj::Material)>,
    pictures: HashMap<Source, Option<Arc<Picture>>>,
    pub warnings: Vec<Problem>,
}

impl Materials {
    pub fn load(model: &Source, text: &str) -> Self {
        let mut materials = Self::default();
        let mut seen = Vec::new();
        let mut uses = Vec::new();
        for statement in statements(text) {
            match statement.split() {
                ("mtllib", names) => {
                    for name in library_names(names) {
                        match find_file(model, name) {
                            Some(library) if seen.contains(&library) => {}
                            Some(library) => {
                                materials.add_library(&library);
                                seen.push(library);
                            }
                            None => materials.warnings.push(
                                model
                                    .problem(format!("the material library {name:?} was not found"))
                                    .on_line(statement.line),
                            ),
                        }
                    }
                }
                ("usemtl", name) if !name.is_empty() => uses.push((name.to_owned(), statement.line)),
                _ => {}
            }
        }
        // With a library missing or unreadable, its materials are not news.
        if materials.warnings.is_empty() && !seen.is_empty() {
            let mut known = materials.indices();
            for (name, line) in uses {
                if known.insert(name.clone(), 0).is_none() {
                    materials
                        .warnings
                        .push(model.problem(format!("no library has the material {name:?}")).on_line(line));
                }
            }
        }
        materials
    }

    pub fn indices(&self) -> HashMap<String, usize> {
        self.declared
            .iter()
            .enumerate()
            .map(|(index, (_, material))| (material.name.clone(), index))
            .collect()
    }

    pub fn texture_files(&self) -> Vec<Source> {
        self.pictures.keys().cloned().collect()
    }

    /// The material with this index, with its texture loaded.
    pub fn get(&mut self, index: Option<usize>) -> Material {
        let Some((library, declared)) = index.and_then(|index| self.declared.get(index)) else {
            return Material::default();
        };
        let texture = declared.diffuse_texture.as_ref().and_then(|path| {
            let file = find_file(library, path);
            let picture = self.pictures.entry(file.clone().unwrap_or_else(|| library.resolve(path)));
            let load = || {
                let file = file.ok_or_else(|| library.problem(format!("the texture {path:?} was not found")));
                let picture = file.and_then(|file| Picture::load(&file));
                picture.map(Arc::new).map_err(|problem| self.warnings.push(problem)).ok()
            };
            picture.or_insert_with(load).clone()
        });
        // Beside a texture, exporters leave Kd at whatever it last was: Maya at black, Blender at grey.
        let [r, g, b] = declared.diffuse.filter(|_| texture.is_none()).unwrap_or([1.0; 3]);
        let color = [r, g, b, declared.dissolve.unwrap_or(1.0)].map(|component| component as f32);
        Material { name: declared.name.clone(), color, texture }
    }

    fn add_library(&mut self, library: &Source) {
        let loaded = library.read_text(MOST_MIB).and_then(|text| {
            let mended = self.mend(library, &text);
            tobj::load_mtl_buf(&mut mended.as_bytes()).map_err(|error| library.problem(error))
        });
        match loaded {
            Ok((materials, _)) => {
                self.declared.extend(materials.into_iter().map(|material| (library.clone(), material)))
            }
            Err(problem) => self.warnings.push(problem),
        }
    }

    /// Only the statements that we use, in the one form that tobj takes without a panic.
    fn mend(&mut self, library: &Source, text: &str) -> String {
        let mut mended = String::new();
        for statement in statements(text) {
            let (keyword, rest) = statement.split();
            let words = rest.split_ascii_whitespace().filter(|word| *word != "-halo");
            let numbers: Option<Vec<f32>> =
                words.map(|word| word.parse().ok().filter(|x: &f32| x.is_finite())).collect();
            mended += &match (keyword.to_ascii_lowercase().as_str(), numbers.as_deref()) {
                ("newmtl", _) => format!("newmtl {}\n", if rest.is_empty() { "(none)" } else { rest }),
                ("map_kd", _) if !without_options(rest).is_empty() => {
                    format!("map_Kd {}\n", without_options(rest))
                }
                ("kd", Some([grey])) => format!("Kd {grey} {grey} {grey}\n"),
                ("kd", Some([r, g, b, ..])) => format!("Kd {r} {g} {b}\n"),
                ("d", Some([alpha, ..])) => format!("d {alpha}\n"),
                ("kd" | "d", _) => {
                    self.warnings
                        .push(library.problem(format!("{keyword} needs numbers")).on_line(statement.line));
                    continue;
                }
                _ => continue,
            };
        }
        mended
    }
}

/// A `mtllib` line holds one name that may have spaces in it, or several.
fn library_names(names: &str) -> Vec<&str> {
    let lower = names.to_ascii_lowercase();
    let ends = lower
        .match_indices(".mtl")
        .map(|(at, _)| at + 4)
        .filter(|&end| lower[end..].starts_with([' ', '\t']));
    let mut start = 0;
    let pieces = ends.chain([names.len()]).map(|end| names[std::mem::replace(&mut start, end)..end].trim());
    pieces.filter(|name| !name.is_empty()).collect()
}

/// The file name that follows a texture statement's options.
fn without_options(mut text: &str) -> &str {
    fn first_word(text: &str) -> (&str, &str) {
        text.split_once([' ', '\t']).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
    }
    loop {
        let (option, rest) = first_word(text);
        let optional_numbers = match option {
            "-o" | "-s" | "-t" => 2,
            "-mm" => 1,
            "-blendu" | "-blendv" | "-bm" | "-boost" | "-cc" | "-clamp" | "-colorspace" | "-imfchan"
            | "-texres" | "-type" => 0,
            _ => return text,
        };
        text = first_word(rest).1;
        for _ in 0..optional_numbers {
            if let (word, rest) = first_word(text)
                && word.parse::<f32>().is_ok()
            {
                text = rest;
            }
        }
    }
}
