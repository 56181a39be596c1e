//! Pictures as textures, with mipmaps that are averaged in linear light.

use std::sync::LazyLock;

use glam::{UVec2, Vec4, uvec2};
use half::f16;
use wgpu::TextureFormat::{Rgba8Unorm, Rgba8UnormSrgb, Rgba16Float};

use super::Gpu;
use crate::document::Problem;
use crate::value::{Color, Filter, Picture, Storage, Wrap, decode_srgb};

pub fn create_texture(
    gpu: &Gpu,
    size: UVec2,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
    [mip_level_count, sample_count]: [u32; 2],
) -> wgpu::TextureView {
    let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    texture.create_view(&Default::default())
}

/// Fills a rectangle of one mip level from rows without padding.
pub fn write_texels(
    gpu: &Gpu,
    view: &wgpu::TextureView,
    mip_level: u32,
    at: UVec2,
    size: UVec2,
    bytes: &[u8],
) {
    gpu.queue.write_texture(
        wgpu::TexelCopyTextureInfo {
            mip_level,
            origin: wgpu::Origin3d { x: at.x, y: at.y, z: 0 },
            ..view.texture().as_image_copy()
        },
        bytes,
        wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some((bytes.len() / size.y as usize) as u32),
            ..Default::default()
        },
        wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
    );
}

pub fn upload(gpu: &Gpu, picture: &Picture, is_data: bool) -> Result<wgpu::TextureView, Problem> {
    let size = uvec2(picture.image.width(), picture.image.height());
    let limit = gpu.device.limits().max_texture_dimension_2d;
    if size.max_element() > limit {
        return Err(Problem::new(format!(
            "it is {} by {} pixels, and this device's limit is {limit}",
            size.x, size.y
        )));
    }
    let bytes = || picture.image.to_rgba8().as_chunks::<4>().0.to_vec();
    gpu.checked(|| match picture.storage(is_data) {
        Storage::Bytes => {
            with_mipmaps(gpu, size, Rgba8Unorm, bytes(), |t| t.map(f32::from), |t| t.map(|x| (x + 0.5) as u8))
        }
        Storage::SrgbBytes => {
            with_mipmaps(gpu, size, Rgba8UnormSrgb, bytes(), |t| Color::Hex(t).linear(), encode_quickly)
        }
        Storage::HalfFloats => {
            let decode =
                |x: u16| if is_data { f32::from(x) / 65_535.0 } else { decode_srgb(f32::from(x) / 65_535.0) };
            let linear = |[r, g, b, a]: [u16; 4]| [decode(r), decode(g), decode(b), f32::from(a) / 65_535.0];
            let texels =
                picture.image.to_rgba16().pixels().map(|pixel| linear(pixel.0).map(f16::from_f32)).collect();
            with_mipmaps(gpu, size, Rgba16Float, texels, |t| t.map(f16::to_f32), |t| t.map(f16::from_f32))
        }
    })
}

/// One texel of a linear value.
pub fn solid(gpu: &Gpu, value: [f32; 4]) -> wgpu::TextureView {
    with_mipmaps(
        gpu,
        UVec2::ONE,
        Rgba16Float,
        vec![value.map(f16::from_f32)],
        |_| value,
        |t| t.map(f16::from_f32),
    )
}

pub fn sampler(gpu: &Gpu, wrap: [Wrap; 2], filter: Filter) -> wgpu::Sampler {
    let [address_mode_u, address_mode_v] = wrap.map(|wrap| match wrap {
        Wrap::Repeat => wgpu::AddressMode::Repeat,
        Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
        Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
    });
    let nearest = wgpu::SamplerDescriptor { address_mode_u, address_mode_v, ..Default::default() };
    gpu.device.create_sampler(&match filter {
        // Mipmaps would blend texels, which is what ids and pixel art must avoid.
        Filter::Nearest => wgpu::SamplerDescriptor { lod_max_clamp: 0.0, ..nearest },
        Filter::Linear => wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..nearest
        },
    })
}

/// sRGB bytes by table, since a power for each channel would take most of an upload's time.
fn encode_quickly([r, g, b, a]: [f32; 4]) -> [u8; 4] {
    const STEPS: usize = 8_191;
    static ENCODED: LazyLock<Vec<u8>> = LazyLock::new(|| {
        (0..=STEPS).map(|step| Color::Linear([step as f32 / STEPS as f32; 4]).bytes()[0]).collect()
    });
    let [r, g, b] = [r, g, b].map(|x| ENCODED[((x * STEPS as f32 + 0.5) as usize).min(STEPS)]);
    [r, g, b, (a * 255.0 + 0.5) as u8]
}

fn with_mipmaps<T: bytemuck::Pod>(
    gpu: &Gpu,
    mut size: UVec2,
    format: wgpu::TextureFormat,
    mut texels: Vec<T>,
    to_linear: impl Fn(T) -> [f32; 4],
    from_linear: impl Fn([f32; 4]) -> T,
) -> wgpu::TextureView {
    let levels = size.max_element().ilog2() + 1;
    let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
    let view = create_texture(gpu, size, format, usage, [levels, 1]);
    for level in 0..levels {
        write_texels(gpu, &view, level, UVec2::ZERO, size, bytemuck::cast_slice(&texels));
        let half = (size / 2).max(UVec2::ONE);
        // One bilinear sample at each new texel's centre: the mean of four where the size is even.
        let taps = |from: u32, to: u32| -> Vec<([usize; 2], f32)> {
            let centres = (0..to).map(|at| (at as f32 + 0.5) * from as f32 / to as f32 - 0.5);
            centres
                .map(|centre| {
                    ([centre as usize, (centre as usize + 1).min(from as usize - 1)], centre.fract())
                })
                .collect()
        };
        let (columns, mut smaller) =
            (taps(size.x, half.x), vec![T::zeroed(); half.element_product() as usize]);
        for (row, (sources, down)) in smaller.chunks_mut(half.x as usize).zip(taps(size.y, half.y)) {
            let sources = sources.map(|y| &texels[y * size.x as usize..]);
            for (texel, &([left, right], across)) in row.iter_mut().zip(&columns) {
                let read =
                    |row: &[T]| Vec4::from(to_linear(row[left])).lerp(to_linear(row[right]).into(), across);
                *texel = from_linear(read(sources[0]).lerp(read(sources[1]), down).into());
            }
        }
        texels = smaller;
        size = half;
    }
    view
}
