use celgraph::look::{Input, Look, Node};
use celgraph::value::Value;

use super::groups::group;
use super::{assert_draws, assert_has, names};
use crate::cli::Shell;
use crate::nodes::graph;
use crate::support::preset;

const FILE: &str = "game/looks/my look.look.ron";

fn repository(look: &Look, has_driver: bool) -> Shell {
    let shell = Shell::with_project();
    shell.save(look, FILE);
    shell.git("init --initial-branch main");
    if has_driver {
        shell.run("init game", 0);
    }
    shell.commit();
    shell
}

/// Makes each change on a branch of its own from `main`, and has git merge those.
fn merge(
    shell: &Shell,
    file: &str,
    ours: impl FnOnce(&mut Look),
    theirs: impl FnOnce(&mut Look),
) -> Result<Look, String> {
    shell.git("checkout --force -B theirs main");
    shell.edit(file, theirs);
    shell.commit();
    shell.git("checkout -B ours main");
    shell.edit(file, ours);
    shell.commit();
    shell.try_git("merge --no-edit theirs").map(|()| shell.load(file))
}

fn add_two_nodes(look: &mut Look) {
    let first = look.add_node(Node::new("noise", []), [0, 0]);
    look.add_node(Node::new("multiply", [("a", Input::wire(&first, "out"))]), [200, 0]);
}

fn set(node: &'static str, pin: &'static str, input: impl Into<Input>) -> impl FnOnce(&mut Look) {
    move |look| look.set_input(node, pin, Some(input.into()))
}

fn sum() -> Look {
    let mut look = graph("x: add a=0 b=0; y: add a=0 b=0; sum: add a=@x b=@y; surface color=@sum");
    look.add_parameter("Level", Value::Float(0.5).into());
    look
}

/// Of `rounds` pairs of branches that each add nodes to this look, how many conflict.
fn conflicts(look: &Look, has_driver: bool, rounds: u64) -> usize {
    let shell = repository(look, has_driver);
    let conflicts = |seed: &u64| {
        fastrand::seed(*seed);
        let Ok(merged) = merge(&shell, FILE, add_two_nodes, add_two_nodes) else { return true };
        assert_eq!([merged.nodes.len(), merged.layout.len()], [look.nodes.len() + 4, look.layout.len() + 4]);
        crate::support::compiled(&merged).validate().unwrap();
        false
    };
    (0..rounds).filter(conflicts).count()
}

#[test]
fn two_branches_that_each_add_nodes_always_merge_with_the_driver() {
    assert_eq!(conflicts(&sum(), true, 8), 0);
}

#[test]
fn plain_git_conflicts_only_where_both_branches_pick_one_gap() {
    // One time in nodes + 1.
    let look = preset("classic_cel");
    assert!(look.nodes.len() >= 9 && conflicts(&look, false, 20) <= 5);
}

#[test]
fn changes_to_neighbouring_lines_merge() {
    let shell = repository(&sum(), true);
    let merged = merge(&shell, FILE, set("x", "a", Value::Float(0.5)), set("x", "b", Value::Float(0.25)));
    assert_draws(&merged.unwrap(), 0.75);

    let strength = |group: &mut Look| group.parameters["Gain"].range = Some((0.0, 4.0));
    let dim = merge(&shell, "game/groups/dim.group.ron", strength, add_two_nodes).unwrap();
    assert_eq!((dim.parameters["Gain"].range, dim.nodes.len()), (Some((0.0, 4.0)), 6));
    assert_draws(&shell.load("game/looks/house.look.ron"), [0.25, 0.0, 1.0]);

    let overriding = |name: &'static str, value: f32| {
        move |look: &mut Look| {
            let mut overrides = look.parent.clone().unwrap().overrides;
            overrides.parameters.insert(name.into(), Value::Float(value).into());
            look.set_overrides(overrides);
        }
    };
    let hero =
        merge(&shell, "game/looks/cast/hero.look.ron", overriding("Strength", 1.0), overriding("Tint", 0.5));
    assert_draws(&hero.unwrap(), [0.25, 0.25, 1.25]);
}

#[test]
fn a_parameter_that_one_branch_renamed_takes_the_others_changes() {
    let rename = |look: &mut Look| {
        look.redefine_parameter(&"Level".into(), &"Lift".into(), look.parameters[0].clone())
    };
    let wire = |look: &mut Look| {
        look.set_parameter("Level", "0.25").unwrap();
        look.set_input("x", "a", Some(Input::Parameter("Level".into())));
    };
    let shell = repository(&sum(), true);
    for merged in [merge(&shell, FILE, rename, wire).unwrap(), merge(&shell, FILE, wire, rename).unwrap()] {
        assert!(merged.parameters.keys().eq(["Lift"]));
        assert_draws(&merged, 0.25);
    }
}

#[test]
fn new_nodes_and_groups_of_one_name_both_stay() {
    let feed = |target: &'static str, value: f32| {
        move |look: &mut Look| {
            look.nodes.insert("inner".into(), Node::new("number", [("value", Value::Float(value).into())]));
            look.nodes.insert("new".into(), Node::new("number", [("value", Input::wire("inner", "out"))]));
            look.set_input(target, "a", Some(Input::wire("new", "out")));
            group(look, &names(["inner"]), "group");
        }
    };
    assert_draws(&merge(&repository(&sum(), true), FILE, feed("x", 0.5), feed("y", 0.125)).unwrap(), 0.625);
}

#[test]
fn changes_that_do_not_fit_together_are_a_conflict() {
    let shell = repository(&sum(), true);
    let messages =
        merge(&shell, FILE, set("x", "a", Value::Float(1.0)), set("x", "a", Value::Float(2.0))).unwrap_err();
    assert_has(&messages, "both sides changed node \"x\", pin \"a\"");
    assert_has(
        &shell.read(FILE),
        "<<<<<<< ours\n            \"a\": Float(1.0),\n=======\n            \"a\": Float(2.0),",
    );
    assert_has(&shell.run("check game", 1), "a merge conflict is not resolved");

    let (forth, back) = (set("x", "a", Input::wire("y", "out")), set("y", "a", Input::wire("x", "out")));
    assert_has(&merge(&shell, FILE, forth, back).unwrap_err(), "closes a cycle");
    let outline = |look: &mut Look| _ = look.add_node(Node::new("outline_hull", []), [0, 0]);
    assert_has(&merge(&shell, FILE, outline, outline).unwrap_err(), "do not fit together");
    // Also beside a kind of node that the driver cannot see.
    assert_has(
        &merge(&shell, "game/looks/house.look.ron", outline, outline).unwrap_err(),
        "do not fit together",
    );
    let remove = |look: &mut Look| look.remove_nodes(&names(["y"]));
    let messages = merge(&shell, FILE, remove, set("x", "a", Input::wire("y", "out"))).unwrap_err();
    assert_has(&messages, "one side uses and the other removed");
}
