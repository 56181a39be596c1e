//! Shader text as its top-level declarations. Words and braces tell them apart in WGSL, GLSL and HLSL alike.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::library::lex;

/// By name, each with the comment above it. Overloads stand together.
#[derive(Clone, Default)]
pub struct Declarations(pub IndexMap<String, String, FxBuildHasher>);

/// A word, a mark or a comment, with the space before it.
#[derive(Clone, Copy, Default)]
pub struct Token<'a> {
    pub space: &'a str,
    pub text: &'a str,
}

pub fn tokens(source: &str) -> Vec<Token<'_>> {
    let mut end = 0;
    let token = |range: std::ops::Range<usize>| {
        let space = &source[std::mem::replace(&mut end, range.end)..range.start];
        Token { space, text: &source[range] }
    };
    lex(source).map(token).collect()
}

/// The text of the token at `index`, or nothing past either end.
pub fn text_at<'a>(tokens: &[Token<'a>], index: usize) -> &'a str {
    tokens.get(index).map_or("", |token| token.text)
}

/// `replace` is asked at each token, and can give new text for a number of tokens from there.
pub fn rewrite(
    source: &str,
    mut replace: impl FnMut(&[Token<'_>], usize) -> Option<(String, usize)>,
) -> String {
    let tokens = tokens(source);
    let (mut out, mut index) = (String::with_capacity(source.len()), 0);
    while let Some(token) = tokens.get(index) {
        let replaced = replace(&tokens, index);
        out.extend([token.space, replaced.as_ref().map_or(token.text, |(text, _)| text)]);
        index += replaced.map_or(1, |(_, count)| count);
    }
    out
}

/// The words that can name a declaration: all but members.
pub fn references(source: &str) -> impl Iterator<Item = &str> {
    let mut before = "";
    lex(source).map(|range| &source[range]).filter(move |word| std::mem::replace(&mut before, word) != ".")
}

/// Whether a declaration is that of a WGSL variable.
pub fn is_variable(declaration: &str) -> bool {
    references(declaration).find(|word| !word.starts_with("//")) == Some("var")
}

impl Declarations {
    pub fn parse(source: &str) -> Self {
        let mut found = Self::default();
        let (mut start, mut depth, mut name, mut is_named) = (0, 0, "", false);
        let mut ranges = lex(source).peekable();
        while let Some(range) = ranges.next() {
            let token = &source[range.clone()];
            is_named |= matches!(token, "(" | "{" | "=" | ":" | ";");
            if !is_named && token.starts_with(|c: char| c.is_alphabetic() || c == '_') {
                name = token;
            }
            depth += i32::from(token == "{") - i32::from(token == "}");
            let is_continued = token == "}" && ranges.peek().is_some_and(|next| &source[next.clone()] == ";");
            if depth == 0 && matches!(token, "}" | ";") && !is_continued {
                found.0.entry(name.to_owned()).or_default().extend([source[start..range.end].trim(), "\n\n"]);
                (start, is_named) = (range.end, false);
            }
        }
        found
    }

    /// Adds these, in place of any of the same name.
    pub fn define(&mut self, source: &str) {
        self.0.extend(Self::parse(source).0);
    }

    /// All that `user` refers to, each after what it needs, apart from what `is_supplied`.
    pub fn needed_by(&self, user: &str, is_supplied: &dyn Fn(&str) -> bool) -> String {
        let mut out = String::new();
        self.add_needs(user, is_supplied, &mut FxHashSet::default(), &mut out);
        out
    }

    fn add_needs(
        &self,
        user: &str,
        is_supplied: &dyn Fn(&str) -> bool,
        seen: &mut FxHashSet<usize>,
        out: &mut String,
    ) {
        for (index, name, text) in references(user).filter_map(|word| self.0.get_full(word)) {
            if seen.insert(index) && !is_supplied(name) {
                self.add_needs(text, is_supplied, seen, out);
                out.push_str(text);
            }
        }
    }

    pub fn text(&self) -> String {
        self.0.values().map(String::as_str).collect()
    }
}
