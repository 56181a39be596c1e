//! `tests/formats/<version>` holds a project as that version of the formats had it, and its pictures. Neither is ever
//! changed: a new version gets a new folder.

use std::fs;
use std::path::{Path, PathBuf};

use celgraph::document::{Source, files_below};
use celgraph::library::Library;
use celgraph::puppet::Puppet;
use celgraph::scene::SceneFile;
use image::RgbaImage;

use crate::cli::Shell;

/// What each picture is a render of.
const PICTURES: [(&str, &str); 8] = [
    ("typed", "looks/typed.look.ron --model sphere"),
    ("house", "looks/house.look.ron --model sphere"),
    ("hero", "looks/hero.look.ron --model sphere"),
    ("hero", "looks/packed.look.ron --model sphere"),
    ("stage", "stage.scene.ron --zoom 1.6"),
    ("stage", "saved.scene.ron --zoom 1.6"),
    ("close", "saved.scene.ron --shot close"),
    ("imported", "models/imported.puppet.ron --view 30,0"),
];

pub fn kept(version: u32) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/formats/{version}"))
}

impl Shell {
    /// In a copy of a kept project.
    pub fn with_formats(version: u32) -> Self {
        let shell = Self::new();
        for file in files_below(&kept(version), "") {
            let copy = shell.folder.path().join(file.strip_prefix(kept(version)).unwrap());
            fs::create_dir_all(copy.parent().unwrap()).unwrap();
            fs::copy(file, copy).unwrap();
        }
        shell
    }
}

/// Devices differ in where they sample an edge.
fn share_that_differs(a: &RgbaImage, b: &RgbaImage) -> f32 {
    assert_eq!(a.dimensions(), b.dimensions());
    let differs = |(a, b): &(&image::Rgba<u8>, &image::Rgba<u8>)| (0..4).any(|at| a[at].abs_diff(b[at]) > 3);
    a.pixels().zip(b.pixels()).filter(differs).count() as f32 / a.pixels().len() as f32
}

#[track_caller]
fn assert_draws_its_pictures(shell: &Shell, version: u32) {
    for (name, line) in PICTURES {
        let expected = image::open(kept(version).join(format!("pictures/{name}.png"))).unwrap().into_rgba8();
        let share = share_that_differs(&shell.picture(&format!("{line} --size 128x128")), &expected);
        assert!(share < 0.005, "version {version}, {line}: {share} of the pixels differ");
    }
}

#[test]
fn files_of_every_version_draw_as_they_did_also_after_a_save() {
    for version in 1..=celgraph::look::VERSION.max(celgraph::scene::VERSION).max(celgraph::puppet::VERSION) {
        let shell = Shell::with_formats(version);
        shell.run("check .", 0);
        assert_draws_its_pictures(&shell, version);
        let files = |ending| files_below(shell.folder.path(), ending);
        for path in files(".look.ron").chain(files(".group.ron")) {
            crate::support::load(&path).save(&path, Library::builtin()).unwrap();
        }
        files(".scene.ron").for_each(|path| SceneFile::load(&path).unwrap().scene.save(&path).unwrap());
        files(".puppet.ron")
            .for_each(|path| Puppet::load(&Source::File(path.clone())).unwrap().save(&path).unwrap());
        assert_draws_its_pictures(&shell, version);
    }
}

#[test]
fn a_file_of_a_later_version_is_refused_by_its_number_and_never_replaced() {
    let shell = Shell::with_formats(1);
    let path = |name: &str| shell.folder.path().join(name);
    let [look, group] =
        ["looks/typed.look.ron", "groups/two_bands.group.ron"].map(|name| crate::support::load(&path(name)));
    let scene = SceneFile::load(&path("stage.scene.ron")).unwrap().scene;
    let puppet = Puppet::load(&Source::File(path("models/doll.puppet.ron"))).unwrap();
    for (kind, name) in [
        ("Look", "n.look.ron"),
        ("Group", "n.group.ron"),
        ("Scene", "n.scene.ron"),
        ("Puppet", "n.puppet.ron"),
    ] {
        let text = format!("\u{feff}// From later.\n{kind}(sparkle: Lots(3), version: 7, then: 1 + 2)");
        shell.write(name, &text);
        assert!(shell.run(&format!("check {name}"), 1).contains("format version 7"), "{name}");
        let saved = match kind {
            "Look" => look.save(&path(name), Library::builtin()),
            "Group" => group.save(&path(name), Library::builtin()),
            "Scene" => scene.save(&path(name)),
            _ => puppet.save(&path(name)),
        };
        assert!(saved.unwrap_err().message.contains("format version 7"), "{name}");
        assert_eq!(shell.read(name), text);
    }
    assert!(shell.run("pack two_tone -o n.look.ron", 1).contains("format version 7"));
    assert!(shell.run("import models/views -o n.puppet.ron --force", 1).contains("format version 7"));
    shell.write("celgraph.ron", "Project(version: 7)");
    assert!(shell.run("check looks/hero.look.ron", 1).contains("format version 7"));
}
