//! The command line. Exit status: 0 done, 1 bad input, 2 bad usage.

mod bake;
mod check;
mod completions;
mod diff;
mod export;
mod git;
mod import;
mod init;
mod inspect;
mod list;
mod merge;
mod pack;
mod render;

use std::fmt::Display;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};

use crate::document::Problem;
use crate::look::{LookFile, Presets};

/// More would bury the first, which is the one to fix.
const MOST_PROBLEMS_SHOWN: usize = 50;

type Outcome = Result<(), Vec<Problem>>;

#[derive(Parser)]
#[command(version, about, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// What to open in the editor: a look or a preset's name, a model or a scene, or one of each
    #[arg(value_name = "FILE | MODEL", num_args = 0..=2)]
    open: Vec<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Report what is wrong with looks, groups, scenes and projects
    Check(check::Check),
    /// Draw a look, a model or a scene: a picture, a turntable or a contact sheet
    Render(Box<render::Render>),
    /// Write a look as a shader, with its textures and a manifest
    Export(export::Export),
    /// List the kinds of node, or the presets
    List(list::List),
    /// Describe a model: its triangles, materials, bones, morphs and clips
    Inspect(inspect::Inspect),
    /// Turn the materials of a VRM or glTF model into looks, with a scene that wears them
    Import(import::Import),
    /// Bake a face map, or normals for outlines
    #[command(subcommand)]
    Bake(bake::Bake),
    /// List what changed in each affected look, with pictures from before and after
    Diff(diff::Diff),
    /// Write a look as one file with its images, groups and custom nodes, to share it
    Pack(pack::Pack),
    /// Make a folder a project, and have git merge its looks by their nodes
    Init(init::Init),
    /// Join two changed versions of a look or a group, as git's merge driver
    Merge(merge::Merge),
    /// Print the script that completes commands and flags in a shell
    Completions(completions::Completions),
}

pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    let outcome = match arguments.command {
        None => crate::editor::run(&arguments.open).map_err(Vec::from),
        Some(Command::Check(command)) => command.run(),
        Some(Command::Render(command)) => command.run(),
        Some(Command::Export(command)) => command.run(),
        Some(Command::List(command)) => command.run(),
        Some(Command::Inspect(command)) => command.run(),
        Some(Command::Import(command)) => command.run(),
        Some(Command::Bake(command)) => command.run(),
        Some(Command::Diff(command)) => command.run(),
        Some(Command::Pack(command)) => command.run(),
        Some(Command::Init(command)) => command.run(),
        Some(Command::Merge(command)) => command.run(),
        Some(Command::Completions(command)) => command.run(),
    };
    let Err(problems) = outcome else { return ExitCode::SUCCESS };
    report(&problems);
    ExitCode::FAILURE
}

fn report(problems: &[Problem]) {
    for problem in problems.iter().take(MOST_PROBLEMS_SHOWN) {
        eprintln!("error: {problem}");
    }
    if problems.len() > MOST_PROBLEMS_SHOWN {
        eprintln!("and more");
    }
}

/// Prints a result. A reader such as `head` may have had enough, but a full disk is a failure.
fn print(result: impl Display) {
    if let Err(error) = writeln!(std::io::stdout(), "{result}")
        && error.kind() != std::io::ErrorKind::BrokenPipe
    {
        report(&[Problem::new(format!("the result cannot be written: {error}"))]);
        std::process::exit(1);
    }
}

fn warn(warning: &Problem) {
    eprintln!("warning: {warning}");
}

/// Exits as clap does, for flags that are wrong only together.
fn usage_error(message: impl Display) -> ! {
    clap::Error::raw(clap::error::ErrorKind::ValueValidation, format!("{message}\n")).exit()
}

#[derive(Args)]
struct Overrides {
    /// Set a parameter to a number, x,y,z, #rrggbb, true, an option or an image's path
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = assignment)]
    assignments: Vec<(String, String)>,
}

impl Overrides {
    /// Loads a look by path or preset name, with these values set.
    fn load(&self, name_or_path: &Path) -> Result<LookFile, Problem> {
        let mut file = LookFile::load(Presets::standard().find(name_or_path)?)?;
        self.apply(&mut [&mut file])?;
        Ok(file)
    }

    /// Sets each value in the looks that have its parameter. If none has, the first one says so.
    fn apply(&self, files: &mut [&mut LookFile]) -> Result<(), Problem> {
        for (name, value) in &self.assignments {
            let has_it = |file: &LookFile| file.look.parameter_known_as(name).is_some();
            let is_unknown = !files.iter().any(|file| has_it(file));
            for file in files.iter_mut().filter(|file| is_unknown || has_it(file)) {
                file.look.set_parameter(name, value).map_err(|problem| problem.in_file("--set"))?;
            }
        }
        Ok(())
    }
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(name, value)| (name.to_owned(), value.to_owned())).ok_or("write NAME=VALUE")
}
