//! The presets' small pictures. Built-in ones come with the program, and others are drawn once and kept.

use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use egui::{ColorImage, Context, TextureHandle, TextureId};
use image::RgbaImage;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::document::{Problem, Source, save_atomically};
use crate::editor::insights::SharedPreviews;
use crate::editor::job::Job;
use crate::look::{Shelf, title_for};
use crate::value::Picture;

/// A preset's file, and when that was changed.
type Version = (Source, Option<SystemTime>);

type Drawn = Vec<(Version, Option<RgbaImage>)>;

#[derive(Default)]
pub struct Portraits {
    /// `None` for a look that cannot be drawn.
    made: FxHashMap<Version, Option<TextureHandle>>,
    /// Shown until their successors are made.
    outdated: FxHashMap<Source, TextureHandle>,
    /// Those that were in sight in this frame, and are missing.
    wanted: Vec<Version>,
    job: Option<Job<Drawn>>,
    is_waiting: bool,
}

impl Portraits {
    pub fn get(&mut self, source: &Source) -> Option<TextureId> {
        let version = (source.clone(), source.modified());
        let Some(made) = self.made.get(&version) else {
            self.wanted.push(version);
            return self.outdated.get(source).map(TextureHandle::id);
        };
        made.as_ref().map(TextureHandle::id)
    }

    /// A group or a parent may have changed.
    pub fn check_again(&mut self) {
        let of_files = self.made.extract_if(|(source, _), _| matches!(source, Source::File(_)));
        self.outdated.extend(of_files.filter_map(|((source, _), texture)| Some((source, texture?))));
    }

    pub fn is_idle(&self) -> bool {
        self.job.is_none() && !self.is_waiting
    }

    /// Nothing is drawn while the viewport `is_behind`.
    pub fn catch_up(&mut self, context: &Context, shelf: &Shelf, previews: &SharedPreviews, is_behind: bool) {
        if let Some(outcome) = self.job.as_ref().and_then(Job::finished) {
            for (version, picture) in outcome.unwrap_or_default() {
                let image = picture.map(|own| {
                    ColorImage::from_rgba_unmultiplied(
                        [own.width(), own.height()].map(|side| side as usize),
                        &own,
                    )
                });
                self.made.insert(
                    version,
                    image.map(|image| context.load_texture("portrait", image, Default::default())),
                );
            }
            self.job = None;
            context.request_repaint();
        }
        let wanted = self.wanted.drain(..).filter(|version| !self.made.contains_key(version));
        let (builtin, own): (Vec<_>, Vec<_>) =
            wanted.partition(|(source, _)| matches!(source, Source::Builtin(_)));
        self.is_waiting = !own.is_empty();
        let batch =
            if builtin.is_empty() && !is_behind { own.into_iter().take(1).collect() } else { builtin };
        if self.job.is_none() && !batch.is_empty() {
            let (shelf, previews) = (shelf.without_drafts(), previews.clone());
            let make = move |version: Version| (version.clone(), portrait(version.0, &shelf, &previews).ok());
            self.job = Some(Job::start("Drawing presets".into(), context, move |_| {
                Ok(batch.into_iter().map(make).collect())
            }));
        }
    }
}

fn portrait(source: Source, shelf: &Shelf, previews: &SharedPreviews) -> Result<RgbaImage, Vec<Problem>> {
    let read = |file: Source| Picture::load(&file).map(|picture| picture.image.into_rgba8());
    if let Source::Builtin(_) = source {
        return Ok(read(Source::Builtin(format!("portraits/{}.png", title_for(&source))))?);
    }
    let stem = format!("{:016x}-", FxBuildHasher.hash_one(&source));
    let look = shelf.load(source)?.look;
    let images: Vec<_> = look.texture_files().map(|(_, image)| image.modified()).collect();
    let contents = format!(
        "{:?}",
        (env!("CARGO_PKG_VERSION"), &look.nodes, &look.parameters, &look.kinds, look.state, images)
    );
    let kept: Option<PathBuf> = shelf.user_folder.as_ref().map(|own| {
        own.join("portraits").join(format!("{stem}{:016x}.png", FxBuildHasher.hash_one(contents)))
    });
    if let Some(Ok(picture)) = kept.clone().map(Source::File).map(read) {
        return Ok(picture);
    }
    let picture = previews.portrait(&look)?;
    if let Some(path) = kept {
        let others = path.parent().into_iter().flat_map(Path::read_dir).flatten().flatten();
        others
            .filter(|other| other.file_name().to_string_lossy().starts_with(&stem))
            .for_each(|other| _ = std::fs::remove_file(other.path()));
        _ = Picture::from(image::DynamicImage::from(picture.clone()))
            .into_png()
            .and_then(|bytes| save_atomically(&path, &bytes));
    }
    Ok(picture)
}
