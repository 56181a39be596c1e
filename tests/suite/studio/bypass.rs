use celgraph::look::Input;

use super::{assert_draws, assert_has, library, names, refusal, showing_it};
use crate::nodes::graph;
use crate::support::{compiled, parse};

#[test]
fn a_bypass_passes_on_what_dissolving_the_node_would() {
    let cases = [
        ("it: multiply a=0.5 b=@x", 0.25),
        ("it: mix a=@x b=@y t=@y", 0.25),
        // The first pin counts, though it is left to its default.
        ("it: multiply b=0.5", 1.0),
        ("z: number value=0.125; it: saturation color=@grey amount=@z", 0.5),
        ("it: saturation amount=@y", 0.75),
        ("first: add a=@y b=1; it: add a=@first b=1", 1.75),
        // With nothing to pass on, the pin that it fed takes its default.
        ("it: n_dot_l", 0.5),
    ];
    for (nodes, expected) in cases {
        let mut look = graph(&format!(
            "x: number value=0.25; y: number value=0.75; grey: color value=0.5; {nodes}; end: number value=@it; surface color=@end"
        ));
        look.nodes.get_mut("it").unwrap().is_bypassed = true;
        assert_draws(&look, expected);
        assert_eq!(
            compiled(&parse(&look.loose_text(library()).unwrap())).wgsl,
            compiled(&look).wgsl,
            "{nodes}"
        );
        let bypassed = compiled(&look).wgsl;
        look.dissolve(&names(["it"]), library());
        assert!(!look.nodes.contains_key("it") && compiled(&look).wgsl == bypassed, "{nodes}");
    }
}

#[test]
fn a_bypass_passes_a_parameter_on() {
    let nodes = r#""it": (kind: "invert", bypassed: true, inputs: {"color": Param("Tint")})"#;
    assert_draws(
        &showing_it(r##"parameters: {"Tint": (value: Color("#00ff00"))},"##, nodes),
        [0.0, 1.0, 0.0],
    );
}

#[test]
fn a_bypassed_output_has_no_pass() {
    let mut look = graph("surface; outline_hull");
    look.nodes.get_mut("outline_hull").unwrap().is_bypassed = true;
    assert_eq!(compiled(&look).wgsl, compiled(&graph("surface")).wgsl);
}

#[test]
fn reroutes_cost_nothing_and_dissolve_together() {
    let mut look =
        graph("normal; a: reroute value=@normal; b: reroute value=@a; surface color=@b emission=@a");
    assert_eq!(compiled(&look).wgsl, compiled(&graph("normal; surface color=@normal emission=@normal")).wgsl);
    look.dissolve(&names(["a", "b"]), library());
    assert_eq!(look.input("surface", "color"), Some(&Input::wire("normal", "out")));
}

#[test]
fn a_ring_of_reroutes_is_a_cycle() {
    let mut look = graph("a: reroute value=@b; b: reroute value=@a; surface color=@b");
    assert_has(&refusal(&look), "closes a cycle");
    look.dissolve(&names(["a", "b"]), library());
    assert_eq!(look.input("surface", "color"), None);
}
