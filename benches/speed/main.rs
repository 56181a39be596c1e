//! Times what an artist waits for, beside peers and floors. `docs/performance.md` has the method and the figures.

mod canvas;
mod commands;
mod compiling;
mod cores;
mod editing;
mod exports;
mod frames;
mod growth;
mod model_files;
mod models;
mod plain;
mod puppets;
mod rewiring;
mod session;
mod set;
mod table;
mod timing;
mod unculled;
mod web;
mod workloads;

use std::path::PathBuf;
use std::process::Command;

use clap::{Parser, ValueEnum};

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Section {
    Rewiring,
    Web,
    Editing,
    Compiling,
    Frames,
    Commands,
    Memory,
    Models,
    Cores,
    Growth,
    Canvas,
    Exports,
    Puppets,
}

/// What runs in a process of its own, for a clean start or another driver.
#[derive(Clone, Copy, Debug, ValueEnum)]
enum Child {
    Triangle,
    FirstPicture,
    Memory,
    Web,
}

#[derive(Parser)]
struct Arguments {
    /// All, if none is named
    sections: Vec<Section>,
    /// A command that takes node counts, and prints a line of JSON with peer, nodes and min_ms for each
    #[arg(long)]
    peers: Option<PathBuf>,
    /// A VRM with MToon materials and outlines
    #[arg(long)]
    vrm: Option<PathBuf>,
    #[arg(long, hide = true)]
    child: Option<Child>,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

impl Child {
    fn command(self) -> Command {
        let mut command = Command::new(std::env::current_exe().expect("the benchmark has a file"));
        command.args(["--child", self.to_possible_value().expect("it has a name").get_name()]);
        command
    }
}

fn main() {
    let Arguments { sections, peers, vrm, child, .. } = Arguments::parse();
    match child {
        Some(Child::Triangle) => return plain::draw_triangle(),
        Some(Child::FirstPicture) => return commands::show_first_picture(),
        Some(Child::Memory) => return editing::measure_memory(),
        Some(Child::Web) => return web::measure(vrm.as_deref()),
        None => println!("On {}.", set::gpu().adapter.get_info().name),
    }
    for section in
        Section::value_variants().iter().filter(|own| sections.is_empty() || sections.contains(own))
    {
        table::start(&format!("{section:?}"));
        match section {
            Section::Rewiring => rewiring::run(),
            Section::Web => web::run(vrm.as_deref()),
            Section::Editing => editing::run(),
            Section::Compiling => compiling::run(peers.as_deref()),
            Section::Frames => frames::run(),
            Section::Commands => commands::run(),
            Section::Memory => timing::pass_on(&mut Child::Memory.command()),
            Section::Models => models::run(),
            Section::Cores => cores::run(),
            Section::Growth => growth::run(),
            Section::Canvas => canvas::run(),
            Section::Exports => exports::run(),
            Section::Puppets => puppets::run(),
        }
    }
}
