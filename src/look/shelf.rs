//! Finds what a look uses from other files, and links it in: groups, custom nodes, a parent, and a project's values.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::{Body, Kind, Kinds, Look, LookFile, Parameter, Presets, Project, Rack, inside};
use crate::document::{Name, Place, Problem, Source, real_folder, real_path};
use crate::library::{Code, Library};

const MOST_ANCESTORS: usize = 32;
/// Each is compared with every known id.
const MOST_MISSPELT_KINDS: usize = 20;

/// The user's folders and their projects. It remembers what it has read until [`Self::forget`].
#[derive(Default)]
pub struct Shelf {
    /// Holds `presets`, `groups` and `nodes`.
    pub user_folder: Option<PathBuf>,
    /// Where to look for the project of what has no file.
    pub home: Option<PathBuf>,
    /// Unsaved versions, which stand in for the files at these real paths.
    drafts: FxHashMap<PathBuf, Look>,
    memory: Mutex<Memory>,
}

#[derive(Default)]
struct Memory {
    /// By their project's file.
    racks: FxHashMap<Option<PathBuf>, Arc<Rack>>,
    /// A file's kind, and those that are private to it.
    kinds: FxHashMap<PathBuf, Vec<(Name, Kind)>>,
}

impl Shelf {
    /// At home in the working directory. The user's folder is `CELGRAPH_DATA_DIR`, or else where their system keeps
    /// application data.
    pub fn standard() -> Self {
        let chosen =
            std::env::var_os("CELGRAPH_DATA_DIR").and_then(|folder| std::path::absolute(folder).ok());
        let usual = || Some(directories::ProjectDirs::from("", "", "celgraph")?.data_dir().to_owned());
        Self::new(chosen.or_else(usual), std::env::current_dir().ok())
    }

    pub fn new(user_folder: Option<PathBuf>, home: Option<PathBuf>) -> Self {
        Self { user_folder, home, ..Self::default() }
    }

    /// At home beside this file.
    pub fn beside(self, file: &Path) -> Self {
        Self { home: Some(real_folder(file)), ..self }
    }

    /// Another of the same folders, which reads only what is saved.
    pub fn without_drafts(&self) -> Self {
        Self::new(self.user_folder.clone(), self.home.clone())
    }

    pub fn presets(&self) -> Presets {
        self.presets_for(None)
    }

    fn presets_for(&self, file: Option<&Source>) -> Presets {
        let project_folders =
            self.rack(file).project.iter().flat_map(|project| project.presets.clone()).collect();
        Presets {
            user_folder: self.user_folder.as_ref().map(|folder| folder.join("presets")),
            project_folders,
        }
    }

    /// Reads files anew from now on.
    pub fn forget(&mut self) {
        self.memory = Mutex::default();
    }

    /// With `None`, the file counts again.
    pub fn set_draft(&mut self, path: &Path, draft: Option<Look>) {
        let path = real_path(path);
        self.memory().kinds.remove(&path);
        match draft {
            Some(draft) => self.drafts.insert(path, draft),
            None => self.drafts.remove(&path),
        };
    }

    /// The files and folders whose change would change what it has given out.
    pub fn watched(&self) -> Vec<PathBuf> {
        let memory = self.memory();
        memory.racks.values().flat_map(|rack| &rack.places).chain(memory.kinds.keys()).cloned().collect()
    }

    pub fn load(&self, source: Source) -> Result<LookFile, Problem> {
        self.load_below(source, &mut Vec::new())
    }

    /// `children` are the variants that wait for it.
    fn load_below(&self, source: Source, children: &mut Vec<PathBuf>) -> Result<LookFile, Problem> {
        let mut file = self.read(source)?;
        self.link_parent(&mut file.look, Some(&file.source), children)
            .map_err(|problem| file.locate(vec![problem]).remove(0))?;
        self.link_rest(&mut file.look, Some(&file.source));
        Ok(file)
    }

    fn read(&self, source: Source) -> Result<LookFile, Problem> {
        match self.drafts.get(&real_path(source.path())).filter(|_| matches!(source, Source::File(_))) {
            Some(draft) => Ok(LookFile::made_from(source, draft.clone())),
            None => LookFile::read(source),
        }
    }

