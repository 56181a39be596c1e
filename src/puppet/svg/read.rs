//! The shapes of one SVG file, by name, around the middle of its page.

use indexmap::IndexMap;
use kurbo::{Affine, BezPath, PathEl, Shape as _};
use rustc_hash::FxHashMap;
use usvg::roxmltree::{Document, ParsingOptions};
use usvg::tiny_skia_path::PathSegment;

use crate::document::{Name, Problem, Source, free_name};
use crate::puppet::outline::doubled_area;
use crate::puppet::{MOST_STROKES, Shape, region};
use crate::value::Color;

const MOST_MIB: u64 = 64;
/// Inkscape's, Illustrator's and Affinity's name for an object. Figma puts it in the id.
const LABELS: [&str; 2] = ["label", "data-name"];
const MOST_SUBPATHS: usize = 256;
const NO_MARKERS: &str = "* { marker: none !important }";

pub struct Drawn {
    pub fill: Option<Color>,
    pub line: Option<Color>,
    pub width: f32,
    pub group: Option<Name>,
    pub parts: Vec<Shape>,
    pub holes: Vec<Shape>,
    pub checksum: u32,
}

struct Reader<'a> {
    /// What the artist called each id, and whether that is only a layer.
    labels: FxHashMap<&'a str, (&'a str, bool)>,
    to_puppet: Affine,
    all_shapes: usize,
    drawn: IndexMap<Name, Drawn>,
    /// How often each name was taken.
    counts: FxHashMap<String, usize>,
    remarks: Vec<String>,
}

/// What a shape gets from the groups around it.
#[derive(Clone, Copy)]
struct Around<'a> {
    name: Option<&'a str>,
    group: Option<&'a str>,
    opacity: f32,
}

/// From the back to the front.
pub fn read(file: &Source, warnings: &mut Vec<Problem>) -> Result<IndexMap<Name, Drawn>, Problem> {
    let text = file.read_text(MOST_MIB)?;
    let options = ParsingOptions { allow_dtd: true, ..Default::default() };
    let xml = Document::parse_with_options(&text, options)
        .map_err(|error| file.problem(format!("is not SVG: {error}")).on_line(error.pos().row as usize))?;
    if super::size::written_out(&xml) > MOST_MIB << 20 {
        return Err(
            file.problem(format!("with each clone written out, it passes the limit of {MOST_MIB} MiB"))
        );
    }
    // A marker is copied to every point of a path, which can come to as much.
    let options = usvg::Options { style_sheet: Some(NO_MARKERS.into()), ..Default::default() };
    // A drawing must not make us read the files that it names.
    let image_href = usvg::ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    let resolvers = usvg::Resolvers { image_href };
    let tree = usvg::Tree::from_xmltree(&xml, &options, &resolvers)
        .map_err(|error| file.problem(format!("is not SVG: {error}")))?;

    let labels = xml.descendants().filter_map(|node| {
        let (id, own) = (node.attribute("id")?, |name: &str| {
            node.attributes().find(|own| own.name() == name).map(|own| own.value())
        });
        let affinity = node
            .attributes()
            .find(|own| own.name() == "id" && own.namespace().is_some())
            .map(|own| own.value());
        Some((
            id,
            (LABELS.into_iter().find_map(own).or(affinity).unwrap_or(id), own("groupmode") == Some("layer")),
        ))
    });
    let size = tree.size();
    let to_puppet =
        Affine::FLIP_Y * Affine::translate((-f64::from(size.width()) / 2.0, -f64::from(size.height()) / 2.0));
    let (drawn, counts, remarks) = Default::default();
    let mut reader = Reader {
        labels: labels.collect(),
        to_puppet,
        all_shapes: shapes_in(tree.root()),
        drawn,
        counts,
        remarks,
    };
    if reader.all_shapes > MOST_STROKES {
        return Err(file.problem(format!("has more than the limit of {MOST_STROKES} shapes")));
    }
    reader.group(tree.root(), Around { name: None, group: None, opacity: 1.0 });
    for (tag, what) in [
        ("text", "its text is left out; convert that to paths"),
        ("image", "its images are left out"),
        ("marker", "its markers are left out; convert those to paths"),
    ] {
        reader
            .remarks
            .extend(xml.descendants().any(|node| node.tag_name().name() == tag).then(|| what.to_owned()));
    }
    warnings.extend(reader.remarks.iter().map(|remark| file.problem(remark)));
    if reader.drawn.is_empty() { Err(file.problem("has no shapes")) } else { Ok(reader.drawn) }
}

