//! The outcomes, on the terminal and as a page of the docs.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::time::Duration;

use clap::ValueEnum;
use image::{RgbImage, imageops};

use crate::cases::SIZE;
use crate::verdict::{BOUND, Outcome};
use crate::{Engine, home, out};

const PICTURED: [(&str, &str); 5] = [
    ("classic_cel", "shadow"),
    ("western_comic", "texture"),
    ("lightmap_and_face_map", "posed"),
    ("toon_water", "lights"),
    ("cartoon_metal", "mirrored"),
];

/// Returns the number of failures.
pub fn print(engine: Engine, outcomes: &[Outcome], time: Duration) -> usize {
    let mut failures = BTreeMap::<_, Vec<_>>::new();
    for outcome in outcomes {
        failures.entry((&outcome.look, &outcome.failure)).or_default().push(&*outcome.case);
    }
    for ((look, failure), cases) in failures {
        failure
            .iter()
            .for_each(|failure| println!("FAILED {} {look} {}: {failure}", engine.name(), cases.join(",")));
    }
    let failed = outcomes.iter().filter(|outcome| outcome.failure.is_some()).count();
    let allowed =
        outcomes.iter().filter(|outcome| outcome.failure.is_none() && outcome.cause.is_some()).count();
    let passed = outcomes.len() - failed - allowed;
    println!(
        "{}: {passed} pass, {allowed} under {BOUND} % for a known cause, {failed} fail, in {} s",
        engine.name(),
        time.as_secs()
    );
    failed
}

fn read(engine: Engine) -> Vec<Outcome> {
    let saved = std::fs::read(out().join(engine.name()).join("outcomes.json"));
    saved.map_or(Vec::new(), |json| serde_json::from_slice(&json).unwrap())
}

/// Saves these in place of earlier outcomes of the same look and case, so that a long run can be done in parts.
pub fn keep(engine: Engine, outcomes: Vec<Outcome>) {
    let all = read(engine)
        .into_iter()
        .chain(outcomes)
        .map(|outcome| ((outcome.look.clone(), outcome.case.clone()), outcome));
    let latest: Vec<Outcome> = all.collect::<BTreeMap<_, _>>().into_values().collect();
    std::fs::write(out().join(engine.name()).join("outcomes.json"), serde_json::to_string(&latest).unwrap())
        .unwrap();
}

pub fn publish() {
    let engines = Engine::value_variants().iter().filter(|engine| **engine != Engine::Stages);
    let runs: Vec<(Engine, Vec<Outcome>)> = engines.map(|&engine| (engine, read(engine))).collect();
    assert!(runs.iter().all(|(_, outcomes)| !outcomes.is_empty()), "run every engine first");
    let docs = home().join("../../docs");
    std::fs::write(docs.join("engine-matrix.md"), page(&runs)).unwrap();

    let mut sheet = RgbImage::new(SIZE * (1 + runs.len() as u32), SIZE * PICTURED.len() as u32);
    for (row, (look, case)) in (0..).zip(PICTURED) {
        let (_, outcomes) = runs.iter().find(|(engine, _)| *engine == Engine::ThreeWebgl).unwrap();
        let ours = outcomes.iter().find(|outcome| outcome.look == look && outcome.case == case).unwrap();
        let theirs = runs
            .iter()
            .map(|(engine, _)| out().join(format!("{}/pictures/{look}.{case}.png", engine.name())));
        for (column, path) in (0..).zip([ours.reference.clone()].into_iter().chain(theirs)) {
            imageops::replace(
                &mut sheet,
                &image::open(path).unwrap().into_rgb8(),
                column * i64::from(SIZE),
                row * i64::from(SIZE),
            );
        }
    }
    let file = std::fs::File::create(docs.join("images/engines.jpg")).unwrap();
    sheet.write_with_encoder(image::codecs::jpeg::JpegEncoder::new_with_quality(file, 88)).unwrap();
}

fn page(runs: &[(Engine, Vec<Outcome>)]) -> String {
    let names: Vec<String> = runs.iter().map(|(engine, _)| engine.name()).collect();
    let table = |title: &str,
                 rows: Vec<String>,
                 is_in: &dyn Fn(&str, &Outcome) -> bool,
                 cell: &dyn Fn(Vec<&Outcome>) -> String| {
        let mut table =
            format!("| {title} | {} |\n| --- |{}\n", names.join(" | "), " --- |".repeat(names.len()));
        for row in rows {
            let cells = runs
                .iter()
                .map(|(_, outcomes)| cell(outcomes.iter().filter(|outcome| is_in(&row, outcome)).collect()));
            _ = writeln!(table, "| {row} | {} |", cells.collect::<Vec<_>>().join(" | "));
        }
        table
    };
    let listed = |name: &dyn Fn(&Outcome) -> &String| {
        let all: indexmap::IndexSet<String> = runs[0].1.iter().map(|outcome| name(outcome).clone()).collect();
        all.into_iter().collect::<Vec<_>>()
    };
    let tally = |outcomes: Vec<&Outcome>| {
        let mut percents: Vec<f32> = outcomes.iter().map(|outcome| outcome.percent).collect();
        percents.sort_by(f32::total_cmp);
        let within = percents.iter().filter(|percent| **percent >= BOUND).count();
        format!("{within} of {}, median {:.1}", percents.len(), floor(percents[percents.len() / 2]))
    };
    let worst = |outcomes: Vec<&Outcome>| {
        let Some(worst) = outcomes.into_iter().min_by(|a, b| a.percent.total_cmp(&b.percent)) else {
            return String::new();
        };
        let note = worst.failure.as_ref().map(|_| "FAILS").or(worst.cause.as_deref());
        let note = note.map_or(String::new(), |note| format!(" ({}: {note})", worst.case));
        format!("{:.1}{}{note}", floor(worst.percent), if worst.is_partial { "†" } else { "" })
    };
    format!(
        "# Engine matrix\n\n\
         `cargo test --test engines -- --publish` writes this page. [The proof](engines.md#the-proof) tells what is drawn, and \
         explains each cause.\n\n\
         ![Five presets in celgraph and in each engine](images/engines.jpg)\n\n\
         From the left: celgraph, {}. From the top: {}.\n\n\
         ## By case\n\nHow many looks have {BOUND} % of the model's pixels within 2 levels, and the median percentage. \
         webgpu and unity-stubs have no shadow map, so their `shadow` is compared with a picture without shadows.\n\n{}\n\
         ## By look\n\nThe percentage in the look's worst case, apart from `shadow`. † marks an export with `--leave-out`, which is \
         compared with the look without those nodes.\n\n{}",
        names.join(", "),
        PICTURED.map(|(look, case)| format!("`{look}` ({case})")).join(", "),
        table("Case", listed(&|outcome| &outcome.case), &|case, outcome| outcome.case == case, &tally),
        table(
            "Look",
            listed(&|outcome| &outcome.look),
            &|look, outcome| outcome.look == look && outcome.case != "shadow",
            &worst
        ),
    )
}

/// So that nothing under the bound is shown as meeting it.
fn floor(percent: f32) -> f32 {
    (percent * 10.0).floor() / 10.0
}
