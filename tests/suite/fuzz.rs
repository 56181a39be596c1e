//! Damages a file of each format in seeded ways. It may be refused, but nothing may panic, and a document that is
//! accepted must survive a save. `CELGRAPH_FUZZ_ROUNDS` makes the run longer.

use std::fs;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use celgraph::compile::{Options, Survey, compile};
use celgraph::document::{Source, files_below};
use celgraph::export::{Target, Unsupported};
use celgraph::library::Library;
use celgraph::look::{Look, LookFile, Project, Shelf};
use celgraph::model::{Model, Pose};
use celgraph::puppet::{Card, Puppet, Stance};
use celgraph::scene::{Cast, SceneFile, Wardrobe};
use celgraph::value::Picture;
use fastrand::Rng;
use glam::{Mat3, Vec3};

use crate::cli::Shell;
use crate::support::fixture;

const NUMBERS: [&str; 16] = [
    "0",
    "1",
    "-1",
    "2",
    "3",
    "90",
    "-180",
    "255",
    "0.5",
    "1e-30",
    "1e6",
    "3e38",
    "-3e38",
    "NaN",
    "4294967295",
    "18446744073709551615",
];
const MARKS: [&str; 16] =
    ["\"", "\\", "\n", "\r", "\0", "é", "影", " › ", "/*", "*/", "//", "(", ")", "{", ",", "#"];

/// The runs of letters and digits.
fn words(bytes: &[u8]) -> Vec<Range<usize>> {
    let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.".contains(byte);
    let runs = bytes.chunk_by(|a, b| is_in_word(a) == is_in_word(b)).filter(|run| is_in_word(&run[0]));
    let start = |run: &[u8]| run.as_ptr().addr() - bytes.as_ptr().addr();
    runs.map(|run| start(run)..start(run) + run.len()).collect()
}

/// Most changes keep the syntax whole, so that they reach what is behind the parser.
fn damage(bytes: &mut Vec<u8>, random: &mut Rng) {
    let all = words(bytes);
    let (Some(word), Some(other)) = (random.choice(&all).cloned(), random.choice(&all).cloned()) else {
        return;
    };
    let among = |random: &mut Rng, is_like: &dyn Fn(usize) -> bool| {
        let alike: Vec<_> = all.iter().filter(|word| is_like(word.start)).collect();
        random.choice(alike).unwrap_or(&word).clone()
    };
    let is_number = |at: usize| bytes[at].is_ascii_digit();
    let is_name = |at: usize| bytes[..at].ends_with(b"\"");
    let line = |at: usize| {
        let start = memchr::memrchr(b'\n', &bytes[..at]).map_or(0, |end| end + 1);
        start..memchr::memchr(b'\n', &bytes[at..]).map_or(bytes.len(), |end| at + end + 1)
    };
    let at = random.usize(..bytes.len());
    let (place, new) = match random.u8(..12) {
        0..3 => (among(random, &is_number), random.choice(NUMBERS).unwrap().into()),
        3..5 => (among(random, &is_name), bytes[among(random, &is_name)].to_vec()),
        5 => (word, bytes[other].to_vec()),
        6 => (line(at), Vec::new()),
        7 => (line(at).start..line(at).start, bytes[line(other.start)].to_vec()),
        8 => (word.end..word.end, random.choice(MARKS).unwrap().into()),
        9 => (word, Vec::new()),
        10 => (at..at + 1, vec![random.u8(..)]),
        _ => (at..bytes.len().min(at + 4), vec![random.choice([0, 0x7f, 0xff]).unwrap(); 4]),
    };
    bytes.splice(place, new);
}

