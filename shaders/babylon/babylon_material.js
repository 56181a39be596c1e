// One pass of a look on one mesh, and what it is told of the scene.

import { Constants } from "@babylonjs/core/Engines/constants.js";
import { ShaderLanguage } from "@babylonjs/core/Materials/shaderLanguage.js";
import { ShaderMaterial } from "@babylonjs/core/Materials/shaderMaterial.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.js";
import "@babylonjs/core/ShadersWGSL/ShadersInclude/bonesDeclaration.js";
import "@babylonjs/core/ShadersWGSL/ShadersInclude/bonesVertex.js";
import "@babylonjs/core/ShadersWGSL/ShadersInclude/instancesDeclaration.js";
import "@babylonjs/core/ShadersWGSL/ShadersInclude/instancesVertex.js";
import "@babylonjs/core/ShadersWGSL/ShadersInclude/morphTargetsVertex.js";
import "@babylonjs/core/ShadersWGSL/ShadersInclude/morphTargetsVertexDeclaration.js";
import "@babylonjs/core/ShadersWGSL/ShadersInclude/morphTargetsVertexGlobal.js";
import "@babylonjs/core/ShadersWGSL/ShadersInclude/morphTargetsVertexGlobalDeclaration.js";

/** @import { Mesh } from "@babylonjs/core/Meshes/mesh.js" */
/** @import { Scene } from "@babylonjs/core/scene.js" */
/** @import { Description } from "./description.js" */
/** @typedef {{ bone: import("@babylonjs/core/Bones/bone.js").Bone, mesh: Mesh }} Head */
/** @typedef {import("@babylonjs/core/Lights/Shadows/shadowGenerator.js").ShadowGenerator} ShadowGenerator */

/**
 * @typedef {object} Garment
 * @property {Description} description
 * @property {Description["passes"][number]} pass
 * @property {unknown} parameters
 * @property {import("./look.js").ValueList} values
 * @property {import("@babylonjs/core/Materials/Textures/baseTexture.js").BaseTexture[]} textures
 * @property {Mesh} mesh
 * @property {Head} [head]
 */

const COMPARES = {
  never: Constants.NEVER,
  less: Constants.LESS,
  equal: Constants.EQUAL,
  "less-equal": Constants.LEQUAL,
  greater: Constants.GREATER,
  "not-equal": Constants.NOTEQUAL,
  "greater-equal": Constants.GEQUAL,
  always: Constants.ALWAYS,
};
/** @type {Record<string, keyof typeof COMPARES>} */
const REVERSED = { less: "greater", "less-equal": "greater-equal", greater: "less", "greater-equal": "less-equal" };
const STENCIL_WRITES = { keep: Constants.KEEP, replace: Constants.REPLACE, zero: 0, invert: Constants.INVERT, "increment-clamp": Constants.INCR, "decrement-clamp": Constants.DECR };
const ALPHA_MODES = { opaque: Constants.ALPHA_DISABLE, alpha: Constants.ALPHA_PREMULTIPLIED_PORTERDUFF, additive: Constants.ALPHA_ONEONE_ONEONE, multiply: Constants.ALPHA_MULTIPLY };

