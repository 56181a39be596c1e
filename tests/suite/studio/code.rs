use std::sync::Arc;

use celgraph::library::{Code, Definition};
use celgraph::look::{Body, Input, Kind, Look};
use celgraph::value::Value;

use super::{HALVE, assert_draws, assert_has, library, showing_it};
use crate::cli::Shell;
use crate::nodes::graph;
use crate::support::{TWO_BANDS, compiled, parse};

/// A [`graph`] whose code nodes have these texts.
fn with_code(nodes: &str, texts: &[(&str, &str)]) -> Look {
    let mut look = graph(nodes);
    texts.iter().for_each(|(name, text)| look.set_code(&(*name).into(), Code::typed(text), None));
    look
}

#[test]
fn a_code_nodes_pins_come_from_its_signature() {
    let code = Code::typed(
        "struct Both { lit: f32, tint: Color }
        /// @in gain = 2 in 0..4
        fn shade(normal: vec3<f32>, at: vec2f, gain: f32, on: bool, tint: Color, map: Texture, context: Context) -> Both {
            return Both(helper(gain), tint * read_texture(map, at).rgb);
        }
        fn helper(x: f32) -> f32 { return x; }",
    );
    let definition = code.definition().unwrap();
    let inputs = definition.settable_inputs().map(|(pin, ty)| format!("{} {ty:?} {}", pin.name, pin.default));
    let expected = [
        "normal Vec3 context.normal",
        "at Vec2 Vec2(0.0, 0.0)",
        "gain Float Float(2.0)",
        "on Bool Bool(false)",
        "tint Color Color(\"#ffffff\")",
        "map Texture Texture()",
    ];
    assert_eq!(inputs.collect::<Vec<_>>(), expected);
    assert!(
        definition
            .outputs
            .iter()
            .map(|pin| format!("{} {:?}", pin.name, pin.ty))
            .eq(["lit Float", "tint Color"])
    );
}

#[test]
fn a_mistake_in_code_is_reported_on_its_line() {
    let good = "// Doubles.\n/// @in x = 0.5\nfn twice(x: f32) -> f32 {\n    let y = 2.0 * x;\n    return clean_step(y, 0.0, 0.0);\n}\n";
    let long = format!("{}x", "x + ".repeat(30_000));
    let cases = [
        ("2.0 * x", "2.0 * z", 4, "`z`"),
        ("2.0 * x", "sin(x, x)", 4, ""),
        ("2.0 * x", &long, 4, "too long"),
        ("2.0 * x", &"(".repeat(1_500), 4, "nested too deeply"),
        ("2.0 * x", "sin(x", 4, "`)`"),
        ("let y", &"if x > 0.0 { return x; } else ".repeat(3_000), 4, "128 `else`"),
        ("return clean", "_ = clean", 3, "without a `return`"),
        ("y, 0.0, 0.0", "y", 5, ""),
        ("0.0);", "0.0)", 6, "`;`"),
        ("\n}", "", 3, "`{` is not closed"),
        ("\n}", "\n}\nfn", 7, ""),
        ("x = 0.5", "x = big", 2, "\"big\" is not a number"),
        ("x = 0.5", "x 0.5", 2, "is not `@in NAME"),
        ("@in x", "@in w", 2, "no such parameter"),
        ("x: f32", "x: f32, n: u32", 3, "a pin is an f32"),
        ("x: f32", "x: f32, c: Context", 3, "must be called `context`"),
        ("// Doubles.", "//! @output surface", 1, "only for built-in nodes"),
        ("// Doubles.", "//! @titel Twice", 1, "is not @title"),
        ("2.0 * x", "read_blur(vec3f(x), vec2f()).x", 4, "only a built-in node"),
        ("f32) -> f32 {", "f32, r: Ramp) -> f32 { _ = read_curve(r, 0.0);", 3, "reader of another type"),
        (
            "0.5\nfn twice(",
            "0.5\n/// @in m = context.uv\nfn twice(m: Texture, ",
            3,
            "the context has no texture",
        ),
        (
            "0.5\nfn twice(",
            "0.5\n/// @in m = Texture(path: \"a.png\")\nfn twice(m: Texture, ",
            3,
            "cannot name an image",
        ),
    ];
    for (old, new, line, expected) in cases {
        for ending in ["\n", "\r\n"] {
            let problem = Code::typed(&good.replace(old, new).replace('\n', ending))
                .definition()
                .map(drop)
                .expect_err(new)
                .clone();
            assert!(problem.line == Some(line) && problem.message.contains(expected), "{new:.60}: {problem}");
        }
    }
    let chain: String = (0..5_000).map(|index| format!("fn f{index}() {{ f{}(); }}", index + 1)).collect();
    let whole = [
        ("", "write a function"),
        ("@group(0) @binding(0) var<uniform> u: f32;", "no bindings"),
        (&chain, "256"),
        ("fn f() { var a: array<f32, 100000000>; }", "16 KiB"),
    ];
    for (text, expected) in whole {
        assert_has(&Code::typed(text).definition().unwrap_err().message, expected);
    }
}

