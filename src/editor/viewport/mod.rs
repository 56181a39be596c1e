//! The model under the look, with the controls for camera and light.

mod light_ball;

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};

use egui::{Align2, Color32, PointerButton, Rect, Response, Sense, TextureFilter, TextureId, Ui, pos2};
use glam::{UVec2, Vec2};

use super::command::Command;
use super::painter::Painter;
use super::{theme, widgets};
use crate::document::Problem;
use crate::model::{BUILTINS, Model};
use crate::render::{DEFAULT_SAMPLES, Gpu, GpuLook, GpuModel, HotSwap, Renderer, Target};
use crate::scene::{Bearing, Camera, Scene};

const TEXTURE: TextureId = TextureId::User(0);
const DEGREES_A_POINT: f32 = 0.45;
/// A little to the side and above, so that a model reads as solid at first sight.
const FIRST_VIEW: Bearing = Bearing { yaw: 12.0, pitch: 10.0 };

struct ShownModel {
    gpu: GpuModel,
    name: String,
    triangles: usize,
    warnings: Vec<Problem>,
}

impl ShownModel {
    fn new(gpu: &Gpu, model: &Model) -> Result<Self, Problem> {
        let (name, warnings) = (model.name.clone(), model.warnings.clone());
        Ok(Self { gpu: GpuModel::new(gpu, model)?, name, triangles: model.triangles(), warnings })
    }
}

pub struct Viewport {
    gpu: Gpu,
    renderer: Renderer,
    model: ShownModel,
    loading: Option<Receiver<Result<ShownModel, Problem>>>,
    scene: Scene,
    rect: Rect,
    /// In pixels.
    size: UVec2,
    target: Option<Target>,
    /// What the target shows, so that it is drawn again only when something has changed.
    drawn: Option<Scene>,
}

impl Viewport {
    pub fn new(gpu: &Gpu, model: &Model) -> Result<Self, Problem> {
        Ok(Self {
            gpu: gpu.clone(),
            renderer: Renderer::new(gpu, DEFAULT_SAMPLES)?,
            model: ShownModel::new(gpu, model)?,
            loading: None,
            scene: Scene { camera: Camera { from: FIRST_VIEW, ..Camera::default() }, ..Scene::default() },
            rect: Rect::ZERO,
            size: UVec2::ONE,
            target: None,
            drawn: None,
        })
    }

    pub fn rect(&self) -> Rect {
        self.rect
    }

    pub fn warnings(&self) -> &[Problem] {
        &self.model.warnings
    }

    pub fn shows_other_builtin(&self, name: &str) -> bool {
        !self.is_loading()
            && self.model.name != name
            && BUILTINS.iter().any(|builtin| builtin.name == self.model.name)
    }

    pub fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    pub fn invalidate(&mut self) {
        self.drawn = None;
    }

    pub fn reset_camera(&mut self) {
        self.scene.camera =
            Camera { from: FIRST_VIEW, orthographic: self.scene.camera.orthographic, ..Camera::default() };
    }

    /// Reads a model on another thread. The one that is shown stays until then, and if that fails.
    pub fn start_loading(&mut self, name_or_path: PathBuf, context: &egui::Context) {
        let (sender, receiver) = mpsc::channel();
        let (gpu, context) = (self.gpu.clone(), context.clone());
        std::thread::spawn(move || {
            _ = sender.send(Model::open(&name_or_path).and_then(|model| ShownModel::new(&gpu, &model)));
            context.request_repaint();
        });
        self.loading = Some(receiver);
    }

    pub fn finish_loading(&mut self) -> Result<(), Problem> {
        if let Some(loaded) = self.loading.as_ref().and_then(|receiver| receiver.try_recv().ok()) {
            self.loading = None;
            self.model = loaded?;
            self.reset_camera();
            self.invalidate();
        }
        Ok(())
    }

