//! The doc comments of a node file. Parsed strictly, so that a typo cannot silently lose a default.

use super::OutputKind;

const BLANKS: [char; 2] = [' ', '\t'];

/// The `//!` lines.
#[derive(Default)]
pub struct Header {
    pub title: String,
    pub keywords: Vec<String>,
    pub output: Option<OutputKind>,
    /// `@switch`: while its pin `switch_on` is fixed, the graph drops what feeds the one of `on` and `off` that it does not pick.
    pub is_switch: bool,
    /// `@surface`: it gives nothing of use per vertex or in a screen effect.
    pub is_for_surface: bool,
    /// `@meshless`: the options with which it reads nothing of the mesh.
    pub meshless: Vec<String>,
}

/// `@in NAME = DEFAULT [in LOW..HIGH] [else NEUTRAL]`, two spaces or a tab, then help.
pub struct InputNote<'a> {
    pub name: &'a str,
    pub default: &'a str,
    pub range: Option<(f32, f32)>,
    pub neutral: Option<&'a str>,
    pub help: &'a str,
}

/// The `///` lines of the node's function.
pub struct FunctionNotes<'a> {
    pub help: String,
    pub inputs: Vec<InputNote<'a>>,
}

/// A doc comment's text without its marker.
pub fn strip(line: &str) -> &str {
    line.trim_start_matches(['/', '!']).trim()
}

/// The lines of a doc comment as one paragraph.
pub fn paragraph(lines: &[impl AsRef<str>]) -> String {
    lines.iter().map(|line| strip(line.as_ref())).collect::<Vec<_>>().join(" ")
}

pub fn header<'a>(lines: impl Iterator<Item = &'a str>) -> Result<Header, String> {
    let mut header = Header::default();
    let list = |words: &str| words.split(',').map(|word| word.trim().into()).collect();
    for line in lines.map(strip).filter(|line| !line.is_empty()) {
        match line.split_once(BLANKS).map(|(tag, rest)| (tag, rest.trim())) {
            Some(("@title", title)) => header.title = title.to_owned(),
            Some(("@keywords", words)) => header.keywords = list(words),
            Some(("@meshless", options)) => header.meshless = list(options),
            Some(("@output", kind)) if let Some(kind) = OutputKind::named(kind) => header.output = Some(kind),
            None if line == "@switch" => header.is_switch = true,
            None if line == "@surface" => header.is_for_surface = true,
            _ => {
                return Err(format!(
                    "`{line}` is not @title, @keywords, @output KIND, @meshless, @switch or @surface"
                ));
            }
        }
    }
    Ok(header)
}

pub fn function_notes<'a>(lines: &[&'a str]) -> Result<FunctionNotes<'a>, String> {
    let (help, tagged) =
        lines.split_at(lines.iter().take_while(|line| !strip(line).starts_with('@')).count());
    let inputs = tagged
        .iter()
        .filter(|line| !line.is_empty())
        .map(|line| input_note(strip(line)))
        .collect::<Result<_, _>>()?;
    Ok(FunctionNotes { help: paragraph(help), inputs })
}

fn input_note(line: &str) -> Result<InputNote<'_>, String> {
    let malformed = || format!("`{line}` is not `@in NAME = DEFAULT [in LOW..HIGH]  Help.`");
    let (name, rest) = line
        .strip_prefix("@in")
        .and_then(|rest| rest.strip_prefix(BLANKS)?.split_once('='))
        .ok_or_else(malformed)?;
    let rest = rest.trim();
    let (spec, help) =
        rest.split_at(["  ", "\t"].iter().filter_map(|gap| rest.find(gap)).min().unwrap_or(rest.len()));
    let spec = spec.trim_end();
    let (spec, neutral) = split_off(spec, " else ");
    let (default, range) = split_off(spec, " in ");
    let parse_range = |range: &str| {
        let (low, high) = range.split_once("..")?;
        Some((low.parse().ok()?, high.parse().ok()?))
            .filter(|(low, high): &(f32, f32)| low < high && (high - low).is_finite())
    };
    let range = range.map(|range| parse_range(range).ok_or_else(malformed)).transpose()?;
    Ok(InputNote { name: name.trim(), default, range, neutral, help: help.trim() })
}

fn split_off<'a>(text: &'a str, separator: &str) -> (&'a str, Option<&'a str>) {
    text.split_once(separator).map_or((text, None), |(head, tail)| (head, Some(tail)))
}
