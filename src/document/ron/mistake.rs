//! RON's errors in words for someone who typed the file.

use ron::Error;
use ron::error::SpannedError;

use crate::document::text::first_conflict;
use crate::document::{Problem, suggest};

pub fn describe(error: &Error) -> String {
    let unknown = |what: &str, found: &str, expected: &[&str]| {
        let hint = Some(suggest(found, expected.iter().copied())).filter(|hint| !hint.is_empty());
        let all = || format!("; choose from: {}", expected.join(", "));
        format!("unknown {what} `{found}`{}", hint.unwrap_or_else(all))
    };
    match error {
        Error::NoSuchStructField { expected, found, .. } => unknown("field", found, expected),
        Error::NoSuchEnumVariant { expected, found, .. } => unknown("value", found, expected),
        Error::ExceededRecursionLimit => "brackets are nested too deeply".into(),
        Error::InvalidEscape(_) => {
            r"a `\` is out of place; write a path with `/`, and a backslash as `\\`".into()
        }
        other => other.to_string(),
    }
}

pub(super) fn locate(text: &str, error: &SpannedError) -> Problem {
    // The span starts where the last good token ended, often a line above the mistake.
    let end = error.span.end;
    let line = text.lines().nth(end.line.saturating_sub(1)).unwrap_or_default();
    // What word processors and web pages put into pasted text.
    let hint = line.chars().skip(end.col.saturating_sub(2)).take(2).find_map(|letter| match letter {
        '“' | '”' | '„' | '‘' | '’' => Some("; use straight double quotes"),
        '\u{a0}' | '\u{3000}' => Some("; use an ordinary space"),
        _ => None,
    });
    first_conflict(text).unwrap_or_else(|| match text.trim() {
        "" => Problem::new("the file is empty"),
        _ => Problem::new(describe(&error.code) + hint.unwrap_or_default()).on_line(end.line),
    })
}
