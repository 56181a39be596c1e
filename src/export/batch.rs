//! Several exports that are written together: of looks, folders, scenes and projects.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{Export, Target, Tuned, Unsupported, Written, folder, scene};
use crate::compile::load_node_files;
use crate::document::{Problem, Source, files_below, is_on_another_host, leads_into};
use crate::library::Library;
use crate::look::{EXTENSION, Look, LookFile, PROJECT_FILE, Project, Shelf};

/// Nothing is written until [`Self::write`], so nothing is if one export has a problem.
#[derive(Default)]
pub struct Batch {
    exports: Vec<(Export, PathBuf)>,
    /// The files and folders that it has read or tried to, whose change would change an export.
    pub read: Vec<PathBuf>,
}

/// Exports the look that is saved at `path` to the targets that it remembers: to all of them, or on a problem to none.
/// Materials that were tuned in an engine are kept.
pub fn export_remembered(look: &Look, path: &Path) -> Result<Written, Vec<Problem>> {
    let mut batch = Batch::default();
    batch.add_remembered(
        &LookFile::made_from(Source::File(path.to_owned()), look.clone()),
        Unsupported::Refuse,
    )?;
    Ok(batch.write(Tuned::Keep)?)
}

/// The first of a look's targets that it has never been exported to, unless that folder lies in `allowed`. A stranger's
/// look can name any folder.
pub fn untried_folder(file: &LookFile, allowed: Option<&Path>) -> Option<PathBuf> {
    file.look.targets.iter().find_map(|wanted| {
        let (target, folder) =
            (Target::named(&wanted.target).ok()?, file.source.resolve(&wanted.folder.to_string_lossy()));
        let folder = folder.path();
        let is_remote = is_on_another_host(folder, file.source.path());
        let is_known = || {
            allowed.is_some_and(|allowed| leads_into(folder, allowed))
                || target.has_export_in(folder, &file.title())
        };
        (is_remote || !is_known()).then(|| folder.to_owned())
    })
}

/// Writes each of a project's presets to each of its targets, and returns the paths.
pub fn export_project(project: &Project, shelf: &Shelf) -> Result<Vec<PathBuf>, Vec<Problem>> {
    let mut batch = Batch::default();
    batch.add_project(project, shelf, Unsupported::Refuse)?;
    Ok(batch.write(Tuned::Keep)?.files)
}

impl Batch {
    pub fn add_look(
        &mut self,
        file: &LookFile,
        target: Target,
        folder: &Path,
        unsupported: Unsupported,
    ) -> Result<(), Vec<Problem>> {
        self.note_sources_of(file);
        load_node_files(&file.look, Library::builtin());
        let export = target.export_with(&file.look, Library::builtin(), &file.title(), unsupported);
        let mut export = export.map_err(|problems| file.locate(problems))?;
        export.left_out = file.locate(export.left_out);
        self.exports.push((export, folder.to_owned()));
        Ok(())
    }

    /// One shader for each look, and one material for each of the models'.
    pub fn add_scene(
        &mut self,
        path: &Path,
        shelf: &Shelf,
        target: Target,
        folder: &Path,
        unsupported: Unsupported,
    ) -> Result<(), Vec<Problem>> {
        self.read.push(path.to_owned());
        let loaded = scene::Loaded::open(path, shelf, &mut self.read)?;
        loaded.looks().for_each(|file| self.note_sources_of(file));
        self.exports.push((loaded.export(target, unsupported)?, folder.to_owned()));
        Ok(())
    }

    /// Each of a project's presets to each of its targets.
    pub fn add_project(
        &mut self,
        project: &Project,
        shelf: &Shelf,
        unsupported: Unsupported,
    ) -> Result<(), Vec<Problem>> {
        let path = project.root.join(PROJECT_FILE);
        let in_project = |problem: Problem| problem.in_file(path.display());
        self.read.push(path.clone());
        if project.exports.is_empty() {
            return Err(in_project(Problem::new("it lists no `exports`")).into());
        }
        let targets = project.exports.iter().map(|wanted| Ok((Target::named(&wanted.target)?, wanted)));
        let targets = targets.collect::<Result<Vec<_>, Problem>>().map_err(in_project)?;
        let files = self.load_looks_below(&project.presets, shelf)?;
        let pairs = files.iter().flat_map(|file| targets.iter().map(move |target| (file, target)));
        all_of(pairs.map(|(file, (target, wanted))| {
            self.add_look(file, *target, &wanted.folder, unsupported.or_left_out_if(wanted.leave_out))
        }))
    }

    /// A look to each of the targets that it remembers.
    pub fn add_remembered(&mut self, file: &LookFile, unsupported: Unsupported) -> Result<(), Vec<Problem>> {
        all_of(file.look.targets.iter().map(|wanted| {
            let target = Target::named(&wanted.target).map_err(|problem| problem.in_file(&file.source))?;
            let folder = file.source.resolve(&wanted.folder.to_string_lossy());
            self.add_look(file, target, folder.path(), unsupported.or_left_out_if(wanted.leave_out))
        }))
    }

    /// Every look at any depth of a folder.
    pub fn add_folder(
        &mut self,
        looks: &Path,
        shelf: &Shelf,
        target: Target,
        folder: &Path,
        unsupported: Unsupported,
    ) -> Result<(), Vec<Problem>> {
        let files = self.load_looks_below(&[looks.to_owned()], shelf)?;
        if files.is_empty() {
            return Err(Problem::new(format!("holds no *{EXTENSION} file")).in_file(looks.display()).into());
        }
        all_of(files.iter().map(|file| self.add_look(file, target, folder, unsupported)))
    }

    /// All files are written under other names first, and then renamed into place.
    pub fn write(&self, tuned: Tuned) -> Result<Written, Problem> {
        let exports: Vec<_> =
            self.exports.iter().map(|(export, folder)| (export, folder.as_path())).collect();
        folder::write(&exports, tuned)
    }

    fn load_looks_below(&mut self, folders: &[PathBuf], shelf: &Shelf) -> Result<Vec<LookFile>, Problem> {
        let paths: Vec<PathBuf> = folders.iter().flat_map(|folder| files_below(folder, EXTENSION)).collect();
        self.read.extend(folders.iter().chain(&paths).cloned());
        let mut titles = BTreeMap::new();
        let load = |path: PathBuf| {
            let file = shelf.load(Source::File(path.clone()))?;
            match titles.insert(file.title().to_lowercase(), path) {
                Some(other) => Err(file.source.problem(format!("has the same id as {}", other.display()))),
                None => Ok(file),
            }
        };
        paths.into_iter().map(load).collect()
    }

    fn note_sources_of(&mut self, file: &LookFile) {
        let looks = std::iter::once(file).chain(file.look.ancestors()).map(|file| &file.source);
        let sources = looks.chain(file.look.texture_files().map(|(_, source)| source));
        self.read.extend(
            sources.filter_map(
                |source| {
                    if let Source::File(path) = source { Some(path.clone()) } else { None }
                },
            ),
        );
    }
}

/// The problems of all, so that one run names everything that a target cannot do.
fn all_of(outcomes: impl Iterator<Item = Result<(), Vec<Problem>>>) -> Result<(), Vec<Problem>> {
    let problems: indexmap::IndexSet<Problem> = outcomes.filter_map(Result::err).flatten().collect();
    if problems.is_empty() { Ok(()) } else { Err(problems.into_iter().collect()) }
}
