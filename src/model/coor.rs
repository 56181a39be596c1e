//! A pair of text files with one stem: points in `.coor`, and polygons in `.poly`.

use glam::DVec3;

use super::find::find_file;
use super::import::{MOST_MIB, READING, origin_for};
use super::{Import, Material};
use crate::document::text::{decode_any, excerpt, numbered_lines};
use crate::document::{Problem, Progress, Source};
use crate::mesh::Vertex;

pub fn read(import: &mut Import, progress: &Progress) -> Result<(), Problem> {
    let stem = import.source.path().file_stem().unwrap_or_default().to_string_lossy();
    let [coor, poly] = ["coor", "poly"].map(|extension| {
        find_file(&import.source, &format!("{stem}.{extension}"))
            .map_err(|expected| expected.problem("file not found; a .coor and a .poly file go together"))
    });
    let (coor, poly) = (coor?, poly?);

    let mut points = Vec::new();
    each_entry(&coor, "points", |words| {
        let numbers: Option<Vec<f64>> =
            words.iter().map(|word| word.parse().ok().filter(|x: &f64| x.is_finite())).collect();
        let Some(&[x, y, z] | &[_, x, y, z]) = numbers.as_deref() else {
            return Err(format!("a point needs three finite numbers, not {:?}", excerpt(&words.join(" "))));
        };
        points.push(DVec3::new(x, y, z));
        Ok(())
    })?;
    progress.reach(READING / 2.0)?;
    let origin = origin_for(points.iter().copied())?;
    let polygons = &mut import.polygons;
    polygons.mesh.vertices = points.iter().map(|&point| Vertex::at((point - origin).as_vec3())).collect();

    each_entry(&poly, "polygons", |words| {
        let corner = |word: &&str| match word.parse::<usize>() {
            Ok(number) if (1..=points.len()).contains(&number) => Ok(number as u32 - 1),
            _ => Err(format!(
                "the points are numbered 1 to {}, and {:?} is not one",
                points.len(),
                excerpt(word)
            )),
        };
        let corners = words.iter().skip(1).map(corner).collect::<Result<Vec<_>, _>>()?;
        if corners.len() < 3 {
            return Err("a polygon needs a label and then at least three points".into());
        }
        polygons.add_face(corners, 0);
        Ok(())
    })?;
    // The format does not say which way round a polygon runs.
    if polygons.is_inside_out() {
        polygons.flip();
    }
    import.materials.push(Material::default());
    (import.about.format, import.about.files) = ("coor/poly", vec![coor, poly]);
    Ok(())
}

/// Reads a count, and then that many lines of words.
fn each_entry(
    file: &Source,
    what: &str,
    mut take: impl FnMut(&[&str]) -> Result<(), String>,
) -> Result<(), Problem> {
    let bytes = file.read_bytes(MOST_MIB)?;
    let text = decode_any(&bytes);
    let is_separator = |c: char| c == ',' || c.is_whitespace();
    let mut lines = numbered_lines(&text).map(|(line, number)| {
        (line.split(is_separator).filter(|word| !word.is_empty()).collect::<Vec<_>>(), number)
    });
    let (first, first_line) = lines.next().unwrap_or((Vec::new(), 1));
    let declared: Option<usize> = if let [count] = first[..] { count.parse().ok() } else { None };
    let declared = declared
        .ok_or_else(|| file.problem(format!("must start with the number of {what}")).on_line(first_line))?;
    let mut count = 0;
    for (words, number) in lines {
        take(&words).map_err(|message| file.problem(message).on_line(number))?;
        count += 1;
    }
    if count != declared {
        return Err(file
            .problem(format!("declares {declared} {what} and holds {count}"))
            .on_line(first_line));
    }
    Ok(())
}
