//! Reads an export's `.shader`, `.mat` and `.meta` files, as far as drawing needs them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use celgraph::document::Source;
use celgraph::render::{Gpu, sampler, solid, upload};
use celgraph::value::{Filter, Picture, Wrap, decode_srgb};

pub struct Assets {
    shader: String,
    material: String,
    pub passes: Vec<Pass>,
    folder: PathBuf,
}

pub struct Pass(String);

/// The rest of the line after the first `key`.
fn after<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    Some(text.split_once(key)?.1.lines().next()?.trim())
}

impl Pass {
    /// The words after a command.
    pub fn command(&self, name: &str) -> Option<Vec<&str>> {
        Some(
            after(&self.0, &format!(" {name} "))?
                .split([' ', ',', '"'])
                .filter(|word| !word.is_empty())
                .collect(),
        )
    }

    /// Its place among the passes that draw colour.
    pub fn turn(&self) -> Option<usize> {
        let mode = self.command("\"LightMode\" =")?[0];
        ["SRPDefaultUnlit", "UniversalForward", "UniversalForwardOnly"]
            .iter()
            .position(|known| *known == mode)
    }

    pub fn has_keyword(&self, keyword: &str) -> bool {
        self.0.split_whitespace().any(|word| word == keyword)
    }
}

impl Assets {
    pub fn read(folder: &Path, name: &str) -> Self {
        let read = |ending: &str| std::fs::read_to_string(folder.join(format!("{name}.{ending}"))).unwrap();
        let (shader, material) = (read("shader"), read("mat"));
        assert!(
            after(&material, "m_Shader:").unwrap().contains(after(&read("shader.meta"), "guid:").unwrap())
        );
        let mut passes: Vec<Pass> =
            shader.split("        Pass\n").skip(1).map(|text| Pass(text.to_owned())).collect();
        passes.sort_by_key(Pass::turn);
        Self { shader, material, passes, folder: folder.join(format!("{name}.textures")) }
    }

    /// The material's numbers by property, with colours made linear as Unity does it.
    pub fn values(&self) -> HashMap<String, Vec<f32>> {
        let saved = self.material.lines().filter_map(|line| line.trim().strip_prefix("- ")?.split_once(": "));
        let numbers = |(name, text): (&str, &str)| {
            let mut numbers: Vec<f32> =
                text.split([' ', ',', '}']).filter_map(|word| word.parse().ok()).collect();
            if after(&self.shader, &format!("{name} (")).unwrap().contains("\", Color)") {
                numbers[..3].iter_mut().for_each(|part| *part = decode_srgb(*part));
            }
            (name.to_owned(), numbers)
        };
        saved.map(numbers).collect()
    }

    pub fn first_color(&self) -> &str {
        let is_whole = |line: &&str| line.contains("\", Color)") && !line.contains(" color ");
        self.shader.lines().find(is_whole).unwrap().split_whitespace().next().unwrap()
    }

    /// `main` is an image for the textures of the base colour.
    pub fn texture(&self, gpu: &Gpu, name: &str, main: Option<&Path>) -> (wgpu::TextureView, wgpu::Sampler) {
        let load = |path: &Path, is_data| {
            // Unity's images start at the bottom.
            upload(gpu, &Picture::load(&Source::File(path.to_owned())).unwrap().image.flipv().into(), is_data)
                .unwrap()
        };
        let plain = sampler(gpu, [Wrap::Repeat; 2], Filter::Linear);
        let is_main =
            self.shader.contains(&format!("[MainTexture] {name} (")) || name.starts_with("_map_base_color");
        if let Some(path) = main.filter(|_| is_main) {
            return (load(path, false), plain);
        }
        let Some((_, rest)) = self.material.split_once(&format!("- {name}:\n")) else {
            let is_white = after(&self.shader, &format!("{name} (")).unwrap().contains("\"white\"");
            let black = || upload(gpu, &image::DynamicImage::new_rgba8(4, 4).into(), true).unwrap();
            return (if is_white { solid(gpu, [1.0; 4]) } else { black() }, plain);
        };
        let metas = self.folder.read_dir().unwrap().flatten().map(|entry| entry.path());
        let mut metas = metas.filter_map(|path| Some((std::fs::read_to_string(&path).ok()?, path)));
        let (meta, path) = metas
            .find(|(meta, _)| after(rest, "guid:").unwrap().starts_with(after(meta, "guid:").unwrap()))
            .unwrap();
        let setting = |key: &str| after(&meta, key).unwrap().parse::<usize>().unwrap();
        let filter = if setting("filterMode:") == 0 { Filter::Nearest } else { Filter::Linear };
        let wrap = [Wrap::Repeat, Wrap::Clamp, Wrap::Mirror][setting("wrapU:")];
        (load(&path.with_extension(""), setting("sRGBTexture:") == 0), sampler(gpu, [wrap; 2], filter))
    }
}
