// Dresses the meshes of three.js in a look, for either renderer.

import * as THREE from "three";
import { ValueList, loadPictures, makeParameters, materialNamed } from "./look.js";
import { prepareGeometry } from "./three_geometry.js";
import { frameOf } from "./three_scene.js";

/** @import { Description, MaterialValues } from "./description.js" */
/** @typedef {Description["passes"][number]} Pass */

/**
 * A look on one material of one mesh.
 * @typedef {object} Garment
 * @property {BaseLook} look
 * @property {THREE.Mesh} mesh
 * @property {ValueList} values
 * @property {THREE.Texture[]} textures
 */

/**
 * One of a mesh's original materials, and what is drawn for it.
 * @typedef {object} Slot
 * @property {THREE.Material & Record<string, any>} source
 * @property {THREE.Material[]} passes
 * @property {THREE.Material} [geometryPass]
 * @property {Garment} [garment]
 * @property {() => void} [updateHead]
 */

/** @typedef {{ slots: Slot[], groups: THREE.BufferGeometry["groups"] }} Outfit */

/** @type {WeakMap<THREE.Object3D, Outfit>} */
export const outfits = new WeakMap();
/** @type {WeakMap<THREE.Object3D, number>} */
const modelIds = new WeakMap();
let modelCount = 0;

/** @type {Record<string, string>} */
const MAP_OF_SLOT = { base_color: "map", normal: "normalMap", emission: "emissiveMap", alpha: "alphaMap" };
const WRAPS = { repeat: THREE.RepeatWrapping, "clamp-to-edge": THREE.ClampToEdgeWrapping, "mirror-repeat": THREE.MirroredRepeatWrapping };
const SIDES = { back: THREE.FrontSide, front: THREE.BackSide, none: THREE.DoubleSide };
const FACTORS = { zero: THREE.ZeroFactor, one: THREE.OneFactor, "one-minus-src-alpha": THREE.OneMinusSrcAlphaFactor, dst: THREE.DstColorFactor };
const COMPARES = {
  never: [THREE.NeverDepth, THREE.NeverStencilFunc],
  less: [THREE.LessDepth, THREE.LessStencilFunc],
  equal: [THREE.EqualDepth, THREE.EqualStencilFunc],
  "less-equal": [THREE.LessEqualDepth, THREE.LessEqualStencilFunc],
  greater: [THREE.GreaterDepth, THREE.GreaterStencilFunc],
  "not-equal": [THREE.NotEqualDepth, THREE.NotEqualStencilFunc],
  "greater-equal": [THREE.GreaterEqualDepth, THREE.GreaterEqualStencilFunc],
  always: [THREE.AlwaysDepth, THREE.AlwaysStencilFunc],
};
const STENCIL_WRITES = {
  keep: THREE.KeepStencilOp,
  replace: THREE.ReplaceStencilOp,
  zero: THREE.ZeroStencilOp,
  invert: THREE.InvertStencilOp,
  "increment-clamp": THREE.IncrementStencilOp,
  "decrement-clamp": THREE.DecrementStencilOp,
};

/** @typedef {(garment: Garment, pass: Pass) => THREE.Material} MakeMaterial */

export class BaseLook {
  /** Each renderer's class has its own. @type {MakeMaterial} */
  static makeMaterial;

  /** @param {Description} description @param {import("./three.js").LoadOptions} [options] @returns {Promise<BaseLook>} */
  static async load(description, options = {}) {
    const material = materialNamed(description, options.material);
    const pictures = await loadPictures(description, material, options.folder);
    return new this(description, material, pictures.map((picture, index) => makeTexture(picture, description.textures[index])));
  }

  /** @param {Description} description @param {MaterialValues} material @param {THREE.Texture[]} textures */
  constructor(description, material, textures) {
    this.description = description;
    this.material = material;
    this.makeMaterial = new.target.makeMaterial;
    this.textures = Object.fromEntries(description.textures.map(({ label }, index) => [label, textures[index]]));
    this.parameters = makeParameters(description, material, ({ kind, size }, numbers) => {
      return new (kind === "color" ? THREE.Color : [THREE.Vector2, THREE.Vector3, THREE.Vector4][size - 2])().fromArray(numbers);
    });
  }

