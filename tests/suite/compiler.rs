use celgraph::compile::{Options, Setting, compile};
use celgraph::document::{Place, Problem};
use celgraph::library::Library;
use celgraph::look::{Input, Look, Node};
use celgraph::value::Value;

use crate::support::{BUILTIN_PRESETS, TWO_BANDS, chain, compiled, look, parse, preset};

const SURFACE: &str = r#""out": (kind: "surface", inputs: {"color": Wire("a", "out")})"#;

fn problems(look: &Look) -> Vec<Problem> {
    compile(look, Library::builtin(), Options::default()).unwrap_err()
}

#[test]
fn the_whole_module_matches_its_snapshot() {
    insta::assert_snapshot!("two_bands", compiled(&parse(TWO_BANDS)).wgsl);
}

#[test]
fn a_look_s_own_code_matches_its_snapshot() {
    for name in ["classic_cel", "coloured_lights", "grey_table", "neon_night"] {
        insta::assert_snapshot!(name, compiled(&preset(name)).wgsl.split("// ---- ").nth(1).unwrap());
    }
}

#[test]
fn each_preset_validates_and_has_a_description_parameters_and_a_note() {
    for name in BUILTIN_PRESETS.list().into_iter().map(|preset| preset.name) {
        let look = preset(&name);
        compiled(&look).validate().unwrap();
        assert!(!look.description.is_empty() && look.parameters.len() > 1, "{name}");
        assert!(look.nodes.values().any(|node| !node.note.is_empty()), "{name}");
        let is_used = |wanted: Input| look.inputs().any(|(.., input)| *input == wanted);
        assert!(look.parameters.keys().cloned().map(Input::Parameter).all(is_used), "{name}");
        let feeds = |node: &celgraph::document::Name| {
            look.nodes.values().any(|other| other.sources().any(|source| source == node))
        };
        let is_output = |node: &Node| Library::builtin().get(&node.kind).unwrap().output_kind.is_some();
        assert!(look.nodes.iter().all(|(name, node)| feeds(name) || is_output(node)), "{name}");
    }
}

#[test]
fn the_presets_use_all_seven_toon_nodes() {
    let presets = BUILTIN_PRESETS.list();
    assert!(presets.len() >= 6);
    let kinds: Vec<_> = presets
        .iter()
        .flat_map(|listed| preset(&listed.name).nodes.into_values().map(|node| node.kind))
        .collect();
    for id in
        ["n_dot_l", "threshold", "ramp", "lightmap_channel", "face_threshold", "fresnel_edge", "outline_hull"]
    {
        assert!(kinds.contains(&id.into()), "{id}");
    }
}

#[test]
fn what_reaches_no_output_is_left_out() {
    let with_dead_nodes = TWO_BANDS.replace(
        r#""light":"#,
        r#""dead": (kind: "lightmap_channel"), "rim": (kind: "fresnel_edge", inputs: {"mask": Wire("split", "out")}), "light":"#,
    );
    let compiled_with = compiled(&parse(&with_dead_nodes));
    assert_eq!(compiled_with.wgsl, compiled(&parse(TWO_BANDS)).wgsl);
    assert!(compiled_with.textures.is_empty());
    assert_eq!(compiled(&parse(&TWO_BANDS.replace("Float(4.0)", "Float(0.0)"))).passes.len(), 1);
}

