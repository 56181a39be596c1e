use std::path::{Path, PathBuf};

use clap::Args;

use crate::bake::head::{Head, SIZES};
use crate::bake::masks::{self, Lit, Masks};
use crate::bake::{FaceMap, Preview, Sweep, check_output, save_png};
use crate::capture::{DEFAULT_FRAME_RATE, Format};
use crate::cli::render::flags::axis;
use crate::cli::{Outcome, print, usage_error, warn};
use crate::document::{Name, Problem, Progress, Source};
use crate::model::{Axis, Import, Model, Repair};

const STRIP_STEPS: u32 = 9;
const STRIP_SIDE: u32 = 256;
const ANIMATION_FRAMES: u32 = 90;
const ANIMATION_SIDE: u32 = 512;

#[derive(Args)]
pub struct BakeFaceMap {
    /// Images, or a folder of them, for light that swings from the front to the character's left. White is lit
    #[arg(value_name = "MASK", required_unless_present = "model", conflicts_with_all = ["model", "material", "size", "smooth", "up", "red_and_green"])]
    masks: Vec<PathBuf>,
    /// A .png
    #[arg(short, long, value_name = "MAP")]
    output: PathBuf,
    /// The light's angle at which the whole face is dark, as on the node
    #[arg(long, value_name = "180|90", default_value = "180", value_parser = sweep)]
    sweep: Sweep,
    /// Also write a light sweep: a strip as .png, or an animation as .gif or .apng
    #[arg(long, value_name = "FILE")]
    preview: Option<PathBuf>,

    /// Each mask's degrees from the front [default: evenly from 0 to the sweep]
    #[arg(
        long,
        value_name = "A,B,…",
        value_delimiter = ',',
        allow_hyphen_values = true,
        conflicts_with = "model",
        help_heading = "From masks"
    )]
    angles: Option<Vec<f32>>,
    /// What stands for light: white, black, opaque or transparent [default: told from the files]
    #[arg(long, value_parser = lit, conflicts_with = "model", help_heading = "From masks")]
    lit: Option<Lit>,

    /// Bake from this model's shape, with no masks
    #[arg(long, help_heading = "From a head")]
    model: Option<PathBuf>,
    /// The face's material [default: the only one, or the only one named like a face]
    #[arg(long, value_name = "NAME", help_heading = "From a head")]
    material: Option<Name>,
    /// Pixels a side
    #[arg(long, value_name = "N", default_value_t = Head::default().size, value_parser = size, help_heading = "From a head")]
    size: u32,
    /// From 0, the mesh's own normals, to 1
    #[arg(long, value_name = "F", default_value_t = Head::default().smooth, value_parser = smooth, help_heading = "From a head")]
    smooth: f32,
    /// The file's axis that points up: x, y, z, -x, -y or -z
    #[arg(long, value_name = "AXIS", value_parser = axis, allow_hyphen_values = true, help_heading = "From a head")]
    up: Option<Axis>,
    /// Store both sides, in red and green, although the UVs are symmetric
    #[arg(long, help_heading = "From a head")]
    red_and_green: bool,
}

impl BakeFaceMap {
    pub fn run(self) -> Outcome {
        let absolute = |path: &Path| std::path::absolute(path).ok();
        if self.preview.as_deref().is_some_and(|preview| absolute(preview) == absolute(&self.output)) {
            usage_error("the map and its preview need a name each");
        }
        let map = self.bake()?;
        map.warnings.iter().for_each(warn);
        if let Some(path) = &self.preview {
            check_output(path, &["png", "gif", "apng"], &map.inputs)?;
        }
        map.save(&self.output)?;
        print(self.output.display());
        if let Some(path) = &self.preview {
            write_preview(&map, path)?;
            print(path.display());
        }
        Ok(())
    }

    fn bake(&self) -> Result<FaceMap, Vec<Problem>> {
        let (progress, &Self { sweep, lit, size, smooth, .. }) = (Progress::default(), self);
        let Some(path) = &self.model else {
            let (files, angles) = (masks::list(&self.masks)?, self.angles.clone());
            // Before the bake, which would stumble over an old map that a glob has caught.
            check_output(&self.output, &["png"], &Vec::from_iter(files.iter().cloned().map(Source::File)))?;
            return Masks { files, angles, sweep, lit, keeps_order: false }.bake(&progress);
        };
        let repair = Repair { up: self.up.unwrap_or_default(), ..Repair::default() };
        let model = Model::new(Import::read(path, &progress)?, &repair, &progress)?;
        model.about.warnings.iter().for_each(warn);
        let head = Head {
            material: self.material.clone(),
            size,
            smooth,
            sweep,
            is_red_and_green: self.red_and_green,
        };
        Ok(head.bake(&model, &progress)?)
    }
}

fn write_preview(map: &FaceMap, path: &Path) -> Result<(), Problem> {
    let Some(format) = Format::of(path).filter(|format| format.is_animated()) else {
        return save_png(path, &Preview::new(map, STRIP_SIDE).strip(STRIP_STEPS).into());
    };
    let preview = Preview::new(map, ANIMATION_SIDE);
    // From the front out to the left, and back from the right.
    let swing = |frame: u32| (2.0 * frame as f32 / ANIMATION_FRAMES as f32 + 1.0) % 2.0 - 1.0;
    let frames = (0..ANIMATION_FRAMES).map(|frame| preview.frame(swing(frame) * map.sweep.degrees()));
    format.write(&[path.to_owned()], preview.size(), (ANIMATION_FRAMES, DEFAULT_FRAME_RATE), frames)
}

fn sweep(text: &str) -> Result<Sweep, &'static str> {
    Sweep::ALL.into_iter().find(|sweep| text.parse() == Ok(sweep.degrees())).ok_or("write 180 or 90")
}

fn lit(text: &str) -> Result<Lit, &'static str> {
    Lit::ALL.into_iter().find(|lit| lit.name() == text).ok_or("write white, black, opaque or transparent")
}

fn size(text: &str) -> Result<u32, String> {
    let size = text.parse().ok().filter(|size| SIZES.contains(size));
    size.ok_or_else(|| format!("write a whole number from {} to {}", SIZES.start(), SIZES.end()))
}

fn smooth(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|amount| (0.0..=1.0).contains(amount)).ok_or("write a number from 0 to 1")
}
