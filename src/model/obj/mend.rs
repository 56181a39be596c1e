//! Rewrites the ordinary OBJ lines that tobj would refuse or misread, one at a time as it reads them.
//! That also tells which line an error is on, which tobj does not.

use std::io::{self, BufRead, Read};

use super::statements::{Statement, statements};
use crate::document::Problem;

/// What a face's corner refers to, in the order of `v/vt/vn`.
const ELEMENTS: [&str; 3] = ["vertex", "texture coordinate", "normal"];

pub struct MendedLines<'a> {
    statements: Box<dyn Iterator<Item = Statement<'a>> + 'a>,
    /// The mended text of the current statement, and how much of it tobj has taken.
    buffer: String,
    taken: usize,
    line: usize,
    /// What is wrong with the current statement, if mending it failed.
    fault: Option<String>,
    has_colors: bool,
    counts: [i64; 3],
    /// Which of `v/vt/vn` the last face had on every corner.
    face_form: [bool; 3],
    skipped: usize,
}

impl<'a> MendedLines<'a> {
    pub fn new(text: &'a str) -> Self {
        let has_colors = statements(text).any(|statement| {
            matches!(statement.split(), ("v", numbers) if numbers.split_ascii_whitespace().nth(5).is_some())
        });
        Self {
            statements: Box::new(statements(text)),
            // The materials are loaded already. This makes tobj ask for them before any face.
            buffer: "mtllib loaded\n".into(),
            taken: 0,
            line: 0,
            fault: None,
            has_colors,
            counts: [0; 3],
            face_form: [false; 3],
            skipped: 0,
        }
    }

    /// How many elements were not faces.
    pub fn into_skipped(self) -> usize {
        self.skipped
    }

    pub fn explain(&self, error: tobj::LoadError) -> Problem {
        let reason = self.fault.clone().unwrap_or_else(|| match error {
            tobj::LoadError::PositionParseError => "a vertex needs three numbers, written like -1.5".into(),
            error => error.to_string(),
        });
        Problem::new(reason).on_line(self.line)
    }

    fn mend(&mut self, keyword: &str, rest: &str) -> Result<(), String> {
        match keyword {
            "v" => {
                self.counts[0] += 1;
                let mut words = rest.split_ascii_whitespace();
                let position = words.by_ref().take(3).collect::<Vec<_>>();
                // A fourth number is a weight, which only curves use. A seventh is an alpha.
                let color = words.take(3).collect::<Vec<_>>();
                let color =
                    if color.len() == 3 { &color[..] } else { &["1"; 3][..3 * usize::from(self.has_colors)] };
                if position.len() < 3 || !position.iter().chain(color).all(|word| is_number(word)) {
                    return Err(format!(
                        "a vertex needs three finite numbers, written like -1.5, not {:?}",
                        excerpt(rest)
                    ));
                }
                self.push("v", position.iter().chain(color).copied());
            }
            "vt" | "vn" => {
                let (element, size) = if keyword == "vt" { (1, 2) } else { (2, 3) };
                self.counts[element] += 1;
                // Exporters write an undefined normal or coordinate as NaN, in their C library's spelling.
                let is_nan = rest.to_ascii_lowercase().contains("nan") || rest.contains('#');
                let words = rest.split_ascii_whitespace().filter(|_| !is_nan).chain(std::iter::repeat("0"));
                let words: Vec<&str> = words.take(size).collect();
                if !words.iter().all(|word| word.parse::<f64>().is_ok()) {
                    return Err(format!("a {} needs numbers, not {:?}", ELEMENTS[element], excerpt(rest)));
                }
                self.push(keyword, words);
            }
            "f" => self.mend_face(rest)?,
            "usemtl" => self.push("usemtl", [if rest.is_empty() { "(none)" } else { rest }]),
            "l" | "p" | "curv" | "curv2" | "surf" => self.skipped += 1,
            _ => {}
        }
        Ok(())
    }

    fn mend_face(&mut self, rest: &str) -> Result<(), String> {
        let mut form = [true; 3];
        let mut corners = Vec::with_capacity(4);
        for corner in rest.split_ascii_whitespace() {
            let mut parts = corner.split('/');
            let indices = [(); 3].map(|()| parts.next().unwrap_or_default());
            for (element, index) in indices.into_iter().enumerate() {
                // Some exporters write 0, or a number, for what the file does not hold at all.
                if element > 0 && (index.is_empty() || index == "0" || self.counts[element] == 0) {
                    form[element] = false;
                    continue;
                }
                let (name, count) = (ELEMENTS[element], self.counts[element]);
                let index: i64 =
                    index.parse().map_err(|_| format!("{:?} is not a face's corner", excerpt(corner)))?;
                if index == 0 || !(-count..=count).contains(&index) {
                    return Err(format!(
                        "this face uses {name} {index}, but those above it are numbered 1 to {count}"
                    ));
                }
            }
            corners.push(indices);
        }
        if corners.len() < 3 {
            return Err(format!("a face needs at least three corners, and this has {}", corners.len()));
        }
        // tobj's arrays fall out of step if one group mixes forms.
        if std::mem::replace(&mut self.face_form, form) != form {
            self.buffer.push_str("g\n");
        }
        self.buffer.push('f');
        for [position, uv, normal] in corners {
            self.buffer.extend([
                " ",
                position,
                "/",
                if form[1] { uv } else { "" },
                "/",
                if form[2] { normal } else { "" },
            ]);
        }
        self.buffer.push('\n');
        Ok(())
    }

    fn push<'w>(&mut self, keyword: &str, words: impl IntoIterator<Item = &'w str>) {
        self.buffer.push_str(keyword);
        self.buffer.extend(words.into_iter().flat_map(|word| [" ", word]));
        self.buffer.push('\n');
    }
}

fn is_number(word: &str) -> bool {
    word.parse().is_ok_and(f64::is_finite)
}

fn excerpt(text: &str) -> &str {
    &text[..text.floor_char_boundary(60)]
}

impl BufRead for MendedLines<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.taken == self.buffer.len() {
            let Some(statement) = self.statements.next() else { break };
            self.buffer.clear();
            self.taken = 0;
            self.line = statement.line;
            let (keyword, rest) = statement.split();
            if let Err(fault) = self.mend(keyword, rest) {
                self.fault = Some(fault);
                return Err(io::ErrorKind::InvalidData.into());
            }
        }
        Ok(&self.buffer.as_bytes()[self.taken..])
    }

    fn consume(&mut self, amount: usize) {
        self.taken += amount;
    }
}

impl Read for MendedLines<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(out)?;
        self.consume(count);
        Ok(count)
    }
}
