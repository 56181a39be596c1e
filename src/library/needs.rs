//! What a piece of WGSL takes from its surroundings, which decides where it can run and which passes it brings.

use crate::value::Attribute;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Needs: u16 {
        const TIME = 1;
        const SHADOW = 1 << 1;
        /// What only a model's own vertices and material know.
        const MESH = 1 << 2;
        /// Derivatives.
        const PIXELS = 1 << 3;
        const GEOMETRY = 1 << 4;
        /// The drawn scene.
        const PICTURE = 1 << 5;
        /// The point's position, normal or way to the eye. On screen those come from the geometry buffer.
        const POINT = 1 << 6;
        const CAMERA = 1 << 7;
        /// Other pixels than its own.
        const NEIGHBOURS = 1 << 8;
    }
}

/// Whether the host supplies this, so that the prelude's declaration only stands in for it.
pub(super) fn is_from_host(name: &str) -> bool {
    name.starts_with("host_") || name == "MAX_LIGHTS"
}

impl Needs {
    /// Of a member of `Context`.
    pub(super) fn of_member(name: &str) -> Self {
        match name {
            "seconds" => Self::TIME,
            "position" | "normal" => Self::POINT,
            "view" => Self::POINT | Self::CAMERA,
            "camera" | "lens" | "pixel" | "picture_size" => Self::CAMERA,
            "smooth_normal" | "vertex_color" | "material_color" => Self::MESH,
            _ if name.starts_with("head_") || name.starts_with("model") => Self::MESH,
            _ if Attribute::named(name).is_some() => Self::MESH,
            _ => Self::empty(),
        }
    }

    /// Of the last of three tokens in a row.
    pub(super) fn of_tokens(tokens: [&str; 3]) -> Self {
        match tokens {
            ["context", ".", member] => Self::of_member(member),
            [_, ".", "visibility"] => Self::SHADOW,
            [.., "host_geometry"] => Self::GEOMETRY,
            [.., "within_reach"] => Self::NEIGHBOURS,
            [.., "host_picture"] => Self::PICTURE,
            _ => Self::empty(),
        }
    }
}

/// How a node reads a pin whose value is not passed to its function. `shaders/prelude/readers.wgsl` tells more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reading {
    Texture,
    Table,
    Ramp,
    Curve,
    Graph,
    PerVertex,
    Flood,
    Blur,
}

impl Reading {
    pub(super) fn by(function: &str) -> Option<Self> {
        Some(match function.strip_prefix("read_")? {
            "texture" => Self::Texture,
            "table" => Self::Table,
            "ramp" => Self::Ramp,
            "curve" => Self::Curve,
            "graph" | "color_graph" => Self::Graph,
            "per_vertex" => Self::PerVertex,
            "flood" => Self::Flood,
            "blur" => Self::Blur,
            _ => return None,
        })
    }

    pub(super) fn needs(self) -> Needs {
        match self {
            Self::PerVertex => Needs::MESH,
            Self::Flood | Self::Blur => Needs::PICTURE,
            _ => Needs::empty(),
        }
    }
}
