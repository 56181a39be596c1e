//! The window that writes a model with outline normals.

use std::path::{Path, PathBuf};

use egui::{Context, ProgressBar, Ui};

use super::{Bake, messages, save_button};
use crate::bake::normals::{Channel, OutlineNormals};
use crate::document::{Name, Problem};
use crate::editor::command::Command;
use crate::editor::dialogs::Purpose;
use crate::editor::job::Job;
use crate::editor::theme;
use crate::editor::widgets::form;
use crate::scene::{Placed, Scene};

#[derive(Default)]
pub struct NormalsWindow {
    /// If the scene has no such model, its first one is taken.
    pub model: Option<Name>,
    settings: OutlineNormals,
    job: Option<Job<(PathBuf, Vec<Problem>)>>,
    warnings: Vec<Problem>,
}

impl NormalsWindow {
    pub fn is_idle(&self) -> bool {
        self.job.is_none()
    }

    fn chosen<'a>(&self, scene: &'a Scene) -> Option<(&'a Name, &'a Placed)> {
        self.model.as_ref().and_then(|name| scene.models.get_key_value(name)).or(scene.models.first())
    }

    pub fn file<'a>(&self, scene: &'a Scene) -> Option<&'a Path> {
        self.chosen(scene).map(|(_, placed)| placed.file.as_path())
    }

    pub fn show(&mut self, ui: &mut Ui, scene: &Scene, commands: &mut Vec<Command>) {
        ui.set_width(380.0);
        let chosen = self.chosen(scene).map(|(name, _)| name.as_str());
        let models = scene.models.keys().map(|name| (name.clone(), name.to_string()));
        self.model = form::pick(ui, "Model", "", chosen.unwrap_or("None"), models).or(self.model.take());
        let OutlineNormals { channel, overwrites } = &mut self.settings;
        let channels = Channel::all().map(|channel| (channel, channel.to_string()));
        *channel = form::pick(ui, "Channel", "Sets count from 1.", &channel.to_string(), channels)
            .unwrap_or(*channel);
        form::switch(ui, "Overwrite", "Whether data in that channel may be lost in the copy.", overwrites);
        ui.add_space(8.0);
        ui.colored_label(
            theme::DIM,
            "Writes a copy of the model's file with smoothed normals in tangent space, which keep an engine's \
             outline closed at hard edges. Mesh repair is not applied.",
        );
        messages(ui, &self.warnings, theme::PARAMETER, |text| text);
        ui.add_space(4.0);
        if let Some(job) = &self.job {
            ui.add(ProgressBar::new(job.status().1).text(&job.label).animate(true));
        } else if save_button(ui, chosen.is_some()) {
            commands.push(Command::Browse(Purpose::Baked(Bake::Normals)));
        }
    }

    pub fn start(&mut self, scene: &Scene, output: PathBuf, context: &Context) {
        let Some(file) = self.file(scene).map(Path::to_owned) else { return };
        let settings = self.settings;
        self.warnings.clear();
        self.job = Some(Job::start("Baking normals".into(), context, move |progress| {
            settings.bake(&file, &output, progress).map(|warnings| (output, warnings))
        }));
    }

    /// The file, once it is written.
    pub fn take_outcome(&mut self) -> Option<Result<PathBuf, Problem>> {
        let outcome = self.job.as_ref()?.finished()?;
        self.job = None;
        Some(outcome.map(|(path, warnings)| {
            self.warnings = warnings;
            path
        }))
    }
}
