use serde::{Deserialize, Serialize};

use crate::document::fields::is_default;

/// Which faces are not drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub enum Cull {
    Back,
    Front,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub enum Blend {
    Opaque,
    Alpha,
    Additive,
    Multiply,
}

/// When a fragment's depth, or the stencil's reference, passes against what is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub enum Compare {
    LessEqual,
    Less,
    Equal,
    NotEqual,
    Greater,
    GreaterEqual,
    Always,
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub enum StencilWrite {
    Keep,
    Replace,
    Zero,
    Invert,
    IncrementClamp,
    DecrementClamp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Stencil {
    pub reference: u8,
    pub test: Compare,
    /// Where both the stencil and the depth test pass.
    pub pass: StencilWrite,
    /// Where only the stencil test does.
    pub depth_fail: StencilWrite,
    pub read_mask: u8,
    pub write_mask: u8,
}

impl Default for Stencil {
    fn default() -> Self {
        let (pass, depth_fail) = (StencilWrite::Keep, StencilWrite::Keep);
        Self { reference: 0, test: Compare::Always, pass, depth_fail, read_mask: 255, write_mask: 255 }
    }
}

impl Stencil {
    /// The same test, for a pass that writes nothing.
    pub fn test_only(self) -> Self {
        Self { pass: StencilWrite::Keep, depth_fail: StencilWrite::Keep, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct RenderState {
    pub cull: Cull,
    pub blend: Blend,
    pub depth_test: Compare,
    pub depth_write: bool,
    /// Above 0, the surface wins against others in the same place, as a decal should.
    pub depth_offset: i8,
    #[serde(skip_serializing_if = "is_default")]
    pub stencil: Stencil,
    /// Looks with a higher order are drawn later.
    pub order: i32,
    pub casts_shadows: bool,
    pub receives_shadows: bool,
    /// Whether a material receives the shadow of its own triangles.
    pub self_shadows: bool,
    /// Whether to leave out what a model's file says of its material's alpha, sides and order.
    #[serde(skip_serializing_if = "is_default")]
    pub overrides_material: bool,
}

impl Default for RenderState {
    fn default() -> Self {
        Self {
            cull: Cull::Back,
            blend: Blend::Opaque,
            depth_test: Compare::LessEqual,
            depth_write: true,
            depth_offset: 0,
            stencil: Stencil::default(),
            order: 0,
            casts_shadows: true,
            receives_shadows: true,
            self_shadows: true,
            overrides_material: false,
        }
    }
}

impl RenderState {
    /// WebGPU's `depthBias` and `depthBiasSlopeScale`. One step outweighs the rounding of interpolated depth.
    pub fn depth_bias(self) -> (i32, f32) {
        let away = -i32::from(self.depth_offset);
        (16 * away, away as f32)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlendFactor {
    Zero,
    One,
    OneMinusSourceAlpha,
    Destination,
}

impl Blend {
    /// For colour and then for alpha, what the premultiplied source and the destination are multiplied
    /// by before they are added. `None` replaces the destination.
    pub fn factors(self) -> Option<[[BlendFactor; 2]; 2]> {
        use BlendFactor::{Destination, One, OneMinusSourceAlpha, Zero};
        let over = [One, OneMinusSourceAlpha];
        match self {
            Self::Opaque => None,
            Self::Alpha => Some([over, over]),
            Self::Additive => Some([[One, One], over]),
            Self::Multiply => Some([[Destination, OneMinusSourceAlpha], [Zero, One]]),
        }
    }
}