    /// Brings what the look has from other files up to date. A variant whose parent is gone keeps the last one.
    pub fn link(&self, look: &mut Look, file: Option<&Source>) {
        let fault = self.link_parent(look, file, &mut Vec::new()).err();
        self.link_rest(look, file);
        look.faults.extend(fault.filter(|fault| !look.faults.contains(fault)));
    }

    fn link_parent(
        &self,
        look: &mut Look,
        file: Option<&Source>,
        children: &mut Vec<PathBuf>,
    ) -> Result<(), Problem> {
        let Some(parent) = &mut look.parent else { return Ok(()) };
        children.extend(file.map(|file| real_path(file.path())));
        const UNUSABLE: &str = "its parent cannot be used";
        // Only the ancestor that is at fault is named.
        let of_parent = |problem: Problem| match problem.message.starts_with(UNUSABLE) {
            true => Problem::new(problem.message),
            false => Problem::new(format!("{UNUSABLE}: {problem}")),
        };
        // A project that cannot be read has no presets.
        let source = self.presets_for(file).find(&parent.reference);
        let source = source.map_err(|problem| of_parent(self.rack(file).fault.clone().unwrap_or(problem)))?;
        if children.contains(&real_path(source.path())) {
            return Err(Problem::new(format!("its parent {source} inherits from it")));
        } else if children.len() > MOST_ANCESTORS {
            return Err(Problem::new(format!("variants go at most {MOST_ANCESTORS} deep")));
        }
        let loaded = self.load_below(source, children).map_err(of_parent)?;
        if loaded.look.is_group {
            return Err(Problem::new("its parent is a group, not a look"));
        }
        let faults = self.rack(file).share(parent.overrides.parameters.iter_mut());
        look.inherit(Arc::new(loaded));
        look.faults.retain(|fault| faults.iter().all(|own| own.place != fault.place));
        look.faults.extend(faults);
        Ok(())
    }

    fn link_rest(&self, look: &mut Look, file: Option<&Source>) {
        if look.parent.is_some() {
            return;
        }
        // A built-in preset is the same on every desk.
        let rack = if matches!(file, Some(Source::Builtin(_))) { Arc::default() } else { self.rack(file) };
        look.kinds.retain(|_, kind| kind.file.is_none());
        look.faults = rack.fault.iter().cloned().collect();
        look.faults.extend(rack.share(look.parameters.iter_mut()));
        if !rack.files.is_empty() {
            self.link_kinds(look, &rack);
            mark_misspelt_kinds(look, &rack);
        }
        rack.share_in_groups(look);
    }

    fn link_kinds(&self, look: &mut Look, rack: &Rack) {
        let wanted = |graph: &Look| {
            let ids = graph.nodes.values().map(|node| &node.kind);
            ids.filter(|id| rack.files.contains_key(*id)).cloned().collect::<Vec<_>>()
        };
        let mut pending: Vec<Name> = look.graphs().flat_map(wanted).collect();
        while let Some(id) = pending.pop() {
            if look.kinds.contains_key(&id) {
                continue;
            }
            for (linked, kind) in self.kinds_in(&id, &rack.files[&id]) {
                for needed in kind.group().map(wanted).unwrap_or_default() {
                    if look.kinds.get(&needed).is_some_and(|own| own.file.is_none()) {
                        let message =
                            format!("its own {needed:?} hides the one that the group {id:?} uses; rename it");
                        look.faults.push(Problem::new(message));
                    }
                    pending.push(needed);
                }
                look.kinds.entry(linked).or_insert(kind);
            }
        }
    }

