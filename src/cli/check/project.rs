//! What would make a project draw differently on another desk.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::document::ron::quote;
use crate::document::text::{line_naming, line_of};
use crate::document::{Problem, Source, files_below, real_path};
use crate::library::Library;
use crate::look::{Body, EXTENSION, LookFile, PROJECT_FILE, Project, Shelf, title_for};

pub struct Desk {
    pub project: Project,
    listings: FxHashMap<PathBuf, Vec<OsString>>,
}

impl Desk {
    pub fn new(project: Project) -> Self {
        Self { project, listings: FxHashMap::default() }
    }

    /// Of the project's own file, its folders, and the ids and node files in them.
    pub fn check_project(&mut self, shelf: &Shelf) -> Vec<Problem> {
        let (file, project) = (Source::File(self.project.root.join(PROJECT_FILE)), self.project.clone());
        let mut problems = self.check_dependencies(&file, project.folders().map(PathBuf::as_path));
        let targets =
            project.exports.iter().filter_map(|export| crate::export::Target::named(&export.target).err());
        problems.extend(targets.map(|problem| problem.in_file(&file)));
        let images = project.textures.iter().flat_map(|folder| files_below(folder, ""));
        problems.extend(images.filter_map(|image| Source::File(image).refuse_pointer_file().err()));

        let rack = shelf.rack(Some(&file));
        let kinds = rack.files.iter().filter(|(_, paths)| paths[0].starts_with(&project.root));
        for (id, paths) in kinds.clone() {
            if Library::builtin().text(id).is_some() {
                problems.push(
                    Problem::new(format!("a built-in node has the id {id:?} too"))
                        .in_file(paths[0].display()),
                );
            }
            if let Some((_, kind)) = shelf.kinds_in(id, &paths[..1]).first() {
                problems.extend(match &kind.body {
                    Body::Node(code) => {
                        code.definition().err().map(|problem| problem.clone().in_file(paths[0].display()))
                    }
                    Body::Broken(problem) => Some(problem.clone()),
                    Body::Group(_) => None,
                });
            }
        }
        problems.extend(duplicates(
            kinds.flat_map(|(id, paths)| paths.iter().map(move |path| (id.to_string(), path.clone()))),
        ));
        let presets = project.presets.iter().flat_map(|folder| files_below(folder, EXTENSION));
        problems.extend(duplicates(presets.map(|path| (title_for(&Source::File(path.clone())), path))));
        problems
    }

    /// Also of a group.
    pub fn check_look(&mut self, file: &LookFile) -> Vec<Problem> {
        let look = &file.look;
        let kinds =
            look.kinds.values().filter(|_| look.parent.is_none()).filter_map(|kind| kind.file.as_ref());
        let parent = look.ancestors().next().map(|parent| &parent.source);
        let named =
            look.parent.iter().map(|parent| parent.reference.as_path()).filter(|path| path.is_absolute());
        let files = look
            .written_images()
            .chain(kinds)
            .chain(parent)
            .filter(|source| matches!(source, Source::File(_)));
        self.check_dependencies(&file.source, files.map(Source::path).chain(named))
    }

    pub fn check_dependencies<'a>(
        &mut self,
        user: &Source,
        paths: impl Iterator<Item = &'a Path>,
    ) -> Vec<Problem> {
        let text = user.read_text(u64::MAX).unwrap_or_default();
        let check = |path: &Path| {
            let message = self.fault_of(path, &text)?;
            // A preset, a group or a node goes by its id.
            let by_id = || line_of(&text, [quote(&title_for(&Source::File(path.to_owned())))]);
            Some(user.problem(message).on_line(line_naming(&text, path).or_else(by_id)))
        };
        paths.filter_map(check).collect()
    }

    fn fault_of(&mut self, path: &Path, users_text: &str) -> Option<String> {
        let (root, shown) = (self.project.root.clone(), path.display());
        let real = real_path(path);
        if !real.starts_with(&root) {
            return Some(format!("{} is outside the project, so other desks do not have it", real.display()));
        }
        if users_text
            .replace("\\\\", "/")
            .contains(&format!("\"{}\"", Source::File(path.to_owned()).absolute()))
        {
            return Some(format!(
                "{shown} is an absolute path, which differs from desk to desk; write it relative to this file"
            ));
        }
        let mut spelled = root.clone();
        for part in path.strip_prefix(&root).ok()? {
            let list = |folder: &PathBuf| {
                folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name()).collect()
            };
            let names = self.listings.entry(spelled.clone()).or_insert_with_key(list);
            let folded = |name: &std::ffi::OsStr| name.to_string_lossy().to_lowercase();
            spelled.push(
                names
                    .iter()
                    .find(|name| *name == part)
                    .or_else(|| names.iter().find(|name| folded(name) == folded(part)))?,
            );
        }
        if spelled != path {
            return Some(format!(
                "{shown} is in the wrong case, which only some systems forgive; it is {}",
                spelled.display()
            ));
        }
        Source::File(real).refuse_pointer_file().err().map(|problem| problem.to_string())
    }
}

/// Ids that differ only in case count too, since not every system can hold both files.
fn duplicates(files: impl Iterator<Item = (String, PathBuf)>) -> Vec<Problem> {
    let mut first = BTreeMap::new();
    let repeated = files.filter_map(|(id, path)| {
        let other = first.entry(id.to_lowercase()).or_insert_with(|| path.clone());
        (*other != path)
            .then(|| Problem::new(format!("has the same id as {}", path.display())).in_file(other.display()))
    });
    repeated.collect()
}
