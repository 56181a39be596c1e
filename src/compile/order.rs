//! Orders nodes without recursion, so that the depth of a graph is not limited by the stack.

use super::graph::{Argument, Graph, MOST_PROBLEMS};
use crate::document::{Place, Problem};

#[derive(Clone, Copy)]
enum Visit {
    Unseen,
    /// On the path that is being followed, at this depth.
    Open(usize),
    Done,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Follow {
    AllWires,
    /// Not those into a pin that is worked out elsewhere.
    Arguments,
}

/// The roots and all that feeds them, each node after its sources. A wire that closes a cycle is a problem.
pub fn sources_first(
    graph: &Graph<'_>,
    roots: impl Iterator<Item = usize>,
    follow: Follow,
    problems: &mut Vec<Problem>,
) -> Vec<usize> {
    let mut visits = vec![Visit::Unseen; graph.nodes.len()];
    let mut order = Vec::with_capacity(graph.nodes.len());
    // Each open node, and how many of its pins have been followed.
    let mut path: Vec<(usize, usize)> = Vec::new();
    for root in roots {
        if let Visit::Unseen = visits[root] {
            visits[root] = Visit::Open(0);
            path.push((root, 0));
        }
        while let Some((node, followed)) = path.last_mut() {
            let argument = graph.arguments_of(*node).get(*followed);
            let definition = graph.nodes[*node].definition;
            let is_skipped = definition.defers
                && follow == Follow::Arguments
                && definition.inputs.get(*followed).is_some_and(|pin| pin.reading.is_some());
            *followed += 1;
            match argument {
                _ if is_skipped => {}
                Some(&Argument::Wire { node: source, .. }) => match visits[source] {
                    Visit::Unseen => {
                        visits[source] = Visit::Open(path.len());
                        path.push((source, 0));
                    }
                    Visit::Open(depth) if problems.len() < MOST_PROBLEMS => {
                        problems.push(cycle(graph, &path[depth..]))
                    }
                    Visit::Open(_) | Visit::Done => {}
                },
                Some(_) => {}
                None => {
                    visits[*node] = Visit::Done;
                    order.push(*node);
                    path.pop();
                }
            }
        }
    }
    order
}

/// `path` runs against the wires, and its first node feeds its last.
fn cycle(graph: &Graph<'_>, path: &[(usize, usize)]) -> Problem {
    const MOST_LISTED: usize = 20;

    let (last, followed) = path[path.len() - 1];
    let last = &graph.nodes[last];
    let listed = path.iter().rev().take(MOST_LISTED);
    let mut names: Vec<String> = listed.map(|&(node, _)| graph.nodes[node].label()).collect();
    if path.len() > MOST_LISTED {
        names.push(format!("{} more", path.len() - MOST_LISTED));
    }
    let place = Place::Pin(last.name.clone(), last.definition.inputs[followed - 1].name.clone());
    Problem::at(place, format!("this wire closes a cycle: {} -> {}", names.join(" -> "), last.label()))
}
