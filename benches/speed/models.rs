//! Loading models beside assimp, and subdividing them beside Blender.

use std::path::Path;

use celgraph::document::Progress;
use celgraph::model::{Import, Model, Repair};

use crate::model_files::Torus;
use crate::set::{new_folder, write};
use crate::table::{Goal, not_measured, row};
use crate::timing::{celgraph, command, in_turns, is_installed, least, output_of, time, watch};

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

pub fn run() {
    let folder = new_folder();
    let write_torus = |triangles: usize, name: &str| {
        Torus::new(triangles).write(&folder.path().join(name)).expect("the file can be written")
    };
    if is_installed("assimp") && is_installed("time") {
        for (triangles, names) in [(MILLION / 100, &FILES[..1]), (MILLION, &FILES)] {
            for name in names {
                write_torus(triangles, name);
                load(folder.path(), name, triangles);
            }
        }
    } else {
        not_measured("Loading", "`assimp` and GNU `time`");
    }

    if !is_installed("blender") {
        return not_measured("Subdivision", "`blender`");
    }
    if is_installed("assimp") && is_installed("time") {
        write_torus(MILLION / 4, "textured_quads.obj");
        let script = "import bpy; bpy.ops.object.delete(); bpy.ops.wm.obj_import(filepath='textured_quads.obj'); bpy.ops.export_scene.fbx(filepath='binary.fbx')";
        blender(folder.path(), ["--python-expr", script]);
        load(folder.path(), "binary.fbx", MILLION / 4);
    }
    write_torus(MILLION / 16, "textured_quads.obj");
    let (cage, progress) = (folder.path().join("textured_quads.obj"), Progress::default());
    let ours = least((0..3).map(|_| {
        let import = Import::read(&cage, &progress).expect("it loads");
        time(|| {
            Model::new(import, &Repair { subdivide: 2, ..Repair::default() }, &progress).expect("it fits")
        })
    }));
    write(&folder, "subdivide.py", include_str!("subdivide.py"));
    blender(folder.path(), ["--python", "subdivide.py"]);
    let noted = std::fs::read_to_string(folder.path().join("milliseconds")).expect("the script has run");
    let theirs = noted.parse().expect("it is a number");
    row("Subdividing twice, to 1,000,000 triangles with normals", ours, "ms").beside(
        "Blender",
        theirs,
        Goal::Faster(2.0),
    );
}

fn blender(folder: &Path, script: [&str; 2]) {
    let mut blender =
        command(folder, "blender", &["--background", "--factory-startup", "--python-exit-code", "1"]);
    // It looks for its script from there.
    output_of(blender.env("PWD", folder).args(script));
}

fn load(folder: &Path, name: &str, triangles: usize) {
    let ours = celgraph(folder, &["inspect", name]);
    // Triangulated, indexed and with smooth normals. It tells how long that took before it writes.
    let theirs = command(folder, "assimp", &["export", name, "out.assbin", "-tri", "-jiv", "-gsn"]);
    let [ours, our_memory, theirs, their_memory] = in_turns(5, || {
        let time = time(|| Model::open(&folder.join(name)).expect("it loads"));
        let [(memory, _), (their_memory, said)] = [&ours, &theirs].map(watch);
        let seconds = said
            .split("import took approx. ")
            .nth(1)
            .and_then(|rest| rest.split(' ').next()?.parse::<f64>().ok());
        [time, memory, seconds.expect("assimp reports") * 1e3, their_memory]
    });
    row(format!("`{name}`, {triangles} triangles, in {our_memory:.0} MB"), ours, "ms").beside(
        &format!("assimp, in {their_memory:.0} MB"),
        theirs,
        Goal::Faster(2.0),
    );
}
