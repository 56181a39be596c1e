//! A view of a puppet as flat vectors.

use std::fmt::Write;

use glam::{Mat3, UVec2, Vec2};

use crate::puppet::{Figure, Stance};
use crate::value::Color;

/// What the picture shows.
pub struct Page {
    pub axes: Mat3,
    pub size: UVec2,
    /// The drawings' units across the page's shorter side.
    pub span: f32,
    pub background: Color,
}

/// Each stroke is a path with its name as its id, so the file can be imported as a view.
pub fn write(figure: &Figure, stance: &Stance, page: &Page) -> String {
    let (UVec2 { x: width, y: height }, axes) = (page.size, Figure::rolled(page.axes, stance));
    let (scale, center) = (
        page.size.min_element() as f32 / page.span,
        axes.transpose_mul_vec3(figure.bounds.center).truncate(),
    );
    let mut text = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" stroke-linejoin="round" stroke-linecap="round">"#
    );
    if page.background.linear()[3] > 0.0 {
        _ = write!(
            text,
            "\n<rect id=\"background\" width=\"{width}\" height=\"{height}\"{}/>",
            paint("fill", Some(page.background))
        );
    }
    for layer in figure.layers(axes, stance) {
        let (name, stroke) =
            (&figure.puppet.strokes.keys()[layer.stroke], &figure.puppet.strokes[layer.stroke]);
        let mut data = Vec::new();
        for (points, end) in
            layer.loops.iter().map(|points| (points, "Z")).chain(layer.open.iter().map(|points| (points, "")))
        {
            let on_page = points
                .iter()
                .map(|point| page.size.as_vec2() / 2.0 + (*point - center) * Vec2::new(scale, -scale));
            let mut written: Vec<String> =
                on_page.map(|point| format!("{:.2},{:.2}", point.x, point.y)).collect();
            written.dedup();
            data.push(format!("M{}{end}", written.join(" ")));
        }
        let id: String = name
            .chars()
            .filter(|letter| *letter >= ' ' && !matches!(letter, '\u{fffe}' | '\u{ffff}'))
            .collect();
        let id = id.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
        let line = stroke.line.map(|color| {
            format!("{} stroke-width=\"{:.2}\"", paint("stroke", Some(color)), stroke.width * scale)
        });
        _ = write!(
            text,
            "\n<path id=\"{id}\"{}{} d=\"{}\"/>",
            paint("fill", stroke.fill),
            line.unwrap_or_default(),
            data.join(" ")
        );
    }
    text + "\n</svg>\n"
}

fn paint(attribute: &str, color: Option<Color>) -> String {
    match color.map(Color::bytes) {
        None => format!(" {attribute}=\"none\""),
        Some([r, g, b, 255]) => format!(" {attribute}=\"#{r:02x}{g:02x}{b:02x}\""),
        Some([r, g, b, a]) => format!(
            " {attribute}=\"#{r:02x}{g:02x}{b:02x}\" {attribute}-opacity=\"{:.3}\"",
            f32::from(a) / 255.0
        ),
    }
}
