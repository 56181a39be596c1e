use egui::Ui;
use glam::Vec3;

use super::{Inspector, heading, rename};
use crate::document::{Name, free_name};
use crate::editor::command::Command;
use crate::editor::dialogs::Purpose;
use crate::editor::paths::file_name;
use crate::editor::selection::Selection;
use crate::editor::theme;
use crate::editor::widgets::form;
use crate::mesh::DEFAULT_CREASE_DEGREES;
use crate::model::{Axis, Normals, Pose, Repair, Rig};
use crate::scene::Placed;

impl Inspector<'_> {
    pub(super) fn model(&mut self, ui: &mut Ui, name: &Name) {
        let (step, model, mut placed) = (self.step(), self.cast.model(name), self.scene.models[name].clone());
        heading(ui, "Model");
        let typed = form::name(ui, "Name", name);
        let file = file_name(&placed.file);
        let button = form::action(
            ui,
            "File",
            "Another file keeps this model's place and its materials' settings.",
            &file,
        );
        if button.is_some_and(|button| button.on_hover_text(placed.file.to_string_lossy()).clicked()) {
            self.commands.push(Command::Browse(Purpose::ModelFile(name.clone())));
        }
        if let Some(problem) = self.loader.problem_of(name) {
            ui.add_space(4.0);
            ui.colored_label(theme::ERROR, &problem.message);
        }
        model.into_iter().for_each(|model| form::fact(ui, "Triangles", &model.triangles().to_string()));
        let chosen = self.look_choice(
            ui,
            placed.look.as_deref(),
            &self.scene.look.clone(),
            model.is_some_and(|model| model.has_own_looks()),
            Purpose::LookFor(name.clone(), None),
        );
        self.edit_look_button(ui, &placed.look.clone().unwrap_or_else(|| self.scene.look.clone()));
        placed.look = chosen.unwrap_or(placed.look);

        heading(ui, "Place");
        form::vector(ui, "Position", "", &mut placed.position, step);
        form::vector(ui, "Rotation", "Degrees about x, y and z.", &mut placed.rotation, 0.5);
        let mut scale = placed.scale;
        form::vector(ui, "Scale", "", &mut scale, placed.scale.abs().max_element() / 200.0);
        let size = placed.scale.abs().max_element();
        let mut wanted = size;
        form::number(ui, "Uniform scale", "Scales all three axes together.", &mut wanted, None, size / 200.0);
        scale = if wanted == size { scale } else { scale / size * wanted };
        placed.scale = Some(scale)
            .filter(|scale| scale.to_array().into_iter().all(Placed::is_scale))
            .unwrap_or(placed.scale);

        if model.is_some_and(|model| model.puppet.is_some()) {
            let button = form::action(ui, "", "", "Shape and pose this puppet");
            self.commands.extend(
                button
                    .filter(|button| button.clicked())
                    .map(|_| Command::Reveal(crate::editor::dock::Pane::Puppet)),
            );
        } else {
            heading(ui, "Mesh repair");
            repair(ui, &mut placed.repair);
        }
        if let Some(rig) =
            model.map(|model| &model.rig).filter(|rig| !rig.joints.is_empty() || !rig.morphs.is_empty())
        {
            heading(ui, "Pose");
            self.clip_files(ui, name, &mut placed);
            pose(ui, rig, &mut placed.pose);
        }

        ui.add_space(10.0);
        self.scene.models[name] = placed;
        ui.horizontal(|ui| {
            if ui.button("Duplicate").clicked() {
                let mut copy = self.scene.models[name].clone();
                copy.position.x +=
                    model.map_or(1.0, |model| 1.2 * model.extent.size().x * copy.scale.x.abs());
                let copy_name = free_name(name, ' ', |name| self.scene.models.contains_key(name));
                self.scene.models.insert(copy_name.clone(), copy);
                self.scene.camera.frame(None);
                self.commands.push(Command::Select(Selection::Model(copy_name)));
            }
            if ui.button("Remove").clicked() {
                Selection::Model(name.clone()).remove_from(self.scene);
            }
        });
        if let Some(new) = rename(&mut self.scene.models, name, typed, Selection::Model, self.commands) {
            for poses in self.scene.shots.values_mut().map(|shot| &mut shot.poses) {
                poses.get_index_of(name).map(|index| poses.replace_index(index, new.clone()));
            }
        }
    }

    fn clip_files(&mut self, ui: &mut Ui, name: &Name, placed: &mut Placed) {
        let mut index = 0;
        placed.clip_files.retain(|file| {
            index += 1;
            let shown = format!("Remove {}", file_name(file));
            !form::action(ui, &format!("Clip file {index}"), "", &shown)
                .is_some_and(|button| button.clicked())
        });
        let button = form::action(
            ui,
            "More clips",
            "Matched to this model by the names of their bones.",
            "From a file…",
        );
        self.commands.extend(
            button.filter(|button| button.clicked()).map(|_| Command::Browse(Purpose::Clips(name.clone()))),
        );
    }
}

