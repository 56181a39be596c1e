// Gives a geometry the attributes that a look's shader reads, each as `cg_` and its name there.

import * as THREE from "three";
import { interleave, makeTangents, outlineOffsets } from "./mesh.js";

/** @param {THREE.BufferGeometry} geometry @param {import("./description.js").Description} description */
export function prepareGeometry(geometry, description) {
  const { attributes } = geometry;
  const { count } = attributes.position;
  /** @type {(neutral: number[]) => THREE.BufferAttribute} */
  const filled = (neutral) => new THREE.BufferAttribute(Float32Array.from({ length: count * neutral.length }, (_, at) => neutral[at % neutral.length]), neutral.length);
  if (!attributes.normal) geometry.computeVertexNormals();
  attributes.uv ??= filled([0, 0]);
  if (!attributes.cg_outline) {
    const indices = geometry.index?.array ?? Uint32Array.from({ length: count }, (_, index) => index);
    const mesh = { positions: floatsOf(attributes.position, 3), normals: floatsOf(attributes.normal, 3), indices };
    const tangents = attributes.tangent ? floatsOf(attributes.tangent, 4) : makeTangents(mesh, floatsOf(attributes.uv, 2));
    const colors = floatsOf(attributes.color ?? filled([1]), 4);
    const { floats, stride, offsets } = interleave(count, [tangents, outlineOffsets(mesh, tangents), colors]);
    const buffer = new THREE.InterleavedBuffer(floats, stride);
    for (const [index, name] of ["cg_tangent", "cg_outline", "cg_color"].entries()) {
      attributes[name] = new THREE.InterleavedBufferAttribute(buffer, offsets[index + 1] - offsets[index], offsets[index]);
    }
    attributes.tangent ??= attributes.cg_tangent;
  }
  for (const { name, size, neutral } of description.attributes.filter((attribute) => attribute.name !== "tangent")) {
    // three.js counts sets from 0.
    const [kind, set] = name.split("_");
    const source = attributes[`${kind === "uv" ? "uv" : "color_"}${Number(set) - 1}`];
    attributes[`cg_${name}`] ??= source ? new THREE.BufferAttribute(floatsOf(source, size), size) : filled(neutral);
  }
}

/** A missing component is 1. @param {THREE.BufferAttribute | THREE.InterleavedBufferAttribute} attribute @param {number} size @returns {Float32Array<ArrayBuffer>} */
function floatsOf(attribute, size) {
  return Float32Array.from({ length: size * attribute.count }, (_, at) => (at % size < attribute.itemSize ? attribute.getComponent(Math.floor(at / size), at % size) : 1));
}
