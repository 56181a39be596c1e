//! After a save, exports the saved look and those that have it as a group or a parent.
//!
//! A look from someone else can name any folder, so a look goes only where it has been exported before.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::Editor;
use super::exporting::summary;
use super::job::Job;
use super::open_look::uses;
use super::paths::file_name;
use crate::document::{Source, files_below, real_folder};
use crate::export::{Written, export_remembered, untried_folder};
use crate::look::{EXTENSION, Shelf, title_of};

/// One job runs at a time, so that an older export never lands on a newer one.
#[derive(Default)]
pub struct LiveLink {
    /// The files that wait for the next job.
    pub saved: Vec<PathBuf>,
    /// Gives what to say, if any look has targets.
    job: Option<Job<Option<String>>>,
}

impl LiveLink {
    pub fn is_idle(&self) -> bool {
        self.job.is_none() && self.saved.is_empty()
    }
}

impl Editor {
    /// A failure goes to the status bar, since a dialog would get in the way of every save.
    pub(super) fn catch_up_with_live_link(&mut self) {
        if let Some(outcome) = self.live_link.job.as_ref().and_then(Job::finished) {
            if let Some(status) = outcome.unwrap_or_else(|problem| Some(problem.to_string())) {
                self.status = status;
                self.context.request_repaint();
            }
            self.live_link.job = None;
        }
        if self.live_link.job.is_none() && !self.live_link.saved.is_empty() {
            let (saved, shelf) = (std::mem::take(&mut self.live_link.saved), self.shelf.without_drafts());
            let open = self.tabs.all.iter().filter_map(|tab| tab.open.path());
            let worn = self.wardrobe.looks.values().flatten().map(|file| file.source.path());
            let known = open.chain(worn).map(Path::to_owned).chain(self.preferences.recent.clone()).collect();
            let export = move |_: &_| Ok(export_affected(&saved, known, &shelf));
            self.live_link.job = Some(Job::start("Exporting".into(), &self.context, export));
        }
    }

    /// So that saving and quitting at once leaves no export out of date.
    pub(super) fn wait_for_live_link(&mut self) {
        while !self.live_link.is_idle() {
            self.live_link.job.take().into_iter().for_each(Job::wait);
            self.catch_up_with_live_link();
        }
    }
}

fn export_affected(saved: &[PathBuf], known: Vec<PathBuf>, shelf: &Shelf) -> Option<String> {
    let (mut all, mut users, mut failures) = (Written::default(), Vec::new(), Vec::new());
    for path in looks_around(saved, known, shelf) {
        let Ok(file) = shelf.load(Source::File(path.clone())) else { continue };
        let is_saved = saved.iter().any(|saved| file.source.is_file_at(saved));
        if file.look.targets.is_empty() || !(is_saved || saved.iter().any(|saved| uses(&file.look, saved))) {
            continue;
        }
        let title = format!("“{}”", file.title());
        let outcome = match untried_folder(&file, None) {
            Some(folder) if is_saved => {
                Err(format!("Ctrl+E starts exporting {title} to {}", folder.display()))
            }
            Some(_) => continue,
            None => export_remembered(&file.look, &path)
                .map_err(|problems| problems.first().map(ToString::to_string).unwrap_or_default()),
        };
        match outcome {
            Ok(written) => {
                all.files.extend(written.files);
                all.kept.extend(written.kept);
                all.left_out.extend(written.left_out);
                users.push(title);
            }
            Err(failure) => failures.push(failure),
        }
    }
    match failures.first() {
        Some(failure) => Some(format!("Saved, but not exported: {failure}")),
        None if users.is_empty() => None,
        None => Some(format!("Saved, and exported {} of {}", summary(&all), users.join(", "))),
    }
}

/// The looks that the editor knows of, the presets, and those in the saved files' folders and projects.
fn looks_around(saved: &[PathBuf], mut looks: Vec<PathBuf>, shelf: &Shelf) -> BTreeSet<PathBuf> {
    let presets = shelf.presets().list().into_iter().map(|preset| preset.source);
    looks
        .extend(presets.filter_map(|source| if let Source::File(path) = source { Some(path) } else { None }));
    let racks =
        saved.iter().map(|path| shelf.rack(Some(&Source::File(path.clone())))).chain([shelf.rack(None)]);
    let roots: BTreeSet<PathBuf> =
        racks.filter_map(|rack| Some(rack.project.as_ref()?.root.clone())).collect();
    looks.extend(roots.iter().flat_map(|root| files_below(root, EXTENSION)));
    let beside = saved.iter().flat_map(|path| real_folder(path).read_dir()).flatten().flatten();
    looks.extend(beside.map(|entry| entry.path()));
    looks.retain(|path| title_of(&file_name(path)).is_some());
    looks.iter().chain(saved).filter_map(|path| dunce::canonicalize(path).ok()).collect()
}
