//! A baked map under a light that the artist swings.

use egui::{Align, Color32, Context, Rect, Sense, TextureHandle, Ui, Vec2, pos2, vec2};

use crate::bake::{FaceMap, Preview, Sweep};
use crate::editor::theme;
use crate::editor::widgets::{self, form};

pub const SIDE: f32 = 320.0;
const STEPS: usize = 7;
const CELL: f32 = SIDE / STEPS as f32;
const CAPTION: f32 = 16.0;

/// Slow to make, so it is made with the bake.
pub struct Pictures {
    sweep: Sweep,
    large: Preview,
    steps: Vec<(f32, TextureHandle)>,
    shown: Option<(f32, TextureHandle)>,
}

impl Pictures {
    pub fn new(map: &FaceMap, context: &Context) -> Self {
        let pixels = |points: f32| (points * context.pixels_per_point()) as u32;
        let small = Preview::new(map, pixels(CELL));
        let steps = map.sweep.even_angles(STEPS).into_iter();
        Self {
            sweep: map.sweep,
            large: Preview::new(map, pixels(SIDE)),
            steps: steps
                .map(|degrees| (degrees, widgets::load_picture(context, &small.frame(degrees))))
                .collect(),
            shown: None,
        }
    }
}

fn paint(ui: &Ui, place: Rect, texture: &TextureHandle) {
    let size = texture.size_vec2();
    let fitted = Rect::from_center_size(place.center(), size * (place.size() / size).min_elem());
    ui.painter().image(
        texture.id(),
        fitted,
        Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
        Color32::WHITE,
    );
}

pub fn show(ui: &mut Ui, pictures: Option<&mut Pictures>, degrees: &mut f32) {
    let (_, large) = ui.allocate_space(Vec2::splat(SIDE));
    let (id, strip) = ui.allocate_space(vec2(SIDE, CELL + CAPTION));
    ui.painter().rect_filled(large, 3.0, theme::FIELD);
    let end = pictures.as_ref().map_or(Sweep::default(), |pictures| pictures.sweep).degrees();
    let help = "Degrees from the front to the character's left, or to the right below 0.";
    form::slider(ui, "Light angle", help, degrees, (-end, end));
    let Some(pictures) = pictures else {
        widgets::text(ui, large, Align::Center, "Nothing is baked", theme::DIM);
        return;
    };

    for (at, (step, texture)) in pictures.steps.iter().enumerate() {
        let cell = Rect::from_min_size(strip.min + vec2(at as f32 * CELL, 0.0), Vec2::splat(CELL));
        paint(ui, cell.shrink(1.0), texture);
        let caption = Rect::from_min_size(cell.left_bottom(), vec2(CELL, CAPTION));
        widgets::text(
            ui,
            caption,
            Align::Center,
            &format!("{step}°"),
            if step == degrees { theme::ACCENT } else { theme::DIM },
        );
        if ui.interact(cell.union(caption), id.with(at), Sense::click()).clicked() {
            *degrees = *step;
        }
    }
    pictures.shown.take_if(|(shown, _)| shown != degrees);
    let draw = || (*degrees, widgets::load_picture(ui.ctx(), &pictures.large.frame(*degrees)));
    paint(ui, large, &pictures.shown.get_or_insert_with(draw).1);
}
