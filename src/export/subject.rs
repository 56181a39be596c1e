//! What is exported: shaders, each with the materials that use it.

use std::collections::BTreeMap;

use super::images::{Image, ImageFile, Images};
use super::{Export, Target};
use crate::compile::{
    Compiled, EngineHost, MaterialAlpha, Options, TextureBinding, check_textures, compile, compile_for_engine,
};
use crate::document::{Name, Problem};
use crate::library::Library;
use crate::look::{Look, LookFile};

/// A look as one material wears it.
pub struct Use<'a> {
    /// The stem of its own files.
    pub name: String,
    /// That of its shader's files, if it changes no code and no render state.
    pub look_name: String,
    pub original: &'a Look,
    /// With the material's values and render state.
    pub look: &'a Look,
    pub file: Option<&'a LookFile>,
    pub color: [f32; 4],
    pub alpha: Option<MaterialAlpha>,
    pub cutoff: Option<f32>,
    pub is_painted: bool,
    /// By slot, in place of the look's.
    pub images: BTreeMap<Name, Image<'a>>,
    /// In a scene, the names of the model and of its material.
    pub worn_by: Option<(Name, Name)>,
}

pub struct Material<'a> {
    pub of: Use<'a>,
    pub compiled: Compiled,
    /// One for each of the compiled textures.
    pub images: Vec<Option<ImageFile>>,
}

pub struct Shader<'a> {
    pub name: String,
    /// At least one. They differ only in values and images.
    pub materials: Vec<Material<'a>>,
}

pub struct Subject<'a> {
    pub name: String,
    pub library: &'a Library,
    pub shaders: Vec<Shader<'a>>,
}

impl<'a> Use<'a> {
    pub fn plain(look: &'a Look, name: &str) -> Self {
        Self {
            name: name.to_owned(),
            look_name: name.to_owned(),
            original: look,
            look,
            file: None,
            color: [1.0; 4],
            alpha: None,
            cutoff: None,
            is_painted: false,
            images: BTreeMap::new(),
            worn_by: None,
        }
    }

    pub fn locate(&self, problems: impl Into<Vec<Problem>>) -> Vec<Problem> {
        match self.file {
            Some(file) => file.locate(problems.into()),
            None => problems.into(),
        }
    }

    fn compile(&self, target: Target, library: &Library) -> Result<Compiled, Vec<Problem>> {
        let reads_other_pixels = target.reads_other_pixels();
        let engine = EngineHost { reads_other_pixels, alpha: self.alpha, is_painted: self.is_painted };
        let compiled = match target.is_engine() {
            true => compile_for_engine(self.look, library, engine),
            false => compile(self.look, library, Options::default()),
        };
        let mut compiled = compiled.map_err(|problems| self.locate(problems))?;
        for texture in compiled.textures.iter_mut().map(|binding| &mut binding.texture) {
            if let Some(Image::Map(map)) = texture.slot.as_ref().and_then(|slot| self.images.get(slot)) {
                (texture.wrap, texture.filter) = (Some(map.wrap[0]), Some(map.filter));
            }
        }
        Ok(compiled)
    }
}

impl<'a> Shader<'a> {
    /// The one whose values are the shader's defaults.
    pub fn first(&self) -> &Material<'a> {
        &self.materials[0]
    }
}

impl<'a> Subject<'a> {
    /// Adds the images to `export`.
    pub fn new(
        name: &str,
        uses: Vec<Use<'a>>,
        target: Target,
        library: &'a Library,
        export: &mut Export,
    ) -> Result<Self, Vec<Problem>> {
        let (mut shaders, mut images) = (Vec::<Shader<'a>>::new(), Images::default());
        for of in uses {
            let compiled = of.compile(target, library)?;
            let problems = check_textures(of.look, &compiled.textures);
            if !problems.is_empty() {
                return Err(of.locate(problems));
            }
            export.inputs.extend(of.look.texture_files().map(|(_, source)| source.clone()));
            let images = images.of(&of, &compiled, export).map_err(|problem| of.locate(problem))?;
            let is_alike = |shader: &&mut Shader<'_>| {
                shader.first().of.look_name == of.look_name
                    && is_same_shader(&shader.first().compiled, &compiled)
            };
            if let Some(shader) = shaders.iter_mut().find(is_alike) {
                shader.materials.push(Material { of, compiled, images });
                continue;
            }
            let as_saved = || Use::plain(of.original, "").compile(target, library);
            let is_as_saved =
                of.worn_by.is_none() || as_saved().is_ok_and(|saved| is_same_shader(&saved, &compiled));
            let name = if is_as_saved { of.look_name.clone() } else { of.name.clone() };
            shaders.push(Shader { name, materials: vec![Material { of, compiled, images }] });
        }
        Ok(Self { name: name.to_owned(), library, shaders })
    }

    pub fn is_scene(&self) -> bool {
        self.shaders.iter().any(|shader| shader.first().of.worn_by.is_some())
    }
}

/// Some engines keep the render state and the samplers in the shader.
fn is_same_shader(a: &Compiled, b: &Compiled) -> bool {
    let [samplers, others] = [a, b].map(|compiled| compiled.textures.iter().map(TextureBinding::sampling));
    (&a.wgsl, &a.passes, a.state) == (&b.wgsl, &b.passes, b.state) && samplers.eq(others)
}
