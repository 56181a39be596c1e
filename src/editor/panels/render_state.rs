use egui::Ui;

use crate::editor::widgets::form;
use crate::look::{Blend, Compare, Cull, RenderState, StencilWrite};

/// A look's render state or a material's.
pub fn render_state(ui: &mut Ui, mut state: RenderState) -> RenderState {
    use Compare::{Always, Equal, Greater, GreaterEqual, Less, LessEqual, Never, NotEqual};
    use StencilWrite::{DecrementClamp, IncrementClamp, Invert, Keep, Replace, Zero};
    let tests = [LessEqual, Less, Equal, NotEqual, Greater, GreaterEqual, Always, Never];
    let writes = [Keep, Replace, Zero, Invert, IncrementClamp, DecrementClamp];

    form::switch(ui, "Casts shadows", "", &mut state.casts_shadows);
    form::switch(ui, "Receives shadows", "", &mut state.receives_shadows);
    form::switch(
        ui,
        "Shadows itself",
        "Off, a material takes only the shadows of others, as a face should.",
        &mut state.self_shadows,
    );
    form::choice(
        ui,
        "Blend",
        "",
        &mut state.blend,
        &[Blend::Opaque, Blend::Alpha, Blend::Additive, Blend::Multiply],
    );
    form::choice(
        ui,
        "Cull",
        "The faces that are not drawn. None is double-sided.",
        &mut state.cull,
        &[Cull::Back, Cull::Front, Cull::None],
    );
    state.order = form::integer(ui, "Draw order", "Higher is drawn later.", state.order, None);
    form::choice(ui, "Depth test", "", &mut state.depth_test, &tests);
    form::switch(ui, "Depth write", "", &mut state.depth_write);
    let help = "Above 0, it wins against surfaces in the same place.";
    state.depth_offset =
        form::integer(ui, "Depth offset", help, state.depth_offset.into(), Some((-128, 127))) as i8;

    let stencil = &mut state.stencil;
    let byte = |ui: &mut Ui, label, value: &mut u8| {
        *value = form::integer(ui, label, "", (*value).into(), Some((0, 255))) as u8
    };
    form::choice(
        ui,
        "Stencil test",
        "Compares the reference with what is stored.",
        &mut stencil.test,
        &tests,
    );
    form::choice(
        ui,
        "Stencil write",
        "Where both the stencil and the depth test pass.",
        &mut stencil.pass,
        &writes,
    );
    if *stencil != Default::default() {
        byte(ui, "Stencil reference", &mut stencil.reference);
        form::choice(
            ui,
            "Where depth fails",
            "What is written behind other surfaces.",
            &mut stencil.depth_fail,
            &writes,
        );
        byte(ui, "Read mask", &mut stencil.read_mask);
        byte(ui, "Write mask", &mut stencil.write_mask);
    }
    ui.add_space(6.0);
    state
}
