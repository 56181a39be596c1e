use serde::Deserialize;

/// Which faces are not drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum Cull {
    Back,
    Front,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum Blend {
    Opaque,
    Alpha,
    Additive,
    Multiply,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum DepthTest {
    Less,
    LessEqual,
    Always,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RenderState {
    pub cull: Cull,
    pub blend: Blend,
    pub depth_test: DepthTest,
    pub depth_write: bool,
    /// Looks with a higher order are drawn later.
    pub order: i32,
}

impl Default for RenderState {
    fn default() -> Self {
        Self {
            cull: Cull::Back,
            blend: Blend::Opaque,
            depth_test: DepthTest::LessEqual,
            depth_write: true,
            order: 0,
        }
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
