use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::Args;

use super::{Outcome, print};
use crate::compile::{Options, check_textures, compile, load_shader_files};
use crate::document::{Problem, Source};
use crate::library::Library;
use crate::look::{EXTENSION, LookFile, Presets, title_of};

#[derive(Args)]
pub struct Check {
    /// Looks, presets' names, or folders to search for looks
    #[arg(value_name = "FILE|DIR", required = true)]
    files: Vec<PathBuf>,
    /// Print one line of JSON for each look, with load_ms, emit_ms and validate_ms
    #[arg(long)]
    timings: bool,
}

impl Check {
    pub fn run(self) -> Outcome {
        let mut problems = Vec::new();
        for source in self.files.iter().flat_map(|path| looks_at(path)) {
            problems.extend(
                source.map_err(Vec::from).and_then(|source| self.check(source)).err().unwrap_or_default(),
            );
        }
        if problems.is_empty() { Ok(()) } else { Err(problems) }
    }

    fn check(&self, source: Source) -> Outcome {
        let library = Library::builtin();
        let (file, load_ms) = timed(|| {
            let file = LookFile::load(source)?;
            load_shader_files(&file.look, library);
            Ok::<_, Problem>(file)
        });
        let file = file?;
        let (compiled, emit_ms) = timed(|| compile(&file.look, library, Options::default()));
        let (validated, validate_ms) = timed(|| Ok(compiled?.validate()?));

        let mut problems: Vec<Problem> = validated.err().unwrap_or_default();
        problems.extend(check_textures(&file.look, &[]));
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
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64() * 1e3)
}

/// One look, or all those below a folder.
fn looks_at(path: &Path) -> Vec<Result<Source, Problem>> {
    if !path.is_dir() {
        return vec![Presets::standard().find(path)];
    }
    let entries = walkdir::WalkDir::new(path).sort_by_file_name().into_iter();
    let mut looks: Vec<_> = entries
        .filter_map(|entry| match entry {
            Ok(entry) => {
                title_of(&entry.file_name().to_string_lossy()).map(|_| Ok(Source::File(entry.path().into())))
            }
            Err(error) => Some(Err(Problem::new(error))),
        })
        .collect();
    if looks.is_empty() {
        looks.push(Err(Problem::new(format!("holds no *{EXTENSION} file")).in_file(path.display())));
    }
    looks
}
