// What a look's shader is told, as one list of vectors.

import { loadPicture, oneTexel } from "./pictures.js";

/** @import { Description, MaterialValues, Property } from "./description.js" */
/** @typedef {{ toArray(list: any, offset: number): unknown }} Listable */

/**
 * In world space, with a white light as 1, 1, 1.
 * @typedef {object} Light
 * @property {number[]} direction Against the way that it shines.
 * @property {number[]} color
 * @property {{ position: number[], range: number, decay: number, cone: number[] }} [lamp]
 *   `cone` holds the cosines of a spot's outer and inner half angles, or zeros.
 */

/**
 * @typedef {object} Lighting
 * @property {Light[]} lights From the key light.
 * @property {number[]} sky
 * @property {number[]} ground
 * @property {number} shadowTexel The size in the world of a texel of the key light's shadow map.
 */

const MOST_LIGHTS = 8;
const FIRST_LIGHT = 9;
const FIRST_PROPERTY = FIRST_LIGHT + 4 * MOST_LIGHTS;

/** A project's named colours. Every look that uses one holds the same object, so changing it changes them all. */
export const sharedColors = /** @type {Map<string, any>} */ (new Map());

/** The time that looks see, in seconds. While it is null, that is the page's own. */
export const clock = { seconds: /** @type {number | null} */ (null) };

/** @param {Description<unknown>} description @param {string} [name] @returns {MaterialValues} */
export function materialNamed({ materials }, name) {
  const found = materials.find((material) => name === undefined || [material.name, material.material].includes(name));
  if (!found) throw new Error(`there is no material "${name}"; choose from: ${materials.map((known) => known.name).join(", ")}`);
  return found;
}

/**
 * @param {Description<unknown>} description
 * @param {MaterialValues} material
 * @param {(property: Property, numbers: number[]) => Listable} make Gives the engine's colour or vector.
 * @returns {any}
 */
export function makeParameters({ properties }, material, make) {
  const entries = properties.map((property, index) => {
    const numbers = material.values[index].linear;
    if (property.size === 1) return [property.label, property.kind === "switch" ? numbers[0] >= 0.5 : numbers[0]];
    const value = (property.shared && sharedColors.get(property.shared.name)) ?? make(property, numbers);
    if (property.shared) sharedColors.set(property.shared.name, value);
    return [property.label, value];
  });
  // A misspelt name is then an error.
  return Object.seal(Object.fromEntries(entries));
}

/**
 * One for each of the look's textures.
 * @param {Description<unknown>} description
 * @param {MaterialValues} material
 * @param {string | URL} [folder] Where the export is served, if a bundler has moved its module.
 * @returns {Promise<(ImageBitmap | import("./pictures.js").WidePicture)[]>}
 */
export function loadPictures({ textures, url }, material, folder) {
  const base = folder === undefined ? url : new URL(String(folder).replace(/\/?$/, "/"), location.href);
  const pictures = textures.map((texture, index) => {
    const image = material.images[index];
    return image ? loadPicture(new URL(image.file, base), image.format, texture.color_space === "srgb") : oneTexel(texture.neutral);
  });
  return Promise.all(pictures);
}

export class ValueList {
  /** @param {Description<unknown>} description @param {MaterialValues} material */
  constructor(description, material) {
    this.properties = description.properties;
    this.numbers = new Float32Array(4 * (FIRST_PROPERTY + this.properties.length));
    // A colour of three.js has no alpha, so it keeps this one.
    material.values.forEach((value, index) => this.set(FIRST_PROPERTY + index, value.linear));
  }

  /** @param {number} index @param {number[]} vector */
  set(index, vector) {
    this.numbers.set(vector, 4 * index);
  }

  /** @param {number[]} size @param {Lighting} lighting @param {any} parameters */
  setFrame(size, { lights, sky, ground, shadowTexel }, parameters) {
    this.set(0, [...size, clock.seconds ?? performance.now() / 1000, Math.min(lights.length, MOST_LIGHTS)]);
    this.set(1, [...sky, shadowTexel, ...ground]);
    for (const [index, { direction, color, lamp }] of lights.slice(0, MOST_LIGHTS).entries()) {
      const rest = lamp ? [lamp.range, ...lamp.position, lamp.decay, ...lamp.cone] : [0, 0, 0, 0, 0, 0, 0];
      this.set(FIRST_LIGHT + 4 * index, [...direction, lamp ? 1 : 0, ...color, ...rest]);
    }
    for (const [index, { label, size }] of this.properties.entries()) {
      if (size === 1) this.set(FIRST_PROPERTY + index, [Number(parameters[label])]);
      else parameters[label].toArray(this.numbers, 4 * (FIRST_PROPERTY + index));
    }
  }

  /** @param {number[]} color Linear, with alpha. */
  setColor(color) {
    this.set(3, color);
  }

  /** A screen pass has no material, so its step takes the colour's place. @param {number[]} step */
  setStep(step) {
    this.set(3, step);
  }

  /** @param {number[]} forward @param {number[]} up @param {number[]} position */
  setHead(forward, up, position) {
    this.set(4, [...forward, 0, ...up, 0, ...position]);
  }

  /** @param {number[]} low @param {number[]} high @param {number} modelId @param {number} materialId */
  setModel(low, high, modelId, materialId) {
    this.set(7, [...low, modelId, ...high, materialId]);
  }
}
