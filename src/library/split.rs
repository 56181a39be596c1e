//! Cuts WGSL text into its top-level declarations, so that each can be emitted on its own.
//!
//! This looks only at words and braces. naga reads the types and finds the mistakes.

use std::ops::Range;

/// One `fn`, `struct`, `alias`, `const` or `var`.
pub struct Declaration<'a> {
    pub name: &'a str,
    pub is_function: bool,
    /// The `///` lines above it, without the slashes.
    pub comment: Vec<&'a str>,
    /// From its first attribute or keyword to its closing brace or semicolon.
    pub text: &'a str,
    /// The words and marks of `text`, without comments.
    pub tokens: Vec<Range<usize>>,
}

impl<'a> Declaration<'a> {
    /// The token at `index`, or nothing past either end.
    pub fn token(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |range| &self.text[range.clone()])
    }

    /// Whether the token at `index` refers to `other`, and not to a member or variable of that name.
    pub fn refers_to(&self, index: usize, other: &Declaration<'_>) -> bool {
        self.token(index) == other.name
            && self.token(index.wrapping_sub(1)) != "."
            && !(self.token(0) == "struct" && self.token(index + 1) == ":")
            && (!other.is_function || self.token(index + 1) == "(")
    }
}

pub fn declarations(source: &str) -> Vec<Declaration<'_>> {
    let mut found = Vec::new();
    let mut comment = Vec::new();
    let mut tokens: Vec<Range<usize>> = Vec::new();
    let mut depth = 0;
    for range in lex(source) {
        let token = &source[range.clone()];
        if token.starts_with("//") || token.starts_with("/*") {
            comment.extend(token.strip_prefix("///").filter(|_| tokens.is_empty()).map(str::trim));
            continue;
        }
        tokens.push(range);
        depth += i32::from(token == "{") - i32::from(token == "}");
        if depth == 0 && matches!(token, "}" | ";") {
            found.extend(declaration(source, &std::mem::take(&mut tokens), std::mem::take(&mut comment)));
        }
    }
    found
}

fn declaration<'a>(
    source: &'a str,
    tokens: &[Range<usize>],
    comment: Vec<&'a str>,
) -> Option<Declaration<'a>> {
    let start = tokens.first()?.start;
    let mut words = tokens.iter().map(|range| &source[range.clone()]);
    let keyword = words.find(|word| matches!(*word, "fn" | "struct" | "alias" | "const" | "var"))?;
    let mut name = words.next()?;
    if name == "<" {
        name = words.skip_while(|word| *word != ">").nth(1)?;
    }
    Some(Declaration {
        name,
        is_function: keyword == "fn",
        comment,
        text: &source[start..tokens.last()?.end],
        tokens: tokens.iter().map(|range| range.start - start..range.end - start).collect(),
    })
}

/// Words, comments and single marks.
pub fn lex(source: &str) -> impl Iterator<Item = Range<usize>> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + length_of(&source[end..], char::is_whitespace);
        let rest = &source[start..];
        let length = match rest.as_bytes() {
            [] => return None,
            [b'/', b'/', ..] => rest.find('\n').unwrap_or(rest.len()),
            [b'/', b'*', ..] => block_comment_length(rest),
            _ => length_of(rest, is_word).max(rest.ceil_char_boundary(1)),
        };
        end = start + length;
        Some(start..end)
    })
}

/// Of the characters at the start that are of this kind. Nearly all are ASCII, which needs no decoding.
fn length_of(text: &str, is_of_kind: impl Fn(char) -> bool) -> usize {
    let ascii = text.bytes().take_while(|byte| byte.is_ascii() && is_of_kind(char::from(*byte))).count();
    match text.as_bytes().get(ascii) {
        Some(128..) => text.find(|c| !is_of_kind(c)).unwrap_or(text.len()),
        _ => ascii,
    }
}

/// WGSL's block comments nest.
fn block_comment_length(text: &str) -> usize {
    let (mut depth, mut at) = (0, 0);
    while at < text.len() {
        let (change, step) = match text.as_bytes()[at..] {
            [b'/', b'*', ..] => (1, 2),
            [b'*', b'/', ..] => (-1, 2),
            _ => (0, 1),
        };
        depth += change;
        at += step;
        if depth == 0 {
            break;
        }
    }
    at
}
