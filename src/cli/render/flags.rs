//! The flags of `render` that change a scene.

use std::path::PathBuf;

use clap::Args;
use glam::{UVec2, Vec3};

use crate::document::{Name, Problem};
use crate::model::{Axis, Normals};
use crate::puppet::Stance;
use crate::scene::{Bearing, Camera, Cast, Ground, Scene};
use crate::value::{Color, MOST_PIXELS_A_SIDE};

#[derive(Args)]
#[command(next_help_heading = "Camera and light")]
pub struct Staging {
    /// Start from one of the scene's named shots
    #[arg(long, value_name = "NAME")]
    pub shot: Option<String>,
    /// Where the camera is, in degrees: 0,0 is from +Z, yaw 90 from +X, and pitch 90 from above [default: 0,0]
    #[arg(long, value_name = "YAW,PITCH", value_parser = bearing, allow_hyphen_values = true)]
    view: Option<Bearing>,
    /// Magnify the centred model; 1 fits it whole with a margin [default: 1]
    #[arg(long, value_name = "F", value_parser = zoom)]
    zoom: Option<f32>,
    /// Use an orthographic camera
    #[arg(long)]
    ortho: bool,
    /// Where the key light comes from, in degrees as for --view [default: -40,35]
    #[arg(long, value_name = "YAW,PITCH", value_parser = bearing, allow_hyphen_values = true)]
    light: Option<Bearing>,
    /// Leave out cast shadows
    #[arg(long)]
    no_shadows: bool,
    /// Put a ground under the models
    #[arg(long)]
    ground: bool,
    /// '#rrggbb' or transparent
    #[arg(long, value_name = "COLOR", value_parser = Color::from_hex_or_transparent)]
    pub background: Option<Color>,
}

impl Staging {
    pub fn apply(&self, scene: &mut Scene) {
        scene.camera.from = self.view.unwrap_or(scene.camera.from);
        if let Some(zoom) = self.zoom {
            scene.camera.frame(None);
            scene.camera.zoom = zoom;
        }
        scene.camera.orthographic |= self.ortho;
        self.light.into_iter().for_each(|from| scene.light_from(from));
        scene.shadows &= !self.no_shadows;
        scene.ground = scene.ground.or(self.ground.then(Ground::default));
        scene.background = self.background.unwrap_or(scene.background);
    }
}

#[derive(Args)]
#[command(next_help_heading = "Pose")]
pub struct Posing {
    /// The time in the clip and in the look. Without a scene or --clip, a model's first clip plays
    #[arg(long, value_name = "SECONDS", value_parser = number, allow_hyphen_values = true)]
    pub time: Option<f32>,
    /// The clip to play
    #[arg(long, value_name = "NAME")]
    clip: Option<Name>,
    /// Take further clips from another file, by the names of its bones
    #[arg(long = "clips", value_name = "FILE")]
    clip_files: Vec<PathBuf>,
    /// Set a morph's weight
    #[arg(long = "morph", value_name = "NAME=WEIGHT", value_parser = morph)]
    morphs: Vec<(Name, f32)>,
    /// Turn the head, in degrees: to its left, and up
    #[arg(long, value_name = "YAW,PITCH", value_parser = bearing, allow_hyphen_values = true)]
    head: Option<Bearing>,
    /// The bone that is the head, in place of the one that is found
    #[arg(long, value_name = "NAME")]
    head_bone: Option<Name>,
    /// A puppet's pose, or a blend from one to another. An empty name is at rest
    #[arg(long, value_name = "NAME[,NAME,SHARE]", value_parser = stance)]
    pose: Option<Stance>,
    /// Turn a puppet in the picture, anticlockwise
    #[arg(long, value_name = "DEGREES", value_parser = number, allow_hyphen_values = true)]
    roll: Option<f32>,
}

impl Posing {
    pub fn before_loading(&self, scene: &mut Scene) {
        scene.seconds = self.time.unwrap_or(scene.seconds);
        scene.models.values_mut().for_each(|placed| placed.clip_files.extend_from_slice(&self.clip_files));
    }