/// `read` tells whether it accepts the file. A file that makes it panic is kept, to become a test.
fn fuzz(files: impl IntoIterator<Item = impl AsRef<Path>>, read: impl Fn(&Path, &mut Rng) -> bool) {
    let rounds = std::env::var("CELGRAPH_FUZZ_ROUNDS").map_or(40, |rounds| rounds.parse().unwrap());
    let (mut outcomes, mut panics) = ([0; 2], Vec::new());
    for path in files {
        let (path, original) = (path.as_ref(), fs::read(&path).unwrap());
        assert!(read(path, &mut Rng::with_seed(0)), "{}", path.display());
        for seed in 0..rounds {
            let (mut bytes, random) = (original.clone(), &mut Rng::with_seed(seed));
            (0..random.usize(1..4)).for_each(|_| damage(&mut bytes, random));
            fs::write(path, &bytes).unwrap();
            match catch_unwind(AssertUnwindSafe(|| read(path, random))) {
                Ok(is_accepted) => outcomes[usize::from(is_accepted)] += 1,
                Err(_) => {
                    let name = format!("{seed}_{}", path.file_name().unwrap().display());
                    fs::write(panics.push_mut(Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)), bytes)
                        .unwrap();
                }
            }
        }
        fs::write(path, original).unwrap();
    }
    assert!(panics.is_empty(), "{panics:#?}");
    assert!(outcomes.iter().all(|count| *count > 0), "{outcomes:?} were refused and accepted");
}

fn fuzz_kept(names: &[&str], read: impl Fn(&Path, &mut Rng) -> bool) {
    let shell = Shell::with_formats(1);
    fuzz(names.iter().map(|name| shell.folder.path().join(name)), read);
}

fn use_look(look: &Look, random: &mut Rng) -> bool {
    let library = Library::builtin();
    Survey::of(look, library);
    let Ok(compiled) = compile(look, library, Options::default()) else { return false };
    compiled.validate().expect("what compiles is valid");
    _ = random.choice(Target::ALL).unwrap().export_with(look, library, "a", Unsupported::LeaveOut);
    true
}

#[test]
fn looks_and_groups() {
    let names = [
        "looks/house.look.ron",
        "looks/hero.look.ron",
        "looks/packed.look.ron",
        "groups/two_bands.group.ron",
    ];
    fuzz_kept(&names, |path, random| {
        let Ok(file) = Shelf::default().load(Source::File(path.into())) else { return false };
        use_look(&file.look, random);
        let text = |look: &Look| look.text(Library::builtin(), &|image| image.relative_to(path));
        let (read, library) = (LookFile::read(file.source.clone()).unwrap().look, Library::builtin());
        // A packed look cannot be saved without its images.
        if let Ok(saved) = text(&read) {
            let again = LookFile::parse(&saved, file.source.clone()).unwrap().look;
            assert_eq!(text(&again).unwrap(), saved);
            assert_eq!(read.merge(&read, &read).map(|merged| merged.nodes.len()), Ok(read.nodes.len()));
            read.changes_to(&again, library);
        }
        true
    });
}

