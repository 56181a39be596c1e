use std::fs;
use std::process::Command;

use serde_json::Value as Json;
use tempfile::TempDir;

use crate::support::{TWO_BANDS, rgb};

/// An empty folder to run the program in, with no display and no user presets.
pub struct Shell {
    pub folder: TempDir,
    pub has_gpu: bool,
}

impl Shell {
    pub fn new() -> Self {
        let shell = Self { folder: TempDir::new().unwrap(), has_gpu: true };
        shell.write("a.look.ron", TWO_BANDS);
        shell
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap()
    }

    /// Runs a command line, and returns stdout if it should succeed and stderr if it should not.
    #[track_caller]
    pub fn run(&self, line: &str, status: i32) -> String {
        self.run_in(".", line, status)
    }

    #[track_caller]
    pub fn run_in(&self, folder: &str, line: &str, status: i32) -> String {
        let mut command = self.command(env!("CARGO_BIN_EXE_celgraph"), folder, line);
        if !self.has_gpu {
            // A backend that this build does not have.
            command.env("WGPU_BACKEND", "noop");
        }
        let output = command.output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "{line}: {stderr}");
        if status == 0 { stdout } else { stderr }
    }

    /// With none of the user's own files or git settings.
    pub fn command(&self, program: &str, folder: &str, line: &str) -> Command {
        let (mut command, home) = (Command::new(program), self.folder.path());
        command.args(line.split_whitespace()).current_dir(home.join(folder));
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"] {
            command.env_remove(name);
        }
        command
            .env("CELGRAPH_DATA_DIR", home.join("celgraph"))
            .env("GIT_CEILING_DIRECTORIES", home.parent().unwrap());
        command.env("GIT_CONFIG_GLOBAL", home.join("gitconfig")).env("GIT_CONFIG_NOSYSTEM", "1");
        command
    }

    pub fn picture(&self, line: &str) -> image::RgbaImage {
        self.run(&format!("render {line} -o new/folder/out.png"), 0);
        image::open(self.folder.path().join("new/folder/out.png")).unwrap().into_rgba8()
    }
}

#[test]
fn check_takes_files_folders_and_presets() {
    let shell = Shell::new();
    shell.write("cast/deep/B.LOOK.RON", TWO_BANDS);
    let lines = shell.run("check a.look.ron cast two_tone --timings", 0);
    assert_eq!(lines.lines().count(), 3);
    for line in lines.lines() {
        let timings: Json = serde_json::from_str(line).unwrap();
        assert!(["load_ms", "emit_ms", "validate_ms"].iter().all(|key| timings[key].is_f64()));
    }
}

#[test]
fn bad_input_exits_1_names_its_place_and_writes_nothing() {
    let shell = Shell::new();
    shell.write("kept.png", "kept");
    let cases = [
        ("n_dot_l", "n_dot_m", "bad.look.ron:4: node \"light\": unknown kind"),
        ("\"edge\"", "\"egde\"", "bad.look.ron:5: node \"split\", pin \"egde\""),
        ("Wire(\"light\"", "Wire(\"paint\"", "closes a cycle"),
        (
            "\"n_dot_l\"",
            "\"texture\", inputs: {\"map\": Texture(path: \"gone.png\")}",
            "gone.png: file not found",
        ),
        (
            "\"n_dot_l\"",
            "\"texture\", inputs: {\"map\": Texture(path: \"kept.png\")}",
            "bad.look.ron:4: node \"light\", pin \"map\"",
        ),
        (
            "nodes: {",
            "nodes: {\"idle\": (kind: \"texture\", inputs: {\"map\": Texture(path: \"gone.png\")}),",
            "node \"idle\"",
        ),
        ("nodes: {", "nodes: {{", "bad.look.ron:"),
    ];
    for (good, bad, expected) in cases {
        shell.write("bad.look.ron", &TWO_BANDS.replace(good, bad));
        for command in
            ["check bad.look.ron a.look.ron", "export bad.look.ron -o out", "render bad.look.ron -o kept.png"]
        {
            let message = shell.run(command, 1);
            assert!(message.contains(expected), "{command}: {message}");
        }
    }
    shell.write("bad.obj", "v 0 0 0\nf 1 2 3\n");
    assert!(shell.run("render a.look.ron --model bad.obj -o kept.png", 1).contains("bad.obj:2:"));
    assert!(shell.run("render two_tones -o kept.png", 1).contains("did you mean \"two_tone\""));
    assert!(shell.run("render two_tone --set Lihgt=#fff -o kept.png", 1).contains("did you mean \"Light\""));
    assert!(shell.run("gone.look.ron", 1).contains("gone.look.ron: file not found"));
    assert_eq!(shell.read("kept.png"), "kept");
    assert!(!shell.folder.path().join("out").exists());
}

#[test]
fn bad_usage_exits_2() {
    let shell = Shell::new();
    let flags = [
        "--size 0x5",
        "--size 99999x5",
        "--view 3",
        "--zoom 0",
        "--zoom nan",
        "--background blue",
        "--samples 3",
        "--set x",
    ];
    for flag in flags {
        shell.run(&format!("render a.look.ron -o a.png {flag}"), 2);
    }
    for line in [
        "render a.look.ron",
        "render two_tone -o a.look.ron",
        "export a.look.ron -o x --target unreal",
        "list",
        "check",
    ] {
        shell.run(line, 2);
    }
}

#[test]
fn without_an_adapter_only_render_fails_and_says_what_to_install() {
    let shell = Shell { has_gpu: false, ..Shell::new() };
    shell.run("check anime_face", 0);
    shell.run("export anime_face -o out", 0);
    assert!(shell.run("render a.look.ron -o a.png", 1).contains("no graphics adapter was found: "));
}

