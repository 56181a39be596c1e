#[path = "../../examples/make_docs/reference.rs"]
mod reference;

use celgraph::compile::{Options, compile};
use celgraph::document::Place;
use celgraph::library::{Library, NodeFile};

use crate::support::look;

fn with_node(text: &str) -> Library {
    let file = NodeFile { category: "test".into(), id: "mine".into(), text: text.to_owned().into() };
    Library::new(NodeFile::builtins().chain([file]))
}

const GOOD: &str = "//! @title Mine\n\n/// Doubles.\n/// @in x = 0.25 in 0..2  The input.\nfn node_mine(x: f32) -> f32 {\n    return 2.0 * x;\n}\n";

#[test]
fn every_built_in_node_parses_and_has_help() {
    let library = Library::builtin();
    for id in library.ids() {
        let definition = library.get(id).unwrap_or_else(|| panic!("{}", library.why_missing(id)));
        assert!(definition.help.ends_with('.') && !definition.keywords.is_empty(), "{id}");
    }
}

#[test]
fn the_reference_and_the_gallery_are_up_to_date() {
    let docs = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("docs");
    for (path, text) in reference::pages() {
        let page = docs.join(&path);
        assert!(
            std::fs::read_to_string(&page).is_ok_and(|saved| saved == text),
            "{path}: run the example make_docs"
        );
        let mut pictures = text.split(['"', '(', ')']).filter(|part| part.starts_with("images/"));
        assert!(pictures.all(|picture| page.with_file_name(picture).is_file()), "{path}");
    }
}

#[test]
fn a_node_needs_no_rust() {
    let library = with_node(GOOD);
    let definition = library.get("mine").unwrap();
    let pin = &definition.inputs[0];
    assert_eq!((&*definition.title, &*definition.help), ("Mine", "Doubles."));
    assert_eq!(
        (pin.default.to_string(), pin.range, &*pin.help),
        ("Float(0.25)".into(), Some((0.0, 2.0)), "The input.")
    );
}

#[test]
fn a_faulty_node_file_says_why() {
    let cases = [
        ("2.0 * x", "2.0 * y", "test/mine.wgsl:6: "),
        ("@title", "@titel", "`@titel Mine` is not"),
        ("@in x", "@in z", "mine.wgsl:4: @in z: the function has no such parameter; choose from: x"),
        ("@in x", "in x", "must list the parameters in order: x"),
        ("0..2", "0...", "is not `@in NAME"),
        ("0.25 in 0..2", "context.norml", r#"did you mean "normal"?"#),
        ("node_mine", "mine", "needs a function called node_mine"),
    ];
    for (good, bad, expected) in cases {
        let reason = with_node(&GOOD.replace(good, bad)).why_missing("mine");
        assert!(reason.contains(expected), "{bad}: {reason}");
    }
}

#[test]
fn a_naga_error_leads_back_to_node_and_pin() {
    // The file is valid on its own, and wrong only once the context's vector is passed for its number.
    let library = with_node(&GOOD.replace("0.25 in 0..2", "context.normal"));
    let look =
        look(r#""it": (kind: "mine"), "out": (kind: "surface", inputs: {"color": Wire("it", "out")})"#);
    let problem = compile(&look, &library, Options::default()).unwrap().validate().unwrap_err();
    assert_eq!(problem.place, Place::Pin("it".into(), "x".into()), "{problem}");

    // This one is wrong only in the copy of its function for vectors.
    let library =
        with_node(&GOOD.replace("/// Doubles.", "alias T = f32;\n/// Doubles.").replace("x: f32", "x: T"));
    let mut look = look;
    look.nodes
        .get_mut("it")
        .unwrap()
        .inputs
        .insert("x".into(), celgraph::value::Value::Vec2([0.0; 2]).into());
    let problem = compile(&look, &library, Options::default()).unwrap().validate().unwrap_err();
    assert_eq!(problem.place, Place::Node("it".into()), "{problem}");
}
