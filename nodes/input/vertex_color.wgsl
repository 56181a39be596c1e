//! @title Vertex colour
//! @keywords color, paint, attribute

alias ColorSet = i32;
const COLOR_1: ColorSet = 0;
const COLOR_2: ColorSet = 1;
const COLOR_3: ColorSet = 2;
const COLOR_4: ColorSet = 3;
const COLOR_5: ColorSet = 4;
const COLOR_6: ColorSet = 5;
const COLOR_7: ColorSet = 6;
const COLOR_8: ColorSet = 7;

/// A colour that is painted on the vertices, exactly as stored. White if there is none.
/// @in layer = 1  Which colour set, in the order of the model's file.
/// @in context = context
fn node_vertex_color(layer: ColorSet, context: Context) -> ColorAndAlpha {
    var sets = array(
        context.vertex_color, context.color_2, context.color_3, context.color_4,
        context.color_5, context.color_6, context.color_7, context.color_8,
    );
    return split_alpha(sets[layer]);
}