    /// The kind in a file of a rack, and then those that are private to that file.
    pub fn kinds_in(&self, id: &Name, paths: &[PathBuf]) -> Vec<(Name, Kind)> {
        let source = Source::File(paths[0].clone());
        let kind = |body| (id.clone(), Kind { body, file: Some(source.clone()) });
        if let Some(other) = paths.get(1) {
            return vec![kind(Body::Broken(
                source.problem(format!("has the same id as {}", other.display())),
            ))];
        }
        let path = real_path(&paths[0]);
        if let Some(known) = self.memory().kinds.get(&path) {
            return known.clone();
        }
        let read = || {
            if !super::is_group_file(&paths[0]) {
                return Ok(vec![kind(Body::Node(Code::of_file(id, &source.read_text(1)?)))]);
            }
            let mut group = self.read(source.clone())?.look;
            group.kinds.retain(|_, kind| kind.file.is_none());
            for private in group.kinds.keys().cloned().collect::<Vec<_>>() {
                group.rename_kind(&private, &inside(id, &private));
            }
            let private = std::mem::take(&mut group.kinds).into_iter();
            let private = private.map(|(id, own)| (id, Kind { file: Some(source.clone()), ..own }));
            Ok(std::iter::once(kind(Body::Group(Arc::new(group)))).chain(private).collect())
        };
        let kinds: Vec<_> = read().unwrap_or_else(|problem| vec![kind(Body::Broken(problem))]);
        self.memory().kinds.insert(path, kinds.clone());
        kinds
    }

    /// All that a look in this file, or with none, could link.
    pub fn all_kinds(&self, file: Option<&Source>) -> BTreeMap<Name, Kind> {
        let rack = self.rack(file);
        let mut all = Look {
            kinds: rack.files.iter().flat_map(|(id, paths)| self.kinds_in(id, paths)).collect(),
            ..Look::default()
        };
        rack.share_in_groups(&mut all);
        all.kinds
    }

    /// For a look in this file, or with none.
    pub fn rack(&self, file: Option<&Source>) -> Arc<Rack> {
        let folder = match file {
            Some(Source::File(path)) => Some(real_folder(path)),
            Some(_) => None,
            None => self.home.clone(),
        };
        let project_file = folder.and_then(|folder| Project::find(&folder));
        let make = || Arc::new(Rack::new(project_file.as_deref(), self.user_folder.as_deref()));
        self.memory().racks.entry(project_file.clone()).or_insert_with(make).clone()
    }

    /// Makes a look hold whatever a file at `path` could not find.
    pub fn prepare_for(&self, look: &mut Look, path: &Path) {
        let rack = self.rack(Some(&Source::File(path.to_owned())));
        let is_found = |file: &Source| {
            !matches!(file, Source::File(_))
                || rack.files.values().flatten().any(|found| found == file.path())
        };
        if look.parent.is_none() && !look.kinds.values().flat_map(|kind| &kind.file).all(is_found) {
            look.hold_kinds();
        }
        let is_shared =
            |name: &mut Name| rack.project.as_ref().is_some_and(|own| own.shared.contains_key(name));
        // A name that is unknown here too has no value to keep.
        let unknown: Vec<Place> = look.faults.iter().map(|fault| fault.place.clone()).collect();
        let unshare = |(name, parameter): (&Name, &mut Parameter)| {
            parameter
                .shared
                .take_if(|shared| !is_shared(shared) && !unknown.contains(&Place::Parameter(name.clone())));
        };
        look.change_own_graphs(|graph| graph.parameters.iter_mut().for_each(&unshare));
        let Some(parent) = &mut look.parent else { return };
        parent.overrides.parameters.iter_mut().for_each(unshare);
        let named = self.presets_for(Some(&Source::File(path.to_owned()))).list();
        if let Some(LookFile { source: Source::File(file), .. }) = parent.file.as_deref()
            && !named.iter().any(|preset| parent.reference == preset.name && preset.source.is_file_at(file))
        {
            parent.reference = real_path(file);
        }
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The compiler knows only the kinds that are linked, so it could not suggest the rack's others.
fn mark_misspelt_kinds(look: &mut Look, rack: &Rack) {
    let kinds = Kinds::of(look, Library::builtin());
    let ids = look.graphs().flat_map(|graph| graph.nodes.values()).map(|node| &node.kind);
    let unknown = ids.filter(|id| !kinds.own.contains_key(*id) && kinds.library.text(id).is_none());
    let misspelt = unknown.take(MOST_MISSPELT_KINDS).filter_map(|id| {
        let problem = kinds.misspelt_among(id, rack.files.keys().chain(kinds.own.keys()))?;
        Some((id.clone(), Kind { body: Body::Broken(problem), file: Some(Source::Builtin(String::new())) }))
    });
    look.kinds.extend(misspelt.collect::<Vec<_>>());
}
