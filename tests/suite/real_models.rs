//! Other people's files, which are not in the repository. `CELGRAPH_MODELS` names a folder whose `SOURCES.md` has a
//! table with a file in its first column and that file's triangles in its fourth. Run them with `--ignored`.

use std::path::PathBuf;

use celgraph::model::{Model, Pose};
use celgraph::scene::{Bearing, Scene};
use celgraph::value::Color;

use crate::support::{preset, render};

fn listed() -> Vec<(PathBuf, usize)> {
    let folder =
        PathBuf::from(std::env::var_os("CELGRAPH_MODELS").expect("CELGRAPH_MODELS names the folder"));
    let table = std::fs::read_to_string(folder.join("SOURCES.md")).unwrap();
    let rows = table
        .lines()
        .filter(|line| line.starts_with("| `"))
        .map(|line| line.split('|').map(str::trim).collect::<Vec<_>>());
    let listed: Vec<_> =
        rows.map(|cells| (folder.join(cells[1].trim_matches('`')), cells[4].parse().unwrap())).collect();
    assert!(!listed.is_empty());
    listed
}

#[test]
#[ignore = "needs CELGRAPH_MODELS"]
fn each_has_its_triangles_and_comes_up_framed() {
    let mut scene = Scene { background: Color::TRANSPARENT, ..Scene::default() };
    scene.camera.from = Bearing { yaw: 25.0, pitch: 15.0 };
    for (path, triangles) in listed() {
        let model = Model::open(&path).unwrap();
        assert_eq!(model.triangles(), triangles, "{path:?}");
        let picture = render(&preset("classic_cel"), &model, &scene, [128, 128], 1);
        let covered: Vec<[u32; 2]> =
            picture.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 0).map(|(x, y, _)| [x, y]).collect();
        let spans = [0, 1].map(|axis| {
            let (low, high) =
                covered.iter().fold((128, 0), |(low, high), at| (at[axis].min(low), at[axis].max(high)));
            assert!(low > 2 && high < 125, "{path:?} reaches the edge");
            high.saturating_sub(low)
        });
        assert!(spans[0].max(spans[1]) > 50, "{path:?} spans {spans:?}");
    }
}

#[test]
#[ignore = "needs CELGRAPH_MODELS"]
fn each_clip_keeps_its_model_in_one_piece() {
    for (path, _) in listed() {
        let model = Model::open(&path).unwrap();
        for clip in &model.rig.clips {
            let posture = model
                .rig
                .posture(&Pose { clip: Some(clip.name.clone()), ..Pose::default() }, clip.duration / 3.0);
            let is_near =
                |position: glam::Vec3| position.distance(model.bounds.center) < 3.0 * model.bounds.radius;
            let posed = model.mesh.deformed(&posture.deformation);
            assert!(
                posed.iter().all(|vertex| is_near(vertex.position) && vertex.normal.is_normalized()),
                "{path:?}: {}",
                clip.name
            );
        }
    }
}
