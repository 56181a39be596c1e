//! The scene's picture, with the controls for camera, light and time.

mod bars;
mod gizmo;
mod handles;
mod lens;
mod light_ball;
mod overlays;

use egui::{
    Align2, Color32, Frame, Key, PointerButton, Pos2, Rect, Response, Sense, TextureFilter, TextureId,
    TopBottomPanel, Ui, UiBuilder, pos2, vec2,
};
use glam::{UVec2, Vec2, Vec3};

use super::command::Command;
use super::open_scene::FIRST_VIEW;
use super::painter::Painter;
use super::selection::Selection;
use super::{theme, widgets};
use crate::document::Problem;
use crate::render::{DEFAULT_SAMPLES, Gpu, HotSwap, Looks, Renderer, Stage, Target};
use crate::scene::{Camera, Scene, Shown};
use crate::value::Color;
use gizmo::{Gizmo, Tool};
use lens::Lens;
pub use overlays::Beside;

const TEXTURE: TextureId = TextureId::User(0);
const PINNED: TextureId = TextureId::User(1);
const DEGREES_A_POINT: f32 = 0.45;
const SPIN_DEGREES_A_SECOND: f32 = 40.0;

/// What the viewport shows of the rest of the editor.
pub struct Surroundings<'a> {
    pub swap: &'a HotSwap,
    /// `None` while the side panel shows the look.
    pub selection: Option<&'a Selection>,
    /// A load or a capture, and how far it has come.
    pub job: Option<(&'a str, f32)>,
    pub is_large: bool,
    /// The output that is shown in place of the look.
    pub on_model: Option<&'a crate::render::Output>,
    pub probe_is_blank: bool,
    pub beside: Option<Beside<'a>>,
    pub rigging: Option<super::puppets::Rigging<'a>>,
}

pub struct Viewport {
    gpu: Gpu,
    renderer: Renderer,
    pub stage: Stage,
    /// What is shown in place of the looks.
    pub shown: Option<Shown>,
    /// Whether a click probes, and does not select.
    pub is_probing: bool,
    /// From 0 to 1 across the picture.
    pub probed: Option<Vec2>,
    /// How much of the picture's width shows what it is compared with.
    wipe: f32,
    /// `None` plays for as long as a look is animated.
    pub is_playing: Option<bool>,
    /// On the screen, while a puppet is being posed.
    pub bone_ends: Vec<Pos2>,
    tool: Tool,
    gizmo: Gizmo,
    rect: Rect,
    /// In pixels.
    size: UVec2,
    /// Of the live looks, and of the pinned ones.
    targets: [Option<Target>; 2],
    /// What the target shows, so that it is drawn again only when something has changed.
    drawn: Option<Scene>,
}

