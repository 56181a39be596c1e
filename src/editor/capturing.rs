//! The capture dialog's settings, and the job that writes the files.

use std::path::PathBuf;

use egui::Ui;
use glam::UVec2;

use super::Editor;
use super::dialogs::{Answer, Purpose};
use super::job::Job;
use super::paths::file_name;
use super::widgets::form;
use crate::capture::vectors::is_svg;
use crate::capture::{Capture, DEFAULT_FRAME_RATE, Format, Kind, MOST_FRAMES};
use crate::document::Source;
use crate::render::{DEFAULT_SAMPLES, Renderer};
use crate::value::{Color, MOST_PIXELS_A_SIDE};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Subject {
    Picture,
    Turntable,
    ContactSheet,
    SpriteSheet,
}

#[derive(Clone, Copy, Debug)]
pub struct CaptureSettings {
    subject: Subject,
    pub format: Format,
    size: UVec2,
    is_transparent: bool,
    frames: u32,
    directions: u32,
    frame_rate: u16,
    plays: bool,
}

impl Default for CaptureSettings {
    fn default() -> Self {
        Self {
            subject: Subject::Picture,
            format: Format::Png,
            size: UVec2::splat(1_024),
            is_transparent: false,
            frames: 50,
            directions: 8,
            frame_rate: DEFAULT_FRAME_RATE,
            plays: true,
        }
    }
}

impl CaptureSettings {
    pub fn show(&mut self, ui: &mut Ui) {
        let subject = self.subject;
        form::choice(
            ui,
            "Capture",
            "",
            &mut self.subject,
            &[Subject::Picture, Subject::Turntable, Subject::ContactSheet, Subject::SpriteSheet],
        );
        let is_turntable = self.subject == Subject::Turntable;
        if self.subject != subject {
            self.format = if is_turntable { Format::Gif } else { Format::Png };
        }
        let label = |format: Format| {
            format!(
                "{}{}",
                format.extension().to_uppercase(),
                if is_turntable && !format.is_animated() { " frames" } else { "" }
            )
        };
        let formats = Format::ALL.into_iter().filter(|format| is_turntable || !format.is_animated());
        self.format =
            form::pick(ui, "Format", "", &label(self.format), formats.map(|format| (format, label(format))))
                .unwrap_or(self.format);

        let mut size = self.size.as_vec2();
        form::numbers(
            ui,
            "Width, height",
            "In pixels. Lines keep their weight at any size.",
            [&mut size.x, &mut size.y],
            4.0,
        );
        self.size = size.round().as_uvec2().clamp(UVec2::ONE, UVec2::splat(MOST_PIXELS_A_SIDE));
        if self.format != Format::Ppm {
            form::switch(ui, "Transparent", "Leaves out the background.", &mut self.is_transparent);
        }
        if is_turntable {
            self.frames =
                form::integer(ui, "Frames", "", self.frames as i32, None).clamp(1, MOST_FRAMES as i32) as u32;
            self.frame_rate =
                form::integer(ui, "Frames a second", "", self.frame_rate.into(), None).clamp(1, 240) as u16;
            form::switch(ui, "Play the clip", "Whether time goes on while the models turn.", &mut self.plays);
        }
        if self.subject == Subject::SpriteSheet {
            let help = "Across the sheet, each of the size above. A puppet's poses go down it.";
            self.directions =
                form::integer(ui, "Directions", help, self.directions as i32, Some((1, 64))) as u32;
        }
        ui.add_space(12.0);
    }

    fn to(self, path: PathBuf) -> Capture {
        let kind = match self.subject {
            Subject::Picture => Kind::Still,
            Subject::Turntable => {
                Kind::Turntable { frames: self.frames, frame_rate: self.frame_rate, plays: self.plays }
            }
            Subject::ContactSheet => Kind::Sheet,
            Subject::SpriteSheet => Kind::Sprites { directions: self.directions },
        };
        Capture { kind, size: self.size, path }
    }
}

impl Editor {
    /// The file dialog has asked about replacing only the name as it was typed.
    pub(super) fn ask_to_capture(&mut self, typed: PathBuf) {
        let (settings, mut path) = (self.dialogs.capture, typed.clone());
        if Format::of(&path).is_none() && !is_svg(&path) {
            path.as_mut_os_string().push(format!(".{}", settings.format.extension()));
        }
        let capture = settings.to(path);
        match capture.paths().into_iter().find(|path| *path != typed && path.exists()) {
            Some(existing) => self.dialogs.ask_to_replace(
                &existing,
                "exists already",
                Answer::Capture(capture),
                Answer::Elsewhere(Purpose::Capture),
            ),
            None => self.capture(capture),
        }
    }

    pub(super) fn capture(&mut self, capture: Capture) {
        let mut scene = self.scene.scene().clone();
        if Format::of(&capture.path) == Some(Format::Ppm) {
            let [r, g, b, _] = scene.background.bytes();
            scene.background = Color::Hex([r, g, b, 255]);
        } else if self.dialogs.capture.is_transparent {
            scene.background = Color::TRANSPARENT;
        }
        let (gpu, mut stage, looks) =
            (self.gpu.clone(), self.viewport.stage.share(), self.swap.looks().clone());
        let inputs: Vec<Source> = self.watcher.watched().into_iter().map(Source::File).collect();
        let label = format!("Capturing {}", file_name(&capture.path));
        self.captures.push(Job::start(label, &self.context, move |progress| {
            if is_svg(&capture.path) {
                return capture.run_vectors(&scene, &mut stage.cast);
            }
            capture.run(
                &Renderer::new(&gpu, DEFAULT_SAMPLES)?,
                (&scene, &mut stage, &looks),
                &inputs,
                progress,
            )
        }));
    }

    pub(super) fn finish_captures(&mut self) {
        while let Some(outcome) = self.captures.first().and_then(Job::finished) {
            self.captures.remove(0);
            match outcome.as_deref() {
                Ok([path]) => self.status = format!("Captured {}", path.display()),
                Ok(paths) => {
                    self.status = format!("Captured {} frames, from {}", paths.len(), paths[0].display())
                }
                Err(problem) => self.dialogs.report("The capture was not written", vec![problem.clone()]),
            }
            self.context.request_repaint();
        }
        if self.captures.is_empty()
            && std::mem::take(&mut self.quits_after_captures)
            && !self.dialogs.is_open()
        {
            self.ask_to_quit();
        }
    }
}
