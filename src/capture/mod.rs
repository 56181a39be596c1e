//! Scenes as picture files: stills, turntables and contact sheets. The editor and `celgraph render` share it.

mod encode;
mod palette;
mod sheet;
mod sprites;
pub mod vectors;

use std::path::{Path, PathBuf};
use std::sync::mpsc::sync_channel;

use glam::UVec2;
use image::RgbaImage;

pub use encode::Format;

use crate::document::{Problem, Progress, Source};
use crate::render::{Looks, Renderer, Stage};
use crate::scene::Scene;
use crate::value::MOST_PIXELS_A_SIDE;

pub const MOST_FRAMES: u32 = 3_600;
pub const DEFAULT_FRAME_RATE: u16 = 25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Still,
    /// One turn of the models, under lights and a camera that stay.
    Turntable {
        frames: u32,
        frame_rate: u16,
        /// Whether time goes on from frame to frame.
        plays: bool,
    },
    /// Views across, and the key light's angles down.
    Sheet,
    /// Pictures of the capture's size in one: a turn across, and a puppet's poses down.
    Sprites {
        directions: u32,
    },
}

#[derive(Clone, Debug)]
pub struct Capture {
    pub kind: Kind,
    pub size: UVec2,
    /// Its extension tells the format. A turntable's numbered frames are named after it.
    pub path: PathBuf,
}

impl Capture {
    /// What makes it impossible, whatever the scene holds.
    pub fn format(&self, is_transparent: bool) -> Result<Format, &'static str> {
        // Insisting on the extension also keeps a slip of the hand from overwriting a look or a model.
        let format = Format::of(&self.path).ok_or("the name must end in .png, .ppm, .gif or .apng")?;
        if format == Format::Ppm && is_transparent {
            return Err("a PPM cannot be transparent; write a PNG, or choose an opaque background");
        }
        if self.kind == Kind::Sheet && self.size.min_element() < sheet::SMALLEST_SIDE {
            return Err("a sheet needs at least 16 pixels a side");
        }
        Ok(format)
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        match self.kind {
            Kind::Turntable { frames, .. } if !Format::of(&self.path).is_some_and(Format::is_animated) => {
                (0..frames).map(|frame| numbered(&self.path, frame)).collect()
            }
            _ => vec![self.path.clone()],
        }
    }

    /// Writes the files and returns their paths. It refuses to replace any of `inputs`.
    pub fn run(
        &self,
        renderer: &Renderer,
        (scene, stage, looks): (&Scene, &mut Stage, &Looks),
        inputs: &[Source],
        progress: &Progress,
    ) -> Result<Vec<PathBuf>, Problem> {
        let in_file = |message: &str| Problem::new(message).in_file(self.path.display());
        let format = self.format(scene.background.linear()[3] < 1.0).map_err(in_file)?;
        let (frames, frame_rate) = match self.kind {
            Kind::Turntable { frames, frame_rate, .. } => (frames, frame_rate),
            Kind::Still | Kind::Sheet | Kind::Sprites { .. } => (1, DEFAULT_FRAME_RATE),
        };
        let paths = self.paths();
        let mut existing = paths.iter().filter(|path| path.exists());
        if let Some(input) = existing.find_map(|path| inputs.iter().find(|input| input.is_file_at(path))) {
            return Err(input.problem("is a texture of this look or model, so it is not overwritten"));
        }

        let size = match self.kind {
            Kind::Sprites { directions } => self
                .size
                .saturating_mul(UVec2::new(directions, sprites::rows(scene, &stage.cast).len() as u32)),
            _ => self.size,
        };
        if size.max_element() > MOST_PIXELS_A_SIDE {
            return Err(in_file(&format!(
                "would be {} by {} pixels, and the limit is {MOST_PIXELS_A_SIDE}",
                size.x, size.y
            )));
        }
        let mut draw = |frame: u32| -> Result<RgbaImage, Problem> {
            let share = frame as f32 / frames as f32..(frame + 1) as f32 / frames as f32;
            let mut scene = scene.clone();
            match self.kind {
                Kind::Sheet => return sheet::draw(renderer, self.size, (&scene, stage, looks), progress),
                Kind::Sprites { directions } => {
                    return sprites::draw(
                        renderer,
                        (self.size, directions),
                        (&scene, stage, looks),
                        progress,
                    );
                }
                Kind::Still => {}
                Kind::Turntable { plays, .. } => {
                    scene.turn_degrees += 360.0 * share.start;
                    scene.seconds += if plays { frame as f32 / f32::from(frame_rate) } else { 0.0 };
                }
            }
            renderer.capture(self.size, &scene, stage, looks, (progress, share))
        };
        // One frame is encoded while the next is drawn.
        let (sender, pictures) = sync_channel(0);
        std::thread::scope(|scope| {
            let paths = &paths;
            let writing =
                scope.spawn(move || format.write(paths, size, (frames, frame_rate), pictures.into_iter()));
            let drawn = (0..frames)
                .map(&mut draw)
                .map_while(|picture| picture.map(|p| sender.send(p).ok()).transpose());
            let drawn: Result<(), Problem> = drawn.collect();
            drop(sender);
            drawn.and(writing.join().expect("encoding does not panic"))
        })?;
        Ok(paths)
    }
}

fn numbered(path: &Path, frame: u32) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("_{frame:04}."));
    name.push(path.extension().unwrap_or_default());
    path.with_file_name(name)
}