#[test]
fn render_obeys_its_flags() {
    let shell = Shell::new();
    let picture =
        shell.picture("a.look.ron --model sphere --size 120x80 --background #123456 --light -90,0 --ortho");
    assert_eq!(picture.dimensions(), (120, 80));
    assert_eq!([0, 40, 80].map(|x| picture.get_pixel(x, 40).0), [0x123456, 0xffd9b0, 0x3a3f6b].map(rgb));

    let picture = shell.picture(
        "two_tone --model cube --size 40x40 --view -90,0 --light -90,10 --set Light=#0a0b0c --zoom 3",
    );
    assert!(picture.pixels().all(|pixel| pixel.0 == rgb(0x0a0b0c)));

    let picture = shell.picture("torus --size 64x64 --background transparent --samples 1");
    assert!(picture.pixels().all(|pixel| matches!(pixel[3], 0 | 255)));
    assert_eq!([32, 12].map(|x| picture.get_pixel(x, 32)[3]), [0, 255]);

    shell.write("clock.look.ron", &TWO_BANDS.replace("n_dot_l", "time"));
    assert_eq!(
        shell.picture("clock.look.ron --model sphere --size 9x9 --time 0.3").get_pixel(4, 4).0,
        rgb(0xffd9b0)
    );
}

#[test]
fn export_replaces_only_its_own_files() {
    let shell = Shell::new();
    shell.write("out/a.json", "{\"mine\": true}");
    assert!(shell.run("export a.look.ron -o out", 1).contains("a.json: is in the way"));
    assert_eq!(shell.read("out/a.json"), "{\"mine\": true}");
    assert!(!shell.folder.path().join("out/a.wgsl").exists());

    assert_eq!(shell.run("export a.look.ron -o fresh --target wgsl", 0).lines().count(), 10);
    shell.write("a.look.ron", &TWO_BANDS.replace("0.2", "0.625"));
    shell.run("export a.look.ron -o fresh", 0);
    assert!(shell.read("fresh/a.wgsl").contains("0.625"));

    shell.write("fresh/a.wgsl", &shell.read("fresh/a.wgsl").replace('\n', "\r\n"));
    shell.run("export a.look.ron -o fresh", 0);
    shell.write("fresh/a.wgsl", "// tuned by hand");
    assert!(shell.run("export a.look.ron -o fresh", 1).contains("changed since"));

    shell.run("export cartoon_metal -o fresh", 0);
    let map = "fresh/cartoon_metal.textures/t_matcap.png";
    assert!(
        shell
            .run(&format!("render cartoon_metal --set Matcap={map} -o ./{map}"), 1)
            .contains("not overwritten")
    );
    shell.write("fresh/cartoon_metal.textures/notes.txt", "mine");
    shell.run("export cartoon_metal -o fresh --set Matcap=", 0);
    assert_eq!(shell.folder.path().join("fresh/cartoon_metal.textures").read_dir().unwrap().count(), 1);
    assert_eq!(shell.read("fresh/cartoon_metal.textures/notes.txt"), "mine");
}

#[test]
fn export_never_replaces_an_image_that_the_look_reads() {
    let shell = Shell::new();
    shell.run("export warm_and_cool -o out", 0);
    let (paint, map) =
        ("out/warm_and_cool.textures/t_cool_ramp.png", "out/warm_and_cool.textures/t_warm_ramp.png");
    let before = fs::read(shell.folder.path().join(map)).unwrap();
    let textures = format!(
        r#""texture", inputs: {{"map": Texture(path: "{map}"), "uv": Wire("warm_ramp", "out")}}),
        "warm_ramp": (kind: "texture", inputs: {{"map": Texture(path: "{paint}")}}"#
    );
    // The node `warm_ramp` reads the cool one, so its export would land on the map that the other node reads.
    shell.write("warm_and_cool.look.ron", &TWO_BANDS.replace("\"n_dot_l\"", &textures));
    assert!(shell.run("export warm_and_cool.look.ron -o out", 1).contains("t_warm_ramp.png: is in the way"));
    assert_eq!(fs::read(shell.folder.path().join(map)).unwrap(), before);
}

#[test]
fn list_gives_one_id_a_line_or_json() {
    let shell = Shell::new();
    for (kind, expected) in [("nodes", "face_threshold"), ("presets", "classic_cel")] {
        let ids = shell.run(&format!("list {kind}"), 0);
        let json: Vec<Json> = serde_json::from_str(&shell.run(&format!("list {kind} --json"), 0)).unwrap();
        assert!(
            ids.lines().any(|id| id == expected)
                && json.iter().map(|entry| entry["id"].as_str().unwrap()).eq(ids.lines())
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_users_preset_is_found_by_name_and_the_editor_asks_for_a_display() {
    let shell = Shell::new();
    shell.write("celgraph/presets/mine.look.ron", TWO_BANDS);
    assert!(shell.run("list presets", 0).lines().any(|id| id == "mine"));
    shell.run("export mine -o out", 0);
    assert!(shell.run("mine cube", 1).contains("needs a display"));
}

#[test]
fn completions_know_each_command_and_its_flags() {
    let shell = Shell::new();
    for name in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = shell.run(&format!("completions {name}"), 0);
        assert!(["render", "turntable", "leave-out"].iter().all(|word| script.contains(word)), "{name}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_result_that_a_full_disk_refuses_is_a_failure() {
    let shell = Shell::new();
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let output =
        shell.command(env!("CARGO_BIN_EXE_celgraph"), "", "list nodes").stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("No space left"));
}
