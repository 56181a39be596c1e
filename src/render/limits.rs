//! What a look needs of this device. Past a limit, wgpu's own refusal would name no node.

use crate::compile::{Compiled, FIRST_BUFFER_BINDING};
use crate::document::Problem;

pub fn check(compiled: &Compiled, limits: &wgpu::Limits) -> Result<(), Problem> {
    let has_screen = compiled.passes.iter().any(|pass| pass.role.is_on_screen());
    let of_screen = if has_screen { FIRST_BUFFER_BINDING as usize - 1 + compiled.buffers.len() } else { 0 };
    let of_shadows = usize::from(compiled.is_shadowed);
    // Every pass has the geometry buffer bound.
    let textures =
        (limits.max_sampled_textures_per_shader_stage as usize).saturating_sub(1 + of_screen.max(of_shadows));
    let room = textures.min((limits.max_samplers_per_shader_stage as usize).saturating_sub(of_shadows));
    if let Some(texture) = compiled.textures.get(room) {
        let message =
            format!("on this device, and in this scene, the look can read at most {room} different textures");
        return Err(Problem::at(texture.place.clone(), message));
    }
    let room = limits.max_uniform_buffer_binding_size as usize;
    match compiled.uniforms.members.iter().find(|member| member.offset + member.size > room) {
        Some(member) => Err(Problem::at(
            member.place.clone(),
            format!("on this device, a look's adjustable values take at most {room} bytes"),
        )),
        None => Ok(()),
    }
}
