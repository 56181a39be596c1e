use std::io;
use std::path::{Path, PathBuf};

use glam::UVec2;
use image::RgbaImage;

use super::palette;
use crate::document::{Problem, write_atomically};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Png,
    Ppm,
    Gif,
    Apng,
}

impl Format {
    pub const ALL: [Self; 4] = [Self::Png, Self::Ppm, Self::Gif, Self::Apng];

    pub fn extension(self) -> &'static str {
        ["png", "ppm", "gif", "apng"][self as usize]
    }

    pub fn of(path: &Path) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|format| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(format.extension())))
    }

    /// Whether one file holds all frames.
    pub fn is_animated(self) -> bool {
        matches!(self, Self::Gif | Self::Apng)
    }

    /// A file is written whole or not at all, so pictures that stop coming leave the old one.
    pub(crate) fn write(
        self,
        paths: &[PathBuf],
        size: UVec2,
        (frames, frame_rate): (u32, u16),
        mut pictures: impl Iterator<Item = RgbaImage>,
    ) -> Result<(), Problem> {
        let mut next = || pictures.next().ok_or(io::ErrorKind::Interrupted);
        for path in paths {
            write_atomically(path, |file| match self {
                Self::Ppm => {
                    write!(file, "P6\n{} {}\n255\n", size.x, size.y)?;
                    next()?.rows().try_for_each(|row| {
                        file.write_all(
                            &row.flat_map(|pixel| pixel.0.into_iter().take(3)).collect::<Vec<u8>>(),
                        )
                    })
                }
                Self::Png | Self::Apng => {
                    let mut encoder = png::Encoder::new(file, size.x, size.y);
                    encoder.set_color(png::ColorType::Rgba);
                    encoder.set_compression(png::Compression::Fast);
                    if self == Self::Apng {
                        encoder.set_animated(frames, 0)?;
                        encoder.set_frame_delay(1, frame_rate)?;
                    }
                    let mut writer = encoder.write_header()?;
                    for _ in 0..if self == Self::Apng { frames } else { 1 } {
                        writer.write_image_data(&next()?)?;
                    }
                    Ok(writer.finish()?)
                }
                Self::Gif => {
                    let mut encoder = gif::Encoder::new(file, size.x as u16, size.y as u16, &[])
                        .map_err(io::Error::other)?;
                    encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
                    // Delays are whole hundredths of a second, so each makes up for the rounding of those before.
                    let hundredths =
                        |frame: u32| (100 * frame + u32::from(frame_rate) / 2) / u32::from(frame_rate);
                    for index in 0..frames {
                        let mut frame = palette::frame(&next()?);
                        // Browsers play anything shorter at a tenth of a second.
                        frame.delay = (hundredths(index + 1) - hundredths(index)).max(2) as u16;
                        encoder.write_frame(&frame).map_err(io::Error::other)?;
                    }
                    encoder.into_inner().map(drop).map_err(io::Error::other)
                }
            })?;
        }
        Ok(())
    }
}
