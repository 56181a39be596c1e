//! What each target cannot do.

use super::Target;
use crate::compile::{Demand, demands};
use crate::document::{Place, Problem};
use crate::library::Library;
use crate::look::{Compare, Look, RenderState, Stencil, StencilWrite};
use crate::value::Attribute;

pub fn unsupported(target: Target, look: &Look, library: &Library) -> Vec<Problem> {
    if !target.is_engine() {
        return Vec::new();
    }
    let of_nodes = demands(look, library).into_iter().filter_map(|(node, demand)| {
        let what = match demand {
            Demand::Screen if !target.reads_other_pixels() => "screen effects".to_owned(),
            Demand::Geometry if !target.reads_other_pixels() => {
                "nodes that read the scene's depth".to_owned()
            }
            Demand::Lines => "the pass of back-face lines".to_owned(),
            Demand::Attribute(attribute) if !has_attribute(target, attribute) => {
                format!("the vertex attribute {}", attribute.name())
            }
            _ => return None,
        };
        Some(cannot_do(target, Place::Node(node), &what))
    });
    let of_state = lacking_states(target, look.state).map(|what| cannot_do(target, Place::Whole, what));
    of_nodes.chain(of_state).collect()
}

pub fn cannot_do(target: Target, place: Place, what: &str) -> Problem {
    Problem::at(place, format!("the {} export cannot do {what}", target.title()))
}

pub fn has_attribute(target: Target, attribute: Attribute) -> bool {
    match attribute {
        Attribute::Tangent | Attribute::Uv(2) => true,
        Attribute::Uv(_) => matches!(target, Target::Three | Target::Babylon | Target::Unity),
        Attribute::Color(_) => target == Target::Three,
    }
}

fn lacking_states(target: Target, state: RenderState) -> impl Iterator<Item = &'static str> {
    let is_godot = target == Target::Godot;
    let checks = [
        (!state.self_shadows && state.receives_shadows && state.casts_shadows, "`self_shadows: false`"),
        (is_godot && !godot_has_depth_test(state.depth_test), "a depth test of Equal, NotEqual or Never"),
        (
            is_godot && !godot_has_stencil(state.stencil),
            "a stencil with masks, Never, or a write other than Replace",
        ),
        // Such a pass is transparent there. To cast, it would need a depth pre-pass, which ignores the stencil.
        (
            is_godot && state.stencil.test != Compare::Always && state.casts_shadows,
            "a stencil test on what casts shadows",
        ),
        (target == Target::Bevy && state.stencil != Stencil::default(), "a stencil"),
    ];
    checks.into_iter().filter_map(|(is_lacking, what)| is_lacking.then_some(what))
}

fn godot_has_depth_test(test: Compare) -> bool {
    !matches!(test, Compare::Equal | Compare::NotEqual | Compare::Never)
}

pub fn godot_has_stencil(stencil: Stencil) -> bool {
    let is_plain = |write| matches!(write, StencilWrite::Keep | StencilWrite::Replace);
    [stencil.read_mask, stencil.write_mask] == [255; 2]
        && stencil.test != Compare::Never
        && is_plain(stencil.pass)
        && is_plain(stencil.depth_fail)
}
