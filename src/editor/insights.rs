//! What the editor works out about a look on other threads: thumbnails, the probe, the light sweep and fitted bands.

use std::sync::{Arc, LazyLock};

use egui::{Align2, FontId, Painter, Rect, TextureFilter, TextureId, vec2};
use glam::{UVec2, Vec2};
use rustc_hash::FxHashMap;

use super::command::Command;
use super::dock::Pane;
use super::job::{Job, Latest};
use super::{Editor, theme, widgets};
use crate::document::{Name, Problem};
use crate::render::{Atlas, Gpu, LookBuilder, Output, Previews, Snapshot};
use crate::scene::{Bearing, SCREEN, Scene};

const THUMBNAILS: TextureId = TextureId::User(2);
pub const SWEEP: TextureId = TextureId::User(3);
/// From the camera's direction.
pub const SWEEP_YAWS: [f32; 7] = [-120.0, -80.0, -40.0, 0.0, 40.0, 80.0, 120.0];

/// Made on first use, off the editor's thread.
pub type SharedPreviews = Arc<LazyLock<Previews, Box<dyn FnOnce() -> Previews + Send>>>;

/// What the canvas shows of them, by the names in the shown graph.
#[derive(Default)]
pub struct Readings {
    /// The part of the atlas, or `None` for a node that has no picture.
    thumbnails: FxHashMap<Name, Option<Rect>>,
    pub values: FxHashMap<Output, [f32; 4]>,
    /// The node whose output the viewport shows.
    pub on_model: Option<Name>,
    pub pin_on_model: Name,
}

impl Readings {
    pub fn paint_thumbnail(&self, painter: &Painter, node: &Name, rect: Rect, rounding: f32) {
        match self.thumbnails.get(node) {
            Some(Some(part)) => widgets::picture(painter, rect, rounding, THUMBNAILS, Some(*part)),
            known => {
                painter.rect_filled(rect, rounding, theme::FIELD);
                let font = FontId::proportional((rect.width() / 10.0).floor().max(1.0));
                painter.text(
                    rect.center(),
                    Align2::CENTER_CENTER,
                    if known.is_some() { "No picture" } else { "…" },
                    font,
                    theme::DIM,
                );
            }
        }
    }
}

/// All that a picture depends on.
#[derive(Clone, PartialEq)]
struct Moment {
    look: u64,
    /// Of the looks that the viewport draws with.
    drawn: u64,
    scene: Scene,
}

/// With the pixel, and the size of the picture.
type Probed = (Moment, Vec<Output>, [UVec2; 2]);

pub struct Insights {
    pub previews: SharedPreviews,
    pub readings: Readings,
    /// The tab and the group that the results are for.
    graph: (std::path::PathBuf, Vec<Name>),
    thumbnails: Latest<(Moment, Vec<Output>), Option<Atlas>>,
    probe: Latest<Probed, Vec<Option<[f32; 4]>>>,
    sweep: Latest<(Moment, UVec2), Atlas>,
    /// In pixels, as the panel last wanted it.
    pub sweep_cell: UVec2,
    /// Gives what to do once the ramp is known.
    pub fitting: Option<Job<Command>>,
}

impl Insights {
    pub fn new(gpu: &Gpu, builder: Arc<LookBuilder>) -> Self {
        let gpu = gpu.clone();
        let make = move || Previews::new(&gpu, builder).expect("the viewport has the same renderer");
        Self {
            previews: Arc::new(LazyLock::new(Box::new(make))),
            readings: Readings::default(),
            graph: Default::default(),
            thumbnails: Latest::default(),
            probe: Latest::default(),
            sweep: Latest::default(),
            sweep_cell: UVec2::ONE,
            fitting: None,
        }
    }

    pub fn is_idle(&self) -> bool {
        self.thumbnails.is_idle() && self.probe.is_idle() && self.sweep.is_idle() && self.fitting.is_none()
    }

    pub fn has_sweep(&self) -> bool {
        self.sweep.result().is_some()
    }

    /// Whether the probe is done, and has found no value.
    pub fn probe_is_blank(&self) -> bool {
        self.probe.is_idle() && self.readings.values.is_empty()
    }
}

pub fn sweep_lights(scene: &Scene) -> [Bearing; SWEEP_YAWS.len()] {
    let pitch = scene.key_light().map_or(30.0, |key| scene.lights[key].from.pitch);
    SWEEP_YAWS.map(|yaw| Bearing { yaw: scene.camera.from.yaw + yaw, pitch })
}

impl Editor {
    pub(super) fn snapshot(&self) -> Snapshot {
        let (scene, looks) = (self.scene.scene().clone(), self.swap.looks().clone());
        Snapshot { scene, stage: self.viewport.stage.share(), looks, size: self.viewport.size() }
    }

    pub(super) fn catch_up_with_insights(&mut self) {
        let tab = self.tabs.current_mut();
        tab.canvas.refresh(&tab.open);
        let graph = (tab.open.reference.clone(), tab.open.entered_nodes().to_vec());
        if self.insights.graph != graph {
            let own = &mut self.insights;
            (own.graph, own.thumbnails, own.probe, own.readings, own.fitting) =
                (graph, Latest::default(), Latest::default(), Readings::default(), None);
        }
        let shown = tab.on_model.as_ref().filter(|(path, _)| {
            tab.open.shown_node(path).is_some_and(|node| tab.open.path_to(node) == *path)
        });
        self.insights.readings.on_model = shown.and_then(|(path, _)| tab.open.shown_node(path)).cloned();
        self.insights.readings.pin_on_model = shown.map(|(_, pin)| pin.clone()).unwrap_or_default();

        if let Some(outcome) = self.insights.fitting.as_ref().and_then(Job::finished) {
            self.commands.push(
                outcome
                    .unwrap_or_else(|problem| Command::Say(format!("The bands were not fitted: {problem}"))),
            );
            self.insights.fitting = None;
            self.context.request_repaint();
        }
        if self.update_thumbnails() | self.update_probe() | self.update_sweep() {
            self.context.request_repaint();
        }
    }