impl Viewport {
    pub fn new(gpu: &Gpu) -> Result<Self, Problem> {
        Ok(Self {
            gpu: gpu.clone(),
            renderer: Renderer::new(gpu, DEFAULT_SAMPLES)?,
            stage: Stage::default(),
            shown: None,
            is_probing: false,
            probed: None,
            wipe: 0.5,
            is_playing: None,
            bone_ends: Vec::new(),
            tool: Tool::default(),
            gizmo: Gizmo::default(),
            rect: Rect::ZERO,
            size: UVec2::ONE,
            targets: [None, None],
            drawn: None,
        })
    }

    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// In pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    pub fn handle_position(&self, axis: usize) -> Option<Pos2> {
        self.gizmo.handle_position(axis)
    }

    pub fn invalidate(&mut self) {
        self.drawn = None;
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        scene: &mut Scene,
        around: Surroundings<'_>,
        commands: &mut Vec<Command>,
    ) {
        let Surroundings { swap, selection, .. } = around;
        let bar = Frame::none().inner_margin(6.0).fill(theme::PANEL);
        bar.show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.horizontal_wrapped(|ui| self.toolbar(ui, scene, &around, commands));
        });
        let (is_animated, timed_model) =
            (swap.looks().values().any(|look| look.is_animated), self.timed_model(scene, selection));
        let is_playing = self.is_playing.unwrap_or(is_animated) && (is_animated || timed_model.is_some());
        self.advance(ui, scene, is_playing);
        if is_animated || timed_model.is_some() {
            TopBottomPanel::bottom(ui.id().with("time")).frame(bar).show_separator_line(false).show_inside(
                ui,
                |ui| {
                    ui.horizontal(|ui| self.time_bar(ui, scene, timed_model.as_deref(), is_playing));
                },
            );
        }

        let (rect, response) =
            ui.allocate_exact_size(ui.available_size_before_wrap(), Sense::click_and_drag());
        // On whole pixels, so that the picture is shown exactly as it was drawn.
        self.rect = ui.painter().round_rect_to_pixels(rect);
        let largest = self.gpu.device.limits().max_texture_dimension_2d;
        self.size = (to_glam(self.rect.size()) * ui.ctx().pixels_per_point())
            .round()
            .as_uvec2()
            .clamp(UVec2::ONE, UVec2::splat(largest));
        ui.painter_at(self.rect).image(
            TEXTURE,
            self.rect,
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            Color32::WHITE,
        );

        self.show_beside(ui, around.beside);
        self.stage.cast.update(scene);
        let light = selection
            .and_then(Selection::light)
            .and_then(|name| scene.lights.get_index_of(name))
            .or(scene.key_light())
            .unwrap_or(0);
        let is_on_handle = self
            .gizmo
            .has_pointer(ui.input(|input| input.pointer.press_origin().filter(|_| response.drag_started())));
        self.navigate(ui, &response, scene, light, is_on_handle);
        let lens = Lens::new(self.rect, scene, &self.stage.cast);
        handles::show_selection(ui, &lens, scene, &self.stage.cast, selection);
        handles::show_lamps(ui, &lens, scene, &self.stage.cast, selection);
        if self.drag_handles(ui, &response, &lens, scene, selection) {
            self.tools(ui, &response);
        }
        let ends = around.rigging.and_then(|rigging| {
            rigging.show(ui, self.rect, (scene, &self.stage.cast), |point| lens.project(point), commands)
        });
        self.bone_ends = ends.unwrap_or_default();
        if self.is_probing {
            self.probe(ui, &response);
        } else if let Some(pointer) =
            response.interact_pointer_pos().filter(|_| response.clicked() && !response.double_clicked())
        {
            commands.extend(
                handles::pick(&lens, pointer, scene, &self.stage.cast, selection).map(Command::Select),
            );
        }
        if let Some((name, light)) = scene.lights.get_index_mut(light) {
            light_ball::show(ui, self.rect, (scene.camera.from, self.stage.cast.bounds.center), name, light);
        }
        self.notice(ui, &around, commands);
        self.show_modes(ui, &around, commands);
    }

    fn advance(&self, ui: &Ui, scene: &mut Scene, is_playing: bool) {
        let elapsed = ui.input(|input| input.stable_dt).min(0.25);
        scene.seconds += if is_playing { elapsed } else { 0.0 };
        scene.turn_degrees =
            if scene.spin { (scene.turn_degrees + SPIN_DEGREES_A_SECOND * elapsed) % 360.0 } else { 0.0 };
        if is_playing || scene.spin {
            ui.ctx().request_repaint();
        }
    }

    fn tools(&mut self, ui: &mut Ui, picture: &Response) {
        let place = Rect::from_min_size(self.rect.left_bottom() + vec2(8.0, -36.0), vec2(200.0, 28.0));
        let mut ui = ui.new_child(UiBuilder::new().max_rect(place));
        Frame::none().fill(theme::PANEL).rounding(5.0).inner_margin(3.0).show(&mut ui, |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                for (tool, key) in [(Tool::Move, Key::W), (Tool::Rotate, Key::E), (Tool::Scale, Key::R)] {
                    ui.selectable_value(&mut self.tool, tool, format!("{tool:?}"))
                        .on_hover_text(format!("{key:?}. Ctrl snaps."));
                    let is_pressed = ui.input(|input| input.key_pressed(key) && input.modifiers.is_none());
                    if is_pressed && picture.hovered() && !ui.ctx().wants_keyboard_input() {
                        self.tool = tool;
                    }
                }
            });
        });
    }

    fn notice(
        &self,
        ui: &mut Ui,
        &Surroundings { swap, job, .. }: &Surroundings<'_>,
        commands: &mut Vec<Command>,
    ) {
        // Most builds and loads are over before this shows.
        let is_slow =
            |what: &str, is_on: bool| ui.ctx().animate_bool_with_time(ui.id().with(what), is_on, 0.3) == 1.0;
        let (is_building, is_working) =
            (is_slow("building", swap.is_behind()), is_slow("working", job.is_some()));
        if let Some((label, fraction)) = job.filter(|_| is_working) {
            let place = Rect::from_min_size(
                self.rect.min + vec2(10.0, 10.0),
                vec2((self.rect.width() - 20.0).min(360.0), 60.0),
            );
            Frame::none().fill(theme::PANEL).rounding(4.0).inner_margin(8.0).show(
                &mut ui.new_child(UiBuilder::new().max_rect(place)),
                |ui| {
                    ui.add(egui::Label::new(label).truncate());
                    ui.horizontal(|ui| {
                        ui.add(
                            egui::ProgressBar::new(fraction)
                                .desired_width(ui.available_width() - 66.0)
                                .desired_height(8.0),
                        );
                        commands.extend(ui.button("Cancel").clicked().then_some(Command::CancelJobs));
                    });
                },
            );
            return ui.ctx().request_repaint_after_secs(0.1);
        }
        let (text, fill) = match () {
            () if is_building => ("Building the shader…", theme::PANEL),
            () if swap.problems().is_empty() => return,
            () if swap.looks().is_empty() => ("The graph has a problem", theme::ERROR_FILL),
            () => ("The graph has a problem: this is the last good picture", theme::ERROR_FILL),
        };
        let painter = ui.painter_at(self.rect);
        let galley = painter.layout(text.into(), widgets::font(ui), theme::TEXT, self.rect.width() - 32.0);
        let text_rect = Align2::LEFT_TOP.anchor_size(self.rect.min + vec2(16.0, 14.0), galley.size());
        painter.rect_filled(text_rect.expand(6.0), 4.0, fill);
        painter.galley(text_rect.min, galley, theme::TEXT);
    }

    /// Draws the picture if it is out of date, and hands it to the painter.
    pub fn draw(&mut self, scene: &Scene, looks: &Looks, pinned: Option<&Looks>, painter: &mut Painter) {
        let is_current = self.drawn.as_ref() == Some(scene);
        for ((target, looks), texture) in
            self.targets.iter_mut().zip([Some(looks), pinned]).zip([TEXTURE, PINNED])
        {
            target.take_if(|target| target.size != self.size || looks.is_none());
            if let Some(looks) = looks.filter(|_| !is_current || target.is_none()) {
                let target = target.get_or_insert_with(|| self.renderer.target(self.size));
                self.renderer.draw(
                    target,
                    &Scene { background: shown_background(scene), ..scene.clone() },
                    &mut self.stage,
                    looks,
                );
                painter.set_texture(texture, &target.encoded, TextureFilter::Nearest);
            }
        }
        if !is_current {
            self.drawn = Some(scene.clone());
        }
    }

    fn navigate(
        &mut self,
        ui: &Ui,
        response: &Response,
        scene: &mut Scene,
        light: usize,
        is_on_handle: bool,
    ) {
        let drag = to_glam(response.drag_delta());
        let size = to_glam(self.rect.size()).max(Vec2::ONE);
        let modifiers = ui.input(|input| input.modifiers);
        let camera = &mut scene.camera;
        let left = response.dragged_by(PointerButton::Primary) && !is_on_handle;
        if response.dragged_by(PointerButton::Secondary) || (left && modifiers.command) {
            if let Some((_, light)) = scene.lights.get_index_mut(light) {
                light_ball::turn((camera.from, self.stage.cast.bounds.center), light, drag * DEGREES_A_POINT);
            }
        } else if response.dragged_by(PointerButton::Middle) || (left && modifiers.shift) {
            camera.pan(drag, size);
        } else if left {
            camera.orbit(drag * DEGREES_A_POINT);
        }
        let factor = widgets::zoom_factor(ui);
        if let Some(pointer) = response.hover_pos().filter(|_| factor != 1.0) {
            // What is under the pointer stays there.
            let from_center = to_glam(pointer - self.rect.center());
            camera.pan(-from_center, size);
            camera.zoom = (camera.zoom * factor).clamp(0.1, 200.0);
            camera.pan(from_center, size);
        }
        if response.double_clicked() && !self.is_probing {
            reset_camera(camera);
        }
    }
}

/// What is see-through in a capture is shown over a neutral grey.
pub fn shown_background(scene: &Scene) -> Color {
    let [r, g, b, a] = scene.background.linear();
    Color::Linear(Vec3::splat(0.45).lerp(Vec3::new(r, g, b), a).extend(1.0).into())
}

pub fn reset_camera(camera: &mut Camera) {
    camera.from = FIRST_VIEW;
    camera.frame(None);
}

fn to_glam(vector: egui::Vec2) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}
