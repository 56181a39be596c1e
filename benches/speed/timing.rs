//! Clocks. All times are in milliseconds.

use std::ffi::OsStr;
use std::hint::black_box;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub fn time<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let result = black_box(work());
    let elapsed = start.elapsed();
    drop(result);
    elapsed.as_secs_f64() * 1e3
}

/// The shortest of at least five runs, and of as many as fit half a second.
pub fn fastest<T>(mut work: impl FnMut() -> T) -> f64 {
    let start = Instant::now();
    let runs = (0..).take_while(|&run| run < 5 || start.elapsed() < Duration::from_millis(500));
    least(runs.map(|_| time(&mut work)))
}

pub fn least(times: impl IntoIterator<Item = f64>) -> f64 {
    times.into_iter().fold(f64::MAX, f64::min)
}

pub fn most(times: impl IntoIterator<Item = f64>) -> f64 {
    times.into_iter().fold(0.0, f64::max)
}

pub fn median(times: impl IntoIterator<Item = f64>) -> f64 {
    let mut times = Vec::from_iter(times);
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// The median of each of several times that are taken in turns, so that a slow moment costs them all alike.
pub fn in_turns<const N: usize>(rounds: usize, mut round: impl FnMut() -> [f64; N]) -> [f64; N] {
    let rounds: Vec<[f64; N]> = (0..rounds).map(|_| round()).collect();
    std::array::from_fn(|index| median(rounds.iter().map(|times| times[index])))
}

pub fn celgraph(folder: &Path, arguments: &[&str]) -> Command {
    command(folder, env!("CARGO_BIN_EXE_celgraph"), arguments)
}

pub fn command(folder: &Path, program: impl AsRef<OsStr>, arguments: &[&str]) -> Command {
    let mut command = Command::new(program);
    command.args(arguments).current_dir(folder);
    command
}

pub fn is_installed(program: &str) -> bool {
    Command::new(program).arg("--version").output().is_ok()
}

/// What it prints, and then what it complains of.
pub fn output_of(command: &mut Command) -> [String; 2] {
    let output = command.stdin(Stdio::null()).output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let said = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes).into_owned());
    assert!(output.status.success(), "{command:?}: {}", said[1]);
    said
}

pub fn pass_on(command: &mut Command) {
    print!("{}", output_of(command)[0]);
}

pub fn time_process(command: &mut Command) -> f64 {
    time(|| output_of(command))
}

/// As [`time_process`], once the folder `out` is gone, so that an export has to write all its files.
pub fn time_afresh(command: &mut Command) -> f64 {
    _ = std::fs::remove_dir_all(command.get_current_dir().expect("it has a folder").join("out"));
    time_process(command)
}

/// The peak of a process's resident memory in megabytes, which GNU `time` tells, and its output.
pub fn watch(command: &Command) -> (f64, String) {
    let folder = command.get_current_dir().unwrap_or(Path::new("."));
    let [said, report] = output_of(
        self::command(folder, "time", &["-f", "%M"]).arg(command.get_program()).args(command.get_args()),
    );
    let kibibytes: f64 =
        report.lines().last().and_then(|last| last.parse().ok()).expect("time reports the memory");
    (kibibytes * 1_024.0 / 1e6, said)
}
