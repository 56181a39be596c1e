import type { Bone } from "@babylonjs/core/Bones/bone.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Color4 } from "@babylonjs/core/Maths/math.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Description } from "./description.js";

export interface LoadOptions {
  /** One of a scene's materials, by its id or by its name in the model. */
  material?: string;
  /** Where the export is served, if a bundler has moved its module. */
  folder?: string | URL;
}

export declare class Look<Parameters = Record<string, unknown>> {
  static load<Parameters>(description: Description<Parameters>, scene: Scene, options?: LoadOptions): Promise<Look<Parameters>>;
  /** By the artist's names. A change shows in the next frame. */
  readonly parameters: Parameters;
  /** A change shows after the next `apply`. */
  readonly textures: Record<string, BaseTexture>;
  /** Dresses the meshes of a model. `head` is its head bone, by default the one whose name ends in "head". */
  apply(model: TransformNode, options?: { head?: Bone }): void;
  /** Frees its textures. */
  dispose(): void;
}

/** A project's named colours. Changing one changes every look that uses it. */
export declare const sharedColors: Map<string, Color4>;

/** The time that looks see, in seconds. While it is null, that is the page's own. */
export declare const clock: { seconds: number | null };
