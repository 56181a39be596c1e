//! Rewrites the ordinary OBJ lines that tobj would refuse or misread, and finds the line of each mistake,
//! which tobj does not tell. It runs on a thread of its own, a little ahead of tobj.

use std::fmt::Write;
use std::sync::mpsc::SyncSender;

use indexmap::IndexMap;

use super::statements::statements;
use crate::document::text::{excerpt, refuse_conflict_marker};
use crate::document::{Problem, Progress};
use crate::model::import::{READING, check_triangles};

/// What a face's corner refers to, in the order of `v/vt/vn`.
const ELEMENTS: [&str; 3] = ["vertex", "texture coordinate", "normal"];
const BYTES_A_CHUNK: usize = 1 << 18;
/// tobj holds about 100 bytes for each face of a group, and looks up every corner in a table for that group.
/// Groups share no vertices, though, so faces that come in no order are left in one.
const FACES_A_GROUP: usize = 1 << 15;

#[derive(Default)]
pub struct Mender {
    /// Each `mtllib` statement, with its line.
    pub libraries: Vec<(String, usize)>,
    /// The names that `usemtl` gives, with the line of the first use. A group is named after an index in here.
    pub materials: IndexMap<String, usize>,
    /// How many elements were not faces.
    pub skipped: usize,
    /// tobj needs colours on all vertices or on none.
    pub has_colors: bool,
    /// Whether the first colour came after a vertex without one, so that reading has to start again.
    pub was_late_with_colors: bool,
    /// Whether it ends within a line, and before its faces have reached its last vertex.
    pub seems_cut_short: bool,
    out: String,
    counts: [i64; 3],
    triangles: usize,
    material: usize,
    last_vertex: i64,
    highest_vertex: i64,
    /// How many corners of the open group were far from the one before, in the list of vertices.
    leaps: usize,
    /// The material of the open group, which of `v/vt/vn` its faces have, and how many there are.
    group: Option<(usize, [bool; 3], usize)>,
}

impl Mender {
    pub fn new(has_colors: bool) -> Self {
        Self { has_colors, materials: [(String::new(), 0)].into(), ..Self::default() }
    }

    pub fn run(
        &mut self,
        text: &str,
        chunks: SyncSender<String>,
        progress: &Progress,
    ) -> Result<(), Problem> {
        for statement in statements(text) {
            let (keyword, rest) = statement.split();
            if keyword.len() > 2 {
                refuse_conflict_marker(keyword, statement.line)?;
            }
            self.mend(keyword, rest, statement.line)
                .map_err(|fault| Problem::new(fault).on_line(statement.line))?;
            if self.was_late_with_colors {
                return Ok(());
            }
            if self.out.len() > BYTES_A_CHUNK {
                progress.reach(READING * statement.offset as f32 / text.len() as f32)?;
                check_triangles(self.triangles)?;
                let fresh = String::with_capacity(BYTES_A_CHUNK + 1_024);
                _ = chunks.send(std::mem::replace(&mut self.out, fresh));
            }
        }
        _ = chunks.send(std::mem::take(&mut self.out));
        // The format has no count to check against, so only its last line can tell.
        let last = text.rsplit(['\n', '\r']).next().unwrap_or_default();
        let forms: Vec<_> = last
            .split_ascii_whitespace()
            .skip(1)
            .map(|corner| indices(corner).0.map(str::is_empty))
            .collect();
        if last.starts_with("f ") && !last.contains('#') && forms.first() != forms.last() {
            return Err(Problem::new(format!("is cut short within its last face, {:?}", excerpt(last))));
        }
        self.seems_cut_short = last.starts_with(['f', 'v']) && self.highest_vertex < self.counts[0];
        Ok(())
    }

    fn mend(&mut self, keyword: &str, rest: &str, line: usize) -> Result<(), String> {
        match keyword {
            "v" => self.mend_vertex(rest)?,
            "vt" | "vn" => {
                let (element, size) = if keyword == "vt" { (1, 2) } else { (2, 3) };
                self.counts[element] += 1;
                let (words, _) = first_words::<3>(rest, "0");
                if words[..size].iter().all(|word| is_number(word)) {
                    self.push(keyword, &words[..size]);
                } else if ["nan", "inf", "#"].iter().any(|mark| rest.to_ascii_lowercase().contains(mark)) {
                    // Exporters write an undefined normal or coordinate so, in their C library's spelling.
                    self.push(keyword, &["0"; 3][..size]);
                } else {
                    return Err(format!("a {} needs numbers, not {:?}", ELEMENTS[element], excerpt(rest)));
                }
            }
            "f" => self.mend_face(rest)?,
            "usemtl" => {
                let entry = self.materials.entry(rest.to_owned());
                self.material = entry.index();
                entry.or_insert(line);
            }
            "mtllib" => self.libraries.push((rest.to_owned(), line)),
            "l" | "p" | "curv" | "curv2" | "surf" => self.skipped += 1,
            _ => {}
        }
        Ok(())
    }

