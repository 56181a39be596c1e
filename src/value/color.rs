use std::str::FromStr;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Color {
    /// sRGB and straight alpha, as typed in hex. Kept as bytes, so that it saves as it was typed.
    Hex([u8; 4]),
    /// Linear RGB and alpha, which may exceed 1.
    Linear([f32; 4]),
}

pub fn decode_srgb(encoded: f32) -> f32 {
    if encoded <= 0.04045 { encoded / 12.92 } else { ((encoded + 0.055) / 1.055).powf(2.4) }
}

pub fn encode_srgb(linear: f32) -> f32 {
    // Finite for every finite number, since exports write it as text.
    if linear <= 0.003_130_8 {
        (12.92 * linear).max(f32::MIN)
    } else {
        1.055 * linear.powf(1.0 / 2.4) - 0.055
    }
}

impl Color {
    pub const WHITE: Self = Self::Hex([255; 4]);
    pub const TRANSPARENT: Self = Self::Hex([0; 4]);

    pub fn from_hex_or_transparent(text: &str) -> Result<Self, String> {
        if text.eq_ignore_ascii_case("transparent") { Ok(Self::TRANSPARENT) } else { text.parse() }
    }

    #[inline]
    pub fn linear(self) -> [f32; 4] {
        static DECODED: LazyLock<[f32; 256]> =
            LazyLock::new(|| std::array::from_fn(|byte| decode_srgb(byte as f32 / 255.0)));
        match self {
            Self::Hex([r, g, b, a]) => {
                let [r, g, b] = [r, g, b].map(|byte| DECODED[usize::from(byte)]);
                [r, g, b, f32::from(a) / 255.0]
            }
            Self::Linear(components) => components,
        }
    }

    /// The nearest sRGB bytes, with straight alpha.
    pub fn bytes(self) -> [u8; 4] {
        match self {
            Self::Hex(bytes) => bytes,
            Self::Linear([r, g, b, a]) => {
                [encode_srgb(r), encode_srgb(g), encode_srgb(b), a].map(|x| (x * 255.0).round() as u8)
            }
        }
    }

    /// `#rrggbb`, or `#rrggbbaa` unless it is opaque.
    pub fn hex(self) -> String {
        match self.bytes() {
            [r, g, b, 255] => format!("#{r:02x}{g:02x}{b:02x}"),
            [r, g, b, a] => format!("#{r:02x}{g:02x}{b:02x}{a:02x}"),
        }
    }
}

impl FromStr for Color {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let digits = text.trim().trim_prefix('#');
        let digits: Option<Vec<u8>> = digits.chars().map(|c| c.to_digit(16).map(|d| d as u8)).collect();
        let mut bytes = [255; 4];
        match digits.as_deref() {
            Some(&[r, g, b]) => bytes[..3].copy_from_slice(&[r * 17, g * 17, b * 17]),
            Some(digits) if matches!(digits.len(), 6 | 8) => {
                for (byte, pair) in bytes.iter_mut().zip(digits.chunks(2)) {
                    *byte = pair[0] * 16 + pair[1];
                }
            }
            _ => return Err(format!("{text:?} is not a colour; write #rrggbb or #rrggbbaa")),
        }
        Ok(Self::Hex(bytes))
    }
}
