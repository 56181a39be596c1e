//! Draws scenes with wgpu. The editor's viewport and `celgraph render` both come through here.

mod bindings;
mod draw_list;
mod effects;
mod encode;
mod gpu;
mod hot_swap;
mod limits;
mod look;
mod model;
mod pipelines;
mod previews;
mod read_back;
mod renderer;
mod shadows;
mod stage;
mod target;
mod texture;
mod uniforms;

pub use encode::Encoder;
pub use gpu::Gpu;
pub use hot_swap::HotSwap;
pub use look::{GpuLook, LookBuilder, Looks};
pub use model::GpuModel;
pub use previews::{Atlas, Output, Previews, Snapshot};
pub use read_back::read_pixels;
pub use renderer::Renderer;
pub use stage::Stage;
pub use target::Target;
pub use texture::{create_texture, sampler, solid, upload, write_texels};

/// Samples a pixel, unless the user asks otherwise. Every device supports 1 and 4.
pub const DEFAULT_SAMPLES: u32 = 4;

/// Looks are drawn and resolved in linear light. 16-bit floats keep all 256 sRGB codes apart.
const LINEAR_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth24PlusStencil8;
const GEOMETRY_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Uint;
const SHADOW_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
/// Holds sRGB that our own shader encoded, since a driver's encoding can be one level off.
pub const ENCODED_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
