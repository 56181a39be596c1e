//! Automatic layout: columns by distance from the outputs, each node level with the pins that it feeds.

use egui::{Pos2, Rect, pos2};

use super::model::{GraphModel, NodeBox, WIDTH, Wire, rounded};
use crate::document::Name;
use crate::library::OutputKind;
use crate::look::Look;

pub const COLUMN_GAP: f32 = 48.0;
pub const ROW_GAP: f32 = 28.0;

/// A tidy position for every node.
pub fn place_all(look: &Look) -> Vec<(Name, [i32; 2])> {
    let mut model = GraphModel::of_sizes(look);
    arrange(&mut model);
    model.nodes.into_iter().map(|node| (node.name, rounded(node.position))).collect()
}

/// Positions for the nodes that have none, below those that have.
pub fn place_missing(look: &Look) -> Vec<(Name, [i32; 2])> {
    if look.layout.len() == look.nodes.len() {
        return Vec::new();
    }
    let mut model = GraphModel::of_sizes(look);
    let bounds = |model: &GraphModel, placed: bool| {
        let nodes = model.nodes.iter().filter(|node| look.layout.contains_key(&node.name) == placed);
        nodes.fold(Rect::NOTHING, |all, node| all.union(node.room()))
    };
    let placed = bounds(&model, true);
    let corner =
        if placed.is_positive() { pos2(placed.left(), placed.bottom() + 2.0 * ROW_GAP) } else { Pos2::ZERO };
    arrange(&mut model);
    let shift = corner - bounds(&model, false).min;
    let missing = model.nodes.into_iter().filter(|node| !look.layout.contains_key(&node.name));
    missing.map(|node| (node.name, rounded(node.position + shift))).collect()
}

fn arrange(model: &mut GraphModel) {
    let GraphModel { nodes, wires, .. } = model;
    let mut outgoing: Vec<Vec<&Wire>> = vec![Vec::new(); nodes.len()];
    for wire in wires.iter() {
        outgoing[wire.from.node].push(wire);
    }
    let column_of = columns(nodes.len(), wires);
    let mut order: Vec<usize> = (0..nodes.len()).collect();
    order.sort_by_key(|&node| column_of[node]);

    let kind_of = |node: &NodeBox| node.definition.as_ref().and_then(|definition| definition.output_kind);
    let outputs: Vec<OutputKind> = OutputKind::ALL
        .into_iter()
        .filter(|kind| nodes.iter().any(|node| kind_of(node) == Some(*kind)))
        .collect();
    for column in order.chunk_by(|&a, &b| column_of[a] == column_of[b]) {
        let wanted_top = |index: usize| {
            let node = &nodes[index];
            let fed = outgoing[index].iter().filter(|wire| column_of[wire.to.node] < column_of[index]);
            let tops: Vec<f32> = fed
                .map(|wire| {
                    nodes[wire.to.node].socket(&nodes[wire.to.node].rows[wire.to.row]).y
                        - node.rect().height() / 2.0
                })
                .collect();
            match tops.len() {
                // What feeds nothing goes below the outputs.
                0 => 240.0 * outputs.iter().take_while(|kind| kind_of(node) != Some(**kind)).count() as f32,
                count => tops.iter().sum::<f32>() / count as f32,
            }
        };
        let mut wanted: Vec<(usize, f32, f32)> =
            column.iter().map(|&node| (node, wanted_top(node), nodes[node].room().height())).collect();
        wanted.sort_by(|a, b| (a.1 + a.2 / 2.0).total_cmp(&(b.1 + b.2 / 2.0)));
        let tops = stack(wanted.iter().map(|&(_, top, height)| (top, height + ROW_GAP)));
        for (&(node, ..), top) in wanted.iter().zip(tops) {
            nodes[node].position = pos2(-(column_of[node] as f32) * (WIDTH + COLUMN_GAP), top);
        }
    }
}

/// For each node, the most wires between it and a node that feeds nothing. Cycles are cut anywhere.
fn columns(count: usize, wires: &[Wire]) -> Vec<usize> {
    let mut sources = vec![Vec::new(); count];
    let mut unplaced_users = vec![0_usize; count];
    for wire in wires {
        sources[wire.to.node].push(wire.from.node);
        unplaced_users[wire.from.node] += 1;
    }
    let mut column = vec![0; count];
    let mut is_placed = vec![false; count];
    let mut ready: Vec<usize> = (0..count).filter(|&node| unplaced_users[node] == 0).collect();
    let mut in_cycles = 0..count;
    while let Some(node) = ready.pop().or_else(|| in_cycles.find(|&node| !is_placed[node])) {
        is_placed[node] = true;
        for &source in sources[node].iter().filter(|&&source| !is_placed[source]) {
            column[source] = column[source].max(column[node] + 1);
            unplaced_users[source] -= 1;
            if unplaced_users[source] == 0 {
                ready.push(source);
            }
        }
    }
    column
}

/// Tops for boxes, given as wanted top and height, that keep their order and do not overlap. Boxes that
/// would collide move as one block, to the mean of what they want.
fn stack(boxes: impl Iterator<Item = (f32, f32)> + Clone) -> Vec<f32> {
    struct Block {
        top: f32,
        height: f32,
        count: usize,
    }
    let mut blocks: Vec<Block> = Vec::new();
    for (top, height) in boxes.clone() {
        let mut block = Block { top, height, count: 1 };
        while let Some(above) = blocks.pop_if(|above| above.top + above.height > block.top) {
            let count = above.count + block.count;
            let top = (above.top * above.count as f32 + (block.top - above.height) * block.count as f32)
                / count as f32;
            block = Block { top, height: above.height + block.height, count };
        }
        blocks.push(block);
    }
    let mut heights = boxes.map(|(_, height)| height);
    let mut tops = Vec::new();
    for Block { mut top, count, .. } in blocks {
        for height in heights.by_ref().take(count) {
            tops.push(top);
            top += height;
        }
    }
    tops
}
