use super::{HALVE, assert_has};
use crate::cli::Shell;

const HERO: &str = "game/looks/cast/hero.look.ron";

#[test]
fn a_packed_look_draws_the_same_on_a_bare_desk() {
    let shell = Shell::with_project();
    // A node of the user's, a second image of the same name, and an image that a pin defaults to.
    shell.write("celgraph/nodes/mine.wgsl", &HALVE.replace("halve", "mine"));
    shell.paint("game/textures/other/blue.png", [0, 90, 0]);
    shell.replace(
        "game/looks/house.look.ron",
        r#""skin": (kind: "surface", inputs: {"#,
        r#""other": (kind: "texture", inputs: {"map": Texture(path: "../textures/other/blue.png")}),
        "shine": (kind: "matcap"),
        "both": (kind: "add", inputs: {"a": Wire("other", "out"), "b": Wire("shine", "out")}),
        "mine": (kind: "mine", inputs: {"color": Wire("both", "out")}),
        "skin": (kind: "surface", inputs: {"emission": Wire("mine", "out"), "#,
    );
    shell.run(&format!("pack {HERO} -o out/hero.look.ron --set Strength=0.2"), 0);
    assert_eq!(shell.path("out").read_dir().unwrap().count(), 1);
    let expected = shell.picture(&format!("{HERO} --model sphere --size 24x24 --set Strength=0.2"));

    let bare = Shell::new();
    bare.write("gift.look.ron", &shell.read("out/hero.look.ron"));
    let text = bare.read("gift.look.ron");
    assert!(!text.contains(&*shell.path("").to_string_lossy()) && !text.contains(".."));
    drop(shell);
    // What the other desk calls by the same id does not get in.
    bare.write("celgraph/nodes/halve.wgsl", &HALVE.replace("0.5", "0.0"));
    assert!(bare.picture("gift.look.ron --model sphere --size 24x24") == expected);
    bare.run("export gift.look.ron -o exported", 0);
    bare.edit("gift.look.ron", |_| {});
    assert_eq!(bare.read("gift.look.ron"), text);
}

#[test]
fn pack_refuses_what_would_not_open_and_never_replaces_its_input() {
    let shell = Shell::with_project();
    assert_has(&shell.run(&format!("pack {HERO} -o game/looks/house.look.ron"), 1), "being packed");
    assert_has(&shell.run(&format!("pack {HERO} -o out.zip"), 2), "must end in .look.ron");
    assert_has(&shell.run("pack game/groups/dim.group.ron -o out.look.ron", 1), "is a group");
    shell.write("game/textures/blue.png", "private notes");
    assert_has(&shell.run(&format!("pack {HERO} -o out.look.ron"), 1), "blue.png");
    assert!(!shell.path("out.look.ron").exists());
}
