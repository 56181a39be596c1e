//! Compares an engine's picture with that of `celgraph render`.

use std::path::{Path, PathBuf};
use std::process::Command;

use celgraph::compile::{Compiled, Options, compile};
use celgraph::library::Library;
use celgraph::look::{Blend, Look, Node};
use celgraph::value::{Attribute, Value};
use image::RgbImage;
use serde::{Deserialize, Serialize};

use crate::cases::{Case, SIZE};
use crate::looks::Sample;
use crate::{Engine, out, run};

/// The percentage of the model's pixels that must be within [`LEVELS`].
pub const BOUND: f32 = 99.5;
const LEVELS: u8 = 2;
/// Chromium draws with its own SwiftShader. celgraph gets the same, so that no edge pixel differs by the rasteriser.
const SWIFTSHADER: &str = "/usr/lib/chromium/vk_swiftshader_icd.json";

#[derive(Serialize, Deserialize)]
pub struct Outcome {
    pub look: String,
    pub case: String,
    pub is_preset: bool,
    /// Whether the target left something out.
    pub is_partial: bool,
    pub percent: f32,
    /// Why the engine itself cannot meet the bound here.
    pub cause: Option<String>,
    pub failure: Option<String>,
    pub reference: PathBuf,
}

pub fn judge(engine: Engine, sample: &Sample, case: &Case, folder: &Path, error: Option<&str>) -> Outcome {
    let mut look = sample.drawn.clone();
    if let Some((name, color)) = sample.changed_color().filter(|_| case.name == "parameter") {
        look.parameters[name].value = Value::Color(color);
    }
    // The module and the stand-ins for URP have no shadow map.
    let has_shadows = case.name == "shadow" && !matches!(engine, Engine::Webgpu | Engine::UnityStubs);
    let reference = reference(engine, &look, case, has_shadows);
    let mut outcome = Outcome {
        look: sample.name.clone(),
        case: case.name.to_owned(),
        is_preset: sample.is_preset,
        is_partial: !engine.target().unsupported(&sample.whole, Library::builtin()).is_empty(),
        percent: 0.0,
        cause: None,
        failure: error.map(str::to_owned),
        reference: reference.clone(),
    };
    let Ok(theirs) = image::open(folder.join(format!("pictures/{}.{}.png", sample.name, case.name))) else {
        outcome.failure.get_or_insert("the engine drew no picture".into());
        return outcome;
    };
    let (ours, theirs) = (open(&reference), theirs.into_rgb8());
    let flat = Look { nodes: [("surface".into(), Node::new("surface", []))].into(), ..Look::default() };
    let silhouette = open(&self::reference(engine, &flat, case, false));
    let on_model = silhouette.pixels().filter(|pixel| *pixel != silhouette.get_pixel(0, 0)).count();
    assert!(on_model > 15_000, "the figure covers only {on_model} pixels");
    let wrong = differing(&ours, &theirs);
    outcome.percent = (100.0 - 100.0 * count(&wrong) as f32 / on_model as f32).max(0.0);

    let (cause, floor) = allowance(engine, &look, case, has_shadows).unzip();
    outcome.cause = cause.filter(|_| outcome.percent < BOUND).map(str::to_owned);
    if outcome.percent < floor.unwrap_or(BOUND) {
        outcome.failure.get_or_insert(format!("only {:.2} % of the pixels match", outcome.percent));
    } else if has_shadows {
        // The edge may differ, and the shadow must still be there.
        let unshadowed = open(&self::reference(engine, &look, case, false));
        let (expected, found) = (differing(&ours, &unshadowed), differing(&theirs, &unshadowed));
        let both = expected.iter().zip(&found).filter(|(expected, found)| **expected && **found).count();
        if count(&expected) > 400 && 2 * both < count(&expected) {
            outcome.failure.get_or_insert("most of the cast shadow is missing".into());
        }
    }
    outcome
}

/// What the engine itself does differently, and the percentage that must match all the same.
fn allowance(engine: Engine, look: &Look, case: &Case, has_shadows: bool) -> Option<(&'static str, f32)> {
    let is_godot = engine == Engine::Godot;
    let Compiled { textures, wgsl, attributes, .. } =
        compile(look, Library::builtin(), Options::default()).unwrap();
    let has_image =
        |is_data: bool| textures.iter().any(|it| it.texture.source.is_some() && it.is_data() == is_data);
    let has_fine_detail = wgsl.contains("cell_random(") || has_image(true) || has_image(false);
    let skins_plainly =
        matches!(engine, Engine::ThreeWebgl | Engine::ThreeWebgpu | Engine::Babylon | Engine::Godot);
    let causes = [
        (is_godot && look.state.blend != Blend::Opaque, "blends in sRGB", 0.0),
        (has_shadows, "own shadow map", 85.0),
        (engine == Engine::ThreeWebgl && has_fine_detail, "rows run upwards", 90.0),
        (is_godot && (has_image(false) || case.name == "texture"), "filters colour textures in sRGB", 90.0),
        (is_godot && attributes.contains(&Attribute::Tangent), "loses skinned tangents", 50.0),
        (skins_plainly && ["posed", "mirrored"].contains(&case.name), "skins normals as directions", 97.5),
        (engine == Engine::ThreeWebgl, "rows run upwards", 99.0),
        (is_godot, "rounds normals", 99.0),
    ];
    causes.into_iter().find(|(applies, ..)| *applies).map(|(_, cause, floor)| (cause, floor))
}

fn open(path: &Path) -> RgbImage {
    image::open(path).unwrap().into_rgb8()
}

fn differing(a: &RgbImage, b: &RgbImage) -> Vec<bool> {
    assert_eq!(a.dimensions(), b.dimensions());
    a.pixels()
        .zip(b.pixels())
        .map(|(a, b)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > LEVELS))
        .collect()
}

fn count(marks: &[bool]) -> usize {
    marks.iter().filter(|is_marked| **is_marked).count()
}

/// A picture is drawn again only if its look, its shader or its scene has changed.
fn reference(engine: Engine, look: &Look, case: &Case, has_shadows: bool) -> PathBuf {
    let driver = std::env::var("CELGRAPH_SWIFTSHADER").unwrap_or(SWIFTSHADER.into());
    let driver = Some(driver).filter(|driver| engine.is_in_a_browser() && Path::new(driver).exists());
    let shader = compile(look, Library::builtin(), Options::default()).unwrap();
    let scene = std::fs::read_to_string(&case.scene).unwrap();
    let look_text = look.text(Library::builtin(), &|source| source.absolute()).unwrap();
    let key = crc32fast::hash(format!("{look_text}{}{scene}{has_shadows}{driver:?}", shader.wgsl).as_bytes());
    let picture = out().join(format!("reference/{}.{key:08x}.png", case.name));
    if !picture.exists() {
        let file = out().join(format!("reference/{}.look.ron", engine.name()));
        look.save(&file, Library::builtin()).unwrap();
        let mut render = Command::new(env!("CARGO_BIN_EXE_celgraph"));
        render.arg("render").arg(file).arg("--model").arg(&case.scene).arg("-o").arg(&picture);
        render
            .args(["--samples", "1", "--size", &format!("{SIZE}x{SIZE}")])
            .args((!has_shadows).then_some("--no-shadows"));
        run(render.envs(driver.map(|driver| ("VK_ICD_FILENAMES", driver)))).unwrap();
    }
    picture
}
