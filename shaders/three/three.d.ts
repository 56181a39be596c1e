import type { Camera, Color, Object3D, Scene, Texture } from "three";
import type { Description } from "./description.js";

export interface LoadOptions {
  /** One of a scene's materials, by its id or by its name in the model. */
  material?: string;
  /** Where the export is served, if a bundler has moved its module. */
  folder?: string | URL;
}

export declare class Look<Parameters = Record<string, unknown>> {
  static load<Parameters>(description: Description<Parameters>, options?: LoadOptions): Promise<Look<Parameters>>;
  /** By the artist's names. A change shows in the next frame. */
  readonly parameters: Parameters;
  /** A change shows after the next `apply`. */
  readonly textures: Record<string, Texture>;
  /** Dresses the meshes of a model. `head` is its head bone, by default the one whose name ends in "head". */
  apply(model: Object3D, options?: { head?: Object3D }): void;
  /** Frees its textures. */
  dispose(): void;
}

/**
 * Draws as `renderer.render` does, with the passes of screen effects and of nodes that read depth. The effects are
 * those of `screen`, or else of the first look in the scene that has any.
 */
export type Render<Renderer> = (renderer: Renderer, scene: Scene, camera: Camera, screen?: Look<unknown>) => void;

/** A project's named colours. Changing one changes every look that uses it. */
export declare const sharedColors: Map<string, Color>;

/** The time that looks see, in seconds. While it is null, that is the page's own. */
export declare const clock: { seconds: number | null };