  /** @param {THREE.Object3D} model @param {{ head?: THREE.Object3D }} [options] */
  apply(model, options = {}) {
    const meshes = /** @type {THREE.Mesh[]} */ (model.getObjectsByProperty("isMesh", true));
    const head = options.head ?? model.getObjectsByProperty("isBone", true).find((bone) => /head$/i.test(bone.name));
    model.updateWorldMatrix(true, true);
    const sources = [...new Set(meshes.flatMap((mesh) => outfitOf(mesh).slots.map((slot) => slot.source)))];
    const modelId = modelIds.get(model) ?? ++modelCount;
    modelIds.set(model, modelId);
    for (const mesh of meshes) {
      const outfit = outfitOf(mesh);
      const box = boxAround(meshes, mesh);
      for (const slot of outfit.slots.filter(({ source }) => [null, source.name].includes(this.material.material))) {
        const values = this.#dress(mesh, slot);
        values.setModel(box.min.toArray(), box.max.toArray(), modelId, 1 + sources.indexOf(slot.source));
        slot.updateHead = head && headFollower(head, meshes, model, values);
      }
      wear(mesh, outfit, (slot) => slot.passes);
    }
  }

  dispose() {
    Object.values(this.textures).forEach((texture) => texture.dispose());
  }

  /** @param {THREE.Mesh} mesh @param {Slot} slot @returns {ValueList} */
  #dress(mesh, slot) {
    const { description, material } = this;
    const isOfScene = material.material !== null;
    prepareGeometry(mesh.geometry, description);
    const values = new ValueList(description, material);
    values.setColor(isOfScene ? material.color.linear : [...(slot.source.color ?? [1, 1, 1]), slot.source.opacity]);
    const textures = description.textures.map((texture) => {
      return (!isOfScene && slot.source[MAP_OF_SLOT[texture.slot ?? ""]]) || this.textures[texture.label];
    });
    if (slot.garment) [...slot.passes, slot.geometryPass].forEach((old) => old?.dispose());

    const garment = (slot.garment = { look: this, mesh, values, textures });
    const materials = description.passes.map((pass) => withState(this.makeMaterial(garment, pass), pass, description));
    slot.geometryPass = description.passes[0].name === "geometry" ? materials.shift() : undefined;
    slot.passes = materials;
    mesh.renderOrder = description.order || mesh.renderOrder;
    mesh.castShadow &&= description.casts_shadows;
    mesh.receiveShadow &&= description.receives_shadows;
    return values;
  }
}

/**
 * Draws each of a mesh's original groups once for each material that `choose` gives.
 * @param {THREE.Mesh} mesh @param {Outfit} outfit @param {(slot: Slot) => THREE.Material[]} choose
 */
export function wear(mesh, { slots, groups }, choose) {
  const materials = slots.flatMap(choose);
  mesh.material = materials;
  mesh.geometry.groups = groups.flatMap((group) => {
    return choose(slots[group.materialIndex ?? 0]).map((material) => ({ ...group, materialIndex: materials.indexOf(material) }));
  });
}

/** @param {THREE.Mesh} mesh @returns {Outfit} */
function outfitOf(mesh) {
  const known = outfits.get(mesh);
  if (known) return known;
  const shared = mesh.geometry;
  const whole = { start: 0, count: (shared.index ?? shared.attributes.position).count, materialIndex: 0 };
  /** @type {Outfit} */
  const outfit = {
    slots: [mesh.material].flat().map((source) => ({ source, passes: [source] })),
    groups: Array.isArray(mesh.material) ? shared.groups : [whole],
  };
  outfits.set(mesh, outfit);
  // Its groups are its own, and its buffers stay shared with other meshes.
  const { index, attributes, morphAttributes, morphTargetsRelative, drawRange } = shared;
  mesh.geometry = Object.assign(new THREE.BufferGeometry(), { index, attributes, morphAttributes, morphTargetsRelative, drawRange });

  const before = mesh.onBeforeRender;
  mesh.onBeforeRender = (renderer, scene, ...rest) => {
    before.call(mesh, renderer, scene, ...rest);
    // WebGPURenderer comes here for its shadow maps too, in the middle of a frame.
    if (scene.overrideMaterial) return;
    const { size, lighting } = frameOf(renderer, scene);
    for (const { garment, updateHead } of outfit.slots) {
      garment?.values.setFrame(size, lighting, garment.look.parameters);
      updateHead?.();
    }
  };
  return outfit;
}

