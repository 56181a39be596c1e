//! The scene's models with their materials, its lights and its shots.

use egui::collapsing_header::CollapsingState;
use egui::{Align, Color32, Id, Layout, Rect, ScrollArea, Sense, Stroke, Ui, vec2};

use super::heading;
use crate::document::free_name;
use crate::editor::command::Command;
use crate::editor::dialogs::Purpose;
use crate::editor::loader::Loader;
use crate::editor::selection::Selection;
use crate::editor::{theme, widgets};
use crate::model::BUILTINS;
use crate::scene::{Bearing, Cast, Light, LightKind, MOST_LIGHTS, Scene};

const ROW: f32 = 20.0;
const INDENT: f32 = 16.0;

pub struct Outliner<'a> {
    pub scene: &'a mut Scene,
    pub cast: &'a Cast,
    pub loader: &'a Loader,
    /// `None` while the side panel shows the look.
    pub selection: Option<&'a Selection>,
    pub commands: &'a mut Vec<Command>,
}

impl Outliner<'_> {
    pub fn show(mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            heading(ui, "Scene");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.menu_button("Add", |ui| self.add_menu(ui))
            });
        });
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            self.row(ui, Selection::Scene, "Camera and ground", theme::TEXT, None);
            for name in self.scene.models.keys().cloned().collect::<Vec<_>>() {
                self.model(ui, &name);
            }
            for (name, light) in self.scene.lights.clone() {
                let mut is_hidden = light.hidden;
                let icon =
                    self.row(ui, Selection::Light(name.clone()), &name, theme::TEXT, Some(&mut is_hidden));
                if is_hidden != light.hidden && (is_hidden || self.scene.shining().count() < MOST_LIGHTS) {
                    self.scene.lights[&name].hidden = is_hidden;
                }
                ui.painter().circle_filled(icon.center(), 3.5, widgets::to_egui(light.color));
                ui.painter().circle_stroke(
                    icon.center(),
                    5.5,
                    Stroke::new(1.0_f32, theme::PARAMETER.gamma_multiply(0.7)),
                );
            }
            for name in self.scene.shots.keys().cloned().collect::<Vec<_>>() {
                let icon = self.row(ui, Selection::Shot(name.clone()), &name, theme::TEXT, None);
                ui.painter().rect_stroke(
                    Rect::from_center_size(icon.center(), vec2(10.0, 7.0)),
                    1.0,
                    Stroke::new(1.0_f32, theme::ACCENT),
                );
            }
        });
    }

    fn model(&mut self, ui: &mut Ui, name: &crate::document::Name) {
        let color = if self.loader.problem_of(name).is_some() { theme::ERROR } else { theme::TEXT };
        let mut is_hidden = self.scene.models[name].hidden;
        let icon = self.row(ui, Selection::Model(name.clone()), name, color, Some(&mut is_hidden));
        self.scene.models[name].hidden = is_hidden;

        let is_alone = self.scene.models.len() == 1;
        let mut state =
            CollapsingState::load_with_default_open(ui.ctx(), Id::new(("materials", name)), is_alone);
        let toggle = ui.interact(icon, state.id(), Sense::click());
        let holds_selection =
            matches!(self.selection, Some(Selection::Material((model, _))) if model == name);
        if toggle.clicked() || (holds_selection && !state.is_open()) {
            state.toggle(ui);
            self.commands.extend(
                holds_selection
                    .then(|| Command::Select(Selection::Model(name.clone())))
                    .filter(|_| toggle.clicked()),
            );
        }
        egui::collapsing_header::paint_default_icon(
            ui,
            state.is_open().into(),
            &toggle.with_new_rect(icon.shrink(4.0)),
        );
        state.store(ui.ctx());

        for part in self.cast.model(name).filter(|_| state.is_open()).iter().flat_map(|model| &model.parts) {
            let material = &part.material.name;
            let finish = self.scene.models[name].materials.get(material);
            let was_hidden = finish.is_some_and(|finish| finish.hidden);
            let (color, mut is_hidden) =
                (if finish.is_some() { theme::PARAMETER } else { theme::DIM }, was_hidden);
            self.row(
                ui,
                Selection::Material((name.clone(), material.clone())),
                material,
                color,
                Some(&mut is_hidden),
            );
            if is_hidden != was_hidden {
                self.scene.models[name].change_finish(material, |finish| finish.hidden = is_hidden);
            }
        }
    }

    /// Returns the place for its icon.
    fn row(
        &mut self,
        ui: &mut Ui,
        item: Selection,
        label: &str,
        color: Color32,
        is_hidden: Option<&mut bool>,
    ) -> Rect {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click());
        let icon = rect.with_max_x(rect.left() + INDENT);
        if !ui.is_rect_visible(rect) {
            return icon;
        }
        if self.selection == Some(&item) || response.contains_pointer() {
            ui.painter().rect_filled(
                rect,
                3.0,
                if self.selection == Some(&item) { theme::SLIDER } else { theme::FIELD_HOVERED },
            );
        }
        let eye = rect.with_min_x(rect.right() - if is_hidden.is_some() { ROW } else { 0.0 });
        let indent = match item {
            Selection::Scene => 4.0,
            Selection::Material(_) => 1.6 * INDENT,
            _ => INDENT + 2.0,
        };
        let is_dimmed = is_hidden.as_deref() == Some(&true);
        let place = Rect::from_x_y_ranges(rect.left() + indent..=eye.left(), rect.y_range());
        widgets::text(
            ui,
            place,
            Align::Min,
            label,
            if is_dimmed { color.gamma_multiply(0.5) } else { color },
        );
        if let Some(is_hidden) = is_hidden {
            let toggle = ui.interact(eye, response.id.with("eye"), Sense::click());
            *is_hidden ^= toggle.on_hover_text(if *is_hidden { "Show" } else { "Hide" }).clicked();
            if *is_hidden || response.contains_pointer() {
                ui.painter().add(egui::Shape::ellipse_stroke(
                    eye.center(),
                    vec2(6.0, 3.5),
                    Stroke::new(1.0_f32, theme::DIM),
                ));
                ui.painter().circle_filled(eye.center(), if *is_hidden { 0.0 } else { 2.0 }, theme::TEXT);
            }
        }
        if let (Selection::Shot(name), true) = (&item, response.double_clicked()) {
            _ = self.scene.go_to_shot(name);
        }
        let help = if matches!(item, Selection::Shot(_)) { "Double-click to go to this shot" } else { label };
        self.commands.extend(response.on_hover_text(help).clicked().then_some(Command::Select(item)));
        icon
    }

    fn add_menu(&mut self, ui: &mut Ui) {
        let count = self.commands.len();
        self.commands
            .extend(ui.button("Model from a file…").clicked().then_some(Command::Browse(Purpose::AddModel)));
        for name in BUILTINS.iter().map(|builtin| builtin.name).chain(crate::puppet::BUILTINS) {
            self.commands
                .extend(ui.button(theme::label(name)).clicked().then(|| Command::AddModel(name.into())));
        }
        ui.separator();
        let has_room = self.scene.shining().count() < MOST_LIGHTS;
        for kind in [LightKind::Directional, LightKind::Point, LightKind::Spot] {
            let button = ui.add_enabled(has_room, egui::Button::new(format!("{kind:?} light")));
            if button.on_disabled_hover_text(format!("A scene has at most {MOST_LIGHTS} lights")).clicked() {
                let name = free_name(&format!("{kind:?}"), ' ', |name| self.scene.lights.contains_key(name));
                // Opposite the usual key, as a fill, and turned further for each one so that none hides another.
                let from = Bearing {
                    yaw: self.scene.camera.from.yaw + 20.0 + 35.0 * self.scene.lights.len() as f32,
                    pitch: 25.0,
                };
                let intensity = if self.scene.lights.is_empty() { 1.0 } else { 0.4 };
                let light = Light { from, intensity, ..Light::default() }.as_kind(kind, self.cast.bounds);
                self.scene.lights.insert(name.clone(), light);
                // So that its handles are in sight.
                if light.is_lamp() {
                    self.scene.camera.frame(None);
                    self.scene.camera.zoom = if kind == LightKind::Spot { 0.42 } else { 0.85 };
                }
                self.commands.push(Command::Select(Selection::Light(name)));
            }
        }
        ui.separator();
        if ui
            .button("Shot of this view")
            .on_hover_text("Keeps the camera, the lights, the time and the poses")
            .clicked()
        {
            let name = free_name("Shot", ' ', |name| self.scene.shots.contains_key(name));
            self.scene.shots.insert(name.clone(), self.scene.shot(self.cast.bounds));
            self.commands.push(Command::Select(Selection::Shot(name)));
        }
        if self.commands.len() > count {
            ui.close_menu();
        }
    }
}
