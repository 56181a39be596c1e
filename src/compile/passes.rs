//! The passes that a compiled look is drawn in.

use smol_str::format_smolstr;

use crate::document::Name;
use crate::look::{Cull, RenderState};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// Depth, normals and ids into the geometry buffer, before anything is drawn.
    Geometry,
    /// The surface's depth, without its colour.
    Depth,
    Surface,
    Outline,
    /// The edges of back faces.
    Lines,
    /// Into the shadow map. Only a surface with holes or displacement needs its look for that.
    Shadow,
    /// What the buffer of this number starts from.
    Source(BufferKind, u8),
    /// One step of a jump flood, or one direction of a blur.
    Spread(BufferKind),
    /// The finished picture, from the drawn scene and the buffers.
    Screen,
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Self::Geometry => "geometry",
            Self::Depth => "depth",
            Self::Surface => "surface",
            Self::Outline => "outline",
            Self::Lines => "lines",
            Self::Shadow => "shadow",
            Self::Source(..) => "source",
            Self::Spread(BufferKind::Flood) => "flood",
            Self::Spread(BufferKind::Blur) => "blur",
            Self::Screen => "screen",
        }
    }

    /// For the vertex and for the fragment stage.
    pub fn entry_points(self) -> [Name; 2] {
        let vertex = match self {
            _ if self.is_on_screen() => "screen",
            Self::Outline | Self::Lines | Self::Shadow => self.name(),
            _ => "surface",
        };
        let fragment = match self {
            Self::Depth => "surface".into(),
            Self::Source(_, buffer) => format_smolstr!("source_{buffer}"),
            _ => self.name().into(),
        };
        [format_smolstr!("{vertex}_vertex_main"), format_smolstr!("{fragment}_fragment_main")]
    }

    pub fn writes_color(self) -> bool {
        !matches!(self, Self::Depth | Self::Shadow)
    }

    /// Whether it covers its target with one triangle, and draws no model.
    pub fn is_on_screen(self) -> bool {
        matches!(self, Self::Source(..) | Self::Spread(_) | Self::Screen)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pass {
    pub role: Role,
    pub state: RenderState,
}

impl Pass {
    /// For the shadow map's two layers: all faces, and back faces.
    pub fn shadow_passes() -> [Self; 2] {
        [Cull::None, Cull::Front]
            .map(|cull| Self { role: Role::Shadow, state: RenderState { cull, ..RenderState::default() } })
    }

    /// For each buffer its source and the pass that is repeated on that, and then the picture.
    pub(super) fn screen_passes(buffers: &[Buffer]) -> impl Iterator<Item = Self> {
        let of_buffers = buffers
            .iter()
            .zip(0..)
            .flat_map(|(buffer, index)| [Role::Source(buffer.kind, index), Role::Spread(buffer.kind)]);
        of_buffers
            .chain([Role::Screen])
            .map(|role| Self { role, state: RenderState { cull: Cull::None, ..RenderState::default() } })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BufferKind {
    Flood,
    Blur,
}

/// A picture that screen effects make on the way. Each can read those before it.
#[derive(Clone, Debug, PartialEq)]
pub struct Buffer {
    pub kind: BufferKind,
    /// A flood's width or a blur's radius, in pixels of a picture 1080 high.
    pub reach: f32,
    /// The adjustable parameter that sets the reach.
    pub parameter: Option<Name>,
}

impl Buffer {
    /// A blur is worked out on at most this many rows, whatever the picture's size.
    pub const BLUR_ROWS: u32 = 270;

    /// `ScreenStep` for each repeat of its [`Role::Spread`] pass, in a picture of this height.
    pub fn steps(&self, height: u32) -> Vec<[f32; 2]> {
        if self.kind == BufferKind::Blur {
            return vec![[self.reach, 0.0], [self.reach, 1.0]];
        }
        let pixels = (self.reach * height as f32 / 1080.0).ceil().min(32_767.0) as u32;
        // One more step of 1 mends most of the method's errors.
        let halving = (0..pixels.bit_width()).rev().map(|power| 1 << power);
        halving.chain([1]).map(|step: u32| [step as f32, 0.0]).collect()
    }
}