    fn mend_vertex(&mut self, rest: &str) -> Result<(), String> {
        // A fourth number is a weight, which only curves use. A seventh is an alpha.
        let (mut words, count) = first_words::<6>(rest, "1");
        if count < 6 {
            words[3..].fill("1");
        } else if !std::mem::replace(&mut self.has_colors, true) {
            self.was_late_with_colors = self.counts[0] > 0;
        }
        let words = &words[..if self.has_colors { 6 } else { 3 }];
        if count < 3 || !words.iter().all(|word| is_number(word)) {
            return Err(format!(
                "a vertex needs three finite numbers, written like -1.5, not {:?}",
                excerpt(rest)
            ));
        }
        self.counts[0] += 1;
        self.push("v", words);
        Ok(())
    }

    fn mend_face(&mut self, rest: &str) -> Result<(), String> {
        let (mut on_all, mut is_written, mut corners) = ([true; 3], [false; 3], 0);
        for corner in rest.split_ascii_whitespace() {
            let (indices, has_more) = indices(corner);
            is_written[0] |= has_more;
            for (element, index) in indices.into_iter().enumerate() {
                is_written[element] |= element > 0 && !index.is_empty();
                // Some exporters write 0, or a number, for what the file does not hold at all.
                if element > 0 && (index.is_empty() || index == "0" || self.counts[element] == 0) {
                    on_all[element] = false;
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
                if element == 0 {
                    self.highest_vertex =
                        self.highest_vertex.max(if index < 0 { count + 1 + index } else { index });
                    self.leaps += usize::from(
                        std::mem::replace(&mut self.last_vertex, index).abs_diff(index)
                            > FACES_A_GROUP as u64,
                    );
                }
            }
            corners += 1;
        }
        if corners < 3 {
            return Err(format!("a face needs at least three corners, and this has {corners}"));
        }
        self.triangles += corners - 2;

        // tobj's arrays fall out of step if one group mixes forms.
        match &mut self.group {
            Some((material, form, faces))
                if (*material, *form) == (self.material, on_all)
                    && (*faces < FACES_A_GROUP || self.leaps > *faces / 2) =>
            {
                *faces += 1;
            }
            _ => {
                (self.group, self.leaps) = (Some((self.material, on_all, 1)), 0);
                _ = writeln!(self.out, "g {}", self.material);
            }
        }
        if is_written == [false, on_all[1], on_all[2]] {
            self.push("f", &[rest]);
            return Ok(());
        }
        self.out.push('f');
        for corner in rest.split_ascii_whitespace() {
            let written = indices(corner).0;
            let [position, uv, normal] =
                [0, 1, 2].map(|element| if on_all[element] { written[element] } else { "" });
            self.out.extend([" ", position, "/", uv, "/", normal]);
        }
        self.out.push('\n');
        Ok(())
    }

    fn push(&mut self, keyword: &str, words: &[&str]) {
        self.out.push_str(keyword);
        for word in words {
            self.out.push(' ');
            self.out.push_str(word);
        }
        self.out.push('\n');
    }
}

/// The parts of `v/vt/vn`, and whether anything follows them.
fn indices(mut corner: &str) -> ([&str; 3], bool) {
    let mut has_more = false;
    let parts = [(); 3].map(|()| {
        let slash = corner.bytes().position(|byte| byte == b'/');
        let (part, rest) = slash.map_or((corner, ""), |at| (&corner[..at], &corner[at + 1..]));
        (corner, has_more) = (rest, slash.is_some());
        part
    });
    (parts, has_more)
}

/// With `filler` for those that are missing, and how many were there.
fn first_words<'a, const N: usize>(text: &'a str, filler: &'a str) -> ([&'a str; N], usize) {
    let mut words = [filler; N];
    let count = words.iter_mut().zip(text.split_ascii_whitespace()).map(|(slot, word)| *slot = word).count();
    (words, count)
}

fn is_number(word: &str) -> bool {
    word.parse().is_ok_and(f64::is_finite)
}
