//! Times loading models against assimp, whole process against whole process. See `docs/performance.md`.
//!
//! It needs `assimp` and GNU `time` (on Debian, `assimp-utils` and `time`). A number as an argument sets the
//! largest count of triangles.

mod files;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use files::Torus;

const MILLION: usize = 1_000_000;
const FILES: [&str; 7] = [
    "positions.obj",
    "shuffled.obj",
    "textured.obj",
    "textured_quads.obj",
    "binary.ply",
    "binary.stl",
    "normals.glb",
];

fn main() {
    let largest = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(10 * MILLION);
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    println!("| file | triangles | load s | MB | assimp s | MB | times faster | to a first picture s | MB |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: | ---: |");
    for triangles in [MILLION / 100, MILLION, 10 * MILLION].into_iter().filter(|&count| count <= largest) {
        let torus = Torus::new(triangles);
        for name in &FILES[..if triangles == MILLION { FILES.len() } else { 1 }] {
            let path = folder.path().join(name);
            torus.write(&path).expect("the file can be written");
            let (file, runs) =
                (path.to_str().expect("the path is text"), if triangles > MILLION { 1 } else { 3 });
            let measure = |line: &[&str]| best_of(runs, folder.path(), line);
            let ours = measure(&[env!("CARGO_BIN_EXE_celgraph"), "inspect", file]);
            // Triangulated, indexed and with smooth normals, and written in its quickest format.
            let theirs = measure(&["assimp", "export", file, "out.assbin", "-tri", "-jiv", "-gsn"]);
            let drawn = measure(&[
                env!("CARGO_BIN_EXE_celgraph"),
                "render",
                file,
                "--size",
                "256x256",
                "-o",
                "out.png",
            ]);
            let cells = |(seconds, megabytes): (f64, f64)| format!("{seconds:.3} | {megabytes:.0}");
            println!(
                "| {name} | {triangles} | {} | {} | {:.1} | {} |",
                cells(ours),
                cells(theirs),
                theirs.0 / ours.0,
                cells(drawn)
            );
        }
    }
}

/// The shortest time in seconds, and that run's peak of resident memory in megabytes.
fn best_of(runs: usize, folder: &Path, line: &[&str]) -> (f64, f64) {
    let run = |_| {
        let start = Instant::now();
        let output = Command::new("time")
            .args(["-f", "%M"])
            .args(line)
            .current_dir(folder)
            .stdout(Stdio::null())
            .output();
        let (seconds, output) = (start.elapsed().as_secs_f64(), output.expect("GNU time is installed"));
        let report = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{line:?}: {report}");
        let kibibytes: f64 =
            report.lines().last().and_then(|last| last.parse().ok()).expect("time reports the memory");
        (seconds, kibibytes * 1_024.0 / 1e6)
    };
    (0..runs).map(run).min_by(|a, b| a.0.total_cmp(&b.0)).expect("it ran")
}
