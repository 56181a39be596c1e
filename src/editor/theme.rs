//! The editor's colours and type.

use egui::{Color32, FontId, Rounding, Stroke, TextStyle, vec2};

use crate::value::Type;

pub const PANEL: Color32 = Color32::from_rgb(0x26, 0x27, 0x2e);
pub const TAB_BAR: Color32 = Color32::from_rgb(0x15, 0x16, 0x1b);
pub const CANVAS: Color32 = Color32::from_rgb(0x1a, 0x1b, 0x21);
pub const GRID: Color32 = Color32::from_rgb(0x22, 0x23, 0x2a);
/// Fixed by the node widget.
pub const NODE: Color32 = Color32::from_rgb(0x3f, 0x3f, 0x3f);
pub const FIELD: Color32 = Color32::from_rgb(0x1f, 0x20, 0x26);
pub const FIELD_HOVERED: Color32 = Color32::from_rgb(0x2e, 0x30, 0x3a);
pub const SLIDER: Color32 = Color32::from_rgb(0x45, 0x55, 0x8f);
pub const TEXT: Color32 = Color32::from_rgb(0xe6, 0xe7, 0xee);
pub const DIM: Color32 = Color32::from_rgb(0xa0, 0xa3, 0xb2);
pub const ACCENT: Color32 = Color32::from_rgb(0x8f, 0xa8, 0xff);
pub const PARAMETER: Color32 = Color32::from_rgb(0xff, 0xcf, 0x70);
pub const ERROR: Color32 = Color32::from_rgb(0xff, 0x80, 0x80);
pub const ERROR_FILL: Color32 = Color32::from_rgb(0x4d, 0x1f, 0x27);

pub const FONT_SIZE: f32 = 13.0;

pub fn apply(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.style_mut(|style| {
        for (text_style, size) in [
            (TextStyle::Body, FONT_SIZE),
            (TextStyle::Button, FONT_SIZE),
            (TextStyle::Small, 11.0),
            (TextStyle::Heading, 16.0),
        ] {
            style.text_styles.insert(text_style, FontId::proportional(size));
        }
        style.spacing.button_padding = vec2(8.0, 3.0);
        style.spacing.item_spacing = vec2(6.0, 4.0);
        style.spacing.window_margin = 14.0.into();
        style.spacing.tooltip_width = 340.0;
        style.interaction.selectable_labels = false;

        let visuals = &mut style.visuals;
        visuals.panel_fill = PANEL;
        visuals.window_fill = PANEL;
        visuals.extreme_bg_color = CANVAS;
        visuals.selection.bg_fill = SLIDER;
        visuals.selection.stroke = Stroke::new(1.0_f32, Color32::WHITE);
        visuals.widgets.noninteractive.fg_stroke.color = TEXT;
        visuals.widgets.noninteractive.bg_stroke.color = Color32::from_rgb(0x3a, 0x3c, 0x47);
        let widgets = &mut visuals.widgets;
        for (state, fill) in [
            (&mut widgets.inactive, 0x3a),
            (&mut widgets.hovered, 0x4a),
            (&mut widgets.active, 0x54),
            (&mut widgets.open, 0x44),
        ] {
            state.weak_bg_fill = Color32::from_rgb(fill, fill + 2, fill + 13);
            state.bg_fill = state.weak_bg_fill;
            state.fg_stroke.color = TEXT;
            state.rounding = Rounding::same(4.0);
        }
    });
}

/// The colour of a pin or wire. `None` is a pin that the library does not know.
pub fn type_color(ty: Option<Type>) -> Color32 {
    match ty {
        Some(Type::Bool) => Color32::from_rgb(0xe5, 0x9a, 0xdb),
        Some(Type::Vec2) => Color32::from_rgb(0x7a, 0xdc, 0xa0),
        Some(Type::Vec3) => Color32::from_rgb(0x7f, 0xb0, 0xff),
        Some(Type::Vec4) => Color32::from_rgb(0xbb, 0x9a, 0xff),
        Some(Type::Color) => Color32::from_rgb(0xf7, 0xd0, 0x5e),
        Some(_) => Color32::from_rgb(0xb4, 0xbb, 0xc8),
        None => ERROR,
    }
}

/// The categories in the order that the node finder lists them, with their title bars' colours.
pub const CATEGORIES: [(&str, Color32); 19] = [
    ("parameter", Color32::from_rgb(0x96, 0x74, 0x26)),
    ("group", Color32::from_rgb(0x2c, 0x80, 0x70)),
    ("custom", Color32::from_rgb(0x5c, 0x56, 0x9c)),
    ("light", Color32::from_rgb(0x9a, 0x6a, 0x1c)),
    ("tone", Color32::from_rgb(0x6c, 0x4c, 0xb0)),
    ("highlight", Color32::from_rgb(0x1f, 0x7f, 0x91)),
    ("character", Color32::from_rgb(0xa8, 0x4a, 0x80)),
    ("pattern", Color32::from_rgb(0x7a, 0x72, 0x2c)),
    ("vertex", Color32::from_rgb(0xa8, 0x5a, 0x2e)),
    ("screen", Color32::from_rgb(0x8a, 0x44, 0xa0)),
    ("output", Color32::from_rgb(0xb0, 0x48, 0x40)),
    ("input", Color32::from_rgb(0x2f, 0x7d, 0x57)),
    ("colour", Color32::from_rgb(0x4a, 0x63, 0xb5)),
    ("maths", Color32::from_rgb(0x52, 0x5f, 0x7d)),
    ("vector", Color32::from_rgb(0x3a, 0x6a, 0x96)),
    ("uv", Color32::from_rgb(0x34, 0x78, 0x78)),
    ("time", Color32::from_rgb(0x55, 0x78, 0x3a)),
    ("logic", Color32::from_rgb(0x70, 0x58, 0x68)),
    ("structure", Color32::from_rgb(0x58, 0x5c, 0x68)),
];

pub fn category_color(category: &str) -> Color32 {
    CATEGORIES.iter().find(|(name, _)| *name == category).map_or(SLIDER, |(_, color)| *color)
}

/// An id as a label: `depth_offset` is shown as `Depth offset`.
pub fn label(id: &str) -> String {
    let words = id.split('_').map(|word| match word {
        "uv" => "UV",
        "mtoon" => "MToon",
        "color" => "colour",
        "center" => "centre",
        "l" => "L",
        _ => word,
    });
    let text = words.collect::<Vec<_>>().join(" ");
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