    pub fn show(&mut self, ui: &mut Ui, swap: &HotSwap, commands: &mut Vec<Command>) {
        egui::Frame::none().inner_margin(6.0).show(ui, |ui| ui.horizontal(|ui| self.toolbar(ui, commands)));
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
        // On whole pixels, so that the picture is shown exactly as it was drawn.
        self.rect = ui.painter().round_rect_to_pixels(rect);
        let largest = self.gpu.device.limits().max_texture_dimension_2d;
        self.size = (to_glam(self.rect.size()) * ui.ctx().pixels_per_point())
            .round()
            .as_uvec2()
            .clamp(UVec2::ONE, UVec2::splat(largest));
        self.navigate(ui, &response);

        let painter = ui.painter_at(self.rect);
        let [r, g, b, _] = self.scene.background.bytes();
        painter.rect_filled(self.rect, 0.0, Color32::from_rgb(r, g, b));
        if let Some(look) = swap.look() {
            painter.image(
                TEXTURE,
                self.rect,
                Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                Color32::WHITE,
            );
            if look.is_animated {
                self.scene.seconds = ui.input(|input| input.time) as f32;
                ui.ctx().request_repaint();
            }
        }
        light_ball::show(ui, self.rect, self.scene.camera.from, &mut self.scene.lights[0].from);

        // Most builds are over before this shows.
        let is_slow = ui.ctx().animate_bool_with_time(ui.id().with("building"), swap.is_behind(), 0.3) == 1.0;
        let notice = match () {
            () if self.is_loading() => Some(("Reading the model…", theme::PANEL)),
            () if is_slow => Some(("Building the shader…", theme::PANEL)),
            () if swap.problems().is_empty() => None,
            () if swap.look().is_some() => {
                Some(("The graph has a problem: this is the last good picture", theme::ERROR_FILL))
            }
            () => Some(("The graph has a problem", theme::ERROR_FILL)),
        };
        if let Some((text, fill)) = notice {
            let galley =
                painter.layout(text.into(), widgets::font(ui), theme::TEXT, self.rect.width() - 32.0);
            let text_rect =
                Align2::LEFT_TOP.anchor_size(self.rect.min + egui::vec2(16.0, 14.0), galley.size());
            painter.rect_filled(text_rect.expand(6.0), 4.0, fill);
            painter.galley(text_rect.min, galley, theme::TEXT);
        }
    }

    /// Draws the picture if it is out of date, and hands it to the painter.
    pub fn draw(&mut self, look: Option<&GpuLook>, painter: &mut Painter) {
        let Some(look) = look else { return };
        if self.target.take_if(|target| target.size != self.size).is_some() {
            self.drawn = None;
        }
        let target = self.target.get_or_insert_with(|| self.renderer.target(self.size));
        if self.drawn.as_ref() != Some(&self.scene) {
            self.renderer.draw(target, &self.scene, &self.model.gpu, look);
            self.drawn = Some(self.scene.clone());
        }
        painter.set_texture(TEXTURE, &target.encoded, TextureFilter::Nearest);
    }

    fn toolbar(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) {
        let name: String = self.model.name.chars().take(20).collect();
        egui::ComboBox::from_id_salt("model")
            .selected_text(name)
            .width(90.0)
            .show_ui(ui, |ui| {
                for builtin in BUILTINS {
                    if ui.selectable_label(builtin.name == self.model.name, builtin.name).clicked() {
                        commands.push(Command::OpenModel(builtin.name.into()));
                    }
                }
            })
            .response
            .on_hover_text(format!("{}: {} triangles", self.model.name, self.model.triangles));
        commands.extend(ui.button("Open model…").clicked().then_some(Command::ChooseModel));
        ui.toggle_value(&mut self.scene.camera.orthographic, "Ortho").on_hover_text("Orthographic camera");
        let (rect, _) = ui.allocate_exact_size(egui::vec2(34.0, 20.0), Sense::hover());
        if let Some(color) =
            widgets::swatch(ui, rect, ui.id().with("background"), self.scene.background, false)
        {
            self.scene.background = color;
        }
        if ui.available_width() > 64.0 {
            ui.colored_label(theme::DIM, "Backdrop");
        }
    }

    fn navigate(&mut self, ui: &Ui, response: &Response) {
        let drag = to_glam(response.drag_delta());
        let size = to_glam(self.rect.size()).max(Vec2::ONE);
        let modifiers = ui.input(|input| input.modifiers);
        let camera = &mut self.scene.camera;
        let left = response.dragged_by(PointerButton::Primary);
        if response.dragged_by(PointerButton::Secondary) || (left && modifiers.command) {
            light_ball::turn(camera.from, &mut self.scene.lights[0].from, drag * DEGREES_A_POINT);
        } else if response.dragged_by(PointerButton::Middle) || (left && modifiers.shift) {
            camera.pan(drag, size);
        } else if left {
            camera.orbit(drag * DEGREES_A_POINT);
        }
        if let Some(pointer) = response.hover_pos() {
            let zoom = (camera.zoom * widgets::zoom_factor(ui)).clamp(0.1, 200.0);
            if zoom != camera.zoom {
                // What is under the pointer stays there.
                let from_center = to_glam(pointer - self.rect.center());
                camera.pan(-from_center, size);
                camera.zoom = zoom;
                camera.pan(from_center, size);
            }
        }
        if response.double_clicked() {
            self.reset_camera();
        }
    }
}

fn to_glam(vector: egui::Vec2) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}
