//! Where a node can work, and what the compiler leaves out.

use celgraph::compile::{Options, Role, compile};
use celgraph::document::Place;
use celgraph::library::Library;
use celgraph::look::{Input, Parameter};
use celgraph::value::Value;

use super::graph;
use crate::support::compiled;

/// The one problem, which is on the node `it`.
fn refusal(text: &str) -> String {
    let problems = compile(&graph(text), Library::builtin(), Options::default()).unwrap_err();
    assert_eq!(
        problems.iter().map(|problem| &problem.place).collect::<Vec<_>>(),
        [&Place::Node("it".into())],
        "{text}"
    );
    problems[0].message.clone()
}

#[test]
fn a_node_in_a_stage_where_it_cannot_work_is_an_error_on_that_node() {
    for (text, said) in [
        (
            "it: scene_color; surface color=@it",
            "scene_color works only in screen effects, but it feeds pin \"color\"",
        ),
        ("it: bloom color=1; surface emission=@it", "only in screen effects"),
        ("it: depth_rim; surface; outline_hull width=@it", "only per pixel"),
        ("it: flat_normal; surface; displacement offset=@it", "only per pixel"),
        ("it: cast_shadow; per_vertex value=@it; surface color=@per_vertex", "worked out per vertex"),
        (
            "it: derivative; with_normal shading=@it.right; surface; back_face_lines width=@with_normal",
            "only per pixel",
        ),
        ("it: base_color; surface; screen color=@it", "only on a model"),
        ("it: noise; surface; screen color=@it", "only on a model with these pins unwired"),
        ("it: per_vertex; surface; wide_outline mask=@it; screen lines=@wide_outline", "only on a model"),
        ("it: uv layer=Choice(\"2\"); surface; screen color=@it", "only on a model"),
        ("it: per_vertex; per_light shading=@it; surface color=@per_light", "other way round"),
        ("it: scene_color; surface; painted_id id=@it", "only in screen effects"),
        ("time; it: wide_outline width=@time; surface; screen lines=@it", "not a wire"),
    ] {
        assert!(refusal(text).contains(said), "{}", refusal(text));
    }
}

#[test]
fn each_limit_names_the_node_that_passes_it() {
    let chain = |count: usize, node: &str, pin: &str| {
        let links = (1..count).map(|index| {
            format!(
                "n{index}: {node} {pin}=@{}; ",
                if index == 1 { "it".into() } else { format!("n{}", index - 1) }
            )
        });
        format!("it: {node}; {}", links.collect::<String>())
    };
    assert!(refusal(&(chain(5, "per_light", "shading") + "surface color=@n4")).contains("at most 4"));
    assert!(refusal(&(chain(7, "bloom", "color") + "surface; screen glow=@n6")).contains("at most 6"));
    compiled(&graph(&(chain(4, "per_light", "shading") + "surface color=@n3"))).validate().unwrap();
    compiled(&graph(&(chain(6, "bloom", "color") + "surface; screen glow=@n5"))).validate().unwrap();
    let level = |at: usize| {
        format!(
            "a{at}: with_normal shading=@s{0}; b{at}: with_normal shading=@s{0}; c{at}: with_normal shading=@s{0}; s{at}: multiply_add a=@a{at} b=@b{at} c=@c{at}; ",
            at - 1
        )
    };
    let repeated = format!("s0: number; {}surface color=@s4", (1..=4).map(level).collect::<String>());
    assert!(
        compile(&graph(&repeated), Library::builtin(), Options::default()).unwrap_err()[0]
            .message
            .contains("at most 48 times")
    );
    let five = "a: per_vertex; b: per_vertex; c: per_vertex; d: per_vertex; it: per_vertex";
    assert!(
        refusal(&format!(
            "{five}; pick_by_id first=@a second=@b third=@c fourth=@d fifth=@it; surface color=@pick_by_id"
        ))
        .contains("at most 4")
    );
    let cycle = compile(
        &graph("a: per_light shading=@b; b: static_switch on=@a; surface color=@a; outline_hull width=@b"),
        Library::builtin(),
        Options::default(),
    );
    assert!(cycle.unwrap_err()[0].message.contains("cycle"));
}

#[test]
fn a_static_switch_drops_its_other_branch_with_its_textures_and_passes() {
    let with = |is_on: bool, is_static: bool| {
        let mut look = graph(
            "matcap; depth_rim; add a=@matcap b=@depth_rim; color: static_switch on=@add off=0.5;
            width: static_switch on=3 off=0; surface color=@color; outline_hull width=@width",
        );
        look.parameters.insert("Fancy".into(), Parameter { is_static, ..Value::Bool(is_on).into() });
        for node in ["color", "width"] {
            look.nodes
                .get_mut(node)
                .unwrap()
                .inputs
                .insert("switch_on".into(), Input::Parameter("Fancy".into()));
        }
        let compiled = compiled(&look);
        (compiled.textures.len(), compiled.passes.iter().map(|pass| pass.role).collect::<Vec<_>>())
    };
    let all = (1, vec![Role::Geometry, Role::Surface, Role::Outline]);
    assert_eq!(with(false, true), (0, vec![Role::Surface]));
    assert_eq!([with(true, true), with(false, false)], [all.clone(), all]);
}

#[test]
fn no_two_nodes_declare_the_same_name() {
    let mut owners = std::collections::HashMap::new();
    let prelude = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders")).unwrap().flatten();
    let shaders = prelude.filter_map(|folder| folder.path().read_dir().ok()).flatten().flatten();
    let shaders = shaders.filter(|file| file.file_name().to_string_lossy().contains(".wgsl"));
    let shaders: String = shaders.map(|file| std::fs::read_to_string(file.path()).unwrap()).collect();
    let nodes = celgraph::library::NodeFile::builtins().map(|file| (file.id, file.text.into_owned()));
    for (id, text) in nodes.chain([("the shaders".into(), shaders)]) {
        let declared = text.lines().filter_map(|line| {
            ["fn ", "struct ", "alias ", "const "].iter().find_map(|word| line.strip_prefix(word))
        });
        for name in
            declared.map(|rest| rest.split([' ', '(', ':']).next().unwrap()).filter(|&name| name != "T")
        {
            assert_eq!(owners.entry(name.to_owned()).or_insert(id.clone()), &id, "{name}");
        }
    }
}

#[test]
fn a_look_is_animated_only_while_something_moves() {
    for (node, is_animated) in
        [("warp", false), ("warp rate=2", true), ("wind", true), ("time speed=0", false)]
    {
        assert_eq!(
            compiled(&graph(&format!("it: {node}; surface color=@it"))).is_animated,
            is_animated,
            "{node}"
        );
    }
}
