//! Moves nodes so that they line up, and so that none covers another.

use std::collections::BTreeSet;

use egui::{Align, Rect, Vec2, vec2};

use super::layout::{self, COLUMN_GAP, ROW_GAP};
use super::model::{FRAME_HEADER, GraphModel, NodeBox, point, rounded};
use crate::document::Name;
use crate::library::Library;
use crate::look::Look;

/// The rectangle of a frame around this one.
pub fn framing(rect: Rect) -> Rect {
    Rect::from_min_max(rect.min - vec2(20.0, FRAME_HEADER + 12.0), rect.max + vec2(20.0, 20.0))
}

/// Runs `change` on the boxes, and writes their places back. Frames keep the nodes that they held.
fn rearrange(look: &mut Look, change: impl FnOnce(&mut GraphModel)) {
    let mut model = GraphModel::of_sizes(look);
    let before: Vec<Rect> = model.nodes.iter().map(NodeBox::room).collect();
    change(&mut model);
    for frame in &model.frames {
        let held =
            || before.iter().zip(&model.nodes).filter(|(old, _)| frame.rect.contains(old.center_top()));
        let is_outside = |(_, node): (_, &NodeBox)| !frame.rect.contains_rect(node.room());
        if let Some(rect) =
            held().map(|(_, node)| node.room()).reduce(Rect::union).filter(|_| held().any(is_outside))
        {
            look.frames.insert(frame.name.clone(), frame.placed(framing(rect)));
        }
    }
    look.layout.extend(model.nodes.into_iter().map(|node| (node.name, rounded(node.position))));
}

/// Pushes nodes along an axis until they are clear of these, and of each other that was pushed.
fn push_clear(model: &mut GraphModel, names: &BTreeSet<Name>, axis: usize) {
    let gap = [COLUMN_GAP, ROW_GAP][axis];
    let mut order: Vec<&mut NodeBox> = model.nodes.iter_mut().collect();
    order.sort_by(|a, b| a.position[axis].total_cmp(&b.position[axis]));
    let mut taken: Vec<Rect> = Vec::new();
    for node in order {
        let start = node.position[axis];
        taken.retain(|rect| rect.max[axis] > start);
        while let Some(rect) = taken.iter().find(|rect| rect.shrink(0.5).intersects(node.room())) {
            node.position[axis] = rect.max[axis] + gap;
        }
        taken.extend((node.position[axis] != start || names.contains(&node.name)).then(|| node.room()));
    }
}

/// For nodes that have grown, or have been put among others.
pub fn make_room(look: &mut Look, names: &BTreeSet<Name>) {
    rearrange(look, |model| push_clear(model, names, 1));
}

/// About half of a screen.
const FARTHEST_STEP: f32 = 480.0;

/// How far up or down something new has to go, whichever is less, to cover none of the graph's nodes. In a crowd it
/// stays where it was put.
pub fn step_aside(model: &GraphModel, new: Rect) -> Vec2 {
    let column: Vec<Rect> = model
        .nodes
        .iter()
        .map(NodeBox::room)
        .filter(|other| other.x_range().intersects(new.x_range()))
        .collect();
    let beside = column
        .iter()
        .flat_map(|other| [other.bottom() + ROW_GAP - new.top(), other.top() - ROW_GAP - new.bottom()]);
    let mut shifts: Vec<Vec2> = beside.chain([0.0]).map(|shift| Vec2::Y * shift).collect();
    shifts.sort_by(|a, b| a.y.abs().total_cmp(&b.y.abs()));
    shifts
        .into_iter()
        .take_while(|shift| shift.y.abs() <= FARTHEST_STEP + new.height())
        .find(|shift| !column.iter().any(|other| other.intersects(new.translate(*shift))))
        .unwrap_or_default()
}

/// Lines up one edge of these nodes. `axis` is 0 for left or right.
pub fn align(look: &mut Look, names: &BTreeSet<Name>, axis: usize, edge: Align) {
    rearrange(look, |model| {
        let own = |node: &NodeBox| names.contains(&node.name);
        let all = model
            .nodes
            .iter()
            .filter(|node| own(node))
            .fold(Rect::NOTHING, |all, node| all.union(node.rect()));
        for node in model.nodes.iter_mut().filter(|node| own(node)) {
            node.position[axis] = all.min[axis] + edge.to_factor() * (all.size() - node.rect().size())[axis];
        }
        push_clear(model, names, 1 - axis);
    });
}

/// Lays these nodes out afresh, around where they are.
pub fn tidy(look: &mut Look, names: &BTreeSet<Name>) {
    let places = layout::place_all(&look.fragment(names, &BTreeSet::new(), Library::builtin()));
    rearrange(look, |model| {
        let corner = |model: &GraphModel| {
            let own = model.nodes.iter().filter(|node| names.contains(&node.name));
            own.fold(Rect::NOTHING, |all, node| all.union(node.rect())).right_top()
        };
        let before = corner(model);
        let indices: Vec<usize> = places.iter().filter_map(|(name, _)| model.find(name)).collect();
        indices.iter().zip(&places).for_each(|(&node, (_, at))| model.nodes[node].position = point(*at));
        let shift = before - corner(model);
        indices.iter().for_each(|&node| model.nodes[node].position += shift);
        if indices.len() < model.nodes.len() {
            push_clear(model, names, 1);
        }
    });
}

/// Parts the graph to either side, if that is needed to fit these nodes between their neighbours.
pub fn open_columns(look: &mut Look, names: &BTreeSet<Name>) {
    rearrange(look, |model| {
        let is_own: Vec<bool> = model.nodes.iter().map(|node| names.contains(&node.name)).collect();
        let own = model.nodes.iter().zip(&is_own).filter(|(_, is_own)| **is_own);
        let all = own.fold(Rect::NOTHING, |all, (node, _)| all.union(node.rect()));
        let mut shifts = [0.0_f32; 2];
        for wire in &model.wires {
            let [from, to] = [wire.from.node, wire.to.node].map(|node| model.nodes[node].rect());
            match [is_own[wire.from.node], is_own[wire.to.node]] {
                [false, true] if from.center().x < all.center().x => {
                    shifts[0] = shifts[0].min(all.left() - from.right() - COLUMN_GAP / 2.0)
                }
                [true, false] if to.center().x >= all.center().x => {
                    shifts[1] = shifts[1].max(all.right() - to.left() + COLUMN_GAP / 2.0)
                }
                _ => {}
            }
        }
        for (node, _) in model.nodes.iter_mut().zip(&is_own).filter(|(_, is_own)| !**is_own) {
            node.position += Vec2::X * shifts[usize::from(node.rect().center().x >= all.center().x)];
        }
        push_clear(model, names, 1);
    });
}
