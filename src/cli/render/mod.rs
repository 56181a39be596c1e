pub(super) mod flags;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use glam::UVec2;

use super::{Outcome, Overrides, print, usage_error, warn};
use crate::capture::vectors::is_svg;
use crate::capture::{Capture, DEFAULT_FRAME_RATE, Kind, MOST_FRAMES};
use crate::compile::compile_whole;
use crate::document::{Name, Problem, Progress, Source};
use crate::library::Library;
use crate::look::{LookFile, Presets, Shelf};
use crate::model::{DEFAULT_MODEL, Model};
use crate::puppet::is_puppet;
use crate::render::{DEFAULT_SAMPLES, Gpu, GpuModel, LookBuilder, Renderer, Stage};
use crate::scene::{Cast, Scene, SceneFile, Shown, Wardrobe, is_scene_file};
use crate::value::Color;
use flags::{Posing, Repairing, Staging};

#[derive(Args)]
pub struct Render {
    /// A look, a preset's name or a scene; or a model or a puppet, which is drawn in the default look, and a VRM as authored
    file: PathBuf,
    /// The file to write: .png, .ppm, .gif or .apng, and for a puppet .svg
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// What the look is drawn on: a model's path, a built-in model's name or a scene [default: mascot]
    #[arg(long)]
    model: Option<PathBuf>,
    #[arg(long, value_name = "WxH", default_value = "1024x1024", value_parser = flags::size)]
    size: UVec2,
    #[command(flatten)]
    overrides: Overrides,
    /// Samples a pixel; every device has 1 and 4
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SAMPLES, value_parser = flags::samples)]
    samples: u32,
    /// Draw one turn of the model, as a GIF or an APNG, or else as numbered frames
    #[arg(long, value_name = "FRAMES", value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_FRAMES)))]
    turntable: Option<u32>,
    /// The turntable's frames a second
    #[arg(long, requires = "turntable", default_value_t = DEFAULT_FRAME_RATE, value_parser = clap::value_parser!(u16).range(1..=240))]
    fps: u16,
    /// Draw a contact sheet of four views by four light angles, of --size in all
    #[arg(long, conflicts_with = "turntable")]
    sheet: bool,
    /// Draw a sprite sheet with cells of --size: this many directions across, and each pose of a puppet down
    #[arg(long, value_name = "DIRECTIONS", conflicts_with_all = ["turntable", "sheet"], value_parser = clap::value_parser!(u32).range(1..=360))]
    sprites: Option<u32>,
    /// Show the model's data in place of the look: normals, tangents, uv1 to uv4, or color1 to color8
    #[arg(long, value_name = "DATA")]
    show: Option<Shown>,
    #[command(flatten)]
    staging: Staging,
    #[command(flatten)]
    posing: Posing,
    #[command(flatten)]
    repairing: Repairing,
}

impl Render {
    pub fn run(self) -> Outcome {
        let capture = self.capture();
        if is_svg(&self.output)
            && (is_scene_file(&self.file)
                || is_puppet(&self.file)
                || self.model.as_deref().is_some_and(is_puppet))
        {
            return self.write_vectors(&capture);
        }
        if let Err(message) =
            capture.format(self.staging.background.is_some_and(|color| color.linear()[3] < 1.0))
        {
            usage_error(format_args!(
                "invalid value '{}' for '--output <OUT>': {message}",
                self.output.display()
            ));
        }
        let (scene, file) = self.scene()?;
        let mut wardrobe = wardrobe(&scene, file.as_ref())?;

        // Opening the device takes about as long as reading a model.
        let (models, gpu) = std::thread::scope(|scope| {
            let gpu = scope.spawn(Gpu::headless);
            let models = scene.load_models(|placed| !placed.hidden);
            (models, gpu.join().expect("opening the device does not panic"))
        });
        let mut loaded = Vec::new();
        for (name, model) in models {
            let in_scene = |problem: Problem| match &file {
                Some(file) => file.problem(&[name], format!("model {name:?}: {problem}")),
                None => problem,
            };
            loaded.push((name.clone(), model.map_err(in_scene)?));
        }
        self.overrides.apply(&mut worn_looks(&scene, &mut wardrobe, &mut loaded))?;
        let gpu = gpu?;
        gpu.silence_panics_once_lost();
        gpu.unless_lost(|| self.draw(&gpu, scene, file.as_ref(), &wardrobe, loaded))?
    }