    /// Each flag goes to the models that have what it names. It is an error if none has.
    pub fn after_loading(&self, scene: &mut Scene, cast: &Cast, is_scene_file: bool) -> Result<(), Problem> {
        let mut refusals: Option<Vec<(Name, String)>> = None;
        let mut has_head = false;
        for (name, placed) in &mut scene.models {
            let Some((model, rig)) = cast.model(name).map(|model| (model, &model.rig)) else { continue };
            let asked = crate::model::Pose {
                clip: self.clip.clone(),
                morphs: self.morphs.iter().cloned().collect(),
                head: Vec3::ZERO,
                head_bone: self.head_bone.clone(),
                puppet: self.pose.clone().unwrap_or_default(),
            };
            let lacking = model.check_pose(&asked);
            let has = |name: &&Name| lacking.iter().all(|(other, _)| other != name);
            let all = refusals.get_or_insert_with(|| {
                lacking.iter().map(|(name, why)| ((*name).clone(), why.clone())).collect()
            });
            all.retain(|(name, _)| !has(&name));

            let pose = &mut placed.pose;
            // Those of a second file are the ones that were asked for.
            let first = rig.clips.iter().find(|clip| clip.is_borrowed()).or(rig.clips.first());
            let plays = !self.clip_files.is_empty() || (self.time.is_some() && !is_scene_file);
            let first = first.filter(|_| plays).map(|clip| clip.name.clone());
            pose.clip = self.clip.as_ref().filter(has).cloned().or(first).or(pose.clip.take());
            pose.head_bone = self.head_bone.as_ref().filter(has).cloned().or(pose.head_bone.take());
            pose.morphs.extend(self.morphs.iter().filter(|(name, _)| has(&name)).cloned());
            pose.head = self.head.map_or(pose.head, |head| Vec3::new(head.yaw, head.pitch, 0.0));
            if model.puppet.is_some() {
                let roll = self.roll.unwrap_or(pose.puppet.roll);
                let asked = self
                    .pose
                    .clone()
                    .filter(|own| own.name.iter().chain(&own.towards).all(|name| has(&name)));
                pose.puppet = Stance { roll, ..asked.unwrap_or(pose.puppet.clone()) };
            }
            has_head |= rig.head_for(pose).is_some();
        }
        match refusals.into_iter().flatten().next() {
            Some((_, message)) => Err(Problem::new(message)),
            None if self.head.is_some() && !has_head => {
                Err(Problem::new("no head bone was found; name one with --head-bone"))
            }
            None => Ok(()),
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Mesh repair")]
pub struct Repairing {
    /// The file's axis that points up: x, y, z, -x, -y or -z
    #[arg(long, value_name = "AXIS", value_parser = axis, allow_hyphen_values = true)]
    up: Option<Axis>,
    /// Turn an inside-out mesh the right way
    #[arg(long)]
    flip: bool,
    /// Flip each separate piece that is inside out
    #[arg(long)]
    outward: bool,
    /// Catmull-Clark subdivision, this many times
    #[arg(long, value_name = "N")]
    subdivide: Option<u8>,
    /// Replace the file's normals: flat, smooth, or smooth up to an angle in degrees
    #[arg(long, value_name = "HOW", value_parser = normals)]
    normals: Option<Normals>,
}

impl Repairing {
    pub fn apply(&self, scene: &mut Scene) {
        for repair in scene.models.values_mut().map(|placed| &mut placed.repair) {
            repair.up = self.up.unwrap_or(repair.up);
            repair.flip |= self.flip;
            repair.outward |= self.outward;
            repair.subdivide = self.subdivide.unwrap_or(repair.subdivide);
            repair.normals = self.normals.unwrap_or(repair.normals);
        }
    }
}

pub fn size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=MOST_PIXELS_A_SIDE).contains(side));
    text.split_once(['x', 'X'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)))
        .ok_or_else(|| format!("write WIDTHxHEIGHT, each from 1 to {MOST_PIXELS_A_SIDE}"))
}

pub fn samples(text: &str) -> Result<u32, &'static str> {
    text.parse().ok().filter(|count| [1, 2, 4, 8, 16].contains(count)).ok_or("write 1, 2, 4, 8 or 16")
}

fn number(text: &str) -> Result<f32, &'static str> {
    text.trim().parse().ok().filter(|number: &f32| number.is_finite()).ok_or("it is not a number")
}

fn zoom(text: &str) -> Result<f32, &'static str> {
    number(text).ok().filter(|zoom| Camera::ZOOMS.contains(zoom)).ok_or("write a number from 0.001 to 1000")
}

fn bearing(text: &str) -> Result<Bearing, &'static str> {
    let (yaw, pitch) = text.split_once(',').ok_or("write YAW,PITCH in degrees")?;
    Ok(Bearing { yaw: number(yaw)?, pitch: number(pitch)? })
}

fn morph(text: &str) -> Result<(Name, f32), &'static str> {
    let (name, weight) = text.rsplit_once('=').ok_or("write NAME=WEIGHT")?;
    Ok((name.into(), number(weight)?))
}

fn stance(text: &str) -> Result<Stance, &'static str> {
    let pose = |name: &str| Some(name.trim()).filter(|name| !name.is_empty()).map(Name::from);
    match text.split(',').collect::<Vec<_>>()[..] {
        [from, to, share] => {
            let blend = number(share)
                .ok()
                .filter(|share| (0.0..=1.0).contains(share))
                .ok_or("the share runs from 0 to 1")?;
            Ok(Stance { name: pose(from), towards: pose(to), blend, roll: 0.0 })
        }
        _ => Ok(Stance { name: pose(text), ..Stance::default() }),
    }
}

pub fn axis(text: &str) -> Result<Axis, &'static str> {
    let found =
        Axis::ALL.into_iter().find(|axis| axis.label().eq_ignore_ascii_case(text.trim_start_matches('+')));
    found.ok_or("write x, y, z, -x, -y or -z")
}

fn normals(text: &str) -> Result<Normals, &'static str> {
    match text {
        "flat" => Ok(Normals::Flat),
        "smooth" => Ok(Normals::Smooth(180.0)),
        _ => number(text)
            .ok()
            .filter(|degrees| (0.0..=180.0).contains(degrees))
            .map(Normals::Smooth)
            .ok_or("write flat, smooth, or an angle from 0 to 180"),
    }
}