#[test]
fn problems_name_their_node_pin_and_cause() {
    let cases = [
        (r#"kind: "treshold""#, r#"node "a": unknown kind of node "treshold"; did you mean "threshold"?"#),
        (
            r#"kind: "threshold", inputs: {"egde": Float(1)}"#,
            r#"node "a", pin "egde": threshold has no such input; did you mean "edge"?"#,
        ),
        (
            r#"kind: "add", inputs: {"b": Wire("gone", "out")}"#,
            r#"node "a", pin "b": the wire comes from "gone", and there is no such node"#,
        ),
        (
            r#"kind: "add", inputs: {"b": Wire("a", "sum")}"#,
            r#"node "a", pin "b": node "a" has no output "sum"; choose from: out"#,
        ),
        (
            r#"kind: "add", inputs: {"b": Param("Tint")}"#,
            r#"node "a", pin "b": there is no parameter "Tint""#,
        ),
        (
            r#"kind: "add", inputs: {"b": Texture()}"#,
            r#"node "a", pin "b": it takes a number, vector or colour, not a texture"#,
        ),
        (
            r#"kind: "texture", inputs: {"map": Wire("a", "out")}"#,
            r#"node "a", pin "map": it takes a texture, not a wire"#,
        ),
        (
            r#"kind: "lightmap_channel", inputs: {"channel": Choice("gren")}"#,
            r#"pin "channel": there is no option "gren"; did you mean "green"?"#,
        ),
        (
            r##"kind: "add", inputs: {"b": Color("#12345")}"##,
            r##"node "a", pin "b": "#12345" is not a colour"##,
        ),
        (r#"kind: "add", inputs: {"b": Float(NaN)}"#, r#"node "a", pin "b": NaN is not a finite number"#),
        (r#"kind: "add", inputs: {"b": 0.5}"#, r#"node "a", pin "b": a number is written as Float(0.5)"#),
        (
            r#"kind: "ramp", inputs: {"stops": Ramp([])}"#,
            r#"node "a", pin "stops": a ramp has 1 to 64 stops, not 0"#,
        ),
        (
            r#"kind: "add", inputs: {"b": Wire("a", "out")}"#,
            r#"node "a", pin "b": this wire closes a cycle: "a" -> "a""#,
        ),
    ];
    for (node, expected) in cases {
        let found = problems(&look(&format!(r#"{SURFACE}, "a": ({node})"#)));
        assert!(found.len() == 1 && found[0].to_string().contains(expected), "{node}: {found:?}");
    }
}

#[test]
fn a_cycle_lists_its_nodes_and_no_others() {
    let found = problems(&look(&format!(
        r#"{SURFACE}, "a": (kind: "sine", inputs: {{"angle": Wire("b", "out")}}),
        "b": (kind: "sine", inputs: {{"angle": Wire("c", "out")}}),
        "c": (kind: "sine", inputs: {{"angle": Wire("d", "out")}}),
        "d": (kind: "sine", inputs: {{"angle": Wire("b", "out")}})"#
    )));
    assert_eq!(
        found[0].to_string(),
        r#"node "d", pin "angle": this wire closes a cycle: "d" -> "c" -> "b" -> "d""#
    );
}

#[test]
fn a_look_has_exactly_one_surface() {
    assert_eq!(problems(&look(r#""a": (kind: "surfac")"#)).len(), 1);
    assert!(problems(&look(""))[0].message.contains("add a `surface` node"));
    let found = problems(&look(r#""a": (kind: "surface"), "b": (kind: "surface")"#));
    assert_eq!(found[0].place, Place::Node("b".into()));
}

#[test]
fn only_nodes_that_need_derivatives_are_refused_per_vertex() {
    let feeding_width = |kind: &str| {
        look(&format!(
            r#"{SURFACE}, "a": (kind: "{kind}"), "b": (kind: "threshold", inputs: {{"value": Wire("a", "out")}}),
            "ink": (kind: "outline_hull", inputs: {{"width": Wire("b", "out")}})"#
        ))
    };
    for kind in ["ramp", "face_threshold", "texture", "fresnel_edge"] {
        compiled(&feeding_width(kind)).validate().unwrap();
    }
    let found = problems(&feeding_width("flat_normal"));
    assert_eq!(found[0].place, Place::Node("a".into()));
    assert!(found[0].message.contains(r#"pin "width" of "ink""#));
}

#[test]
fn any_name_stays_text() {
    let names = [
        "fn",
        "context",
        "a b",
        "a_b",
        "A B",
        "a_b_2",
        "",
        "__",
        "*/ }\n@fragment",
        "影",
        "1",
        "mix",
        &"long".repeat(99),
    ];
    let mut look = Look::default();
    let mut previous = Input::Value(Value::Float(0.0));
    for name in names {
        look.parameters.insert(name.into(), Value::Float(1.0).into());
        look.nodes
            .insert(name.into(), Node::new("add", [("a", previous), ("b", Input::Parameter(name.into()))]));
        previous = Input::wire(name, "out");
    }
    look.nodes.insert("out".into(), Node::new("surface", [("color", previous)]));
    let compiled = compiled(&look);
    assert_eq!(compiled.validate().unwrap().entry_points.len(), 2);
    assert!(compiled.wgsl.contains("parameters.p_u5f71"));
}

#[test]
fn uniform_offsets_agree_with_naga() {
    let compiled = compiled(&parse(
        r##"Look(version: 1, nodes: {"out": (kind: "surface")}, parameters: {
            "a": (value: Float(1)), "b": (value: Vec3(1, 2, 3)), "c": (value: Bool(true)), "d": (value: Float(1)),
            "e": (value: Vec2(1, 2)), "f": (value: Float(1)), "g": (value: Ramp([(0, "#fff", Hard)])),
            "baked": (value: Float(1), static: true), "h": (value: Color("#fff")),
        })"##,
    ));
    let module = compiled.validate().unwrap();
    let (_, ty) = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some("Parameters")).unwrap();
    let naga::TypeInner::Struct { members, span } = &ty.inner else { panic!() };
    let offsets: Vec<usize> = compiled.uniforms.members.iter().map(|member| member.offset).collect();
    assert_eq!(offsets, [0, 16, 28, 32, 40, 48, 64, 96]);
    assert!(members.iter().map(|member| member.offset as usize).eq(offsets));
    assert_eq!(*span as usize, compiled.uniforms.bytes().len());
}

#[test]
fn too_many_textures_are_refused_on_the_pin() {
    let mut nodes =
        r#""out": (kind: "surface", inputs: {"color": Wire("t16", "out")}), "t-1": (kind: "uv"),"#.to_owned();
    for index in 0..=16 {
        nodes += &format!(
            r#""t{index}": (kind: "texture", inputs: {{"map": Texture(slot: "s{index}"), "uv": Wire("t{}", "out")}}),"#,
            index - 1
        );
    }
    assert_eq!(problems(&look(&nodes))[0].place, Place::Pin("t16".into(), "map".into()));
}

#[test]
fn a_deep_graph_needs_no_deep_stack() {
    let look = chain(20_000, 1.0);
    let small_stack = std::thread::Builder::new().stack_size(256 << 10);
    let compiled = small_stack.spawn(move || compiled(&look)).unwrap().join().unwrap();
    let module = compiled.validate().unwrap();
    assert!(module.functions.iter().all(|(_, function)| function.named_expressions.len() < 400));
}

#[test]
fn the_largest_number_is_written_within_the_range_of_f32() {
    let wgsl = compiled(&chain(1, f32::MAX)).wgsl;
    let written = wgsl.split("= n_n0 + ").nth(1).unwrap().split(';').next().unwrap();
    assert_eq!(written.parse(), Ok(f64::from(f32::MAX)));
}

#[test]
fn one_operation_stands_in_place_of_its_call_unless_it_would_be_a_constant_expression() {
    let compiled = compiled(&look(&format!(
        r#""huge": (kind: "multiply", inputs: {{"a": Float(3e38), "b": Float(3e38)}}),
        "a": (kind: "subtract", inputs: {{"a": Wire("huge", "out"), "b": Float(-0.5)}}), {SURFACE}"#
    )));
    assert!(
        compiled.wgsl.contains("n_huge = node_multiply(") && compiled.wgsl.contains("n_a = n_huge - -0.5;")
    );
    compiled.validate().unwrap();
}

#[test]
fn two_parameters_with_one_image_share_a_binding_in_the_viewport_and_not_in_an_export() {
    let look = parse(
        r#"Look(version: 1,
        parameters: {"Lit": (value: Texture(path: "skin.png")), "Shade": (value: Texture(path: "skin.png"))},
        nodes: {
            "lit": (kind: "texture", inputs: {"map": Param("Lit")}),
            "shade": (kind: "texture", inputs: {"map": Param("Shade")}),
            "a": (kind: "add", inputs: {"a": Wire("lit", "out"), "b": Wire("shade", "out")}),
            "out": (kind: "surface", inputs: {"color": Wire("a", "out")}),
        })"#,
    );
    let options = Options { setting: Some(&Setting::default()), ..Options::default() };
    assert_eq!(compile(&look, Library::builtin(), options).unwrap().textures.len(), 1);
    assert_eq!(compiled(&look).textures.len(), 2);
}
