use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::{Outcome, Overrides, print, report, usage_error, warn};
use crate::document::Problem;
use crate::export::{Batch, Target, Tuned, Unsupported, untried_folder};
use crate::look::{LookFile, PROJECT_FILE, Project, Shelf};
use crate::scene::is_scene_file;

/// Asking the file system works on network drives too, and for programs that save by renaming.
const WATCH_INTERVAL: Duration = Duration::from_millis(100);

const NEEDS_OUTPUT: &str = "a look needs '--output <DIR>', unless it lists `targets`; so does a scene";

#[derive(Args)]
pub struct Export {
    /// A look, a preset's name, a scene or a folder of looks; or a project's folder, whose presets go to its targets
    file: PathBuf,
    /// The folder to write into. Without it, a look goes to the targets that it lists
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// The engine or the language to write for [default: wgsl]
    #[arg(long, value_parser = PossibleValuesParser::new(Target::ALL.map(Target::name)).try_map(|name| Target::named(&name)))]
    target: Option<Target>,
    /// Export without the nodes and passes that the target cannot do, and warn of each
    #[arg(long)]
    leave_out: bool,
    /// Also replace materials and import settings that were changed in the engine
    #[arg(long)]
    reset_materials: bool,
    /// Keep running, and export again whenever one of the files changes
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    overrides: Overrides,
}

impl Export {
    pub fn run(self) -> Outcome {
        loop {
            let started = SystemTime::now();
            let (mut batch, mut shelf) = (Batch::default(), Shelf::standard());
            if is_scene_file(&self.file) {
                shelf = shelf.beside(&self.file);
            }
            let outcome = self.gather(&mut batch, &shelf).and_then(|()| self.write(&batch));
            if !self.watch {
                return outcome;
            }
            report(&outcome.err().unwrap_or_default());
            let watched: Vec<PathBuf> =
                batch.read.into_iter().chain(shelf.watched()).chain([self.file.clone()]).collect();
            wait_for_a_change(&watched, started);
        }
    }

    fn gather(&self, batch: &mut Batch, shelf: &Shelf) -> Outcome {
        let (file, unsupported) = (&self.file, Unsupported::Refuse.or_left_out_if(self.leave_out));
        let target = self.target.unwrap_or(Target::Wgsl);
        let is_preset = || shelf.presets().list().iter().any(|preset| Path::new(&preset.name) == file);
        let is_folder = file.is_dir() && (self.output.is_none() || !is_preset());
        let is_project = is_folder || file.ends_with(PROJECT_FILE);
        if (is_project || is_scene_file(file)) && !self.overrides.assignments.is_empty() {
            usage_error("'--set' needs one look, and '--output <DIR>'");
        }
        match &self.output {
            Some(folder) if is_scene_file(file) => batch.add_scene(file, shelf, target, folder, unsupported),
            Some(folder) if is_folder => batch.add_folder(file, shelf, target, folder, unsupported),
            Some(folder) => {
                let look = self.load_look(batch, shelf)?;
                batch.add_look(&look, target, folder, unsupported)
            }
            None if is_project => {
                let path = self.project_file()?;
                batch.read.push(path.clone());
                batch.add_project(&Project::load(&path)?, shelf, unsupported)
            }
            None if is_scene_file(file) || self.target.is_some() => usage_error(NEEDS_OUTPUT),
            None => match self.load_look(batch, shelf)? {
                look if look.look.targets.is_empty() => usage_error(NEEDS_OUTPUT),
                look => {
                    check_folders(&look)?;
                    batch.add_remembered(&look, unsupported)
                }
            },
        }
    }

    fn load_look(&self, batch: &mut Batch, shelf: &Shelf) -> Result<LookFile, Problem> {
        let source = shelf.presets().find(&self.file)?;
        batch.read.push(source.path().to_owned());
        let mut look = shelf.load(source)?;
        self.overrides.apply(&mut [&mut look])?;
        Ok(look)
    }

    fn project_file(&self) -> Result<PathBuf, Problem> {
        let found = dunce::canonicalize(&self.file).map_err(Problem::new).and_then(|folder| {
            Project::find(&folder)
                .ok_or_else(|| Problem::new(format!("is in no project: there is no {PROJECT_FILE}")))
        });
        found.map_err(|problem| problem.in_file(self.file.display()))
    }

    fn write(&self, batch: &Batch) -> Outcome {
        let written = batch.write(if self.reset_materials { Tuned::Reset } else { Tuned::Keep })?;
        for problem in written.left_out {
            warn(&Problem { message: format!("left out: {}", problem.message), ..problem });
        }
        for path in &written.kept {
            eprintln!(
                "note: {} was changed in the engine, and is kept; --reset-materials replaces it",
                path.display()
            );
        }
        written.files.iter().for_each(|path| print(path.display()));
        Ok(())
    }
}

fn check_folders(file: &LookFile) -> Result<(), Problem> {
    let Some(folder) = untried_folder(file, Some(".".as_ref())) else { return Ok(()) };
    Err(file.source.problem(format!(
        "its target {} lies outside the current folder; to allow that, export it there once with --output and --target",
        folder.display()
    )))
}

/// Returns once the files have changed and then stayed the same, so that none is read half written.
fn wait_for_a_change(paths: &[PathBuf], exported_at: SystemTime) {
    // Of a folder, only which documents it holds, since the export itself may be written into it.
    let stamp = |path: &PathBuf| match path.metadata() {
        Ok(found) if found.is_dir() => {
            let documents =
                [".ron", ".wgsl"].into_iter().flat_map(|ending| crate::document::files_below(path, ending));
            (None, documents.count() as u64)
        }
        found => found.map_or((None, 0), |file| (file.modified().ok(), file.len())),
    };
    let stamps = || paths.iter().map(stamp).collect::<Vec<_>>();
    let (mut seen, now) = (stamps(), SystemTime::now());
    // A save during the export counts too.
    let mut has_changed =
        seen.iter().any(|(time, _)| time.is_some_and(|time| (exported_at..now).contains(&time)));
    eprintln!("watching for changes");
    loop {
        std::thread::sleep(WATCH_INTERVAL);
        let before = std::mem::replace(&mut seen, stamps());
        if has_changed && before == seen {
            return;
        }
        has_changed |= before != seen;
    }
}
