// What a look needs of a mesh, beyond what engines load.

/** @typedef {[number, number, number]} Vector */

/**
 * @typedef {object} MeshArrays
 * @property {ArrayLike<number>} positions
 * @property {ArrayLike<number>} normals
 * @property {ArrayLike<number>} indices
 */

/** @type {(list: ArrayLike<number>, index: number, stride?: number) => Vector} */
const vectorAt = (list, index, stride = 3) => [list[stride * index], list[stride * index + 1], list[stride * index + 2]];
/** @type {(a: Vector, b: Vector, times?: number) => Vector} */
const plus = (a, b, times = 1) => [a[0] + times * b[0], a[1] + times * b[1], a[2] + times * b[2]];
/** @type {(a: Vector, b: Vector) => number} */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @type {(a: Vector, b: Vector) => Vector} */
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
/** @type {(a: Vector, times: number) => Vector} */
const scaled = (a, times) => plus([0, 0, 0], a, times);
/** @type {(a: Vector) => Vector} */
const unit = (a) => scaled(a, 1 / (Math.hypot(...a) || 1));
/** @type {(a: Vector, normal: Vector) => Vector} */
const across = (a, normal) => unit(plus(a, normal, -dot(a, normal)));

/**
 * For each vertex, the unit sum of the normals of all triangles at its position, weighted by their angles there.
 * @param {MeshArrays} mesh
 * @returns {Vector[]}
 */
export function smoothNormals({ positions, normals, indices }) {
  /** @type {Map<string, { sum: Vector }>} */
  const points = new Map();
  const pointOf = Array.from({ length: positions.length / 3 }, (_, index) => {
    const key = vectorAt(positions, index).join();
    const point = points.get(key) ?? { sum: [0, 0, 0] };
    points.set(key, point);
    return point;
  });
  for (let first = 0; first < indices.length; first += 3) {
    const corners = vectorAt(indices, first / 3);
    const edges = corners.map((corner, at) => unit(plus(vectorAt(positions, corners[(at + 1) % 3]), vectorAt(positions, corner), -1)));
    const face = cross(edges[0], edges[1]);
    if (Math.hypot(...face) < 1e-6) continue;
    // Engines wind their triangles either way, so the normals tell which side is out.
    const side = corners.reduce((sum, corner) => sum + dot(face, vectorAt(normals, corner)), 0) < 0 ? -1 : 1;
    for (const [at, corner] of corners.entries()) {
      const angle = Math.acos(Math.min(Math.max(-dot(edges[at], edges[(at + 2) % 3]), -1), 1));
      pointOf[corner].sum = plus(pointOf[corner].sum, unit(face), side * angle);
    }
  }
  return pointOf.map(({ sum }, index) => unit(Math.hypot(...sum) > 1e-6 ? sum : vectorAt(normals, index)));
}

/**
 * The smooth normals in tangent space, less 0, 0, 1. So they follow the engine's skinning.
 * @param {MeshArrays} mesh
 * @param {ArrayLike<number>} tangents Four numbers for each vertex.
 * @returns {Float32Array<ArrayBuffer>}
 */
export function outlineOffsets(mesh, tangents) {
  const offsets = smoothNormals(mesh).flatMap((smooth, index) => {
    const normal = unit(vectorAt(mesh.normals, index));
    const along = across(vectorAt(tangents, index, 4), normal);
    const side = tangents[4 * index + 3] < 0 ? -1 : 1;
    return [dot(smooth, along), side * dot(smooth, cross(normal, along)), dot(smooth, normal) - 1];
  });
  return Float32Array.from(offsets);
}

/**
 * As in glTF, from the UVs. Where those give none, any direction in the surface will do for an outline.
 * @param {MeshArrays} mesh
 * @param {ArrayLike<number>} uvs
 * @returns {Float32Array<ArrayBuffer>}
 */
export function makeTangents({ positions, normals, indices }, uvs) {
  /** @type {{ right: Vector, down: Vector }[]} */
  const sums = Array.from({ length: positions.length / 3 }, () => ({ right: [0, 0, 0], down: [0, 0, 0] }));
  for (let first = 0; first < indices.length; first += 3) {
    const [origin, ...others] = vectorAt(indices, first / 3);
    const [a, b] = others.map((corner) => ({
      edge: plus(vectorAt(positions, corner), vectorAt(positions, origin), -1),
      u: uvs[2 * corner] - uvs[2 * origin],
      v: uvs[2 * corner + 1] - uvs[2 * origin + 1],
    }));
    const side = Math.sign(a.u * b.v - b.u * a.v);
    for (const sum of [origin, ...others].map((corner) => sums[corner])) {
      sum.right = plus(sum.right, unit(plus(scaled(a.edge, b.v), b.edge, -a.v)), side);
      sum.down = plus(sum.down, unit(plus(scaled(b.edge, a.u), a.edge, -b.u)), side);
    }
  }
  const tangents = sums.flatMap(({ right, down }, index) => {
    const normal = unit(vectorAt(normals, index));
    const hasOwn = Math.hypot(...cross(right, normal)) > 1e-3;
    const along = across(hasOwn ? right : Math.abs(normal[0]) < 0.9 ? [1, 0, 0] : [0, 1, 0], normal);
    return [...along, dot(cross(normal, along), down) > 0 ? -1 : 1];
  });
  return Float32Array.from(tangents);
}

/**
 * Several attributes in one buffer, since WebGPU allows only 8 buffers and a skinned mesh has 5 already.
 * @param {number} count Of the vertices.
 * @param {ArrayLike<number>[]} attributes
 * @returns {{ floats: Float32Array<ArrayBuffer>, stride: number, offsets: number[] }}
 */
export function interleave(count, attributes) {
  const sizes = attributes.map((attribute) => attribute.length / count);
  const offsets = [0, ...sizes].map((_, index) => sizes.slice(0, index).reduce((sum, size) => sum + size, 0));
  const stride = offsets[sizes.length];
  const floats = new Float32Array(stride * count);
  for (const [index, size] of sizes.entries()) {
    for (let at = 0; at < size * count; at++) floats[stride * Math.floor(at / size) + offsets[index] + (at % size)] = attributes[index][at];
  }
  return { floats, stride, offsets };
}
