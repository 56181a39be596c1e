//! What a team builds its library from: groups, its own code, variants and projects, shared through git.

mod bypass;
mod check;
mod code;
mod cost;
mod curves;
mod diff;
mod files;
mod groups;
mod merging;
mod packing;
mod pasting;
mod tones;
mod variants;

use std::collections::BTreeSet;
use std::path::PathBuf;

use celgraph::compile::{Options, compile};
use celgraph::document::{Name, Source};
use celgraph::library::Library;
use celgraph::look::{Look, Shelf};
use glam::Vec3;

use crate::cli::Shell;
use crate::nodes::{Linear, at};
use crate::support::{GPU, Set, load, parse, square};

fn library() -> &'static Library {
    Library::builtin()
}

fn names<'a>(names: impl IntoIterator<Item = &'a str>) -> BTreeSet<Name> {
    names.into_iter().map(Name::from).collect()
}

/// From the fields of a look's file. Its node `it` is shown.
fn showing_it(fields: &str, nodes: &str) -> Look {
    let surface = r#""shown": (kind: "surface", inputs: {"color": Wire("it", "out")})"#;
    parse(&format!("Look(version: 1, {fields} nodes: {{{surface}, {nodes}}})"))
}

/// Checks the linear colour of a square that faces the camera and the light.
#[track_caller]
fn assert_draws(look: &Look, expected: impl crate::nodes::Expected) {
    let mut set = Set::of(&square(Vec3::Z, |uv| uv), &at().scene);
    let looks =
        celgraph::render::LookBuilder::new(&GPU, 1).dress(&set.costumes(Some(look)), library()).unwrap();
    let drawn = Linear::of(&mut set, &looks, [9, 9], 1).at(4, 4).truncate();
    let expected = Vec3::from(expected.components());
    assert!(drawn.abs_diff_eq(expected, 1e-3), "{drawn}, and not {expected}");
}

/// All that keeps it from compiling, one problem to a line.
#[track_caller]
fn refusal(look: &Look) -> String {
    let problems = compile(look, library(), Options::default()).map(drop).unwrap_err();
    problems.iter().map(|problem| format!("{problem}\n")).collect()
}

#[track_caller]
fn assert_has(text: &str, expected: &str) {
    assert!(text.contains(expected), "{expected:?} is not in:\n{text}");
}

const PROJECT: &str = r##"Project(
    version: 1,
    presets: ["looks"],
    groups: ["groups"],
    nodes: ["nodes"],
    textures: ["textures"],
    colors: {"Ink": "#ff0000"},
    ramps: {"Skin": Ramp([(0.0, "#000000", Hard), (0.5, "#00ff00", Hard)])},
    exports: [(target: "wgsl", folder: "export")],
)"##;

const HALVE: &str = "//! @title Halve

/// Half of a colour.
/// @in color = #ffffff
fn node_halve(color: Color) -> Color {
    return 0.5 * color;
}
";

/// `Gain` times half of `Base`, plus a blue image.
const DIM: &str = r##"Group(
    version: 1,
    parameters: {
        "Base": (value: Color("#ffffff")),
        "Gain": (value: Float(1.0)),
    },
    nodes: {
        "half": (kind: "halve", inputs: {"color": Param("Base")}),
        "paint": (kind: "texture", inputs: {"map": Texture(path: "../textures/blue.png")}),
        "sum": (kind: "multiply_add", inputs: {"a": Wire("half", "out"), "b": Param("Gain"), "c": Wire("paint", "out")}),
        "out": (kind: "group_output", inputs: {"value": Wire("sum", "out")}),
    },
)"##;

/// It draws (0.25, 0, 1).
const HOUSE: &str = r#"Look(
    version: 1,
    parameters: {
        "Tint": (shared: "Ink"),
        "Strength": (value: Float(0.5)),
    },
    nodes: {
        "dim": (kind: "dim", inputs: {"Base": Param("Tint"), "Gain": Param("Strength")}),
        "skin": (kind: "surface", inputs: {"color": Wire("dim", "out")}),
    },
)"#;

/// It draws (0.75, 0, 1).
const HERO: &str = r#"Look(
    version: 1,
    parent: "house",
    parameters: {
        "Strength": (value: Float(1.5)),
    },
)"#;

impl Shell {
    /// With a project in `game`, whose variant has a parent that uses a group that uses a node file and an image.
    fn with_project() -> Self {
        let shell = Self::new();
        shell.write("game/celgraph.ron", PROJECT);
        shell.write("game/nodes/halve.wgsl", HALVE);
        shell.write("game/groups/dim.group.ron", DIM);
        shell.write("game/looks/house.look.ron", HOUSE);
        shell.write("game/looks/cast/hero.look.ron", HERO);
        shell.paint("game/textures/blue.png", [0, 0, 255]);
        shell
    }

    fn path(&self, name: &str) -> PathBuf {
        dunce::canonicalize(&self.folder).unwrap().join(name)
    }

    fn paint(&self, name: &str, color: [u8; 3]) {
        self.write(name, "");
        image::RgbImage::from_pixel(2, 2, color.into()).save(self.path(name)).unwrap();
    }

    #[track_caller]
    fn replace(&self, name: &str, old: &str, new: &str) {
        assert_has(&self.read(name), old);
        self.write(name, &self.read(name).replace(old, new));
    }

    fn load(&self, name: &str) -> Look {
        load(&self.path(name))
    }

    /// As the editor does.
    fn save(&self, look: &Look, name: &str) {
        let (mut look, path) = (look.clone(), self.path(name));
        Shelf::default().prepare_for(&mut look, &path);
        look.save(&path, library()).unwrap();
    }

    /// Opens a file, changes it and saves it.
    fn edit(&self, name: &str, change: impl FnOnce(&mut Look)) {
        let mut look = Shelf::default().load(Source::File(self.path(name))).unwrap().look;
        change(&mut look);
        self.save(&look, name);
    }

    /// Runs git in `game`, and gives its messages if it fails.
    fn try_git(&self, line: &str) -> Result<(), String> {
        let line = format!("-c user.name=test -c user.email=test@example.com {line}");
        let output = self.command("git", "game", &line).output().expect("the tests need git");
        let messages = || String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into();
        output.status.success().ok_or_else(messages)
    }

    #[track_caller]
    fn git(&self, line: &str) {
        self.try_git(line).unwrap();
    }

    fn commit(&self) {
        self.git("add --all");
        self.git("commit --allow-empty --message change");
    }
}
