//! Pictures and values of a look's inner workings: thumbnails, the probe and the spread of light. Each call waits
//! for its builds, so the editor makes them on other threads.

use std::sync::{Arc, OnceLock};

use glam::{UVec2, uvec2};
use half::f16;
use image::RgbaImage;
use wgpu::{TextureUsages, TextureView};

use super::{
    DEFAULT_SAMPLES, ENCODED_FORMAT, Gpu, GpuLook, GpuModel, LINEAR_FORMAT, LookBuilder, Looks, Renderer,
    Stage, create_texture, read_pixels,
};
use crate::compile::preview::{MARK, PICKED, SIGNS, SIZES, showing};
use crate::compile::{Live, Options, Survey, compile};
use crate::document::{Name, Place, Problem, Progress};
use crate::library::Library;
use crate::look::Look;
use crate::model::{DEFAULT_MODEL, Model};
use crate::scene::{Bearing, Cast, SCREEN, Scene, Slot, Wardrobe};
use crate::value::Color;

/// A node's path, and one of its outputs.
pub type Output = (Name, Name);
type Outcome<T> = Result<T, Vec<Problem>>;

/// A scene as the viewport shows it.
pub struct Snapshot {
    pub scene: Scene,
    pub stage: Stage,
    pub looks: Looks,
    pub size: UVec2,
}

/// Square pictures in rows.
pub struct Atlas {
    pub view: TextureView,
    pub cells: UVec2,
}

pub struct Previews {
    gpu: Gpu,
    renderer: Renderer,
    builder: Arc<LookBuilder>,
    sphere: OnceLock<Arc<GpuModel>>,
    mascot: OnceLock<Arc<GpuModel>>,
}

/// Looks that are built, and where each has the parameter that picks.
struct Picker(Looks, Vec<(Arc<GpuLook>, u64)>);

impl Picker {
    fn pick(&self, gpu: &Gpu, index: usize, part: f32) {
        for (look, offset) in &self.1 {
            gpu.queue.write_buffer(&look.parameters, *offset, bytemuck::bytes_of(&[index as f32, part]));
        }
    }
}

impl Previews {
    pub const THUMBNAIL_SIDE: u32 = 128;
    pub const MOST_THUMBNAILS: usize = 256;

    /// The builder must be one for [`DEFAULT_SAMPLES`].
    pub fn new(gpu: &Gpu, builder: Arc<LookBuilder>) -> Result<Self, Problem> {
        let renderer = Renderer::new(gpu, DEFAULT_SAMPLES)?;
        Ok(Self { gpu: gpu.clone(), renderer, builder, sphere: OnceLock::new(), mascot: OnceLock::new() })
    }

    /// All of a scene in one look.
    pub fn picture(&self, look: &Look, scene: &Scene, stage: &mut Stage, size: UVec2) -> Outcome<RgbaImage> {
        let Picker(looks, _) = self.dress(look, scene, &stage.cast, |_| true, &[])?;
        Ok(self.renderer.capture(size, scene, stage, &looks, (&Progress::default(), 0.0..1.0))?)
    }

    /// A look on the mascot's head, for the list of presets.
    pub fn portrait(&self, look: &Look) -> Outcome<RgbaImage> {
        let (mut scene, mut stage) = self.set_of(DEFAULT_MODEL, &self.mascot);
        (scene.camera.zoom, scene.camera.target.y, scene.camera.from) =
            (1.75, 0.27, Bearing { yaw: 12.0, pitch: 6.0 });
        // Drawn large, since patterns fade where they are too fine for the pixels.
        let large = self.picture(look, &scene, &mut stage, UVec2::splat(4 * Self::THUMBNAIL_SIDE))?;
        Ok(image::imageops::thumbnail(&large, Self::THUMBNAIL_SIDE, Self::THUMBNAIL_SIDE))
    }