fn pose(ui: &mut Ui, rig: &Rig, pose: &mut Pose) {
    if !rig.joints.is_empty() {
        let head = rig.head_for(pose);
        let has_bones = rig.nodes.iter().any(|node| node.is_bone);
        let bones = rig.nodes.iter().filter(|node| !node.name.is_empty() && (node.is_bone || !has_bones));
        let options = bones.map(|node| (node.name.clone(), node.name.to_string()));
        let shown = head.map_or("None found", |head| &rig.nodes[head].name);
        if let Some(bone) =
            form::pick(ui, "Head bone", "Its axes reach the graph, for face maps.", shown, options)
        {
            pose.head_bone =
                Some(bone).filter(|bone| rig.head.is_none_or(|found| rig.nodes[found].name != *bone));
        }
        if head.is_some() {
            let Vec3 { x, y, z } = &mut pose.head;
            for (label, angle) in [("Head left", x), ("Head up", y), ("Head tilt", z)] {
                form::number(ui, label, "In degrees.", angle, Some((-90.0, 90.0)), 0.9);
            }
        }
    }
    if !rig.morphs.is_empty() {
        heading(ui, "Morphs");
    }
    ui.push_id("morphs", |ui| {
        for name in rig.morph_names() {
            let rest = rig.morphs.iter().find(|morph| morph.name == *name).map_or(0.0, |morph| morph.rest);
            let old = pose.morphs.get(name).copied().unwrap_or(rest);
            let mut weight = old;
            form::number(ui, name, name, &mut weight, Some((0.0, 1.0)), 0.005);
            // Back at rest, the morph is the clip's again.
            if weight == rest && weight != old {
                pose.morphs.remove(name);
            } else if weight != old {
                pose.morphs.insert(name.clone(), weight);
            }
        }
    });
}

fn repair(ui: &mut Ui, repair: &mut Repair) {
    let axes = Axis::ALL.map(|axis| (axis, axis.label().to_owned()));
    repair.up = form::pick(ui, "Up axis", "The file's axis that points up.", repair.up.label(), axes)
        .unwrap_or(repair.up);
    form::switch(ui, "Turn outwards", "Flips each separate piece that is inside out.", &mut repair.outward);
    form::switch(ui, "Flip inside out", "", &mut repair.flip);
    let label = |normals: Normals| match normals {
        Normals::Authored => "From the file",
        Normals::Smooth(_) => "Smooth",
        Normals::Flat => "Flat",
    };
    let kinds = [Normals::Authored, Normals::Smooth(DEFAULT_CREASE_DEGREES), Normals::Flat]
        .map(|kind| (kind, label(kind).to_owned()));
    repair.normals = form::pick(ui, "Normals", "", label(repair.normals), kinds).unwrap_or(repair.normals);
    if let Normals::Smooth(degrees) = &mut repair.normals {
        form::slider(
            ui,
            "Hard edge from",
            "Faces that meet at more than this many degrees keep a hard edge.",
            degrees,
            (0.0, 180.0),
        );
    }
    let times = (0..=4).map(|times: u8| (times, times.to_string()));
    let picked = form::pick(
        ui,
        "Subdivide",
        "Catmull-Clark, with creased borders.",
        &repair.subdivide.to_string(),
        times,
    );
    repair.subdivide = picked.unwrap_or(repair.subdivide);
    form::switch(ui, "New tangents", "MikkTSpace's, in place of the file's.", &mut repair.new_tangents);
}
