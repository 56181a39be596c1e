//! Running git.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

use crate::document::Problem;

/// What it prints, trimmed. `index` stands in for the repository's own, which is then left alone.
pub fn git(folder: &Path, index: Option<&Path>, arguments: &[&dyn AsRef<OsStr>]) -> Result<String, Problem> {
    let mut command = Command::new("git");
    command.current_dir(folder).args(arguments).envs(index.map(|index| ("GIT_INDEX_FILE", index)));
    let output = command.output().map_err(|error| Problem::new(format!("git cannot be run: {error}")))?;
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).trim().to_owned();
    if output.status.success() { Ok(text(&output.stdout)) } else { Err(Problem::new(text(&output.stderr))) }
}
