//! What the viewport wipes against: a pinned version of the looks, or a picture.

use std::path::Path;
use std::sync::Arc;

use egui::{Context, TextureHandle};
use image::RgbaImage;
use rustc_hash::FxHashMap;

use super::job::Job;
use super::{Editor, widgets};
use crate::document::Source;
use crate::look::Look;
use crate::render::{HotSwap, Looks};
use crate::scene::{SCREEN, Scene, Slot, Wardrobe};
use crate::value::Picture;

/// Every device takes a texture of this size.
const MOST_SIDE: u32 = 2_048;

pub enum Compared {
    Version(Box<Pinned>),
    Picture,
}

/// It follows the scene's camera, light and models, so that only the looks differ.
pub struct Pinned {
    pub title: String,
    worn: FxHashMap<Slot, Arc<Look>>,
    /// For materials that come later.
    open: Arc<Look>,
    swap: HotSwap,
    dressed_for: Option<(Scene, Vec<Slot>)>,
}

impl Compared {
    pub fn looks(&self) -> Option<&Looks> {
        if let Self::Version(pinned) = self { Some(pinned.swap.looks()) } else { None }
    }

    pub fn invalidate(&mut self) {
        if let Self::Version(pinned) = self {
            pinned.swap.invalidate();
        }
    }

    pub fn is_idle(&self) -> bool {
        if let Self::Version(pinned) = self { pinned.swap.is_idle() } else { true }
    }
}

/// Concept art or a screenshot.
pub struct Reference {
    pub name: String,
    pub pixels: RgbaImage,
    pub texture: TextureHandle,
}

impl Reference {
    pub fn read(path: &Path, context: &Context) -> Job<Self> {
        let (source, shared) = (Source::File(path.to_owned()), context.clone());
        Job::start(format!("Reading {}", source.file_name()), context, move |_| {
            let image = Picture::load(&source)?.image;
            let is_large = image.width().max(image.height()) > MOST_SIDE;
            let pixels = if is_large { image.thumbnail(MOST_SIDE, MOST_SIDE) } else { image }.into_rgba8();
            Ok(Self {
                name: source.file_name().into(),
                texture: widgets::load_picture(&shared, &pixels),
                pixels,
            })
        })
    }
}

impl Editor {
    fn slots(&self) -> Vec<Slot> {
        let parts = self.viewport.stage.cast.parts(self.scene.scene());
        parts.map(|(model, part)| (model.clone(), part.material.name.clone())).collect()
    }

    pub(super) fn pin_version(&mut self) {
        let (scene, cast) = (self.scene.scene(), &self.viewport.stage.cast);
        let mut copies: FxHashMap<*const Look, Arc<Look>> = FxHashMap::default();
        let mut copy = |look: &Look| copies.entry(look).or_insert_with(|| Arc::new(look.clone())).clone();
        let slots = self.slots().into_iter().chain([SCREEN]);
        let worn = slots
            .filter_map(|slot| Some((copy(self.tabs.look_of(&slot, scene, cast, &self.wardrobe)?), slot)));
        let worn: FxHashMap<Slot, Arc<Look>> = worn.map(|(look, slot)| (slot, look)).collect();
        let Some(open) = worn.get(&SCREEN).or(worn.values().next()).cloned() else { return };
        let waker = self.context.clone();
        let swap = HotSwap::sharing(self.builder.clone(), move || waker.request_repaint());
        let pinned = Pinned { title: self.tabs.open().title(), worn, open, swap, dressed_for: None };
        self.compared = Some(Compared::Version(Box::new(pinned)));
        self.status = "Pinned. Edit the look or pick another, and drag the line in the viewport.".into();
    }

    pub(super) fn catch_up_with_comparison(&mut self) {
        if let Some(outcome) = self.reading_picture.as_ref().and_then(Job::finished) {
            self.reading_picture = None;
            match outcome {
                Ok(picture) => self.picture = Some(picture),
                Err(problem) => self.dialogs.report("The picture could not be opened", vec![problem]),
            }
            self.context.request_repaint();
        }
        let slots = if self.compared.is_some() { self.slots() } else { Vec::new() };
        let Some(Compared::Version(pinned)) = &mut self.compared else { return };
        let (Pinned { worn, open, swap, dressed_for, .. }, scene) = (&mut **pinned, self.scene.scene());
        if !dressed_for
            .as_ref()
            .is_some_and(|(old, old_slots)| old.dresses_like(scene) && *old_slots == slots)
        {
            *dressed_for = Some((scene.clone(), slots));
            swap.invalidate();
        }
        let wardrobe = Wardrobe::default();
        let costumes = || {
            let mut costumes = wardrobe
                .costumes(scene, &self.viewport.stage.cast, |slot| Some(worn.get(slot).unwrap_or(open)))
                .0;
            costumes.retain(|costume| self.code_guard.admit_quietly(&costume.look).is_ok());
            costumes.iter_mut().for_each(|costume| costume.is_edited = false);
            costumes
        };
        if swap.update(costumes, self.library) {
            self.viewport.invalidate();
        }
    }
}
