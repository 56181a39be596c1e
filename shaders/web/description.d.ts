// What the module of an exported look holds.

import type { Format, Pass, Screen, Texture } from "./manifest.js";

export interface Property {
  /** The artist's name. A ramp has one for each stop's colour, and one for the middle and width of each edge. */
  label: string;
  kind: "number" | "switch" | "color" | "vector";
  size: number;
  section: string;
  range: [number, number] | null;
  /** The project's colour that it stands for. */
  shared: { name: string } | null;
}

export interface MaterialValues {
  name: string;
  /** For a scene's material, the names of the model and of the material that wear it. */
  model: string | null;
  material: string | null;
  color: { linear: number[] };
  values: { linear: number[] }[];
  images: ({ file: string; format: Format } | null)[];
}

export interface Description<Parameters = Record<string, unknown>> {
  /** Never set. It carries the parameters' types. */
  parameters?: Parameters;
  name: string;
  url: string;
  order: number;
  is_blended: boolean;
  has_holes: boolean;
  is_displaced: boolean;
  casts_shadows: boolean;
  receives_shadows: boolean;
  reads_geometry: boolean;
  passes: (Pass & { blend_mode: "opaque" | "alpha" | "additive" | "multiply" })[];
  screen: Screen | null;
  attributes: { name: string; size: number; is_supplied: boolean; neutral: number[] }[];
  varyings: { name: string; size: number }[];
  properties: Property[];
  textures: (Texture & { label: string })[];
  materials: MaterialValues[];
  /** Shader text, by the name of its stage and language. */
  code: Record<string, string>;
}
