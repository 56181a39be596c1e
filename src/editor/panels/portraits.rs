//! The presets' small pictures. Built-in ones come with the program, and others are drawn once and kept.

use std::hash::BuildHasher;
use std::path::{Path, PathBuf};

use egui::{Context, TextureHandle, TextureId};
use image::RgbaImage;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::document::{Problem, Source, save_atomically};
use crate::editor::code_guard::CodeGuard;
use crate::editor::insights::SharedPreviews;
use crate::editor::job::Job;
use crate::editor::stamp::Stamp;
use crate::editor::watcher::Watcher;
use crate::editor::widgets;
use crate::look::{Look, Shelf, title_for};
use crate::value::Picture;

/// The files that a portrait is made from, as they were then.
type Inputs = Vec<(PathBuf, Option<Stamp>)>;

struct Drawn {
    source: Source,
    picture: Result<RgbaImage, Problem>,
    inputs: Inputs,
}

struct Portrait {
    texture: Result<TextureHandle, Problem>,
    inputs: Inputs,
    /// One that is not is still shown, until its successor is made.
    is_current: bool,
}

/// What it takes to draw one.
pub struct Studio<'a> {
    pub shelf: &'a Shelf,
    pub previews: &'a SharedPreviews,
    pub guard: &'a CodeGuard,
}

pub struct Portraits {
    made: FxHashMap<Source, Portrait>,
    /// Those that were in sight in this frame.
    wanted: Vec<Source>,
    job: Option<Job<Vec<Drawn>>>,
    /// Whether the library has changed since the job started.
    is_overtaken: bool,
    is_waiting: bool,
    watcher: Watcher,
}

impl Portraits {
    pub fn new(context: &Context) -> Self {
        Self {
            made: FxHashMap::default(),
            wanted: Vec::new(),
            job: None,
            is_overtaken: false,
            is_waiting: false,
            watcher: Watcher::start(context),
        }
    }

    /// `None` until it has been tried.
    pub fn get(&mut self, source: &Source) -> Option<Result<TextureId, &Problem>> {
        self.wanted.push(source.clone());
        Some(self.made.get(source)?.texture.as_ref().map(TextureHandle::id))
    }

    /// A name may now mean another group or parent.
    pub fn check_again(&mut self) {
        self.is_overtaken = true;
        self.made.iter_mut().for_each(|(source, own)| own.is_current &= is_builtin(source));
    }

    pub fn is_idle(&self) -> bool {
        self.job.is_none() && !self.is_waiting
    }

    /// Nothing is drawn while the viewport `is_behind`.
    pub fn catch_up(&mut self, context: &Context, studio: Studio<'_>, is_behind: bool) {
        let finished = self.job.as_ref().and_then(Job::finished);
        let may_be_outdated = finished.is_some() || !self.watcher.take_changed().is_empty();
        if let Some(outcome) = finished {
            outcome.into_iter().flatten().for_each(|drawn| self.take(drawn, context));
            self.watcher.watch(self.made.values().flat_map(|own| &own.inputs).map(|(path, _)| path.clone()));
            self.job = None;
            context.request_repaint();
        }
        for own in self.made.values_mut().filter(|_| may_be_outdated) {
            own.is_current &= own.inputs.iter().all(|(path, stamp)| Stamp::at(path) == *stamp);
        }

        let wanted =
            self.wanted.drain(..).filter(|source| !self.made.get(source).is_some_and(|own| own.is_current));
        let (builtin, own): (Vec<_>, Vec<_>) = wanted.partition(is_builtin);
        self.is_waiting = !own.is_empty();
        let batch =
            if builtin.is_empty() && !is_behind { own.into_iter().take(1).collect() } else { builtin };
        if self.job.is_none() && !batch.is_empty() {
            let (shelf, previews, guard) =
                (studio.shelf.without_drafts(), studio.previews.clone(), studio.guard.clone());
            self.is_overtaken = false;
            self.job = Some(Job::start("Drawing presets".into(), context, move |_| {
                let studio = Studio { shelf: &shelf, previews: &previews, guard: &guard };
                Ok(batch.into_iter().map(|source| studio.draw(source)).collect())
            }));
        }
    }

    fn take(&mut self, Drawn { source, picture, inputs }: Drawn, context: &Context) {
        let texture = picture.map(|picture| widgets::load_picture(context, &picture));
        let is_current = is_builtin(&source) || !self.is_overtaken;
        self.made.insert(source, Portrait { texture, inputs, is_current });
    }
}

impl Studio<'_> {
    fn draw(&self, source: Source) -> Drawn {
        if is_builtin(&source) {
            let picture = read(&Source::Builtin(format!("portraits/{}.png", title_for(&source))));
            return Drawn { source, picture, inputs: Vec::new() };
        }
        let stamped = |file: &Source| (file.path().to_owned(), Stamp::of(file));
        let mut inputs = vec![stamped(&source)];
        let picture = self.shelf.load(source.clone()).and_then(|file| {
            let images = file.look.texture_files().map(|(_, image)| image);
            let kinds = file.look.kinds.values().flat_map(|kind| &kind.file);
            let others = images.chain(kinds).chain(file.look.ancestors().map(|parent| &parent.source));
            inputs.extend(others.filter(|file| matches!(file, Source::File(_))).map(stamped));
            self.kept_or_drawn(&source, &file.look)
        });
        Drawn { source, picture, inputs }
    }

    fn kept_or_drawn(&self, source: &Source, look: &Look) -> Result<RgbaImage, Problem> {
        let stem = format!("{:016x}-", FxBuildHasher.hash_one(source));
        let images: Vec<_> = look.texture_files().map(|(_, image)| Stamp::of(image)).collect();
        let contents = format!(
            "{:?}",
            (env!("CARGO_PKG_VERSION"), &look.nodes, &look.parameters, &look.kinds, look.state, images)
        );
        let kept: Option<PathBuf> = self.shelf.user_folder.as_ref().map(|own| {
            own.join("portraits").join(format!("{stem}{:016x}.png", FxBuildHasher.hash_one(contents)))
        });
        if let Some(Ok(picture)) = kept.clone().map(|path| read(&Source::File(path))) {
            return Ok(picture);
        }
        self.guard.admit_quietly(look)?;
        let picture = self.previews.portrait(look).map_err(|mut problems| problems.remove(0))?;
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
}

fn is_builtin(source: &Source) -> bool {
    matches!(source, Source::Builtin(_))
}

fn read(file: &Source) -> Result<RgbaImage, Problem> {
    Picture::load(file).map(|picture| picture.image.into_rgba8())
}
