//! A look's images, with the mipmaps that Bevy does not make for a PNG.

use bevy::asset::RenderAssetUsages;
use bevy::image::{CompressedImageFormats, ImageFilterMode, ImageSampler, ImageSamplerDescriptor, ImageType};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

use super::Texture;

pub fn load(texture: &Texture, png: Option<&[u8]>) -> Image {
    let usage = RenderAssetUsages::RENDER_WORLD;
    let decode = |png| Image::from_buffer(png, ImageType::Extension("png"), CompressedImageFormats::NONE, texture.is_srgb, default(), usage);
    let mut image = match png.map(decode) {
        Some(decoded) => with_mipmaps(&decoded.expect("Bevy's png feature is on"), texture.is_srgb),
        None => Image::new(Extent3d::default(), TextureDimension::D2, encode(texture.neutral.into(), TextureFormat::Rgba16Float), TextureFormat::Rgba16Float, usage),
    };
    let filter = if texture.is_smooth { ImageFilterMode::Linear } else { ImageFilterMode::Nearest };
    image.sampler = ImageSampler::Descriptor(ImageSamplerDescriptor {
        address_mode_u: texture.wrap,
        address_mode_v: texture.wrap,
        mag_filter: filter,
        min_filter: filter,
        mipmap_filter: filter,
        lod_max_clamp: if texture.is_smooth { 32.0 } else { 0.0 },
        ..default()
    });
    image
}

/// For an image as Bevy decodes a PNG. Each level is the mean of the one before, in linear light.
pub fn with_mipmaps(image: &Image, is_srgb: bool) -> Image {
    let (bytes, given) = (image.data.as_deref().unwrap_or_default(), image.texture_descriptor.format);
    let wide = |texel: &[u8], at: usize| f32::from(u16::from_ne_bytes([texel[2 * at], texel[2 * at + 1]])) / 65_535.0;
    let stored = |texel: &[u8]| match given {
        TextureFormat::R16Uint => Vec3::splat(wide(texel, 0)).extend(1.0),
        TextureFormat::Rg16Uint => Vec3::splat(wide(texel, 0)).extend(wide(texel, 1)),
        TextureFormat::Rgba16Unorm => Vec4::from_array([0, 1, 2, 3].map(|at| wide(texel, at))),
        _ => Vec4::from_array([0, 1, 2, 3].map(|at| f32::from(texel[at]) / 255.0)),
    };
    let linear = |texel: Vec4| if is_srgb { LinearRgba::from(Srgba::from_vec4(texel)).to_vec4() } else { texel };
    let is_bytes = given.remove_srgb_suffix() == TextureFormat::Rgba8Unorm;
    let format = if is_bytes { given } else { TextureFormat::Rgba16Float };
    let mut size = image.size();
    let mut texels: Vec<Vec4> = bytes.chunks(bytes.len() / size.element_product() as usize).map(stored).map(linear).collect();

    let mut made = Image { data: None, ..image.clone() };
    made.texture_descriptor.format = format;
    made.texture_descriptor.mip_level_count = size.max_element().ilog2() + 1;
    for _ in 0..made.texture_descriptor.mip_level_count {
        made.data.get_or_insert_default().extend(texels.iter().flat_map(|&texel| encode(texel, format)));
        let half = (size / 2).max(UVec2::ONE);
        let shrink = |at: UVec2| {
            let centre = (at.as_vec2() + 0.5) * size.as_vec2() / half.as_vec2() - 0.5;
            let (low, high) = (centre.as_uvec2(), (centre.as_uvec2() + 1).min(size - 1));
            let row = |y: u32| texels[(y * size.x + low.x) as usize].lerp(texels[(y * size.x + high.x) as usize], centre.x.fract());
            row(low.y).lerp(row(high.y), centre.y.fract())
        };
        texels = (0..half.y).flat_map(|y| (0..half.x).map(move |x| UVec2::new(x, y))).map(shrink).collect();
        size = half;
    }
    made
}

fn encode(texel: Vec4, format: TextureFormat) -> Vec<u8> {
    // Scaling moves the exponent to that of a half float, whose bits are then the upper ones.
    let half = |value: f32| ((((value.abs() * 2.0_f32.powi(-112)).to_bits() + 0x1000) >> 13) as u16 | u16::from(value < 0.0) << 15).to_le_bytes();
    match format {
        TextureFormat::Rgba16Float => texel.to_array().into_iter().flat_map(half).collect(),
        TextureFormat::Rgba8UnormSrgb => Srgba::from(LinearRgba::from_vec4(texel)).to_u8_array().into(),
        _ => LinearRgba::from_vec4(texel).to_u8_array().into(),
    }
}
