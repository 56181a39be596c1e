// The manifest of a WGSL export. Its values are spelled as in WebGPU.

export type Compare = "never" | "less" | "equal" | "less-equal" | "greater" | "not-equal" | "greater-equal" | "always";
export type StencilWrite = "keep" | "replace" | "zero" | "invert" | "increment-clamp" | "decrement-clamp";
export type BlendFactor = "zero" | "one" | "one-minus-src-alpha" | "dst";
export type Format = "rgba8unorm" | "rgba8unorm-srgb" | "rgba16float";

export interface Pass {
  name: "geometry" | "depth" | "surface" | "outline" | "lines";
  draws: "mesh" | "edges";
  target: "geometry" | "color";
  vertex_entry: string;
  fragment_entry: string;
  cull_mode: "back" | "front" | "none";
  depth_compare: Compare;
  depth_write: boolean;
  depth_bias: number;
  depth_bias_slope_scale: number;
  color_write: boolean;
  stencil: null | {
    reference: number;
    compare: Compare;
    pass_op: StencilWrite;
    depth_fail_op: StencilWrite;
    read_mask: number;
    write_mask: number;
  };
  blend: null | Record<"color" | "alpha", { src_factor: BlendFactor; dst_factor: BlendFactor }>;
}

export interface Texture {
  name: string;
  slot: string | null;
  binding: number;
  sampler_binding: number;
  file: string | null;
  format: Format;
  neutral: number[];
  color_space: "srgb" | "linear";
  address_mode: "repeat" | "clamp-to-edge" | "mirror-repeat";
  filter: "linear" | "nearest";
  mipmaps: boolean;
}

export interface ScreenBuffer {
  kind: "flood" | "blur";
  binding: number;
  format: "rgba32float" | "rgba16float";
  source_entry: string;
  step_entry: string;
  reach: number;
  parameter: string | null;
}

export interface Screen {
  vertex_entry: string;
  fragment_entry: string;
  buffers: ScreenBuffer[];
}

export interface Member {
  name: string;
  offset: number;
  type: string;
  stride?: number;
  members?: Member[];
}

export interface Parameter {
  name: string;
  kind: "number" | "switch" | "vector" | "color" | "ramp" | "curve";
  range: [number, number] | null;
  member: string;
  default: number[];
}

export interface Manifest {
  shader: string;
  passes: Pass[];
  geometry: null | { binding: number };
  screen: Screen | null;
  vertex_layout: { stride: number; attributes: { name: string; location: number; format: string; offset: number }[] };
  uniforms: { name: string; group: number; size: number; members: Member[] }[];
  parameters: Parameter[];
  textures: Texture[];
}
