//! The pictures from before and after.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::UVec2;
use image::RgbaImage;
use tempfile::TempDir;

use super::{Diff, Version};
use crate::cli::{print, warn};
use crate::document::{Problem, Progress, Source, write_atomically};
use crate::library::Library;
use crate::look::{Shelf, title_for};
use crate::render::{DEFAULT_SAMPLES, Gpu, GpuModel, LookBuilder, Previews, Renderer, Stage};
use crate::scene::{Scene, SceneFile, Wardrobe};

pub struct Studio {
    gpu: Gpu,
    builder: Arc<LookBuilder>,
    previews: Previews,
    /// What looks are drawn on.
    scene: Scene,
    stage: Stage,
    size: UVec2,
    folder: PathBuf,
}

impl Studio {
    pub fn new(diff: &Diff) -> Result<Self, Problem> {
        let (gpu, mut scene) = (Gpu::headless()?, Scene::of(&diff.model));
        gpu.silence_panics_once_lost();
        scene.camera.from.yaw = 15.0;
        let temporary = || {
            tempfile::Builder::new()
                .prefix("celgraph-diff-")
                .tempdir()
                .map(TempDir::keep)
                .map_err(Problem::new)
        };
        let builder = Arc::new(LookBuilder::new(&gpu, DEFAULT_SAMPLES));
        Ok(Self {
            previews: gpu.unless_lost(|| Previews::new(&gpu, builder.clone()))??,
            stage: gpu.unless_lost(|| stage_for(&scene, &gpu))??,
            folder: diff.output.clone().map_or_else(temporary, Ok)?,
            size: diff.size,
            gpu,
            builder,
            scene,
        })
    }

    pub fn show(&mut self, name: &Path, versions: &[Option<Version>; 2]) -> Result<(), Problem> {
        let mut pictures: Vec<RgbaImage> = Vec::new();
        for (when, version) in ["before", "after"].into_iter().zip(versions) {
            let Some(version) = version else { continue };
            let picture = self.gpu.clone().unless_lost(|| match version {
                Version::Look(look) => self.previews.picture(look, &self.scene, &mut self.stage, self.size),
                Version::Scene(file) => self.picture_of(file),
            })?;
            match picture {
                Ok(picture) => {
                    let title = title_for(&Source::File(name.to_owned()));
                    let path = self.folder.join(name).with_file_name(format!("{title}.{when}.png"));
                    let encode = |file: &mut dyn std::io::Write| {
                        picture.write_with_encoder(image::codecs::png::PngEncoder::new(file))
                    };
                    write_atomically(&path, |file| encode(file).map_err(std::io::Error::other))?;
                    print(format_args!("  {when}: {}", path.display()));
                    pictures.push(picture);
                }
                Err(problems) => {
                    warn(&Problem::new(format!("no picture {when}: {}", problems[0])).in_file(name.display()))
                }
            }
        }
        if let [before, after] = &pictures[..] {
            let changed =
                before.pixels().zip(after.pixels()).filter(|(before, after)| before != after).count();
            print(format_args!("  {changed} of {} pixels differ", self.size.element_product()));
        }
        Ok(())
    }

    fn picture_of(&self, SceneFile { scene, source, .. }: &SceneFile) -> Result<RgbaImage, Vec<Problem>> {
        let (mut stage, mut wardrobe) = (stage_for(scene, &self.gpu)?, Wardrobe::default());
        wardrobe.update(scene, &Shelf::standard().beside(source.path()));
        wardrobe.looks.values().try_for_each(|look| look.as_ref().map(drop).map_err(Problem::clone))?;
        stage.cast.update(scene);
        let looks =
            self.builder.dress(&wardrobe.costumes(scene, &stage.cast, |_| None).0, Library::builtin())?;
        let renderer = Renderer::new(&self.gpu, DEFAULT_SAMPLES)?;
        Ok(renderer.capture(self.size, scene, &mut stage, &looks, (&Progress::default(), 0.0..1.0))?)
    }
}

fn stage_for(scene: &Scene, gpu: &Gpu) -> Result<Stage, Problem> {
    let mut stage = Stage::default();
    for (name, model) in scene.load_models(|placed| !placed.hidden) {
        stage.insert(name.clone(), GpuModel::new(gpu, model?, None)?);
    }
    Ok(stage)
}
