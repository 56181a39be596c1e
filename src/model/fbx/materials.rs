use glam::{Affine2, DVec2};

use crate::model::maps::{Maps, Use};
use crate::model::{Import, Mapping, Material};
use crate::value::{Filter, Texture, Wrap};

/// The file's materials, and after them the one for faces that name none.
pub fn read<'a>(scene: &'a ufbx::Scene, import: &mut Import) -> Maps<'a> {
    let mut maps = Maps::default();
    for (index, own) in scene.materials.iter().enumerate() {
        let mut material = Material::named(&own.element.name);
        let (pbr, fbx) = (&own.pbr, &own.fbx);
        let color = [&pbr.base_color, &fbx.diffuse_color].into_iter().find(|map| map.has_value);
        let [r, g, b] = color.map_or([1.0; 3], |map| [map.value_vec4.x, map.value_vec4.y, map.value_vec4.z]);
        material.color = [r, g, b, opacity(own)].map(|x| if x.is_finite() { x as f32 } else { 1.0 });
        for (slot, candidates) in [
            (Texture::EMISSION_SLOT, [&pbr.emission_color, &fbx.emission_color].as_slice()),
            (Texture::NORMAL_SLOT, &[&pbr.normal_map, &fbx.normal_map]),
            (Texture::ALPHA_SLOT, &[&pbr.opacity, &fbx.transparency_color, &fbx.transparency_factor]),
            // Last, since all maps follow its mapping.
            (Texture::BASE_COLOR_SLOT, &[&pbr.base_color, &fbx.diffuse_color]),
        ] {
            // A layered texture lists the files of all its layers.
            let Some(texture) = candidates.iter().find_map(|map| map.texture.as_ref()?.file_textures.first())
            else {
                continue;
            };
            let wrap = [texture.wrap_u, texture.wrap_v]
                .map(|mode| if mode == ufbx::WrapMode::Clamp { Wrap::Clamp } else { Wrap::Repeat });
            let used = Use { material: index, slot, wrap, filter: Filter::Linear };
            let paths = [&texture.relative_filename, &texture.absolute_filename, &texture.filename];
            let path = paths.into_iter().find(|path| !path.is_empty()).map_or("", |path| path);
            if texture.content.is_empty() {
                maps.add_file(&import.source, path, used);
            } else {
                let name = format!("{}: {path}", texture.element.name);
                maps.add_embedded(name, || Ok((*texture.content).into()), used);
            }
            let set = import.about.uv_sets.iter().take(4).position(|name| **name == *texture.uv_set);
            let ufbx::Transform { translation, rotation, scale } = texture.uv_transform;
            let transform = Affine2::from_scale_angle_translation(
                DVec2::new(scale.x, scale.y).as_vec2(),
                2.0 * rotation.z.atan2(rotation.w) as f32,
                DVec2::new(translation.x, translation.y).as_vec2(),
            );
            material.mapping = Mapping::with_v_up(set.unwrap_or(0) as u8 + 1, transform);
        }
        import.materials.push(material);
    }
    import.materials.push(Material::named(""));
    maps
}

fn opacity(material: &ufbx::Material) -> f64 {
    let (factor, color) = (&material.fbx.transparency_factor, &material.fbx.transparency_color);
    if material.pbr.opacity.has_value {
        material.pbr.opacity.value_vec4.x
    } else if let Some(opacity) = ufbx::find_prop(&material.element.props, "Opacity") {
        opacity.value_vec4.x
    } else {
        // Maya leaves the factor at 1 and sets the colour. 3ds Max does the opposite.
        1.0 - factor.value_vec4.x * (color.value_vec4.x + color.value_vec4.y + color.value_vec4.z) / 3.0
    }
}