fn shapes_in(group: &usvg::Group) -> usize {
    group
        .children()
        .iter()
        .map(|node| if let usvg::Node::Group(inner) = node { shapes_in(inner) } else { 1 })
        .sum()
}

impl<'a> Reader<'a> {
    fn group(&mut self, group: &usvg::Group, mut around: Around<'a>) {
        let (label, count) = (self.labels.get(group.id()).copied(), shapes_in(group));
        // What holds everything is the page, a frame or the only layer.
        let is_page = count == self.all_shapes && count > 1;
        around.opacity *= group.opacity().get();
        around.name = label.filter(|_| !is_page).map(|(label, _)| label).or(around.name);
        around.group = around
            .group
            .or(label.filter(|(_, is_layer)| count > 1 && !is_page && !is_layer).map(|(label, _)| label));
        if !is_page && (group.clip_path().is_some() || group.mask().is_some() || !group.filters().is_empty())
        {
            self.remarks.push(format!(
                "{:?} is read without its clip, mask or filter",
                around.name.unwrap_or("shape")
            ));
        }
        for node in group.children() {
            match node {
                usvg::Node::Group(inner) => self.group(inner, around),
                usvg::Node::Path(path) if path.is_visible() => self.path(path, around),
                _ => {}
            }
        }
    }

    fn path(&mut self, path: &usvg::Path, around: Around<'a>) {
        let wanted =
            unescaped(self.labels.get(path.id()).map(|(label, _)| *label).or(around.name).unwrap_or("shape"));
        let count = *self.counts.entry(wanted.clone()).and_modify(|count| *count += 1).or_insert(1);
        let name = free_name(&if count == 1 { wanted } else { format!("{wanted} {count}") }, ' ', |name| {
            self.drawn.contains_key(name)
        });
        let usvg::Transform { sx, ky, kx, sy, tx, ty } = path.abs_transform();
        let matrix = self.to_puppet * Affine::new([sx, ky, kx, sy, tx, ty].map(f64::from));
        let subpaths = subpaths(path, matrix);
        let shapes: Vec<Shape> =
            subpaths.iter().take(MOST_SUBPATHS).filter_map(|subpath| Shape::new(subpath).ok()).collect();
        if shapes.is_empty() || subpaths.len() > MOST_SUBPATHS {
            return self.remarks.push(format!(
                "{name:?} is left out, since it is empty, too large or of over {MOST_SUBPATHS} pieces"
            ));
        }
        let mut color = |paint: &usvg::Paint, opacity: usvg::Opacity| {
            let stops = match paint {
                usvg::Paint::Color(own) => vec![(*own, 1.0)],
                usvg::Paint::LinearGradient(own) => {
                    own.stops().iter().map(|stop| (stop.color(), stop.opacity().get())).collect()
                }
                usvg::Paint::RadialGradient(own) => {
                    own.stops().iter().map(|stop| (stop.color(), stop.opacity().get())).collect()
                }
                usvg::Paint::Pattern(_) => vec![(usvg::Color::new_rgb(128, 128, 128), 1.0); 2],
            };
            self.remarks.extend(
                (stops.len() > 1)
                    .then(|| format!("{name:?} has one colour in place of its gradient or pattern")),
            );
            let channels = stops.iter().map(|(own, alpha)| {
                glam::vec4(
                    own.red.into(),
                    own.green.into(),
                    own.blue.into(),
                    255.0 * alpha * opacity.get() * around.opacity,
                )
            });
            Color::Hex((channels.sum::<glam::Vec4>() / stops.len() as f32).round().as_u8vec4().into())
        };
        let has_area = subpaths.iter().any(|subpath| {
            subpath.segments().any(|segment| !matches!(segment, kurbo::PathSeg::Line(_))) || {
                let closed: BezPath = subpath.iter().chain([PathEl::ClosePath]).collect();
                closed.area().abs() > 1e-6
            }
        });
        // SVG fills even a plain line, in black, where nothing shows.
        let fill = path.fill().filter(|_| has_area).map(|fill| color(fill.paint(), fill.opacity()));
        let line = path.stroke().map(|stroke| color(stroke.paint(), stroke.opacity()));
        let width = path.stroke().map_or(0.0, |stroke| {
            (stroke.width().get() * matrix.determinant().abs().sqrt() as f32 * 1e3).round().min(1e9) / 1e3
        });
        let checksum = crc32fast::hash(
            format!(
                "{:?}",
                (fill, line, width, shapes.iter().cloned().map(String::from).collect::<Vec<_>>())
            )
            .as_bytes(),
        );
        let (holes, parts) = holes_and_parts(shapes, path.fill().map(usvg::Fill::rule));
        self.drawn.insert(
            name,
            Drawn {
                fill,
                line,
                width,
                group: around.group.map(|group| unescaped(group).into()),
                parts,
                holes,
                checksum,
            },
        );
    }
}