    fn draw(
        &self,
        gpu: &Gpu,
        mut scene: Scene,
        file: Option<&SceneFile>,
        wardrobe: &Wardrobe,
        loaded: Vec<(Name, Model)>,
    ) -> Outcome {
        let renderer = Renderer::new(gpu, self.samples)?;
        let (mut stage, mut inputs) = (Stage::default(), Vec::<Source>::new());
        for (name, model) in loaded {
            model.about.warnings.iter().for_each(warn);
            if let Some(lacking) = self.show.and_then(|shown| shown.lacking_in(&model.about)) {
                warn(&Problem::new(format!("has no {lacking}")).in_file(&model.name));
            }
            inputs.extend_from_slice(&model.about.files);
            stage.insert(name, GpuModel::new(gpu, model, None)?);
        }
        if let Some(file) = file {
            scene
                .stray_names(&stage.cast)
                .iter()
                .for_each(|(names, message)| warn(&file.problem(&names.map(|name| &**name), message)));
        }
        self.posing.after_loading(&mut scene, &stage.cast, file.is_some())?;

        stage.cast.update(&scene);
        let shown = self.show.map(Shown::look);
        let (costumes, warnings) = wardrobe.costumes(&scene, &stage.cast, |_| shown.as_ref());
        warnings.iter().filter(|_| shown.is_none()).for_each(warn);
        inputs.extend(costumes.iter().flat_map(|costume| costume.texture_files()).cloned());
        let looks = LookBuilder::new(gpu, self.samples).dress(&costumes, Library::builtin())?;
        for path in
            self.capture().run(&renderer, (&scene, &mut stage, &looks), &inputs, &Progress::default())?
        {
            print(path.display());
        }
        Ok(())
    }

    fn write_vectors(&self, capture: &Capture) -> Outcome {
        let ((mut scene, file), mut cast) = (self.scene()?, Cast::default());
        // An SVG that is to be a view must not bring a background along.
        scene.background =
            self.staging.background.or(file.as_ref().map(|_| scene.background)).unwrap_or(Color::TRANSPARENT);
        for (name, placed) in scene.models.iter().filter(|(_, placed)| is_puppet(&placed.file)) {
            cast.insert(name.clone(), Model::open(&placed.file)?.into());
        }
        self.posing.after_loading(&mut scene, &cast, file.is_some())?;
        capture.run_vectors(&scene, &mut cast)?.iter().for_each(|path| print(path.display()));
        Ok(())
    }

    fn capture(&self) -> Capture {
        let kind = match self.turntable {
            Some(frames) => {
                Kind::Turntable { frames, frame_rate: self.fps, plays: self.posing.time.is_none() }
            }
            None if self.sheet => Kind::Sheet,
            None => self.sprites.map_or(Kind::Still, |directions| Kind::Sprites { directions }),
        };
        let is_folder =
            self.turntable.is_some() && (self.output.is_dir() || self.output.extension().is_none());
        Capture {
            kind,
            size: self.size,
            path: if is_folder { self.output.join("frame.png") } else { self.output.clone() },
        }
    }

    /// The scene with the flags applied, and its file if it has one.
    fn scene(&self) -> Result<(Scene, Option<SceneFile>), Problem> {
        let is_subject = is_scene_file(&self.file) || Model::is_named_like_one(&self.file);
        let (look, subject) = match self.model.as_deref() {
            Some(_)
                if is_subject
                    && !Presets::standard()
                        .list()
                        .iter()
                        .any(|preset| Path::new(&preset.name) == self.file) =>
            {
                usage_error("with --model, FILE is the look to draw on it, not another model or a scene")
            }
            None if is_subject => (None, self.file.as_path()),
            model => (Some(&self.file), model.unwrap_or(Path::new(DEFAULT_MODEL))),
        };
        let file = is_scene_file(subject).then(|| SceneFile::load(subject)).transpose()?;
        let mut scene = file.as_ref().map_or_else(|| Scene::of(subject), |file| file.scene.clone());
        look.into_iter().for_each(|look| scene.wear(look));
        if let Some(shot) = &self.staging.shot {
            scene.go_to_shot(shot).map_err(|problem| problem.in_file(subject.display()))?;
        }
        self.staging.apply(&mut scene);
        self.repairing.apply(&mut scene);
        self.posing.before_loading(&mut scene);
        Ok((scene, file))
    }
}

/// The scene's looks, checked before any time goes into models.
fn wardrobe(scene: &Scene, file: Option<&SceneFile>) -> Result<Wardrobe, Vec<Problem>> {
    let mut wardrobe = Wardrobe::default();
    wardrobe.update(
        scene,
        &file.map_or_else(Shelf::standard, |file| Shelf::standard().beside(file.source.path())),
    );
    for file in wardrobe.looks.values() {
        let file = file.as_ref().map_err(Problem::clone)?;
        compile_whole(&file.look, Library::builtin()).map_err(|problems| file.locate(problems))?;
    }
    Ok(wardrobe)
}

/// The looks that `--set` can change. One that shows nowhere would swallow a misspelt name.
fn worn_looks<'a>(
    scene: &Scene,
    wardrobe: &'a mut Wardrobe,
    models: &'a mut [(Name, Model)],
) -> Vec<&'a mut LookFile> {
    let (mut own, mut named) = (Vec::new(), Vec::from_iter(scene.screen.as_deref()));
    for (name, model) in models {
        for material in model.parts.iter_mut().map(|part| &mut part.material) {
            match scene.own_look_of(name, material) {
                Some(_) => own.extend(material.own_look.as_mut().and_then(Arc::get_mut)),
                None => named.push(scene.look_of(name, &material.name)),
            }
        }
    }
    let files = wardrobe.looks.iter_mut().filter(|(look, _)| named.contains(&look.as_path()));
    files.filter_map(|(_, file)| file.as_mut().ok()).chain(own).collect()
}
