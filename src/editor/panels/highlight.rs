//! Colours WGSL by its words.

use egui::text::LayoutJob;
use egui::{Color32, FontId, TextFormat};

use crate::editor::theme;
use crate::library::lex;

const KEYWORDS: &str = "alias break case const continue default discard else false fn for if let loop return struct switch true var while";
const TYPES: [&str; 11] =
    ["f32", "f16", "i32", "u32", "bool", "vec", "mat", "array", "texture_", "sampler", "ptr"];
const COMMENT: Color32 = Color32::from_rgb(0x7f, 0x85, 0x99);
const KEYWORD: Color32 = Color32::from_rgb(0xd8, 0x9a, 0xf0);
const TYPE: Color32 = Color32::from_rgb(0x6f, 0xd6, 0xc2);
const NUMBER: Color32 = Color32::from_rgb(0xf5, 0xb8, 0x78);

pub fn highlight(text: &str, font: &FontId) -> LayoutJob {
    let mut job = LayoutJob::default();
    let mut add = |part: &str, color| job.append(part, 0.0, TextFormat::simple(font.clone(), color));
    let mut end = 0;
    for range in lex(text) {
        let (token, before) = (&text[range.clone()], &text[..range.start]);
        let is_type = |start: &&str| {
            token
                .strip_prefix(start)
                .is_some_and(|rest| start.ends_with('_') || !rest.starts_with(char::is_alphabetic))
        };
        let color = match () {
            () if token.starts_with("//") || token.starts_with("/*") => COMMENT,
            () if token.starts_with(|letter: char| letter.is_ascii_digit()) => NUMBER,
            () if token == "@"
                || before.ends_with('@')
                || KEYWORDS.split(' ').any(|keyword| keyword == token) =>
            {
                KEYWORD
            }
            () if TYPES.iter().any(is_type) || token.starts_with(char::is_uppercase) => TYPE,
            () if token.starts_with(char::is_alphabetic) && text[range.end..].starts_with('(') => {
                theme::ACCENT
            }
            () => theme::TEXT,
        };
        add(&text[end..range.start], COMMENT);
        add(token, color);
        end = range.end;
    }
    add(&text[end..], COMMENT);
    job
}
