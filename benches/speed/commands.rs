//! Whole processes, from their start to their end.

use crate::Child;
use crate::session::Session;
use crate::set::{Set, new_folder, presets};
use crate::table::{Goal, row};
use crate::timing::{celgraph, in_turns, median, most, time, time_afresh, time_process};

pub fn show_first_picture() {
    Session::start(&[]).frames_until(|editor| !editor.hot_swap().looks().is_empty());
    // The picture is there, whatever other threads still have to do.
    std::process::exit(0);
}

pub fn run() {
    let folder = new_folder();
    let render = |more: &[&str]| {
        celgraph(folder.path(), &[&["render", "classic_cel", "-o", "out.png"], more].concat())
    };
    let mut commands = [
        Child::Triangle.command(),
        Child::FirstPicture.command(),
        render(&[]),
        render(&["--model", "sphere", "--size", "256x256"]),
    ];
    let [triangle, times @ ..] = in_turns(9, || commands.each_mut().map(time_process));
    let names = [
        "The editor's start to its first picture",
        "`render classic_cel`",
        "The same on the sphere, at 256 × 256",
    ];
    for (name, time) in names.into_iter().zip(times) {
        row(name, time, "ms").beside("A process that draws a triangle", triangle, Goal::Within(2.0));
    }

    let mut set = Set::new(r#"Scene(version: 1, models: {"mascot": (file: "mascot")})"#, 1024);
    let looks = set.own_looks();
    let frame = median((1..=5).map(|turn| {
        set.scene.turn_degrees = turn as f32;
        time(|| set.draw(&looks))
    }));
    row("Of the first `render`, the frame alone, with all built and loaded", frame, "ms").beside(
        "The same process",
        triangle,
        Goal::None,
    );

    for (name, more) in [
        ("check", &[][..]),
        ("export", &["-o", "out"]),
        ("export", &["-o", "out", "--target", "three", "--leave-out"]),
    ] {
        let of_preset = |(preset, _): (String, _)| {
            let mut command = celgraph(folder.path(), &[&[name, &preset], more].concat());
            // With no backend to choose, a command that started the device would fail.
            command.env("WGPU_BACKEND", "none");
            median((0..5).map(|_| time_afresh(&mut command)))
        };
        let times: Vec<f64> = presets().into_iter().map(of_preset).collect();
        let target = more.get(3).map_or(String::new(), |target| format!(" --target {target} --leave-out"));
        row(format!("`{name}{target}` without a device, the median preset"), median(times.clone()), "ms")
            .at_most(20.0);
        row("The slowest preset", most(times), "ms").at_most(20.0);
    }
}