#[test]
fn no_cut_of_the_code_makes_it_panic() {
    let text = "//! @title Ünï\n/* a */ struct R { a: f32 }\n/// @in c = Curve([(0, 0)])\nfn f(c: Curve, x: f32) -> R { return R(read_curve(c, x)); }";
    assert!(Code::typed(text).definition().is_ok());
    assert!(text.char_indices().all(|(at, _)| Code::typed(&text[..at]).definition().is_err()));
}

#[test]
fn code_nodes_do_not_clash_with_each_other_or_with_the_library() {
    let text = |step: f32| {
        format!(
            "const STEP = {step};
            struct Sum {{ out: f32 }}
            fn luminance(x: f32) -> f32 {{ return x + STEP; }}
            fn node_add(x: f32) -> Sum {{ return Sum(luminance(x)); }}"
        )
    };
    // The first two are copies, as after Ctrl+D and a save.
    let look = with_code(
        "a: code x=0; b: code x=@a; c: code x=@b; luminance color=@c; add a=@luminance b=0.125; surface color=@add",
        &[("a", &text(0.25)), ("b", &text(0.25)), ("c", &text(0.0625))],
    );
    assert_draws(&look, 0.25 + 0.25 + 0.0625 + 0.125);
}

#[test]
fn t_is_generic_only_where_it_is_an_alias() {
    let tangent = "fn f(x: f32) -> f32 { let T = vec3f(x, 0.0, 0.0); return f32(T.x); }";
    let generic = "alias T = f32;\nfn half(x: T) -> T { return 0.5 * x; }";
    let nodes = "a: code x=0.5; b: code x=@a; v: multiply a=@b b=1,2,4; c: code x=@v; surface color=@c";
    assert_draws(&with_code(nodes, &[("a", tangent), ("b", generic), ("c", generic)]), [0.125, 0.25, 0.5]);
}

#[test]
fn code_can_branch_on_a_parameter() {
    let code = "fn pick(level: f32, a: Color) -> Color { if level > 0.5 { return a; } else { return vec3f(level); } }";
    let node = format!(
        r##""it": (kind: "code", code: {code:?}, inputs: {{"level": Param("Level"), "a": Param("A")}})"##
    );
    let mut look = showing_it(
        r##"parameters: {"Level": (value: Float(0.25)), "A": (value: Color("#ff00ff"))},"##,
        &node,
    );
    assert_draws(&look, 0.25);
    look.set_parameter("Level", "1").unwrap();
    assert_draws(&look, [1.0, 0.0, 1.0]);
}

#[test]
fn a_renamed_pin_of_a_code_node_keeps_its_wires_and_the_text_survives_a_save() {
    let before = "struct R { sum: f32 }\nfn f(a: f32, b: f32, c: f32) -> R { return R(a + b + c); }";
    let after =
        "// \"# \\ ü\nstruct R { total: f32 }\nfn f(first: f32, b: f32) -> R { return R(first + b); } // \"";
    let mut look =
        with_code("number; it: code a=@number b=0.25 c=1; surface color=@it.sum", &[("it", before)]);
    look.set_code(&"it".into(), Code::typed(after), Some(Code::typed(before).definition().unwrap()));
    assert_eq!(look.input("it", "b"), Some(&Input::Value(Value::Float(0.25))));
    let read = parse(&look.loose_text(library()).unwrap());
    assert_eq!(read.nodes["it"].code.as_ref().unwrap().text(), after);
    assert_draws(&read, 0.75);
    assert!(!compiled(&read).is_animated);
}

