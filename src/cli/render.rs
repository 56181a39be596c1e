use std::io::Cursor;
use std::path::{Path, PathBuf};

use clap::Args;
use glam::UVec2;

use super::{Outcome, Overrides, print};
use crate::compile::compile_whole;
use crate::document::{Problem, save_atomically};
use crate::library::Library;
use crate::look::DEFAULT_PRESET;
use crate::model::Model;
use crate::render::{DEFAULT_SAMPLES, Gpu, GpuModel, LookBuilder, Renderer};
use crate::scene::{Bearing, Camera, Scene};
use crate::value::{Color, MOST_PIXELS_A_SIDE};

#[derive(Args)]
pub struct Render {
    /// A look or a preset's name; or a model, which is drawn with its own materials in the default look
    file: PathBuf,
    /// The PNG to write
    #[arg(short, long, value_name = "OUT", value_parser = png_path)]
    output: PathBuf,
    /// An OBJ file, or sphere, cube, torus or knot [default: sphere]
    #[arg(long)]
    model: Option<PathBuf>,
    #[arg(long, value_name = "WxH", default_value = "1024x1024", value_parser = size)]
    size: UVec2,
    /// '#rrggbb' or transparent
    #[arg(long, value_name = "COLOR", value_parser = background)]
    background: Option<Color>,
    #[command(flatten)]
    overrides: Overrides,
    #[arg(long, value_name = "SECONDS", default_value = "0", value_parser = number, allow_hyphen_values = true)]
    time: f32,
    /// Where the camera is, in degrees: 0,0 is from +Z, yaw 90 from +X, and pitch 90 from above
    #[arg(long, value_name = "YAW,PITCH", default_value = "0,0", value_parser = bearing, allow_hyphen_values = true)]
    view: Bearing,
    /// Magnify the centred model; 1 fits it whole with a margin
    #[arg(long, value_name = "F", default_value = "1", value_parser = zoom)]
    zoom: f32,
    /// Use an orthographic camera
    #[arg(long)]
    ortho: bool,
    /// Where the key light comes from, in degrees as for --view [default: -40,35]
    #[arg(long, value_name = "YAW,PITCH", value_parser = bearing, allow_hyphen_values = true)]
    light: Option<Bearing>,
    /// Samples a pixel; every device has 1 and 4
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SAMPLES, value_parser = samples)]
    samples: u32,
}

impl Render {
    pub fn run(self) -> Outcome {
        let (look, model) = match self.model.as_deref() {
            Some(model) => (self.file.as_path(), model),
            None if Model::is_named_like_one(&self.file) => (Path::new(DEFAULT_PRESET), self.file.as_path()),
            None => (self.file.as_path(), Path::new("sphere")),
        };
        let file = self.overrides.load(look)?;
        let compiled =
            compile_whole(&file.look, Library::builtin()).map_err(|problems| file.locate(problems))?;
        // Opening the device and compiling take about as long as reading a model.
        let (model, prepared) = std::thread::scope(|scope| {
            let model = scope.spawn(|| Model::open(model));
            let prepared = Gpu::headless().and_then(|gpu| {
                let renderer = Renderer::new(&gpu, self.samples)?;
                Ok((LookBuilder::new(&gpu, self.samples).build(&compiled), renderer, gpu))
            });
            (model.join().expect("reading a model does not panic"), prepared)
        });
        let (model, (look, renderer, gpu)) = (model?, prepared?);
        let look = look.map_err(|problem| file.locate(vec![problem]))?;
        let mut textures = file.look.texture_files().map(|(_, source)| source).chain(&model.texture_files);
        if let Some(texture) = textures.find(|texture| texture.is_file_at(&self.output)) {
            return Err(texture
                .problem("is a texture of this look or model, so it is not overwritten")
                .into());
        }
        for warning in &model.warnings {
            eprintln!("warning: {warning}");
        }

        let picture = renderer.capture(self.size, &self.scene(), &GpuModel::new(&gpu, &model)?, &look)?;
        let mut png = Cursor::new(Vec::new());
        picture.write_to(&mut png, image::ImageFormat::Png).map_err(Problem::new)?;
        save_atomically(&self.output, png.get_ref())?;
        print(self.output.display());
        Ok(())
    }

    fn scene(&self) -> Scene {
        let mut scene = Scene {
            camera: Camera {
                from: self.view,
                zoom: self.zoom,
                orthographic: self.ortho,
                ..Camera::default()
            },
            seconds: self.time,
            ..Scene::default()
        };
        scene.background = self.background.unwrap_or(scene.background);
        scene.lights[0].from = self.light.unwrap_or(scene.lights[0].from);
        scene
    }
}

/// Insisting on the extension also keeps a slip of the hand from overwriting a look or a model.
fn png_path(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text))
        .filter(|path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")))
        .ok_or("the name must end in .png")
}

fn size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=MOST_PIXELS_A_SIDE).contains(side));
    text.split_once(['x', 'X'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)))
        .ok_or_else(|| format!("write WIDTHxHEIGHT, each from 1 to {MOST_PIXELS_A_SIDE}"))
}

fn background(text: &str) -> Result<Color, String> {
    if text.eq_ignore_ascii_case("transparent") { Ok(Color::TRANSPARENT) } else { text.parse() }
}

fn number(text: &str) -> Result<f32, &'static str> {
    text.trim().parse().ok().filter(|number: &f32| number.is_finite()).ok_or("it is not a number")
}

fn zoom(text: &str) -> Result<f32, &'static str> {
    number(text).ok().filter(|zoom| (1e-3..=1e3).contains(zoom)).ok_or("write a number from 0.001 to 1000")
}

fn bearing(text: &str) -> Result<Bearing, &'static str> {
    let (yaw, pitch) = text.split_once(',').ok_or("write YAW,PITCH in degrees")?;
    Ok(Bearing { yaw: number(yaw)?, pitch: number(pitch)? })
}

fn samples(text: &str) -> Result<u32, &'static str> {
    text.parse().ok().filter(|count| [1, 2, 4, 8, 16].contains(count)).ok_or("write 1, 2, 4, 8 or 16")
}
