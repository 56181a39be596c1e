mod project;
mod scene;

use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::Args;
use indexmap::IndexSet;

use super::{Outcome, print};
use crate::compile::{Options, Survey, check_textures, compile, load_node_files, load_usual_hosts};
use crate::document::ron::quote;
use crate::document::text::line_of;
use crate::document::{Problem, Source, files_below, real_folder};
use crate::export::Target;
use crate::library::{Code, Library};
use crate::look::{
    EXTENSION, LookFile, NODE_EXTENSION, PROJECT_FILE, Presets, Project, Shelf, is_group_file, node_id_of,
    title_of,
};
use crate::model::Model;
use crate::puppet::is_puppet;
use crate::scene::{SceneFile, is_scene_file};
use project::Desk;

#[derive(Args)]
pub struct Check {
    /// Looks, groups, node files, scenes, puppets, presets' names, or folders to search. A project's folder must also draw the same on another desk
    #[arg(value_name = "FILE|DIR", required = true)]
    files: Vec<PathBuf>,
    /// Print one line of JSON for each look, with load_ms, emit_ms and validate_ms
    #[arg(long)]
    timings: bool,
}

impl Check {
    pub fn run(self) -> Outcome {
        let (shelf, mut problems, mut desks) = (Shelf::standard(), IndexSet::new(), Vec::<Desk>::new());
        for path in &self.files {
            for source in looks_at(path) {
                let file = source.as_ref().ok().filter(|_| path.is_dir() || path.ends_with(PROJECT_FILE));
                let project_file = file.and_then(|file| Project::find(&real_folder(file.path())));
                let is_its = |desk: &Desk| project_file == Some(desk.project.root.join(PROJECT_FILE));
                if let Some(project_file) = project_file.as_ref().filter(|_| !desks.iter().any(is_its)) {
                    match Project::load(project_file) {
                        Ok(project) => {
                            problems.extend(desks.push_mut(Desk::new(project)).check_project(&shelf))
                        }
                        Err(problem) => _ = problems.insert(problem),
                    }
                }
                let desk = desks.iter_mut().find(|desk| is_its(desk));
                problems.extend(
                    source
                        .map_err(Vec::from)
                        .and_then(|source| self.check(source, &shelf, desk))
                        .err()
                        .unwrap_or_default(),
                );
            }
        }
        if problems.is_empty() { Ok(()) } else { Err(problems.into_iter().collect()) }
    }

    fn check(&self, source: Source, shelf: &Shelf, desk: Option<&mut Desk>) -> Outcome {
        if is_scene_file(source.path()) {
            return self.report(&source, scene::problems(&SceneFile::load(source.path())?, desk));
        } else if is_puppet(source.path()) {
            return self.check_puppet(&source, desk);
        } else if source.path().ends_with(PROJECT_FILE) {
            return Ok(Project::load(&real_folder(source.path()).join(PROJECT_FILE)).map(drop)?);
        } else if let Some(id) = node_id_of(&source.file_name()) {
            let code = Code::of_file(id, &source.read_text(1)?);
            code.definition().map_err(|problem| problem.clone().in_file(&source))?;
            return self.report(&source, Vec::new());
        }
        let library = Library::builtin();
        let (file, load_ms) = timed(|| {
            let file = shelf.load(source.clone())?;
            load_node_files(&file.look, library);
            self.timings.then(load_usual_hosts);
            Ok::<_, Problem>(file)
        });
        // A parent that is not found may only be in the wrong case.
        let as_written = file.is_err().then(|| LookFile::read(source).ok()).flatten();
        let checked = desk.zip(file.as_ref().ok().or(as_written.as_ref()));
        let mut problems = checked.map(|(desk, file)| desk.check_look(file)).unwrap_or_default();
        let file = file.map_err(|problem| [problems.clone(), vec![problem]].concat())?;
        let (compiled, emit_ms) = timed(|| compile(&file.look, library, Options::default()));
        let (validated, validate_ms) = timed(|| Ok(compiled?.validate()?));

        problems.extend(if file.look.is_group {
            Survey::of(&file.look, library).problems
        } else {
            validated.err().unwrap_or_default()
        });
        problems.extend(check_textures(&file.look, &[]));
        for wanted in &file.look.targets {
            match Target::named(&wanted.target) {
                Ok(target) if !wanted.leave_out => problems.extend(target.unsupported(&file.look, library)),
                Ok(_) => {}
                Err(problem) => {
                    let text = file.source.read_text(u64::MAX).unwrap_or_default();
                    let line = line_of(&text, ["targets", &quote(&wanted.target)]);
                    problems.push(problem.in_file(&file.source).on_line(line));
                }
            }
        }
        if !problems.is_empty() {
            return Err(file.locate(problems));
        }
        if self.timings {
            let (name, nodes) = (file.source.to_string(), file.look.nodes.len());
            print(serde_json::json!({
                "file": name, "nodes": nodes, "load_ms": load_ms, "emit_ms": emit_ms, "validate_ms": validate_ms,
            }));
        } else {
            print(format_args!("{}: ok", file.source));
        }
        Ok(())
    }

    fn check_puppet(&self, source: &Source, desk: Option<&mut Desk>) -> Outcome {
        let about = Model::open(source.path())?.about;
        let mut problems = about.warnings;
        problems.extend(
            desk.into_iter().flat_map(|desk| {
                desk.check_dependencies(source, about.files.iter().skip(1).map(Source::path))
            }),
        );
        self.report(source, problems)
    }

    /// With `--timings`, only looks print a line.
    fn report(&self, source: &Source, problems: Vec<Problem>) -> Outcome {
        if problems.is_empty() && !self.timings {
            print(format_args!("{source}: ok"));
        }
        if problems.is_empty() { Ok(()) } else { Err(problems) }
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64() * 1e3)
}

/// One of our files, or all those below a folder.
fn looks_at(path: &Path) -> Vec<Result<Source, Problem>> {
    if path.ends_with(PROJECT_FILE) && path.is_file() {
        return looks_at(&real_folder(path));
    } else if !path.is_dir() {
        return vec![Presets::standard().find(path)];
    }
    let entries = walkdir::WalkDir::new(path).sort_by_file_name().into_iter();
    let mut looks: Vec<_> = entries
        .filter_map(|entry| match entry {
            Ok(entry) => {
                let is_ours = title_of(&entry.file_name().to_string_lossy()).is_some()
                    || is_scene_file(entry.path())
                    || is_group_file(entry.path())
                    || (is_puppet(entry.path()) && entry.file_type().is_file())
                    || entry.file_name() == PROJECT_FILE;
                is_ours.then(|| Ok(Source::File(entry.path().into())))
            }
            Err(error) => Some(Err(Problem::new(error))),
        })
        .collect();
    // Elsewhere, such files may be exports.
    if looks.is_empty() {
        looks.extend(files_below(path, NODE_EXTENSION).map(|file| Ok(Source::File(file))));
    }
    if looks.is_empty() {
        looks.push(Err(Problem::new(format!("holds no *{EXTENSION} file")).in_file(path.display())));
    }
    looks
}