#[test]
fn a_users_node_folder_serves_all_their_looks_and_a_projects_hides_it() {
    let shell = Shell::with_project();
    shell.write("celgraph/nodes/deep/halve.wgsl", &HALVE.replace("0.5 *", "0.0 *"));
    shell.write("a.look.ron", &TWO_BANDS.replace("n_dot_l", "halve"));
    let center = |look: &str| shell.picture(&format!("{look} --model sphere --size 9x9")).get_pixel(4, 4).0;
    assert_eq!(center("a.look.ron"), [0x3a, 0x3f, 0x6b, 255]);
    assert_eq!(center("game/looks/house.look.ron"), [137, 0, 255, 255]);
    assert!(shell.run("list nodes", 0).lines().any(|id| id == "halve"));
    assert_has(&shell.run_in("game", "list nodes --json", 0), "\"id\": \"dim\"");

    shell.replace("celgraph/nodes/deep/halve.wgsl", "* color", "* colour");
    let message = shell.run("check a.look.ron", 1);
    assert_has(&message, "a.look.ron:4: node \"light\": ");
    assert_has(&message, "halve.wgsl:6: ");
    for named in ["celgraph/nodes", "celgraph/nodes/deep/halve.wgsl"] {
        assert_has(&shell.run(&format!("check {named}"), 1), "halve.wgsl:6: ");
    }
    shell.run("check classic_cel game game/nodes", 0);
}

#[test]
fn a_copy_of_a_built_in_node_works_as_a_users_file_and_as_code() {
    let is_open = |own: &&Arc<Definition>| own.output_kind.is_none() && own.reach_pin().is_none();
    for definition in library().definitions().filter(is_open) {
        let id = &definition.id;
        let text = library().text(id).unwrap().replace(&format!("node_{id}"), "node_mine");
        let pin = &definition.outputs[0].name;
        let output =
            if definition.category == "screen" && id != "depth_fade" { "surface; screen" } else { "surface" };
        let nodes =
            format!("a: {id}; b: mine; c: code; ab: add a=@a.{pin} b=@b.{pin}; all: add a=@ab b=@c.{pin}");
        let mut look = with_code(&format!("{nodes}; {output} color=@all"), &[("c", &text)]);
        look.kinds.insert("mine".into(), Kind { body: Body::Node(Code::of_file("mine", &text)), file: None });
        for (pin, option) in definition.inputs.iter().filter_map(|pin| Some((&pin.name, pin.options.last()?)))
        {
            ["a", "b", "c"]
                .iter()
                .for_each(|node| look.set_input(node, pin, Some(Value::Choice(option.name.clone()).into())));
        }
        let with_copies = compiled(&look);
        with_copies.validate().unwrap_or_else(|problem| panic!("{id}: {problem}"));
        look.set_input("all", "a", None);
        let alone = compiled(&look);
        assert_eq!(
            (alone.attributes, alone.is_animated),
            (with_copies.attributes, with_copies.is_animated),
            "{id}"
        );
    }
}

#[test]
fn code_at_its_limits_still_draws() {
    let (calls, zeros) = (
        (1..250).map(|index| format!("fn g{index}() -> f32 {{ return g{}(); }}", index - 1)),
        "+ x".repeat(200),
    );
    let text = format!(
        "fn g0() -> f32 {{ return 0.25; }} {}
        const TABLE = array({});
        fn main(x: f32) -> f32 {{ {} {{ return {}x {zeros}{} + g249() + TABLE[999]; }} }}",
        calls.collect::<String>(),
        "0.5, ".repeat(1_000),
        "if x > 1.0 { return x; } else ".repeat(128),
        "abs(".repeat(40),
        ")".repeat(40),
    );
    assert_draws(&with_code("code x=0; surface color=@code", &[("code", &text)]), 0.75);
}

#[test]
fn plain_comments_and_blank_lines_hide_no_doc_comment() {
    let text = format!(
        "// Our licence.\n{}",
        HALVE.replace("/// @in", "// Tuned.\n/// @in").replace("fn ", "///\n\nfn ")
    );
    let code = Code::of_file("halve", &text.replace("#ffffff", "#102030"));
    let definition = code.definition().unwrap();
    assert_eq!((&*definition.title, &*definition.help), ("Halve", "Half of a colour."));
    assert_eq!(definition.inputs[0].default.to_string(), "Color(\"#102030\")");
}

#[test]
fn a_module_holds_only_the_context_that_its_code_reads() {
    let of = |code: &str| compiled(&with_code("code; surface color=@code", &[("code", code)]));
    let timed =
        of("fn f(context: Context) -> f32 { let here = context; return sin(context.seconds) * here.front; }");
    timed.validate().unwrap();
    assert!(timed.is_animated && timed.wgsl.contains("context.seconds = "));
    for unread in ["fn host_light", "context.head_up", "out.uv", "context.view"] {
        assert!(!timed.wgsl.contains(unread), "{unread}");
    }
    let lit = of("fn f(lights: Lights) -> Color { return light_at(lights, lights.count - 1).color; }");
    lit.validate().unwrap();
    assert!(!lit.is_animated && lit.wgsl.contains("fn host_light") && !lit.wgsl.contains("context.seconds"));
}
