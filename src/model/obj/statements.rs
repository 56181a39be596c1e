use std::borrow::Cow;

/// One logical line of an OBJ or MTL file.
pub struct Statement<'a> {
    pub line: usize,
    text: Cow<'a, str>,
}

impl Statement<'_> {
    /// The first word, and the rest without its comment.
    pub fn split(&self) -> (&str, &str) {
        let (keyword, rest) = self.text.split_once([' ', '\t']).unwrap_or((&self.text, ""));
        // Names such as 3ds Max's `Material #25` hold the comment mark, so there it needs a space after it.
        let is_name = keyword.len() > 2 && !keyword.starts_with('#');
        // Older Windows programs write NaN as `1.#QNAN`, which is no comment either.
        let marks = || rest.match_indices('#').map(|(at, _)| at);
        let comment = if is_name { rest.find(" # ") } else { marks().find(|&at| !rest[..at].ends_with('.')) };
        (keyword, rest[..comment.unwrap_or(rest.len())].trim())
    }
}

/// The lines that are neither blank nor comments, with those that end in `\` joined to the next.
pub fn statements(text: &str) -> impl Iterator<Item = Statement<'_>> {
    // Classic Mac OS ended lines with a carriage return alone.
    let mut lines = text.split(if text.contains('\n') { '\n' } else { '\r' }).map(str::trim_ascii).zip(1..);
    std::iter::from_fn(move || {
        let (first, line) = lines.find(|(text, _)| !text.is_empty() && !text.starts_with('#'))?;
        let mut text = Cow::Borrowed(first);
        let mut last = first;
        while last.ends_with('\\') && !last.contains('#') {
            last = lines.next().map_or("", |(next, _)| next);
            text.to_mut().pop();
            text.to_mut().extend([" ", last]);
        }
        Some(Statement { line, text })
    })
}
