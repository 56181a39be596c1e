//! Exports every preset and some random looks, draws them in each engine, and compares the pictures with those of
//! `celgraph render`. `docs/engines.md` tells how to run it.

mod bevy;
mod cases;
mod figure;
mod looks;
mod native;
mod report;
mod stages;
mod unity;
mod verdict;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use celgraph::export::{Target, Unsupported};
use celgraph::library::Library;
use clap::{Parser, ValueEnum};
use serde_json::{Value as Json, json};

use cases::Case;
use looks::Sample;
use verdict::Outcome;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Engine {
    Webgpu,
    ThreeWebgl,
    ThreeWebgpu,
    Babylon,
    Godot,
    UnityStubs,
    /// Its first build takes long, so it runs only when it is named.
    Bevy,
    /// GLSL, HLSL, MSL and SPIR-V. They are compiled and not drawn.
    Stages,
}

impl Engine {
    fn target(self) -> Target {
        match self {
            Self::Webgpu | Self::Stages => Target::Wgsl,
            Self::ThreeWebgl | Self::ThreeWebgpu => Target::Three,
            Self::Babylon => Target::Babylon,
            Self::Bevy => Target::Bevy,
            Self::Godot => Target::Godot,
            Self::UnityStubs => Target::Unity,
        }
    }

    fn can_draw(self, sample: &Sample) -> bool {
        let has_stencil = sample.whole.state.stencil != Default::default();
        let lacks_nothing = self.target().unsupported(&sample.whole, Library::builtin()).is_empty();
        match self {
            _ if sample.name.starts_with("random_screen") => lacks_nothing,
            Self::Bevy => !has_stencil,
            // Unity's globals are set by C#.
            Self::UnityStubs => {
                !has_stencil && sample.whole.parameters.values().all(|own| own.shared.is_none())
            }
            _ => true,
        }
    }

    fn is_in_a_browser(self) -> bool {
        !matches!(self, Self::UnityStubs | Self::Bevy | Self::Stages)
            && (self != Self::Godot || native::installed_godot().is_none())
    }

    pub fn name(self) -> String {
        self.to_possible_value().unwrap().get_name().to_owned()
    }
}

#[derive(Parser)]
struct Arguments {
    /// All but bevy, if none is named
    engines: Vec<Engine>,
    /// Only a few looks and cases
    #[arg(long)]
    fast: bool,
    /// Only the looks whose names start so
    #[arg(long, value_delimiter = ',')]
    looks: Vec<String>,
    #[arg(long, value_delimiter = ',')]
    cases: Vec<String>,
    /// Write the matrix and its picture into docs/, from the last outcome of each look in each engine
    #[arg(long)]
    publish: bool,
}

pub fn home() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/engines")
}

pub fn out() -> PathBuf {
    home().join("out")
}

/// Its output, or all that it printed if it failed.
pub fn run(command: &mut Command) -> Result<String, String> {
    let output = command.output().map_err(|error| format!("{:?}: {error}", command.get_program()))?;
    let [said, complained] = [output.stdout, output.stderr].map(String::from_utf8_lossy_owned);
    if output.status.success() { Ok(said) } else { Err(said + &complained) }
}

fn main() -> ExitCode {
    let mut arguments = Arguments::parse();
    if arguments.publish {
        report::publish();
        return ExitCode::SUCCESS;
    }
    if arguments.engines.is_empty() {
        arguments.engines =
            Engine::value_variants().iter().copied().filter(|engine| *engine != Engine::Bevy).collect();
    }
    if arguments.fast {
        arguments.looks = looks::FAST.map(String::from).to_vec();
        arguments.cases = cases::FAST.map(String::from).to_vec();
    }
    let is_chosen = |name: &str, chosen: &[String]| {
        chosen.is_empty() || chosen.iter().any(|start| name.starts_with(start))
    };
    let samples: Vec<Sample> =
        looks::all().into_iter().filter(|look| is_chosen(&look.name, &arguments.looks)).collect();
    let cases: Vec<Case> =
        cases::all().into_iter().filter(|case| is_chosen(case.name, &arguments.cases)).collect();
    assert!(!samples.is_empty() && !cases.is_empty(), "no look or no case has such a name");

    let mut failures = 0;
    for engine in arguments.engines {
        let started = std::time::Instant::now();
        let folder = out().join(engine.name());
        for stale in ["export", "project", "godot"] {
            _ = std::fs::remove_dir_all(folder.join(stale));
        }
        std::fs::create_dir_all(folder.join("pictures")).unwrap();
        let outcomes = match engine {
            Engine::Stages => stages::compile(&samples, &folder.join("export")),
            _ => draw(engine, &samples, &cases, &folder),
        };
        failures += report::print(engine, &outcomes, started.elapsed());
        report::keep(engine, outcomes);
    }
    if failures == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn draw(engine: Engine, samples: &[Sample], cases: &[Case], folder: &Path) -> Vec<Outcome> {
    let target = engine.target();
    let samples: Vec<Sample> = samples
        .iter()
        .filter(|sample| engine.can_draw(sample))
        .map(|sample| sample.as_drawn_by(target))
        .collect();
    let describe = |sample: &Sample| {
        let export =
            target.export_with(&sample.whole, Library::builtin(), &sample.name, Unsupported::LeaveOut);
        export.unwrap().write(&folder.join("export")).unwrap();
        for case in cases {
            _ = std::fs::remove_file(folder.join(format!("pictures/{}.{}.png", sample.name, case.name)));
        }
        json!({ "name": sample.name, "change": sample.change(), "cases": sample.cases(cases).map(|case| case.name).collect::<Json>() })
    };
    let job = json!({
        "engine": engine.name(),
        "mesh": figure::described(),
        "cases": cases.iter().map(|case| (case.name, case.described())).collect::<Json>(),
        "looks": samples.iter().map(describe).collect::<Json>(),
    });
    std::fs::write(folder.join("job.json"), job.to_string()).unwrap();
    let errors = match engine {
        Engine::Bevy => bevy::draw(&job, folder),
        Engine::UnityStubs => unity::draw(&job, folder),
        _ => native::draw(engine, folder),
    };
    let pairs = samples.iter().flat_map(|sample| sample.cases(cases).map(move |case| (sample, case)));
    pairs
        .map(|(sample, case)| verdict::judge(engine, sample, case, folder, errors[&sample.name].as_str()))
        .collect()
}
