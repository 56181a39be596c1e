//! The toolbar above the picture, and the time bar below it.

use egui::{Align, Layout, Rect, Sense, Stroke, Ui, vec2};

use super::{Surroundings, Viewport};
use crate::editor::command::Command;
use crate::editor::dialogs::Purpose;
use crate::editor::selection::Selection;
use crate::editor::theme;
use crate::editor::widgets::{self, form};
use crate::model::BUILTINS;
use crate::scene::{Channels, Scene, Shown};

/// How much time the bar spans while no clip plays.
const FREE_SECONDS: f32 = 10.0;

impl Viewport {
    pub(super) fn toolbar(
        &mut self,
        ui: &mut Ui,
        scene: &mut Scene,
        around: &Surroundings<'_>,
        commands: &mut Vec<Command>,
    ) {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding.x = 4.0;
        let builtins = BUILTINS
            .iter()
            .map(|builtin| builtin.name)
            .chain(crate::puppet::BUILTINS)
            .map(|name| (Command::OpenModel(name.into()), name.to_owned()));
        let models =
            [(Command::Browse(Purpose::OpenModel), "Open model…".into())].into_iter().chain(builtins);
        let button = ui.button("Model…").on_hover_text("Open your own model, or a built-in one");
        commands.extend(form::options_below(ui, &button, "", models));

        let options = self.data_options(scene);
        let shown =
            options.iter().find(|(option, _)| *option == self.shown).map_or("Shaded", |(_, label)| label);
        let short = shown.split(" (").next().unwrap_or(shown).to_owned();
        let button = ui
            .selectable_label(self.shown.is_some(), short)
            .on_hover_text("Show the look, or the model's own data");
        self.shown = form::options_below(ui, &button, shown, options.clone()).unwrap_or(self.shown);
        ui.toggle_value(&mut scene.camera.orthographic, "Ortho").on_hover_text("Orthographic camera");
        ui.toggle_value(&mut scene.spin, "Spin").on_hover_text("Keep the models turning");
        let probe = ui
            .selectable_label(self.is_probing, "Probe")
            .on_hover_text("Click the model, and every wire shows its value there");
        commands.extend(probe.clicked().then_some(Command::ToggleProbe));
        let compare = ui
            .selectable_label(around.beside.is_some(), "Compare")
            .on_hover_text("Wipe between this and another version or a picture");
        let ways = [
            (Command::PinVersion, "Pin this version"),
            (Command::Browse(Purpose::Picture { compares: true }), "With a picture…"),
        ];
        let ways = ways.into_iter().chain(around.beside.map(|_| (Command::StopComparing, "Stop comparing")));
        commands.extend(form::options_below(
            ui,
            &compare,
            "",
            ways.map(|(command, label)| (command, label.into())),
        ));
        commands.extend(ui.button("Capture…").clicked().then_some(Command::Capture));
        let large = ui
            .selectable_label(around.is_large, "Large")
            .on_hover_text("Give the viewport the graph's place");
        commands.extend(large.clicked().then_some(Command::ToggleLargeViewport));
    }

    /// Only the sets that some model has.
    fn data_options(&self, scene: &Scene) -> Vec<(Option<Shown>, String)> {
        let abouts =
            || scene.models.keys().filter_map(|name| self.stage.cast.model(name)).map(|model| &model.about);
        let mut options = vec![
            (None, "Shaded".into()),
            (Some(Shown::Normals), "Normals".into()),
            (Some(Shown::Tangents), "Tangents".into()),
        ];
        for (set, name) in (1..)
            .zip(abouts().map(|about| &about.uv_sets).max_by_key(|sets| sets.len()).into_iter().flatten())
        {
            options.push((Some(Shown::Uv(set)), format!("UV {set} ({name})")));
        }
        for (set, name) in (1..)
            .zip(abouts().map(|about| &about.color_sets).max_by_key(|sets| sets.len()).into_iter().flatten())
        {
            for channels in Channels::ALL {
                let rest = if channels == Channels::Rgb {
                    format!("({name})")
                } else {
                    format!("{channels:?}").to_lowercase()
                };
                options.push((Some(Shown::Color(set, channels)), format!("Colour {set} {rest}")));
            }
        }
        options
    }

