//! Exporting: to a new target, to those that the look remembers, and the whole project.

use std::path::Path;

use super::Editor;
use super::dialogs::Purpose;
use crate::document::{Problem, real_path};
use crate::export::{Target, Written, export_project, export_remembered};
use crate::look::{EXTENSION, Edit, ExportTarget, Look};

impl Editor {
    /// The look remembers the target even if it cannot go there yet, so that its nodes show why.
    pub(super) fn export_to(&mut self, target: Target, folder: &Path) {
        let open = self.tabs.open();
        let (folder, mut targets) = (real_path(folder), open.look().targets.clone());
        let is_it = |own: &&ExportTarget| own.target == target.name() && open.folder_of(own) == folder;
        let wanted = targets.iter().find(is_it).cloned();
        let wanted = wanted.unwrap_or_else(|| ExportTarget {
            target: target.name().into(),
            folder: folder.clone(),
            leave_out: false,
        });
        if !open.look().is_group && !targets.contains(&wanted) {
            targets.push(wanted.clone());
            self.apply(vec![Edit::Targets(targets)], true);
        }
        let look = Look { targets: vec![wanted], ..self.tabs.open().look().clone() };
        match self.export(&look) {
            Ok(written) => self.status = format!("Exported {} to {}", summary(&written), folder.display()),
            Err(problems) => self.dialogs.report("The look was not exported", problems),
        }
    }

    pub(super) fn export_again(&mut self) {
        if self.tabs.open().look().targets.is_empty() {
            return self.browse(Purpose::Export(Target::Wgsl));
        }
        match self.export(self.tabs.open().look()) {
            Ok(written) => self.status = format!("Exported {}", summary(&written)),
            Err(problems) => self.dialogs.report("The look was not exported", problems),
        }
    }

    pub(super) fn export_project(&mut self) {
        let Some(project) = self.shelf.rack(None).project.clone() else { return };
        match export_project(&project, &self.shelf.without_drafts()) {
            Ok(files) => {
                self.status = format!("Exported {} files of the project, as it is saved", files.len())
            }
            Err(problems) => self.dialogs.report("The project was not exported", problems),
        }
    }

    fn export(&self, look: &Look) -> Result<Written, Vec<Problem>> {
        let open = self.tabs.open();
        // A look with no file has only absolute folders, so this path gives no more than its name.
        let path = open.path().map_or_else(|| (open.title() + EXTENSION).into(), Path::to_owned);
        export_remembered(look, &path)
    }
}

pub fn summary(written: &Written) -> String {
    let mut text = format!("{} files", written.files.len());
    for (count, what) in
        [(written.kept.len(), "kept as tuned in the engine"), (written.left_out.len(), "parts left out")]
    {
        text.extend((count > 0).then(|| format!(" ({count} {what})")));
    }
    text
}
