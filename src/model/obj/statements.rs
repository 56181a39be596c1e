use std::borrow::Cow;

use crate::document::text::numbered_lines;

/// One logical line of an OBJ or MTL file.
pub struct Statement<'a> {
    pub line: usize,
    /// Where it starts in the text.
    pub offset: usize,
    text: Cow<'a, str>,
}

impl Statement<'_> {
    /// The first word, and the rest without its comment.
    pub fn split(&self) -> (&str, &str) {
        let end = self.text.bytes().position(|byte| matches!(byte, b' ' | b'\t')).unwrap_or(self.text.len());
        let (keyword, rest) = self.text.split_at(end);
        // Names such as 3ds Max's `Material #25` hold the comment mark, so there it needs a space after it.
        let is_name = keyword.len() > 2 && !keyword.starts_with('#');
        // Older Windows programs write NaN as `1.#QNAN`, which is no comment either.
        let marks = || memchr::memchr_iter(b'#', rest.as_bytes());
        let comment = if is_name { rest.find(" # ") } else { marks().find(|&at| !rest[..at].ends_with('.')) };
        (keyword, rest[..comment.unwrap_or(rest.len())].trim_ascii())
    }
}

/// The lines that are neither blank nor comments, with those that end in `\` joined to the next.
pub fn statements(whole: &str) -> impl Iterator<Item = Statement<'_>> {
    let mut lines = numbered_lines(whole).peekable();
    std::iter::from_fn(move || {
        let (first, line) = lines.find(|(text, _)| !text.starts_with('#'))?;
        let mut text = Cow::Borrowed(first);
        let mut last = (first, line);
        while last.0.ends_with('\\') && !last.0.contains('#') {
            last = lines.next_if(|next| next.1 == last.1 + 1).unwrap_or_default();
            text.to_mut().pop();
            text.to_mut().extend([" ", last.0]);
        }
        Some(Statement { line, offset: first.as_ptr().addr() - whole.as_ptr().addr(), text })
    })
}