/** The box of the meshes at rest, in the space of one. @param {THREE.Mesh[]} meshes @param {THREE.Mesh} one @returns {THREE.Box3} */
function boxAround(meshes, one) {
  const box = new THREE.Box3();
  for (const { geometry, matrixWorld } of meshes) {
    if (!geometry.boundingBox) geometry.computeBoundingBox();
    box.union((geometry.boundingBox ?? box).clone().applyMatrix4(one.matrixWorld.clone().invert().multiply(matrixWorld)));
  }
  return box;
}

/**
 * The head faces +Z in the skin's bind pose, or else as it stands now.
 * @param {THREE.Object3D} head @param {THREE.Mesh[]} meshes @param {THREE.Object3D} model @param {ValueList} values
 * @returns {() => void}
 */
function headFollower(head, meshes, model, values) {
  let fromRest = head.matrixWorld.clone().invert().multiply(model.matrixWorld);
  for (const { skeleton, bindMatrix } of meshes.filter((mesh) => mesh instanceof THREE.SkinnedMesh)) {
    const index = skeleton.bones.findIndex((bone) => bone === head);
    if (index >= 0) fromRest = skeleton.boneInverses[index].clone().multiply(bindMatrix);
  }
  const posed = new THREE.Matrix4();
  return () => {
    const { elements } = posed.multiplyMatrices(head.matrixWorld, fromRest);
    values.setHead(elements.slice(8, 11), elements.slice(4, 7), head.matrixWorld.elements.slice(12, 15));
  };
}

/** @param {THREE.Material} material @param {Pass} pass @param {Description} description @returns {THREE.Material} */
function withState(material, pass, description) {
  const { blend, stencil } = pass;
  return Object.assign(
    material,
    {
      name: `${description.name} ${pass.name}`,
      side: SIDES[pass.cull_mode],
      // A map of back faces keeps a body out of its own shadow. A surface with two sides casts with both.
      shadowSide: description.passes.some(({ cull_mode }) => cull_mode === "none") ? THREE.DoubleSide : THREE.BackSide,
      forceSinglePass: true,
      transparent: pass.name !== "geometry" && (description.is_blended || (blend !== null && pass.depth_write)),
      blending: blend ? THREE.CustomBlending : THREE.NoBlending,
      colorWrite: pass.color_write,
      depthWrite: pass.depth_write,
      depthFunc: COMPARES[pass.depth_compare][0],
      polygonOffset: pass.depth_bias !== 0,
      polygonOffsetUnits: pass.depth_bias,
      polygonOffsetFactor: pass.depth_bias_slope_scale,
    },
    blend && {
      blendSrc: FACTORS[blend.color.src_factor],
      blendDst: FACTORS[blend.color.dst_factor],
      blendSrcAlpha: FACTORS[blend.alpha.src_factor],
      blendDstAlpha: FACTORS[blend.alpha.dst_factor],
    },
    stencil && {
      stencilWrite: true,
      stencilRef: stencil.reference,
      stencilFunc: COMPARES[stencil.compare][1],
      stencilZPass: STENCIL_WRITES[stencil.pass_op],
      stencilZFail: STENCIL_WRITES[stencil.depth_fail_op],
      stencilFuncMask: stencil.read_mask,
      stencilWriteMask: stencil.write_mask,
    },
  );
}

/** @param {ImageBitmap | import("./pictures.js").WidePicture} picture @param {Description["textures"][number]} described @returns {THREE.Texture} */
function makeTexture(picture, described) {
  const isWide = "halves" in picture;
  const isSmooth = described.filter === "linear";
  return Object.assign(isWide ? new THREE.DataTexture(picture.halves, picture.width, picture.height, THREE.RGBAFormat, THREE.HalfFloatType) : new THREE.Texture(picture), {
    colorSpace: described.color_space === "srgb" && !isWide ? THREE.SRGBColorSpace : THREE.NoColorSpace,
    flipY: false,
    wrapS: WRAPS[described.address_mode],
    wrapT: WRAPS[described.address_mode],
    magFilter: isSmooth ? THREE.LinearFilter : THREE.NearestFilter,
    // With two nearest filters, WebGPURenderer would bind no sampler.
    minFilter: isSmooth ? THREE.LinearMipmapLinearFilter : THREE.NearestMipmapNearestFilter,
    generateMipmaps: described.mipmaps,
    needsUpdate: true,
  });
}