    /// Each output on a sphere, under the scene's lights as its camera sees them. One with no pin's name gives
    /// the whole look. `touched` are the pins whose values are kept live.
    pub fn thumbnails(
        &self,
        look: &Look,
        outputs: &[Output],
        lit_as: &Scene,
        touched: &[Output],
    ) -> Outcome<Atlas> {
        let (mut scene, mut stage) = self.set_of("sphere", &self.sphere);
        (scene.lights, scene.ambient, scene.seconds) =
            (lit_as.lights.clone(), lit_as.ambient, lit_as.seconds);
        (scene.camera.from, scene.camera.zoom, scene.shadows) = (lit_as.camera.from, 1.08, false);
        scene.background = Color::Hex([0x2c, 0x2d, 0x35, 0xff]);
        let count = outputs.len().max(1) as u32;
        let cells = uvec2(count.min(16), count.div_ceil(16));
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST | TextureUsages::COPY_SRC;
        let view = create_texture(&self.gpu, cells * Self::THUMBNAIL_SIDE, ENCODED_FORMAT, usage, [1, 1]);
        let target = self.renderer.target(UVec2::splat(Self::THUMBNAIL_SIDE));
        let mut draw = |shown: &Look, indices: &[usize]| {
            let picker = self.dress(shown, &scene, &stage.cast, |_| true, touched)?;
            let prepared = self.renderer.prepare(target.size, &scene, &mut stage, &picker.0);
            for (picked, &index) in indices.iter().enumerate() {
                picker.pick(&self.gpu, picked, 0.0);
                self.renderer.draw_tile(&target, UVec2::ZERO, &scene, &prepared);
                let cell = uvec2(index as u32 % cells.x, index as u32 / cells.x) * target.size;
                self.copy((&target.encoded, UVec2::ZERO), (&view, cell), target.size);
            }
            Outcome::Ok(())
        };
        for (is_on_screen, indices, picked) in by_stage(&Survey::of(look, Library::builtin()), outputs) {
            draw(&showing(look, &picked, is_on_screen, false, Library::builtin()), &indices)?;
        }
        let whole: Vec<usize> = (0..outputs.len()).filter(|&index| outputs[index].1.is_empty()).collect();
        if !(whole.is_empty() || look.is_group) {
            draw(look, &whole)?;
        }
        Ok(Atlas { view, cells })
    }

    /// What each output carries at a pixel that shows this material, to about three digits. `None` for one that
    /// has no value there.
    pub fn probe(
        &self,
        look: &Look,
        outputs: &[Output],
        mut shot: Snapshot,
        (slot, pixel): (Slot, UVec2),
    ) -> Outcome<Vec<Option<[f32; 4]>>> {
        let (survey, mut values) = (Survey::of(look, Library::builtin()), vec![None; outputs.len()]);
        shot.looks.remove(&SCREEN);
        for (is_on_screen, indices, picked) in by_stage(&survey, outputs) {
            shot.scene.screen = Some(PICKED.into());
            let worn = if is_on_screen { SCREEN } else { slot.clone() };
            let shown = showing(look, &picked, is_on_screen, false, Library::builtin());
            let picker = self.dress(&shown, &shot.scene, &shot.stage.cast, |slot| *slot == worn, &[])?;
            let looks = shot.looks.clone().into_iter().chain(picker.0.clone()).collect();
            let prepared = self.renderer.prepare(shot.size, &shot.scene, &mut shot.stage, &looks);
            // Even, so that derivatives pair the pixels that they pair in the viewport.
            let margin = prepared.overlap.next_multiple_of(2);
            let (corner, size) = match prepared.effects.as_ref().is_some_and(|effects| effects.has_blur()) {
                true => (UVec2::ZERO, shot.size),
                false => ((pixel & !1).saturating_sub(UVec2::splat(margin)), UVec2::splat(2 * margin + 2)),
            };
            let mut target = self.renderer.target(size);
            let linear = target.keep_linear(&self.gpu);
            let usage = TextureUsages::COPY_DST | TextureUsages::COPY_SRC | TextureUsages::TEXTURE_BINDING;
            let read = create_texture(&self.gpu, uvec2(2, picked.len() as u32), LINEAR_FORMAT, usage, [1, 1]);
            let is_number =
                |(node, pin): &Output| survey.output_type(node, pin).is_some_and(|ty| ty.components() == 1);
            for (index, output) in picked.iter().enumerate() {
                for (part, column) in
                    [SIGNS, SIZES].into_iter().zip(0..).take(if is_number(output) { 1 } else { 2 })
                {
                    picker.pick(&self.gpu, index, part);
                    self.renderer.draw_tile(&target, corner, &shot.scene, &prepared);
                    self.copy((&linear, pixel - corner), (&read, uvec2(column, index as u32)), UVec2::ONE);
                }
            }
            let texels = self.texels(&read)?;
            for ((output, index), &[signs, sizes]) in picked.iter().zip(indices).zip(texels.as_chunks().0) {
                values[index] = decode(signs, (!is_number(output)).then_some(sizes));
            }
        }
        Ok(values)
    }

    /// What a number is at each pixel that shows one of these materials.
    pub fn levels(
        &self,
        look: &Look,
        output: Output,
        mut shot: Snapshot,
        slots: &[Slot],
    ) -> Outcome<Vec<f32>> {
        let shown = showing(look, &[output], false, false, Library::builtin());
        let picker = self.dress(&shown, &shot.scene, &shot.stage.cast, |slot| slots.contains(slot), &[])?;
        picker.pick(&self.gpu, 0, SIGNS);
        shot.looks.remove(&SCREEN);
        shot.looks.extend(picker.0);
        let mut target = self.renderer.target((shot.size * 384 / shot.size.max_element()).max(UVec2::ONE));
        let linear = target.keep_linear(&self.gpu);
        self.renderer.draw(&target, &shot.scene, &mut shot.stage, &shot.looks);
        Ok(self.texels(&linear)?.into_iter().filter_map(|texel| Some(decode(texel, None)?[0])).collect())
    }

