use glam::Vec4;

/// Vertex data beyond the first UV and colour set. A shader reads it only if its look asks for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Attribute {
    Tangent,
    /// Sets are numbered from 1, so these start at 2.
    Uv(u8),
    Color(u8),
}

impl Attribute {
    pub const UV_SETS: u8 = 4;
    /// With these, a vertex has all 16 attributes that every WebGPU device allows.
    pub const COLOR_SETS: u8 = 8;

    /// The attribute of this name in a shader, in either case.
    pub fn named(name: &str) -> Option<Self> {
        let is = |word: &str, wanted| word.eq_ignore_ascii_case(wanted);
        match name.split_once('_').map(|(kind, set)| (kind, set.parse())) {
            Some((kind, Ok(set @ 2..=Self::UV_SETS))) if is(kind, "uv") => Some(Self::Uv(set)),
            Some((kind, Ok(set @ 2..=Self::COLOR_SETS))) if is(kind, "color") => Some(Self::Color(set)),
            _ => is(name, "tangent").then_some(Self::Tangent),
        }
    }

    pub fn name(self) -> String {
        match self {
            Self::Tangent => "tangent".into(),
            Self::Uv(set) => format!("uv_{set}"),
            Self::Color(set) => format!("color_{set}"),
        }
    }

    pub fn components(self) -> usize {
        if matches!(self, Self::Uv(_)) { 2 } else { 4 }
    }

    /// What a vertex without it holds.
    pub fn neutral(self) -> Vec4 {
        if matches!(self, Self::Color(_)) { Vec4::ONE } else { Vec4::ZERO }
    }
}
