//! What `docs/limits.md` promises. A small file that comes to something huge is refused before that is made.

use base64::prelude::{BASE64_STANDARD, Engine};
use celgraph::compile::{Options, Setting, compile};
use celgraph::document::Place;
use celgraph::library::Library;
use celgraph::render::LookBuilder;
use serde_json::{Value as Json, json};

use crate::cli::Shell;
use crate::support::{GPU, chain, compiled, fixture, parse};

fn repeated(count: usize, each: impl Fn(usize) -> String) -> String {
    (1..=count).map(each).collect()
}

#[track_caller]
fn assert_refused(command: &str, name: &str, text: &str, expected: &str) {
    let shell = Shell::new();
    shell.write(name, text);
    shell.write("data.bin", &"\0".repeat(1 << 20));
    let refusal = shell.run(command, 1);
    assert!(refusal.contains(expected), "{expected}: {}", &refusal[..refusal.floor_char_boundary(400)]);
}

fn look_of(node: &str, groups: &str) -> String {
    let surface = r#""skin": (kind: "surface", inputs: {"color": Wire("it", "out")})"#;
    format!(r#"Look(version: 1, nodes: {{{surface}, "it": ({node})}}, groups: {{{groups}}})"#)
}

#[test]
fn a_look_of_20_000_nodes_validates() {
    compiled(&chain(20_000, 1e-5)).validate().unwrap();
}

#[test]
fn a_small_look_that_comes_to_too_much_is_refused() {
    let calls =
        repeated(60, |at| format!("fn g{at}(x: f32) -> f32 {{ return g{0}(x) + g{0}(x + 1.0); }}\n", at - 1));
    let code =
        look_of(&format!("kind: \"code\", code: \"fn g0(x: f32) -> f32 {{ return sin(x); }}\n{calls}\""), "");
    assert_refused("check a.look.ron", "a.look.ron", &code, "limit of 200000 operations");

    let out = r#""out": (kind: "group_output")"#;
    let doubling = repeated(15, |at| {
        format!(r#""g{at}": (nodes: {{"a": (kind: "g{0}"), "b": (kind: "g{0}"), {out}}}),"#, at - 1)
    });
    let long = "p".repeat(100_000);
    for node in [format!(r#"kind: "add", inputs: {{"{long}": Float(1)}}"#), format!(r#"kind: "{long}""#)] {
        let text =
            look_of(r#"kind: "g15""#, &format!(r#"{doubling} "g0": (nodes: {{"x": ({node}), {out}}})"#));
        assert_refused("check a.look.ron", "a.look.ron", &text, "limit of 512 MiB");
    }
}

#[test]
fn a_small_scene_that_comes_to_too_much_is_refused() {
    // Each counts 36 corners · 4¹⁰ / 2 triangles, and seven are more than 128 million.
    let dense = repeated(300, |at| format!(r#""m{at}": (file: "cube", repair: (subdivide: 10)),"#));
    let many = repeated(1_001, |at| format!(r#""m{at}": (file: "mascot"),"#));
    for (models, expected) in
        [(dense, r#"model "m7": with it, the scene passes"#), (many, "at most 1000 models")]
    {
        for command in ["check a.scene.ron", "render a.scene.ron -o a.png", "export a.scene.ron -o out"] {
            assert_refused(
                command,
                "a.scene.ron",
                &format!("Scene(version: 1, models: {{{models}}})"),
                expected,
            );
        }
    }
}

/// Only the header of a PNG.
fn png_that_declares(side: u32) -> String {
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::new(&mut bytes, side, side).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0x78, 0x9c]).unwrap();
    drop(writer);
    BASE64_STANDARD.encode(bytes)
}

#[test]
fn an_image_past_16_384_pixels_a_side_is_refused_by_its_header() {
    let look = look_of(r#"kind: "texture", inputs: {"map": Texture(path: "a.png")}"#, "");
    let packed = look.replace(
        "version: 1,",
        &format!(r#"version: 1, files: {{"a.png": "{}"}},"#, png_that_declares(16_385)),
    );
    assert_refused("check a.look.ron", "a.look.ron", &packed, "limit of 16384 pixels a side");

    let shell = Shell::new();
    shell.write("a.look.ron", &look);
    image::GrayImage::from_pixel(16_384, 2, [90].into()).save(shell.folder.path().join("a.png")).unwrap();
    assert_eq!(shell.picture("a.look.ron --model cube --size 9x9").get_pixel(4, 4).0, [90, 90, 90, 255]);
}

#[test]
fn a_small_gltf_that_comes_to_too_much_is_refused() {
    let zeros = |count: usize| json!({"componentType": 5126, "count": count, "type": "VEC3"});
    let primitive = |accessor: usize, targets: usize| json!({"attributes": {"POSITION": accessor}, "targets": vec![json!({"POSITION": accessor}); targets]});
    let mesh = |primitives: Vec<Json>| json!([{"primitives": primitives}]);
    let instanced =
        json!({"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1}}}});
    let numbered = |each: &dyn Fn(usize) -> Json| (0..9).map(each).collect::<Json>();
    let cases = [
        (
            json!({"nodes": vec![json!({"mesh": 0}); 300], "meshes": mesh(vec![primitive(1, 0)])}),
            "limit is 64000000",
        ),
        (
            json!({"nodes": vec![json!({"mesh": 0}); 2_000], "meshes": mesh(vec![primitive(0, 2_000)])}),
            "copies of meshes",
        ),
        (json!({"nodes": vec![instanced; 3_000], "meshes": mesh(Vec::new())}), "copies of meshes"),
        (json!({"meshes": mesh(vec![primitive(1, 1_000)])}), "morph offsets"),
        (json!({"accessors": vec![zeros(900_000); 1_000]}), "far more than its 1048576 bytes hold"),
        // A hundred gigabytes, if each were read.
        (
            json!({"buffers": vec![json!({"byteLength": 1, "uri": "data.bin"}); 100_000], "nodes": []}),
            "has no faces",
        ),
        (
            json!({
                "images": vec![json!({"uri": format!("data:image/png;base64,{}", png_that_declares(16_384))}); 9],
                "textures": numbered(&|at| json!({"source": at})),
                "materials": numbered(&|at| json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": at}}})),
            }),
            "pixels in all",
        ),
    ];
    for (changes, expected) in cases {
        let mut file = json!({
            "asset": {"version": "2.0"},
            "buffers": [{"byteLength": 1 << 20, "uri": "data.bin"}],
            "accessors": [zeros(3), zeros(900_000)],
            "meshes": mesh(vec![primitive(0, 0)]),
            "nodes": [{"mesh": 0}],
        });
        file.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        assert_refused("inspect a.gltf", "a.gltf", &file.to_string(), expected);
    }
}

#[test]
fn a_small_drawing_that_comes_to_too_much_is_refused() {
    let mut random = fastrand::Rng::with_seed(1);
    let scribble: String =
        (0..19_000).map(|_| format!(" L{},{}", random.u32(..999), random.u32(..999))).collect();
    let puppet = format!(
        r##"Puppet(version: 1, views: {{"front": (from: (0, 0))}}, strokes: {{"a": (fill: "#fff", parts: [{{"front": "M0,0{scribble} Z"}}])}})"##
    );
    assert_refused("check a.puppet.ron", "a.puppet.ron", &puppet, "crosses itself more than the limit");

    let clones =
        repeated(14, |at| format!(r##"<g id="a{at}"><use href="#a{0}"/><use href="#a{0}"/></g>"##, at - 1));
    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg"><path id="a0" d="M0,0{scribble} Z"/>{clones}</svg>"#
    );
    assert_refused("import views -o a.puppet.ron", "views/front.svg", &svg, "limit of 64 MiB");
}

#[test]
fn a_drawings_markers_are_left_out() {
    let shell = Shell::new();
    shell.write(
        "views/front.svg",
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="99" height="99">
            <marker id="tip"><rect width="3" height="3"/></marker>
            <path id="line" d="M0,0 L40,9 L80,50" stroke="red" marker-start="url(#tip)" style="marker-mid: url(#tip)"/>
        </svg>"#,
    );
    let mut puppet = celgraph::puppet::Puppet::default();
    let warnings = puppet.import(&shell.folder.path().join("views")).unwrap();
    assert!(puppet.strokes.keys().eq(["line"]) && warnings[0].message.contains("markers are left out"));
}

#[test]
fn a_look_that_needs_more_than_the_device_has_says_so_on_the_node() {
    // The least that WebGPU allows, and Vulkan for uniforms.
    let required_limits = wgpu::Limits { max_uniform_buffer_binding_size: 16_384, ..wgpu::Limits::default() };
    let mut gpu = GPU.clone();
    let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
    (gpu.device, gpu.queue) = pollster::block_on(gpu.adapter.request_device(&descriptor)).unwrap();
    let build = |fields: String| {
        let setting = Setting { has_shadows: true, lights: 1, ..Setting::default() };
        let options = Options { setting: Some(&setting), ..Options::default() };
        let compiled =
            compile(&parse(&format!("Look(version: 1, {fields})")), Library::builtin(), options).unwrap();
        LookBuilder::new(&gpu, 1).build(&compiled).err().map(|problem| problem.place)
    };
    let textures = |count: usize| {
        let pairs = repeated(count, |at| {
            format!(
                r#""t{at}": (kind: "texture", inputs: {{"map": Texture(slot: "{at}")}}),
                "s{at}": (kind: "add", inputs: {{"a": Wire("s{}", "out"), "b": Wire("t{at}", "out")}}),"#,
                at - 1
            )
        });
        format!(
            r#"nodes: {{{pairs} "s0": (kind: "lighting"), "skin": (kind: "surface", inputs: {{"color": Wire("s{count}", "out")}})}}"#
        )
    };
    // Of its 16 textures, the geometry buffer and the shadow map take two.
    assert_eq!(build(textures(14)), None);
    assert_eq!(build(textures(15)), Some(Place::Pin("t15".into(), "map".into())));

    let ramps = |count: usize| {
        let stops = repeated(64, |at| format!(r##"({at}, "#ffffff", Hard),"##));
        let parameters = repeated(count, |at| format!(r#""r{at}": (value: Ramp([{stops}])),"#));
        format!(r#"parameters: {{{parameters}}}, nodes: {{"skin": (kind: "surface")}}"#)
    };
    // A stop takes 32 bytes.
    assert_eq!(build(ramps(8)), None);
    assert_eq!(build(ramps(9)), Some(Place::Parameter("r9".into())));
}

#[test]
fn a_bake_holds_a_file_once_however_often_it_is_named() {
    let shell = Shell::new();
    let mut file: Json =
        serde_json::from_slice(&std::fs::read(fixture("gltf/mirrored_instances.gltf")).unwrap()).unwrap();
    file["buffers"].as_array_mut().unwrap().extend(vec![json!({"byteLength": 1, "uri": "data.bin"}); 50]);
    file["images"] = vec![json!({"uri": "a.png"}); 50].into();
    shell.write("a.gltf", &file.to_string());
    shell.write("data.bin", &"x".repeat(100_000));
    let mut random = fastrand::Rng::with_seed(1);
    let noise = image::GrayImage::from_vec(300, 300, (0..90_000).map(|_| random.u8(..)).collect());
    noise.unwrap().save(shell.folder.path().join("a.png")).unwrap();
    shell.run("bake normals a.gltf -o a.glb", 0);
    assert!((190_000..220_000).contains(&shell.folder.path().join("a.glb").metadata().unwrap().len()));
}
