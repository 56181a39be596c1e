//! The MTL files of an OBJ. Whatever is wrong with them is a warning, and the model still shows.

use glam::{Affine2, Vec2};
use rustc_hash::FxHashMap;

use super::mend::Mender;
use super::statements::statements;
use crate::document::text::{decode_any, refuse_conflict_marker};
use crate::document::{Problem, Progress, Source, suggest};
use crate::model::find::find_file;
use crate::model::maps::{Maps, Use};
use crate::model::{Import, Mapping, Material};
use crate::value::{Filter, Texture, Wrap};

const MOST_MIB: u64 = 64;
/// Each compares a name with many.
const MOST_HINTS: usize = 100;

/// Gives the import one material for each name that the mender met.
pub fn read(import: &mut Import, mender: &Mender, progress: &Progress) -> Result<(), Problem> {
    let model = import.source.clone();
    let mut declared = FxHashMap::default();
    let (files, warnings) = (&mut import.about.files, &mut import.about.warnings);
    for (names, line) in &mender.libraries {
        for name in library_names(names) {
            let found = find_file(&model, name);
            let (Ok(library) | Err(library)) = found.clone();
            if files.contains(&library) {
                continue;
            }
            let missing =
                |_| model.problem(format!("the material library {name:?} was not found")).on_line(*line);
            match found.map_err(missing).and_then(|library| load_library(&library, warnings)) {
                Ok(all) => {
                    declared.extend(all.into_iter().map(|own| (own.name.clone(), (library.clone(), own))))
                }
                Err(problem) => warnings.push(problem),
            }
            files.push(library);
        }
    }
    // With a library missing or unreadable, its materials are not news.
    let expects_all = warnings.is_empty() && !mender.libraries.is_empty();

    let mut maps = Maps::default();
    for (index, (name, &line)) in mender.materials.iter().enumerate() {
        let mut material = Material::named(name);
        if let Some((library, own)) = declared.get(if name.is_empty() { UNNAMED } else { name }) {
            let [r, g, b] = own.diffuse.unwrap_or([1.0; 3]);
            // `Tr` is the opposite of `d`, which wins.
            let transparency = own.unknown_param.get("Tr").and_then(|text| text.parse::<f64>().ok());
            let opacity = own.dissolve.or(transparency.filter(|&tr| tr < 1.0).map(|tr| 1.0 - tr));
            material.color = [r, g, b, opacity.unwrap_or(1.0)].map(|component| component as f32);
            for (slot, statement) in [
                (Texture::EMISSION_SLOT, own.unknown_param.get("map_Ke")),
                (Texture::NORMAL_SLOT, own.normal_texture.as_ref()),
                (Texture::ALPHA_SLOT, own.dissolve_texture.as_ref()),
                // Last, since all maps follow its mapping.
                (Texture::BASE_COLOR_SLOT, own.diffuse_texture.as_ref()),
            ] {
                let Some(MapStatement { path, transform, wrap }) =
                    statement.map(|text| MapStatement::parse(text))
                else {
                    continue;
                };
                maps.add_file(
                    library,
                    path,
                    Use { material: index, slot, wrap: [wrap; 2], filter: Filter::Linear },
                );
                material.mapping = Mapping::with_v_up(1, transform);
            }
        } else if expects_all && !name.is_empty() {
            let known = declared.keys().map(String::as_str).take(if warnings.len() < MOST_HINTS {
                usize::MAX
            } else {
                0
            });
            let hint = suggest(name, known);
            warnings.push(model.problem(format!("no library has the material {name:?}{hint}")).on_line(line));
        }
        import.materials.push(material);
    }
    maps.load(import, progress)
}

/// tobj refuses a material without a name.
const UNNAMED: &str = "(none)";

/// Hands tobj only the statements that we use, in the one form that it takes without a panic.
fn load_library(library: &Source, warnings: &mut Vec<Problem>) -> Result<Vec<tobj::Material>, Problem> {
    let mut mended = String::new();
    for statement in statements(&decode_any(&library.read_bytes(MOST_MIB)?)) {
        let (keyword, rest) = statement.split();
        refuse_conflict_marker(keyword, statement.line).map_err(|problem| problem.in_file(library))?;
        let words = rest.split_ascii_whitespace().filter(|word| *word != "-halo");
        let numbers: Option<Vec<f32>> =
            words.map(|word| word.parse().ok().filter(|x: &f32| x.is_finite())).collect();
        let has_path = || !MapStatement::parse(rest).path.is_empty();
        mended += &match (keyword.to_ascii_lowercase().as_str(), numbers.as_deref()) {
            ("newmtl", _) => format!("newmtl {}\n", if rest.is_empty() { UNNAMED } else { rest }),
            ("map_kd", _) if has_path() => format!("map_Kd {rest}\n"),
            ("map_d", _) if has_path() => format!("map_d {rest}\n"),
            ("map_ke", _) if has_path() => format!("map_Ke {rest}\n"),
            ("norm" | "map_bump" | "bump", _) if has_path() => format!("bump {rest}\n"),
            ("kd", Some([grey])) => format!("Kd {grey} {grey} {grey}\n"),
            ("kd", Some([r, g, b, ..])) => format!("Kd {r} {g} {b}\n"),
            ("d", Some([alpha, ..])) => format!("d {alpha}\n"),
            ("tr", Some([transparency, ..])) => format!("Tr {transparency}\n"),
            ("kd" | "d", _) => {
                warnings.push(library.problem(format!("{keyword} needs numbers")).on_line(statement.line));
                continue;
            }
            _ => continue,
        };
    }
    Ok(tobj::load_mtl_buf(&mut mended.as_bytes()).map_err(|error| library.problem(error))?.0)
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

/// What follows `map_Kd` and its like: options, then a file's name.
struct MapStatement<'a> {
    path: &'a str,
    transform: Affine2,
    wrap: Wrap,
}

impl<'a> MapStatement<'a> {
    fn parse(mut text: &'a str) -> Self {
        fn first_word(text: &str) -> (&str, &str) {
            text.split_once([' ', '\t']).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
        }
        let (mut scale, mut offset, mut wrap) = (Vec2::ONE, Vec2::ZERO, Wrap::Repeat);
        loop {
            let (option, rest) = first_word(text);
            let most_values = match option {
                "-o" | "-s" | "-t" => 3,
                "-mm" => 2,
                "-blendu" | "-blendv" | "-bm" | "-boost" | "-cc" | "-clamp" | "-colorspace" | "-imfchan"
                | "-texres" | "-type" => 1,
                _ => break,
            };
            text = rest;
            for at in 0..most_values {
                let (word, rest) = first_word(text);
                match (option, word.parse().ok().filter(|x: &f32| x.is_finite())) {
                    (_, None) if at > 0 => break,
                    ("-s", Some(number)) if at < 2 => scale[at] = number,
                    ("-o", Some(number)) if at < 2 => offset[at] = number,
                    ("-clamp", _) if word == "on" => wrap = Wrap::Clamp,
                    _ => {}
                }
                text = rest;
            }
        }
        Self { path: text, transform: Affine2::from_scale_angle_translation(scale, 0.0, offset), wrap }
    }
}