    /// The picture under each of these key lights, side by side.
    pub fn sweep(&self, mut shot: Snapshot, lights: &[Bearing]) -> Result<Atlas, Problem> {
        let (cells, usage) =
            (uvec2(lights.len() as u32, 1), TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST);
        self.gpu.checked(|| {
            let view = create_texture(&self.gpu, cells * shot.size, ENCODED_FORMAT, usage, [1, 1]);
            let target = self.renderer.target(shot.size);
            for (&from, column) in lights.iter().zip(0..) {
                shot.scene.light_from(from);
                self.renderer.draw(&target, &shot.scene, &mut shot.stage, &shot.looks);
                self.copy((&target.encoded, UVec2::ZERO), (&view, uvec2(column * shot.size.x, 0)), shot.size);
            }
            Atlas { view, cells }
        })
    }

    fn set_of(&self, name: &str, kept: &OnceLock<Arc<GpuModel>>) -> (Scene, Stage) {
        let upload = || {
            let mut model = Model::open(name.as_ref())?;
            // A colour of the sphere's own would pass for the graph's.
            model
                .parts
                .iter_mut()
                .filter(|_| name == "sphere")
                .for_each(|part| part.material.color = [1.0; 4]);
            GpuModel::new(&self.gpu, model, None)
        };
        let mut stage = Stage::default();
        stage.insert(
            name.into(),
            kept.get_or_init(|| upload().expect("a built-in model fits any device")).clone(),
        );
        (Scene::of(name.as_ref()), stage)
    }

    fn dress(
        &self,
        look: &Look,
        scene: &Scene,
        cast: &Cast,
        wears: impl Fn(&Slot) -> bool,
        touched: &[Output],
    ) -> Outcome<Picker> {
        let (wardrobe, mut picker) = (Wardrobe::default(), Picker(Looks::default(), Vec::new()));
        for costume in wardrobe.costumes(scene, cast, |slot| wears(slot).then_some(look)).0 {
            let options =
                Options { live: Live::Pins(touched), setting: Some(&costume.setting), ..Options::default() };
            let compiled = compile(&costume.look, Library::builtin(), options)?;
            let built = self.builder.build(&compiled)?;
            let picks = compiled
                .uniforms
                .members
                .iter()
                .find(|member| member.place == Place::Parameter(PICKED.into()));
            picker.1.extend(picks.map(|member| (built.clone(), member.offset as u64)));
            picker.0.extend(costume.slots.into_iter().map(|slot| (slot, built.clone())));
        }
        Ok(picker)
    }

    /// It waits for the device, so that the window's frames never queue behind more than one picture.
    fn copy(&self, from: (&TextureView, UVec2), to: (&TextureView, UVec2), size: UVec2) {
        let [from, to] = [from, to].map(|(view, at)| wgpu::TexelCopyTextureInfo {
            origin: wgpu::Origin3d { x: at.x, y: at.y, z: 0 },
            ..view.texture().as_image_copy()
        });
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_texture(
            from,
            to,
            wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        );
        let submission_index = self.gpu.queue.submit([encoder.finish()]);
        _ = self.gpu.device.poll(wgpu::PollType::Wait { submission_index, timeout: None });
    }

    fn texels(&self, view: &TextureView) -> Result<Vec<[f32; 4]>, Problem> {
        let halves: Vec<[f16; 4]> = bytemuck::pod_collect_to_vec(&read_pixels(&self.gpu, view)?);
        Ok(halves.into_iter().map(|texel| texel.map(f32::from)).collect())
    }
}

/// The outputs that show on the model, and those that show on screen, each with their indices.
fn by_stage(survey: &Survey, outputs: &[Output]) -> Vec<(bool, Vec<usize>, Vec<Output>)> {
    let stage = |is_on_screen: bool| {
        let own = outputs
            .iter()
            .cloned()
            .enumerate()
            .filter(|(_, (node, pin))| survey.is_on_screen(node, pin) == Some(is_on_screen));
        let (indices, picked): (Vec<_>, _) = own.unzip();
        (!indices.is_empty()).then_some((is_on_screen, indices, picked))
    };
    [false, true].into_iter().filter_map(stage).collect()
}

/// `None` for a pixel that is not wholly the preview's.
fn decode([w, signs, mark, _]: [f32; 4], sizes: Option<[f32; 4]>) -> Option<[f32; 4]> {
    let [x, y, z, _] = sizes.unwrap_or([w; 4]);
    let signed = |(size, bit): (f32, u8)| if signs.round() as u8 & bit == 0 { size } else { -size };
    (mark == MARK).then(|| [(x, 1), (y, 2), (z, 4), (w, 8)].map(signed))
}