    fn moment(&self) -> Moment {
        Moment {
            look: self.tabs.open().revision.picture,
            drawn: self.looks_drawn,
            scene: self.scene.scene().clone(),
        }
    }

    /// Of the open look, on another thread.
    pub(super) fn preview<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Previews) -> Result<T, Vec<Problem>> + Send + 'static,
    ) -> Job<T> {
        let (previews, admitted) =
            (self.insights.previews.clone(), self.code_guard.admit_quietly(self.look()));
        Job::start("A preview".into(), &self.context, move |_| {
            admitted.and_then(|()| work(&previews).map_err(|mut problems| problems.remove(0)))
        })
    }

    /// The viewport's own shader is built first.
    fn start_preview<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Previews) -> Result<T, Vec<Problem>> + Send + 'static,
    ) -> Option<Job<T>> {
        (!self.swap.is_behind()).then(|| self.preview(work))
    }

    fn whole_paths(&self, outputs: &[Output]) -> Vec<Output> {
        outputs.iter().map(|(node, pin)| (self.tabs.open().path_to(node), pin.clone())).collect()
    }

    fn update_thumbnails(&mut self) -> bool {
        let outputs = Some(self.tabs.current().canvas.thumbnails())
            .filter(|outputs| !outputs.is_empty() && self.dock.is_showing(Pane::Graph));
        let mut latest = std::mem::take(&mut self.insights.thumbnails);
        let has_changed =
            latest.want(outputs.map(|outputs| (self.moment(), outputs)), |(moment, outputs)| {
                let (look, scene) = (self.tabs.open().look().clone(), moment.scene.clone());
                let (outputs, touched) = (self.whole_paths(outputs), self.swap.touched().to_vec());
                self.start_preview(move |previews| {
                    Ok(previews.thumbnails(&look, &outputs, &scene, &touched).ok())
                })
            });
        if has_changed {
            self.insights.readings.thumbnails.clear();
        }
        if let Some(((_, outputs), atlas)) = latest.result().filter(|_| has_changed) {
            atlas
                .iter()
                .for_each(|atlas| self.painter.set_texture(THUMBNAILS, &atlas.view, TextureFilter::Linear));
            let open = self.tabs.open();
            let parts = outputs.iter().zip(0..).map(|((node, pin), index)| {
                let can_show =
                    pin.is_empty() || open.survey().is_on_screen(&open.path_to(node), pin).is_some();
                let part = atlas.as_ref().filter(|_| can_show).map(|Atlas { cells, .. }| {
                    let size = vec2(1.0 / cells.x as f32, 1.0 / cells.y as f32);
                    let corner = vec2((index % cells.x) as f32, (index / cells.x) as f32) * size;
                    // Clear of the neighbours, which filtering would reach.
                    Rect::from_min_size(corner.to_pos2(), size)
                        .shrink2(size / Previews::THUMBNAIL_SIDE as f32)
                });
                (node.clone(), part)
            });
            self.insights.readings.thumbnails.extend(parts);
        }
        self.insights.thumbnails = latest;
        has_changed
    }

    fn update_probe(&mut self) -> bool {
        let size = self.viewport.size();
        let request = self.viewport.probed.map(|share| {
            let pixel = (share * size.as_vec2()).as_uvec2().min(size - 1);
            (self.moment(), self.tabs.current().canvas.wired_outputs(), [pixel, size])
        });
        let mut latest = std::mem::take(&mut self.insights.probe);
        let has_changed = latest.want(request, |(_, outputs, [pixel, _])| {
            let (look, outputs, shot, pixel) =
                (self.tabs.open().look().clone(), self.whole_paths(outputs), self.snapshot(), *pixel);
            let wearers = self.wearers();
            self.start_preview(move |previews| {
                let (Snapshot { scene, size, .. }, cast) = (&shot, &shot.stage.cast);
                let ray = scene.camera.ray(cast.bounds, pixel.as_vec2() + Vec2::splat(0.5), size.as_vec2());
                let hit = cast.pick(scene, ray).map(|(model, material)| (model.clone(), material.clone()));
                // Beside the model, screen effects still have values.
                let slot = hit
                    .filter(|slot| look.is_group || wearers.contains(slot))
                    .unwrap_or((SCREEN.0, "nothing".into()));
                previews.probe(&look, &outputs, shot, (slot, pixel))
            })
        });
        if has_changed {
            let values =
                latest.result().into_iter().flat_map(|((_, outputs, _), values)| outputs.iter().zip(values));
            self.insights.readings.values =
                values.filter_map(|(output, value)| Some((output.clone(), (*value)?))).collect();
        }
        self.insights.probe = latest;
        has_changed
    }

    fn update_sweep(&mut self) -> bool {
        let request = self.dock.is_showing(Pane::Sweep).then(|| (self.moment(), self.insights.sweep_cell));
        let mut latest = std::mem::take(&mut self.insights.sweep);
        let has_changed = latest.want(request, |(moment, size)| {
            let lights = sweep_lights(&moment.scene);
            let mut shot = Snapshot { size: *size, ..self.snapshot() };
            shot.scene.background = super::viewport::shown_background(&shot.scene);
            self.start_preview(move |previews| Ok(previews.sweep(shot, &lights)?))
        });
        if let Some((_, atlas)) = latest.result() {
            self.painter.set_texture(SWEEP, &atlas.view, TextureFilter::Linear);
        }
        self.insights.sweep = latest;
        has_changed
    }
}
