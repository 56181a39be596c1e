//! From a file's bytes to text, and from a place in that to its line.

use std::borrow::Cow;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use super::Problem;

const CONFLICT_MARKERS: [&str; 4] = ["<<<<<<<", "|||||||", "=======", ">>>>>>>"];

/// UTF-8, or what a byte-order mark names. Other bytes are refused, since the next save would lose them.
pub fn decode(bytes: &[u8]) -> Result<String, Problem> {
    match UTF_8.decode(bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (text, encoding, true) => {
            let at = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            Err(Problem::new(format!("this line is not {}; save the file as UTF-8", encoding.name()))
                .on_line(line_at(&text, at)))
        }
    }
}

/// For formats that name no encoding. A byte that is not UTF-8 counts as Latin-1, so different names stay different.
pub fn decode_any(bytes: &[u8]) -> Cow<'_, str> {
    let (text, encoding, has_faults) = UTF_8.decode(bytes);
    if !has_faults || encoding != UTF_8 {
        return text;
    }
    let mark = Encoding::for_bom(bytes).map_or(0, |(_, length)| length);
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes[mark..].utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().copied().map(char::from));
    }
    text.into()
}

pub fn line_at(text: &str, offset: usize) -> usize {
    text[..offset].matches('\n').count() + 1
}

/// The line of the last piece, where each is looked for after the one before.
pub fn line_of(text: &str, pieces: impl IntoIterator<Item = impl AsRef<str>>) -> Option<usize> {
    let mut offset = None;
    for piece in pieces {
        let from = offset.unwrap_or(0);
        offset = Some(from + text[from..].find(piece.as_ref())?);
    }
    Some(line_at(text, offset?))
}

/// The first line on which a string ends in this file's name.
pub fn line_naming(text: &str, path: &Path) -> Option<usize> {
    line_of(text, [format!("{}\"", path.file_name()?.display())])
}

/// Fails on a line that version control left in a file.
pub fn refuse_conflict_marker(line: &str, number: usize) -> Result<(), Problem> {
    match line.split_ascii_whitespace().next().is_some_and(|word| CONFLICT_MARKERS.contains(&word)) {
        true => Err(Problem::new("a merge conflict is not resolved; keep one side, and remove the markers")
            .on_line(number)),
        false => Ok(()),
    }
}

/// The likely cause, in a text that could not be read.
pub fn first_conflict(text: &str) -> Option<Problem> {
    text.lines().zip(1..).find_map(|(line, number)| refuse_conflict_marker(line, number).err())
}

/// The start of a user's text, for a message.
pub fn excerpt(text: &str) -> &str {
    &text[..text.floor_char_boundary(60)]
}

/// The lines of a text that are not blank, trimmed, each with its number.
pub fn numbered_lines(text: &str) -> impl Iterator<Item = (&str, usize)> + Clone {
    // Classic Mac OS ended lines with a carriage return alone.
    let lines = text.split(if text.contains('\n') { '\n' } else { '\r' });
    lines.map(str::trim_ascii).zip(1..).filter(|(line, _)| !line.is_empty())
}