export class LookMaterial extends ShaderMaterial {
  /** @param {Garment} garment */
  constructor(garment) {
    const { description, pass, mesh, textures } = garment;
    const scene = mesh.getScene();
    const { code } = description;
    const encoded = description.textures.filter(({ color_space }, index) => color_space === "srgb" && textures[index].gammaSpace);
    const further = description.attributes.filter(({ name }) => name !== "tangent").map(({ name }) => `cg_given_${name}`);
    super(`${description.name} ${pass.name}`, scene, { vertexSource: code["vertex.wgsl"], fragmentSource: code["fragment.wgsl"] }, {
      shaderLanguage: ShaderLanguage.WGSL,
      attributes: ["position", "normal", "uv", "cg_tangent", "cg_outline", "cg_paint", ...further],
      uniforms: ["world", "view", "projection", "cg_model", "cg_values", "cg_to_light"],
      samplers: ["cg_shadow_map"],
      defines: ["NORMAL", `CG_${pass.name.toUpperCase()}`, ...encoded.map(({ name }) => `CG_DECODE_${name}`)],
      needAlphaBlending: description.is_blended || pass.blend !== null,
      useClipPlane: false,
    });
    this.garment = garment;
    description.textures.forEach(({ name }, index) => this.setTexture(name, textures[index]));
    this.onBindObservable.add(() => this.#bindScene());

    const { stencil } = pass;
    const isReversed = scene.getEngine().useReverseDepthBuffer;
    this.alphaMode = ALPHA_MODES[pass.blend_mode];
    this.backFaceCulling = pass.cull_mode !== "none";
    this.cullBackFaces = pass.cull_mode !== "front";
    this.disableColorWrite = !pass.color_write;
    this.disableDepthWrite = !pass.depth_write;
    this.forceDepthWrite = pass.depth_write;
    this.depthFunction = COMPARES[(isReversed && REVERSED[pass.depth_compare]) || pass.depth_compare];
    this.zOffset = pass.depth_bias_slope_scale;
    this.zOffsetUnits = pass.depth_bias;
    if (!stencil) return;
    const [func, onPass, onDepthFail] = [COMPARES[stencil.compare], STENCIL_WRITES[stencil.pass_op], STENCIL_WRITES[stencil.depth_fail_op]];
    Object.assign(this.stencil, { enabled: true, funcRef: stencil.reference, funcMask: stencil.read_mask, mask: stencil.write_mask });
    Object.assign(this.stencil, { func, backFunc: func, opStencilDepthPass: onPass, backOpStencilDepthPass: onPass, opDepthFail: onDepthFail, backOpDepthFail: onDepthFail });
  }

  /** @type {ShaderMaterial["isReady"]} */
  isReady(...asked) {
    const { description, pass, mesh } = this.garment;
    const scene = this.getScene();
    this.setDefine("CG_LEFT_HANDED", !scene.useRightHandedSystem);
    this.setDefine("CG_LINEAR_OUTPUT", scene.imageProcessingConfiguration.applyByPostProcess);
    this.setDefine("CG_PLAIN_FACTOR", pass.blend_mode === "multiply");
    this.setDefine("CG_SHADOWED", pass.name === "surface" && description.receives_shadows && mesh.receiveShadows && keyShadows(mesh) !== null);
    return super.isReady(...asked);
  }

  #bindScene() {
    const { values, parameters, mesh, head } = this.garment;
    const [scene, effect, shadows] = [this.getScene(), this.getEffect(), keyShadows(mesh)];
    const engine = scene.getEngine();
    const shadowMap = shadows?.getShadowMapForRendering();
    const toLight = shadows?.getTransformMatrix() ?? Matrix.IdentityReadOnly;
    const shadowTexel = shadowMap ? (1.5 * 2) / Math.hypot(toLight.m[0], toLight.m[4], toLight.m[8]) / shadowMap.getRenderWidth() : 0;
    values.setFrame([engine.getRenderWidth(), engine.getRenderHeight()], { ...lightingOf(mesh), shadowTexel }, parameters);
    if (head) {
      const placed = head.bone.getFinalMatrix().multiply(head.mesh.getWorldMatrix());
      const posed = head.bone.getAbsoluteInverseBindMatrix().multiply(placed);
      const [forward, up] = [Vector3.Forward(), Vector3.Up()].map((axis) => rightHanded(Vector3.TransformNormal(axis, posed), scene));
      values.setHead(forward, up, rightHanded(placed.getTranslation(), scene));
    }
    effect.setFloatArray4("cg_values", values.numbers).setMatrix("cg_model", mesh.getWorldMatrix()).setMatrix("cg_to_light", toLight);
    if (shadowMap && effect.defines.includes("CG_SHADOWED")) engine.setDepthStencilTexture(0, null, shadowMap, "cg_shadow_map");
  }
}

/** @param {Vector3} vector @param {Scene} scene @returns {number[]} */
function rightHanded({ x, y, z }, scene) {
  return [scene.useRightHandedSystem ? x : -x, y, z];
}

/** The mesh's lights, from the key light. They are of several classes. @param {Mesh} mesh @returns {any[]} */
function lightsOf(mesh) {
  /** @type {(light: Mesh["lightSources"][number]) => number} */
  const rank = (light) => (light.getClassName() === "DirectionalLight" ? Number(!light.getShadowGenerator()) : 2);
  return mesh.lightSources.toSorted((a, b) => rank(a) - rank(b));
}

/** @param {Mesh} mesh @returns {ShadowGenerator | null} */
function keyShadows(mesh) {
  const [key] = lightsOf(mesh);
  const generator = key?.getClassName() === "DirectionalLight" && key.shadowEnabled && mesh.getScene().shadowsEnabled ? key.getShadowGenerator() : null;
  return generator?.getClassName() === "ShadowGenerator" && generator.getShadowMapForRendering()?.depthStencilTexture ? generator : null;
}

/** @param {Mesh} mesh @returns {Omit<import("./look.js").Lighting, "shadowTexel">} */
function lightingOf(mesh) {
  const scene = mesh.getScene();
  const [sky, ground] = [scene.ambientColor.clone(), scene.ambientColor.clone()];
  const lights = lightsOf(mesh).flatMap((light) => {
    const kind = light.getClassName();
    if (kind === "HemisphericLight") {
      light.diffuse.scaleAndAddToRef(light.intensity, sky);
      light.groundColor.scaleAndAddToRef(light.intensity, ground);
    }
    if (!["DirectionalLight", "PointLight", "SpotLight"].includes(kind)) return [];
    const [position, direction] = light.computeTransformedInformation() ? [light.transformedPosition, light.transformedDirection] : [light.position, light.direction];
    const described = { direction: rightHanded((direction ?? Vector3.Down()).normalizeToNew().negate(), scene), color: light.diffuse.scale(light.getScaledIntensity()).asArray() };
    if (kind === "DirectionalLight") return [described];
    const cone = kind === "SpotLight" ? [Math.cos(light.angle / 2), Math.cos(light.innerAngle / 2)] : [0, 0];
    const isPhysical = [light.constructor.FALLOFF_PHYSICAL, light.constructor.FALLOFF_GLTF].includes(light.falloffType);
    return [{ ...described, lamp: { position: rightHanded(position, scene), range: light.range > 1e30 ? 0 : light.range, decay: isPhysical ? 2 : 0, cone } }];
  });
  return { lights, sky: sky.asArray(), ground: ground.asArray() };
}
