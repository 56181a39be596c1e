//! A PLY file as tables of numbers, whatever its encoding.

use crate::document::text::{decode_any, excerpt, numbered_lines};
use crate::document::{Problem, Progress};
use crate::model::import::READING;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scalar {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    F32,
    F64,
}

impl Scalar {
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "char" | "int8" => Self::I8,
            "uchar" | "uint8" => Self::U8,
            "short" | "int16" => Self::I16,
            "ushort" | "uint16" => Self::U16,
            "int" | "int32" => Self::I32,
            "uint" | "uint32" => Self::U32,
            "float" | "float32" => Self::F32,
            "double" | "float64" => Self::F64,
            _ => return None,
        })
    }
}

/// One property of every row of an element.
pub struct Column {
    pub name: String,
    pub scalar: Scalar,
    /// For a list, the type of its length.
    length: Option<Scalar>,
    pub values: Vec<f64>,
    lengths: Vec<u32>,
}

impl Column {
    pub fn lists(&self) -> impl Iterator<Item = &[f64]> {
        let mut rest = self.values.as_slice();
        self.lengths.iter().map(move |&length| rest.split_off(..length as usize).unwrap_or_default())
    }
}

pub struct Element {
    pub name: String,
    pub rows: usize,
    columns: Vec<Column>,
}

impl Element {
    /// The column of single numbers with the first of these names that there is.
    pub fn column(&self, names: &[&str]) -> Option<&Column> {
        self.find(names, false)
    }

    pub fn list(&self, names: &[&str]) -> Option<&Column> {
        self.find(names, true)
    }

    fn find(&self, names: &[&str], is_list: bool) -> Option<&Column> {
        let named = |name: &&str| {
            self.columns.iter().find(|c| c.name.eq_ignore_ascii_case(name) && c.length.is_some() == is_list)
        };
        names.iter().find_map(named)
    }
}

pub struct Tables {
    pub elements: Vec<Element>,
    pub texture_files: Vec<String>,
    /// Whether the file goes on after the rows that it declares.
    pub has_more: bool,
}

impl Tables {
    pub fn parse(bytes: &[u8], progress: &Progress) -> Result<Self, Problem> {
        // Only a text file has a byte-order mark.
        if encoding_rs::Encoding::for_bom(bytes).is_some() {
            return Self::parse(
                encoding_rs::UTF_8.decode(bytes).0.trim_start_matches('\u{feff}').as_bytes(),
                progress,
            );
        }
        let end = memchr::memmem::find_iter(bytes, b"end_header")
            .find(|&at| bytes[..at].ends_with(b"\n") || bytes[..at].ends_with(b"\r"));
        let (header, rest) = bytes.split_at(end.unwrap_or(bytes.len().min(64)));
        let header = decode_any(header);
        let mut lines = numbered_lines(&header);
        if !lines.next().is_some_and(|(first, _)| first.eq_ignore_ascii_case("ply")) {
            return Err(Problem::new("is not a PLY file: it does not start with `ply`"));
        }
        end.ok_or_else(|| Problem::new("is cut short: its header has no `end_header`"))?;

        let mut tables = Self { elements: Vec::new(), texture_files: Vec::new(), has_more: false };
        let (mut format, mut header_lines) = ("", 0);
        for (line, number) in lines {
            header_lines = number;
            tables.declare(line, &mut format).ok_or_else(|| {
                Problem::new(format!("{:?} is not a line of a PLY header", excerpt(line))).on_line(number)
            })?;
        }
        // Binary data can start with a line feed, so only the header's own kind of line ending is skipped.
        let rest = &rest["end_header".len()..];
        let blanks = rest.iter().take_while(|&&byte| byte == b' ').count();
        let ending = if rest[blanks..].starts_with(b"\r\n") && !header.ends_with('\r') { 2 } else { 1 };
        let body = rest.get(blanks + ending..).unwrap_or_default();

        match format {
            "ascii" => {
                let text = encoding_rs::UTF_8.decode(body).0;
                let mut words = text.split_ascii_whitespace();
                tables.fill(body.len(), progress, |_| {
                    let Some(word) = words.next() else { return Ok(None) };
                    word.parse().map(Some).map_err(|_| {
                        let before = &text[..word.as_ptr().addr() - text.as_ptr().addr()];
                        let line = header_lines + 2 + before.matches('\n').count();
                        Problem::new(format!("{:?} is not a number", excerpt(word))).on_line(line)
                    })
                })?;
            }
            "binary_little_endian" | "binary_big_endian" => {
                let (mut rest, is_big) = (body, format == "binary_big_endian");
                tables.fill(body.len(), progress, |scalar| Ok(binary_number(&mut rest, scalar, is_big)))?;
            }
            _ => return Err(Problem::new(format!("the PLY format {:?} is not known", excerpt(format)))),
        }
        Ok(tables)
    }