#[test]
fn node_files() {
    let shell = Shell::with_formats(1);
    let copies = ["ramp", "curve", "texture", "mix", "blend", "per_light", "unpack_lightmap"].map(|id| {
        let text =
            Library::builtin().text(id).unwrap().replace(&format!("node_{id}"), &format!("node_my_{id}"));
        shell.write(&format!("nodes/my_{id}.wgsl"), &text);
        format!("my_{id}")
    });
    let files = copies.iter().map(String::as_str).chain(["stripes"]);
    fuzz(files.map(|id| shell.folder.path().join(format!("nodes/{id}.wgsl"))), |path, random| {
        let id = path.file_stem().unwrap().to_string_lossy();
        let mut look = crate::support::look(&format!(r#""it": (kind: "{id}"), "skin": (kind: "surface")"#));
        Shelf::default().link(&mut look, Some(&Source::File(path.into())));
        let kinds = celgraph::look::Kinds::of(&look, Library::builtin());
        let Some(definition) = kinds.definition(&look.nodes["it"]) else { return false };
        let wire =
            random.choice(&definition.outputs).map(|output| celgraph::look::Input::wire("it", &output.name));
        look.set_input("skin", "color", wire);
        use_look(&look, random)
    });
}

#[test]
fn projects_and_shade_tables() {
    fuzz_kept(&["celgraph.ron"], |path, _| Project::load(path).is_ok());
    fuzz_kept(&["textures/steps.shad"], |path, _| Picture::load(&Source::File(path.into())).is_ok());
}

#[test]
fn scenes() {
    fuzz_kept(&["stage.scene.ron"], |path, _| {
        let Ok(SceneFile { mut scene, .. }) = SceneFile::load(path) else { return false };
        let (mut cast, mut wardrobe) = (Cast::default(), Wardrobe::default());
        for (name, model) in scene.load_models(|placed| placed.repair.subdivide < 4) {
            model.into_iter().for_each(|model| cast.insert(name.clone(), model.into()));
        }
        scene.save(path).unwrap();
        assert_eq!(SceneFile::load(path).unwrap().scene, scene);
        wardrobe.update(&scene, &Shelf::default());
        cast.update(&scene);
        _ = scene.go_to_shot("close");
        cast.update(&scene);
        wardrobe.costumes(&scene, &cast, |_| None);
        true
    });
}

fn turn(puppet: &Path, random: &mut Rng) -> bool {
    let Ok(model) = Model::open(puppet) else { return false };
    let axes = Mat3::from_rotation_y(random.f32() * 7.0) * Mat3::from_rotation_x(random.f32() * 3.0 - 1.5);
    let stance = Stance { name: Some("nod".into()), ..Stance::default() };
    let turned = model.turned(Card { axes, eye: None }, &stance).unwrap();
    assert!(turned.mesh.indices.iter().all(|index| (*index as usize) < turned.mesh.vertices.len()));
    true
}

#[test]
fn puppets() {
    fuzz_kept(&["models/doll.puppet.ron", "models/imported.puppet.ron"], |path, random| {
        let Ok(puppet) = Puppet::load(&Source::File(path.into())) else { return false };
        puppet.save(path).unwrap();
        assert_eq!(Puppet::load(&Source::File(path.into())).unwrap(), puppet);
        turn(path, random)
    });
}

#[test]
fn drawings() {
    fuzz_kept(&["models/views/front.svg"], |path, random| {
        let (mut puppet, saved) = (Puppet::default(), path.with_file_name("a.puppet.ron"));
        if puppet.import(path.parent().unwrap()).is_err() {
            return false;
        }
        puppet.save(&saved).unwrap();
        assert!(turn(&saved, random), "what is imported opens");
        true
    });
}

#[test]
fn models() {
    let folder = tempfile::tempdir().unwrap();
    let copy = |file: std::path::PathBuf| {
        let copy = folder.path().join(file.file_name().unwrap());
        fs::copy(file, &copy).map(|_| copy).unwrap()
    };
    let files: Vec<_> = files_below(&fixture(""), "").map(copy).collect();
    let is_read = |file: &&std::path::PathBuf| Model::is_named_like_one(file) || file.ends_with("leaf.mtl");
    fuzz(files.iter().filter(is_read).filter(|file| !file.ends_with("bow.fbx")), |path, _| {
        let path = if path.ends_with("leaf.mtl") { path.with_extension("obj") } else { path.into() };
        let Ok(mut model) = Model::open(&path) else { return false };
        celgraph::import::add_own_looks(&mut model);
        for clip in model.rig.clips.iter().map(|clip| Some(clip.name.clone())).chain([None]) {
            let posture = model.rig.posture(&Pose { clip, head: Vec3::ONE, ..Pose::default() }, 0.3);
            assert_eq!(model.mesh.deformed(&posture.deformation).len(), model.mesh.tangents().len());
        }
        true
    });
}

#[test]
fn a_path_without_an_extension_is_not_saved_as_a_presets_name() {
    let shell = Shell::with_formats(1);
    let path = |name: &str| shell.folder.path().join(name);
    shell.write("two_tone", &shell.read("a.look.ron"));
    shell.write("b.scene.ron", r#"Scene(version: 1, look: "./two_tone")"#);
    shell.write("b.look.ron", r#"Look(version: 1, parent: "./two_tone")"#);
    shell.write(
        "b.puppet.ron",
        &shell.read("models/doll.puppet.ron").replace("../looks/typed.look.ron", "./two_tone"),
    );
    SceneFile::load(&path("b.scene.ron")).unwrap().scene.save(&path("b.scene.ron")).unwrap();
    crate::support::load(&path("b.look.ron")).save(&path("b.look.ron"), Library::builtin()).unwrap();
    Puppet::load(&Source::File(path("b.puppet.ron"))).unwrap().save(&path("b.puppet.ron")).unwrap();
    for name in ["b.scene.ron", "b.look.ron", "b.puppet.ron"] {
        assert!(shell.read(name).contains(r#""./two_tone""#), "{name}");
    }
}
