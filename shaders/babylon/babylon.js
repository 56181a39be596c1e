// Dresses the meshes of Babylon.js in a look.

import { BoundingInfo } from "@babylonjs/core/Culling/boundingInfo.js";
import { VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import { Constants } from "@babylonjs/core/Engines/constants.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { Color4, Vector2, Vector3, Vector4 } from "@babylonjs/core/Maths/math.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { LookMaterial } from "./babylon_material.js";
import { ValueList, loadPictures, makeParameters, materialNamed } from "./look.js";
import { interleave, makeTangents, outlineOffsets } from "./mesh.js";
import { decodeSrgb } from "./pictures.js";

export { clock, sharedColors } from "./look.js";

/** @import { Bone } from "@babylonjs/core/Bones/bone.js" */
/** @import { Scene } from "@babylonjs/core/scene.js" */
/** @import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js" */
/** @import { Description, MaterialValues } from "./description.js" */

/** By slot, what PBRMaterial and StandardMaterial call the map. @type {Record<string, string[]>} */
const MAPS_OF_SLOT = { base_color: ["albedoTexture", "diffuseTexture"], normal: ["bumpTexture"], emission: ["emissiveTexture"], alpha: ["opacityTexture"] };
const WRAPS = { repeat: Texture.WRAP_ADDRESSMODE, "clamp-to-edge": Texture.CLAMP_ADDRESSMODE, "mirror-repeat": Texture.MIRROR_ADDRESSMODE };

/** A dressed mesh's first material, and its twins that draw the other passes. @type {WeakMap<Mesh, { source: any, twins: Mesh[] }>} */
const outfits = new WeakMap();
/** @type {WeakSet<Mesh>} */
const allTwins = new WeakSet();

export class Look {
  /** @param {Description} description @param {Scene} scene @param {import("./babylon.js").LoadOptions} [options] @returns {Promise<Look>} */
  static async load(description, scene, options = {}) {
    if (!scene.getEngine().isWebGPU) throw new Error("This look is WGSL, so it needs WebGPUEngine.");
    const material = materialNamed(description, options.material);
    const pictures = await loadPictures(description, material, options.folder);
    return new Look(description, material, await Promise.all(pictures.map((picture, index) => makeTexture(picture, description.textures[index], scene))));
  }

  /** @param {Description} description @param {MaterialValues} material @param {Texture[]} textures */
  constructor(description, material, textures) {
    this.description = description;
    this.material = material;
    this.textures = Object.fromEntries(description.textures.map(({ label }, index) => [label, textures[index]]));
    this.parameters = makeParameters(description, material, ({ kind, size }, numbers) => (kind === "color" ? Color4 : [Vector2, Vector3, Vector4][size - 2]).FromArray(numbers));
  }

  /** @param {TransformNode} model @param {{ head?: Bone }} [options] */
  apply(model, options = {}) {
    const meshes = [model, ...model.getChildMeshes()].filter((mesh) => mesh instanceof Mesh).filter((mesh) => mesh.geometry && !allTwins.has(mesh));
    const head = options.head ?? meshes.flatMap((mesh) => mesh.skeleton?.bones ?? []).find((bone) => /head$/i.test(bone.name));
    const skinned = meshes.find((mesh) => head && mesh.skeleton?.bones.includes(head));
    for (const mesh of meshes) {
      const { source, twins } = outfits.get(mesh) ?? { source: mesh.material, twins: [] };
      if (![null, source?.name].includes(this.material.material)) continue;
      if (source?.subMaterials) throw new Error(`"${mesh.name}" has a MultiMaterial. Give each material a mesh of its own.`);
      if (mesh.material instanceof LookMaterial) mesh.material.dispose();
      twins.forEach((twin) => (twin.material?.dispose(), twin.dispose()));
      const values = new ValueList(this.description, this.material);
      const { minimum, maximum } = boxAround(meshes, mesh);
      values.setModel(minimum.asArray(), maximum.asArray(), 1, 1);
      outfits.set(mesh, { source, twins: this.#dress(mesh, source, values, head && skinned && { bone: head, mesh: skinned }) });
    }
  }

  dispose() {
    Object.values(this.textures).forEach((texture) => texture.dispose());
  }

  /** @param {Mesh} mesh @param {any} source @param {ValueList} values @param {import("./babylon_material.js").Head} [head] @returns {Mesh[]} The twins. */
  #dress(mesh, source, values, head) {
    const { description, material, parameters } = this;
    const own = material.material === null ? source : null;
    addAttributes(mesh, description);
    const color = own?.albedoColor?.asArray() ?? own?.diffuseColor?.asArray().map(decodeSrgb);
    values.setColor(color ? [...color, own.alpha] : material.color.linear);
    const textures = description.textures.map(({ slot, label }) => MAPS_OF_SLOT[slot ?? ""]?.map((key) => own?.[key]).find(Boolean) ?? this.textures[label]);

    const drawers = description.passes.map((pass, index) => {
      const drawer = pass.name === "surface" ? mesh : twinOf(mesh, pass.name);
      drawer.material = new LookMaterial({ description, pass, parameters, values, textures, mesh, head });
      // Left at null, a material with two sides would not follow a mirrored mesh.
      drawer.material.sideOrientation = source?.sideOrientation ?? mesh.sideOrientation;
      drawer.alphaIndex = description.passes.length * description.order + index;
      return drawer;
    });
    if (description.order !== 0 || description.passes.some(({ stencil, depth_write }) => stencil || !depth_write)) {
      mesh.getScene().setRenderingOrder(mesh.renderingGroupId, (a, b) => orderOf(a.getMesh().alphaIndex) - orderOf(b.getMesh().alphaIndex));
    }
    return drawers.filter((drawer) => drawer !== mesh);
  }
}

/** Other meshes have the largest index, and count as order 0. @param {number} alphaIndex @returns {number} */
function orderOf(alphaIndex) {
  return alphaIndex === Number.MAX_VALUE ? 0 : alphaIndex;
}

/** @param {Mesh} mesh @param {string} pass @returns {Mesh} */
function twinOf(mesh, pass) {
  const twin = new Mesh(`${mesh.name} ${pass}`, mesh.getScene(), mesh);
  mesh.geometry?.applyToMesh(twin);
  const { skeleton, morphTargetManager, numBoneInfluencers, sideOrientation, layerMask, renderingGroupId } = mesh;
  allTwins.add(twin);
  return Object.assign(twin, { skeleton, morphTargetManager, numBoneInfluencers, sideOrientation, layerMask, renderingGroupId, isPickable: false, inheritVisibility: true });
}

/** The box of the meshes at rest, in the space of one. @param {Mesh[]} meshes @param {Mesh} one @returns {BoundingInfo} */
function boxAround(meshes, one) {
  const back = one.computeWorldMatrix(true).clone().invert();
  const corners = meshes.flatMap((mesh) => {
    const { minimum, maximum } = /** @type {NonNullable<Mesh["geometry"]>} */ (mesh.geometry).extend;
    return new BoundingInfo(minimum, maximum, mesh.computeWorldMatrix(true).multiply(back)).boundingBox.vectorsWorld;
  });
  return new BoundingInfo(corners.reduce((a, b) => Vector3.Minimize(a, b)), corners.reduce((a, b) => Vector3.Maximize(a, b)));
}

/** @param {Mesh} mesh @param {Description} description */
function addAttributes(mesh, description) {
  const [count, engine] = [mesh.getTotalVertices(), mesh.getEngine()];
  /** @type {(kind: string, neutral: number[]) => ArrayLike<number>} */
  const read = (kind, neutral) => {
    const [data, size] = [mesh.getVerticesData(kind), mesh.getVertexBuffer(kind)?.getSize() ?? 0];
    return Float32Array.from({ length: count * neutral.length }, (_, at) => {
      return data && at % neutral.length < size ? data[Math.floor(at / neutral.length) * size + (at % neutral.length)] : neutral[at % neutral.length];
    });
  };
  if (!mesh.isVerticesDataPresent("normal")) mesh.createNormals(false);
  if (!mesh.isVerticesDataPresent("uv")) mesh.setVerticesData("uv", new Float32Array(2 * count));
  for (const { name, size, neutral, is_supplied } of description.attributes.filter((attribute) => attribute.name !== "tangent")) {
    mesh.setVerticesData(`cg_given_${name}`, Float32Array.from(read(is_supplied ? name.replace("_", "") : "", neutral)), false, size);
  }
  if (mesh.isVerticesDataPresent("cg_outline")) return;
  const indices = mesh.getIndices()?.length ? mesh.getIndices() : null;
  const arrays = { positions: read("position", [0, 0, 0]), normals: read("normal", [0, 0, 1]), indices: indices ?? Uint32Array.from({ length: count }, (_, index) => index) };
  const tangents = mesh.isVerticesDataPresent("tangent") ? read("tangent", [1, 0, 0, 1]) : makeTangents(arrays, read("uv", [0, 0]));
  const { floats, stride, offsets } = interleave(count, [tangents, outlineOffsets(arrays, tangents), read("color", [1, 1, 1, 1])]);
  const buffer = new VertexBuffer(engine, floats, "cg_tangent", { stride, size: 4 });
  mesh.setVerticesBuffer(buffer);
  mesh.setVerticesBuffer(buffer.getWrapperBuffer().createVertexBuffer("cg_outline", offsets[1], 3));
  mesh.setVerticesBuffer(buffer.getWrapperBuffer().createVertexBuffer("cg_paint", offsets[2], 4));
}

/**
 * @param {ImageBitmap | import("./pictures.js").WidePicture} picture @param {Description["textures"][number]} described @param {Scene} scene
 * @returns {Promise<Texture>}
 */
async function makeTexture(picture, described, scene) {
  const samplingMode = described.filter === "linear" ? Texture.TRILINEAR_SAMPLINGMODE : Texture.NEAREST_NEAREST;
  /** @type {Texture} */
  const texture =
    "halves" in picture
      ? RawTexture.CreateRGBATexture(picture.halves, picture.width, picture.height, scene, described.mipmaps, false, samplingMode, Constants.TEXTURETYPE_HALF_FLOAT)
      : await new Promise((loaded, failed) => {
          const options = { buffer: picture, noMipmap: !described.mipmaps, invertY: false, samplingMode, useSRGBBuffer: described.color_space === "srgb" };
          const made = new Texture(`data:celgraph ${scene.getUniqueId()}`, scene, { ...options, onError: failed });
          Texture.WhenAllReady([made], () => loaded(made));
        });
  const wrap = WRAPS[described.address_mode];
  return Object.assign(texture, { wrapU: wrap, wrapV: wrap, gammaSpace: false, anisotropicFilteringLevel: 1 });
}
