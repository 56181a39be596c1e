// Draws a surface that has holes, or that its look moves, into the shadow map. `frame` then holds the light's view.

@fragment
fn shadow_fragment_main(in: Varyings) {
    if is_hole(unshadowed_context(in)) {
        discard;
    }
}
