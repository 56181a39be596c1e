//! The groups, node files and shared values that one project offers.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Body, GROUP_EXTENSION, Look, NODE_EXTENSION, PROJECT_FILE, Parameter, Project, inside};
use crate::document::{Name, Place, Problem, files_below, suggest};

/// What the looks of one project, or of none, can use.
#[derive(Default)]
pub struct Rack {
    pub project: Option<Project>,
    /// Why the project's file could not be read.
    pub fault: Option<Problem>,
    /// The files of groups and nodes, by id. The project's hide the user's.
    pub files: BTreeMap<Name, Vec<PathBuf>>,
    /// What to watch for new files.
    pub(super) places: Vec<PathBuf>,
}

impl Rack {
    pub(super) fn new(project_file: Option<&Path>, user_folder: Option<&Path>) -> Self {
        let loaded = project_file.map(Project::load).transpose();
        let mut rack =
            Self { fault: loaded.as_ref().err().cloned(), project: loaded.ok().flatten(), ..Self::default() };
        let of_user = user_folder.map(|folder| {
            [vec![folder.join("groups")], vec![folder.join("nodes")], vec![folder.join("presets")]]
        });
        let of_project = rack.project.clone().map(|project| [project.groups, project.nodes, project.presets]);
        for [groups, nodes, presets] in of_user.into_iter().chain(of_project) {
            let mut files: BTreeMap<Name, Vec<PathBuf>> = BTreeMap::new();
            for (folders, ending) in [(&groups, GROUP_EXTENSION), (&nodes, NODE_EXTENSION)] {
                for path in folders.iter().flat_map(|folder| files_below(folder, ending)) {
                    let name = path.file_name().unwrap_or_default().to_string_lossy();
                    let same_id = files.entry(name[..name.len() - ending.len()].into()).or_default();
                    rack.places.extend(path.parent().map(Path::to_owned));
                    same_id.extend((!same_id.contains(&path)).then_some(path));
                }
            }
            rack.files.extend(files);
            rack.places.extend([groups, nodes, presets].concat());
        }
        rack.places.extend(project_file.map(Path::to_owned));
        rack.places.dedup();
        rack
    }

    pub(super) fn share_in_groups(&self, look: &mut Look) {
        for (id, kind) in &mut look.kinds {
            if let Body::Group(group) = &mut kind.body
                && group.parameters.values().any(|parameter| parameter.shared.is_some())
            {
                let in_group = |problem: Problem| match (&kind.file, &problem.place) {
                    (None, Place::Parameter(name)) => {
                        Problem { place: Place::Parameter(inside(id, name)), ..problem }
                    }
                    (Some(file), _) => problem.in_file(file),
                    (None, _) => problem,
                };
                look.faults
                    .extend(self.share(Arc::make_mut(group).parameters.iter_mut()).into_iter().map(in_group));
            }
        }
    }

    /// Gives parameters the project's values that they name. Returns a problem for each name that it lacks.
    pub(super) fn share<'a>(
        &self,
        parameters: impl Iterator<Item = (&'a Name, &'a mut Parameter)>,
    ) -> Vec<Problem> {
        let mut problems = Vec::new();
        for (name, parameter) in parameters {
            let Some(shared) = &parameter.shared else { continue };
            let message = match &self.project {
                Some(project) if let Some(value) = project.shared.get(shared) => {
                    parameter.value = value.clone();
                    continue;
                }
                Some(project) => {
                    let hint = suggest(shared, project.shared.keys().map(Name::as_str));
                    format!("the project has no colour or ramp {shared:?}{hint}")
                }
                None => format!(
                    "it takes {shared:?} from a project, and no readable {PROJECT_FILE} is above the file"
                ),
            };
            problems.push(Problem::at(Place::Parameter(name.clone()), message));
        }
        problems
    }
}
