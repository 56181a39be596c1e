use celgraph::library::Code;
use celgraph::look::{Frame, Look, Node, Presets};

use super::groups::group;
use super::names;
use crate::cli::Shell;
use crate::support::preset;

const HOUSE: &str = "game/looks/house.look.ron";

fn furnish(look: &mut Look) {
    let code = Some(Code::typed("fn f(x: f32) -> f32 {\n\treturn x; // \"#\n}\n"));
    let node = Node {
        code,
        note: "影\n\"note\"".into(),
        is_bypassed: true,
        has_thumbnail: true,
        ..Node::new("code", [])
    };
    look.add_node(node, [-40, 7]);
    let curve = look.add_node(Node::new("curve", []), [0, 0]);
    group(look, &names([&*curve]), "own");
    look.add_frame(Frame {
        title: "Shade".into(),
        at: [-5, 0],
        size: [300, 200],
        color: Frame::plain_color(),
    });
    look.layout = look.nodes.keys().map(|name| (name.clone(), [1, 2])).collect();
}

#[test]
fn opening_and_saving_changes_no_byte() {
    let shell = Shell::with_project();
    let mut files = [HOUSE, "game/groups/dim.group.ron"].map(String::from).to_vec();
    files.iter().for_each(|file| shell.edit(file, furnish));
    files.push("game/looks/cast/hero.look.ron".into());
    shell.edit(&files[2], |hero| hero.description = "The lead".into());
    for name in Presets::default().list().into_iter().map(|preset| preset.name) {
        shell.save(&preset(&name), files.push_mut(format!("{name}.look.ron")));
    }
    for file in files {
        let before = shell.read(&file);
        shell.edit(&file, |_| {});
        assert_eq!(shell.read(&file), before);
    }
}

#[test]
fn moving_a_node_changes_one_line_and_adding_one_only_adds_lines() {
    let shell = Shell::with_project();
    shell.edit(HOUSE, furnish);
    let before = shell.read(HOUSE);
    shell.edit(HOUSE, |house| _ = house.layout.insert("dim".into(), [30, -40]));
    let moved = shell.read(HOUSE);
    assert_eq!(moved, before.replace("\"dim\": (1, 2)", "\"dim\": (30, -40)"));
    assert_ne!(moved, before);

    shell.edit(HOUSE, |house| _ = house.add_node(Node::new("add", []), [0, 0]));
    let added = shell.read(HOUSE);
    let mut lines = added.lines();
    assert!(moved.lines().all(|old| lines.any(|line| line == old)));
}