fn subpaths(path: &usvg::Path, matrix: Affine) -> Vec<BezPath> {
    let point = |own: usvg::tiny_skia_path::Point| matrix * kurbo::Point::new(own.x.into(), own.y.into());
    let mut subpaths: Vec<BezPath> = Vec::new();
    for segment in path.data().segments() {
        subpaths.extend(matches!(segment, PathSegment::MoveTo(_)).then(BezPath::new));
        subpaths.last_mut().into_iter().for_each(|last| {
            last.push(match segment {
                PathSegment::MoveTo(to) => PathEl::MoveTo(point(to)),
                PathSegment::LineTo(to) => PathEl::LineTo(point(to)),
                PathSegment::QuadTo(a, to) => PathEl::QuadTo(point(a), point(to)),
                PathSegment::CubicTo(a, b, to) => PathEl::CurveTo(point(a), point(b), point(to)),
                PathSegment::Close => PathEl::ClosePath,
            })
        });
    }
    subpaths
}

/// A hole lies inside another of them, and the fill rule leaves it empty.
fn holes_and_parts(shapes: Vec<Shape>, rule: Option<usvg::FillRule>) -> (Vec<Shape>, Vec<Shape>) {
    let Some(rule) = rule.filter(|_| shapes.len() > 1) else { return (Vec::new(), shapes) };
    let loops: Vec<_> = shapes
        .iter()
        .map(|shape| shape.flattened(shape.bounds()[0].distance(shape.bounds()[1]) / 200.0))
        .collect();
    let is_hole = |index: usize| {
        let holds_it = |other: &usize| {
            *other == index
                || loops[index].iter().all(|point| region::contains(&loops[*other..=*other], *point))
        };
        let windings = (0..loops.len()).filter(holds_it).map(|other| doubled_area(&loops[other]).signum());
        if rule == usvg::FillRule::EvenOdd { windings.count() % 2 == 0 } else { windings.sum::<f32>() == 0.0 }
    };
    let (holes, parts): (Vec<_>, Vec<_>) =
        shapes.into_iter().enumerate().partition(|(index, _)| is_hole(*index));
    [holes, parts].map(|own| own.into_iter().map(|(_, shape)| shape).collect()).into()
}

/// Illustrator writes `_x5F_` for an underscore, and ends a repeated id in `_1_` or in a long number.
fn unescaped(id: &str) -> String {
    let (mut name, mut rest) = (String::new(), id);
    while let Some((before, after)) = rest.split_once("_x") {
        let letter = after.split_once('_').and_then(|(digits, after)| {
            Some((
                char::from_u32(
                    u32::from_str_radix(digits, 16).ok().filter(|_| [2, 4].contains(&digits.len()))?,
                )?,
                after,
            ))
        });
        name += before;
        name += &letter.map_or("_x".into(), |(letter, _)| letter.to_string());
        rest = letter.map_or(after, |(_, after)| after);
    }
    name += rest;
    let numbered = name
        .strip_suffix('_')
        .and_then(|name| name.rsplit_once('_'))
        .filter(|(stem, number)| !stem.is_empty() && number.bytes().all(|digit| digit.is_ascii_digit()));
    numbered.map_or(name.clone(), |(stem, _)| stem.to_owned())
}