    fn declare<'a>(&mut self, line: &'a str, format: &mut &'a str) -> Option<()> {
        let mut column = |name: &str, scalar, length| {
            let column =
                Column { name: name.into(), scalar, length, values: Vec::new(), lengths: Vec::new() };
            self.elements.last_mut().map(|element| element.columns.push(column))
        };
        match line.split_ascii_whitespace().collect::<Vec<_>>()[..] {
            ["format", name, ..] => *format = name,
            ["comment", key, ..] if key.eq_ignore_ascii_case("TextureFile") => {
                self.texture_files.push(line.split_once(key)?.1.trim().to_owned());
            }
            ["property", "list", length, scalar, name] => {
                column(name, Scalar::named(scalar)?, Some(Scalar::named(length)?))?
            }
            ["property", scalar, name] => column(name, Scalar::named(scalar)?, None)?,
            ["element", name, rows] => {
                self.elements.push(Element {
                    name: name.to_lowercase(),
                    rows: rows.parse().ok()?,
                    columns: Vec::new(),
                });
            }
            ["property" | "element", ..] => return None,
            // Comments, which some exporters write without the keyword.
            _ => {}
        }
        Some(())
    }

    /// `next` gives nothing at the end of the file, so memory follows what is there and not what is declared.
    fn fill(
        &mut self,
        bytes: usize,
        progress: &Progress,
        mut next: impl FnMut(Scalar) -> Result<Option<f64>, Problem>,
    ) -> Result<(), Problem> {
        let total: f32 = self.elements.iter().map(|element| element.rows as f32).sum();
        let mut done = 0.0;
        for Element { name, rows, columns } in
            self.elements.iter_mut().filter(|element| !element.columns.is_empty())
        {
            let likely = (*rows).min(bytes / columns.len().max(64));
            columns.iter_mut().for_each(|column| column.values.reserve(likely));
            for row in 0..*rows {
                if row % 65_536 == 0 {
                    progress.reach(READING * (done + row as f32) / total)?;
                }
                let short =
                    || Problem::new(format!("is cut short: it declares {rows} of {name:?} and holds {row}"));
                for column in columns.iter_mut() {
                    let mut length = 1;
                    if let Some(scalar) = column.length {
                        length = next(scalar)?.ok_or_else(short)? as u32;
                        column.lengths.push(length);
                    }
                    for _ in 0..length {
                        column.values.push(next(column.scalar)?.ok_or_else(short)?);
                    }
                }
            }
            done += *rows as f32;
        }
        self.has_more = matches!(next(Scalar::F64), Ok(Some(_)));
        Ok(())
    }
}

fn binary_number(rest: &mut &[u8], scalar: Scalar, is_big: bool) -> Option<f64> {
    macro_rules! take {
        ($number:ty) => {{
            let (&bytes, later) = rest.split_first_chunk()?;
            *rest = later;
            f64::from(if is_big { <$number>::from_be_bytes(bytes) } else { <$number>::from_le_bytes(bytes) })
        }};
    }
    Some(match scalar {
        Scalar::I8 => take!(i8),
        Scalar::U8 => take!(u8),
        Scalar::I16 => take!(i16),
        Scalar::U16 => take!(u16),
        Scalar::I32 => take!(i32),
        Scalar::U32 => take!(u32),
        Scalar::F32 => take!(f32),
        Scalar::F64 => take!(f64),
    })
}