    /// The model whose clips the time bar lists: the selected one, else one that plays any, else one that has any.
    pub(super) fn timed_model(
        &self,
        scene: &Scene,
        selection: Option<&Selection>,
    ) -> Option<crate::document::Name> {
        let posed =
            scene.models.iter().filter(|(_, placed)| placed.pose.clip.is_some()).map(|(name, _)| name);
        let candidates =
            selection.and_then(Selection::model).into_iter().chain(posed).chain(scene.models.keys());
        let has_clips = |name: &&crate::document::Name| {
            scene.models.contains_key(*name)
                && self.stage.cast.model(name).is_some_and(|model| !model.rig.clips.is_empty())
        };
        candidates.into_iter().find(has_clips).cloned()
    }

    pub(super) fn time_bar(&mut self, ui: &mut Ui, scene: &mut Scene, model: Option<&str>, is_playing: bool) {
        let rig = model.and_then(|name| self.stage.cast.model(name)).map(|model| &model.rig);
        let (mut unposed, owner) = (None, model.filter(|_| scene.models.len() > 1));
        let chosen = model
            .and_then(|name| scene.models.get_mut(name))
            .map_or(&mut unposed, |placed| &mut placed.pose.clip);
        let first_clip = rig.and_then(|rig| rig.clips.first()).map(|clip| clip.name.clone());

        if ui
            .add(egui::Button::new(if is_playing { "Pause" } else { "Play" }).min_size(vec2(52.0, 0.0)))
            .clicked()
        {
            self.is_playing = Some(!is_playing);
            *chosen = chosen.take().or(first_clip.clone().filter(|_| !is_playing));
        }
        if let Some(rig) = rig {
            let shown = chosen.as_deref().unwrap_or("Rest pose").to_owned();
            let (rect, button) =
                ui.allocate_exact_size(vec2((0.3 * ui.available_width()).min(220.0), 20.0), Sense::click());
            let button = form::list_button(
                ui,
                rect,
                button.id.with("clip"),
                &owner.map_or(shown.clone(), |owner| format!("{owner}: {shown}")),
            );
            let clips = rig.clips.iter().map(|clip| (Some(clip.name.clone()), clip.name.to_string()));
            if let Some(clip) = form::options_below(
                ui,
                &button,
                &shown,
                [(None, "Rest pose".into())].into_iter().chain(clips),
            ) {
                (*chosen, scene.seconds) = (clip, 0.0);
            }
        }

        let clip = rig.zip(chosen.as_ref().or(first_clip.as_ref())).and_then(|(rig, name)| rig.clip(name));
        let (span, now) = match clip {
            Some(clip) => (clip.duration, clip.local_time(scene.seconds).min(clip.duration)),
            None => (FREE_SECONDS, scene.seconds.rem_euclid(FREE_SECONDS)),
        };
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let (id, field) = ui.allocate_space(vec2(52.0, 20.0));
            let typed = widgets::number(ui, field, id, now, None);
            let (track, response) =
                ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::click_and_drag());
            let line = Rect::from_center_size(track.center(), vec2(track.width() - 12.0, 4.0));
            let knob = line.lerp_inside(vec2(now / span.max(1e-6), 0.5));
            ui.painter().rect_filled(line, 2.0, theme::FIELD);
            ui.painter().rect_filled(line.with_max_x(knob.x), 2.0, theme::SLIDER);
            ui.painter().circle(knob, 6.0, theme::ACCENT, Stroke::NONE);
            let scrubbed = response
                .interact_pointer_pos()
                .map(|pointer| egui::remap_clamp(pointer.x, line.x_range(), 0.0..=span));
            if let Some(seconds) = scrubbed.or(typed) {
                (scene.seconds, self.is_playing) = (seconds, Some(false));
                *chosen = chosen.take().or(first_clip);
            }
        });
    }
}
