//! Times the export of every preset to every target, from the look in memory to its files in memory. See
//! `docs/engines.md`.

use std::process::ExitCode;
use std::time::Instant;

use celgraph::document::Source;
use celgraph::export::{Target, Unsupported};
use celgraph::library::Library;
use celgraph::look::{LookFile, Presets};

const RUNS: usize = 9;
const MOST_MILLISECONDS: f64 = 20.0;

fn main() -> ExitCode {
    let sources = Presets::standard().list().into_iter().map(|preset| preset.source);
    let built_in = sources.filter(|source| matches!(source, Source::Builtin(_)));
    let presets: Vec<LookFile> =
        built_in.map(|source| LookFile::load(source).expect("it is built in")).collect();
    println!("| Target | Median preset, ms | Slowest, ms | Which |");
    println!("| --- | ---: | ---: | --- |");
    let mut status = ExitCode::SUCCESS;
    for target in Target::ALL {
        let mut times: Vec<(f64, String)> =
            presets.iter().map(|file| (milliseconds(target, file), file.title())).collect();
        times.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (slowest, name) = &times[times.len() - 1];
        println!("| `{}` | {:.1} | {slowest:.1} | `{name}` |", target.name(), times[times.len() / 2].0);
        if *slowest >= MOST_MILLISECONDS {
            status = ExitCode::FAILURE;
        }
    }
    status
}

/// The median of the runs.
fn milliseconds(target: Target, file: &LookFile) -> f64 {
    let mut runs = [(); RUNS].map(|()| {
        let start = Instant::now();
        let export = target.export_with(&file.look, Library::builtin(), &file.title(), Unsupported::LeaveOut);
        std::hint::black_box(export.expect("every preset exports"));
        start.elapsed().as_secs_f64() * 1e3
    });
    runs.sort_by(f64::total_cmp);
    runs[RUNS / 2]
}
