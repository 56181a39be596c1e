// Looks for WebGPURenderer. They are WGSL, so they do not run on its WebGL backend.

import * as TSL from "three/tsl";
import * as THREE from "three/webgpu";
import { NO_GEOMETRY, renderWith } from "./three_frame.js";
import { BaseLook } from "./three_look.js";

export { clock, sharedColors } from "./look.js";

/** @import { Garment, Pass } from "./three_look.js" */
/** The types of TSL cannot follow nodes that are put together by name. @typedef {any} Node */
/** A function's arguments: the name, the WGSL type and the node of each. @typedef {[string, string, Node][]} Inputs */

const geometry = namedTexture("geometry_buffer", NO_GEOMETRY);

export class Look extends BaseLook {
  /** @type {import("./three_look.js").MakeMaterial} */
  static makeMaterial = (garment, pass) => new LookMaterial(garment, pass);
}

export const render = renderWith({
  geometry,
  holdPicture: namedTexture,
  makeTarget: (...described) => new THREE.RenderTarget(...described),
  makeScreenMaterial({ look, values, view, projection, pictures }, entry) {
    /** @type {Inputs} */
    const inputs = [["view", "mat4x4f", TSL.uniform(view)], ["projection", "mat4x4f", TSL.uniform(projection)], ["pixel", "vec2f", TSL.screenCoordinate]];
    const bindings = bindingsOf(look, values, Object.values(look.textures));
    bindings.push(...Object.entries(pictures).map(([name, node]) => /** @type {Inputs[number]} */ ([name, "texture_2d<f32>", node])));
    const fragmentNode = call(entry, "vec4f", inputs, bindings, [included(look.description.code["screen.wgsl"])]);
    return Object.assign(new THREE.NodeMaterial(), { vertexNode: TSL.vec4(TSL.positionGeometry.xy, 0, 1), fragmentNode });
  },
});

/** Gives the key light's shadow as the amount of red light that is missing. */
class KeyShadow extends THREE.LightingModel {
  hasKey = false;

  /** @param {Node} light */
  direct({ lightNode, reflectedLight }) {
    if (this.hasKey || !lightNode.light.isDirectionalLight || !lightNode.shadowNode) return;
    this.hasKey = true;
    reflectedLight.directDiffuse.addAssign(TSL.float(lightNode.shadowNode).oneMinus());
  }
}

class LookMaterial extends THREE.NodeMaterial {
  /** @param {Garment} garment @param {Pass} pass */
  constructor({ look, values, textures }, pass) {
    super();
    const { description } = look;
    const code = included(description.code["model.wgsl"]);
    const bindings = bindingsOf(look, values, textures);
    /** @type {Inputs} */
    const matrices = [["view", "mat4x4f", TSL.cameraViewMatrix], ["projection", "mat4x4f", TSL.cameraProjectionMatrix], ["model", "mat4x4f", TSL.modelWorldMatrix]];
    const tangent = TSL.vec4(TSL.tangentLocal, TSL.tangentGeometry.w);
    /** @type {Inputs} */
    const vertex = [
      ["position", "vec3f", TSL.positionLocal],
      ["normal", "vec3f", TSL.normalLocal],
      ["outline_tangent", "vec4f", tangent],
      ["outline", "vec3f", TSL.attribute("cg_outline", "vec3")],
      ["uv", "vec2f", TSL.uv()],
      ["color", "vec4f", TSL.attribute("cg_color", "vec4")],
      ...description.attributes.map(({ name, size }) => /** @type {Inputs[number]} */ ([name, `vec${size}f`, name === "tangent" ? tangent : TSL.attribute(`cg_${name}`, /** @type {Node} */ (`vec${size}`))])),
    ];
    /** @type {Inputs} */
    const varyings = description.varyings.map(({ name, size }) => [name, `vec${size}f`, TSL.varyingProperty(/** @type {Node} */ (`vec${size}`), `cg_passed_${name}`)]);
    const passOn = varyings.map(([name]) => `varyings.cg_passed_${name} = result.${name};`).join(" ");
    /** @type {(stage: string, result: string) => Node} */
    const place = (stage, result) => call(stage, "vec4f", [...matrices, ...vertex], bindings, [code, ...varyings.map(([, , node]) => node)], `${passOn} return ${result};`);

    const front = pass.cull_mode === "none" ? TSL.frontFacing : TSL.bool(pass.cull_mode === "back");
    /** @type {(stage: string, result: string, shadow?: Node) => Node} */
    const shade = (stage, result, shadow = TSL.float(1)) =>
      call(stage, result, [...matrices, ["front", "bool", front], ["shadow", "f32", shadow], ["pixel", "vec2f", TSL.screenCoordinate], ...varyings], bindings, [code]);

    this.vertexNode = place(pass.name === "outline" ? "place_outline" : "place", "result.clip");
    this.premultipliedAlpha = pass.name !== "geometry";
    this.fog = pass.name !== "geometry";
    this.lights = pass.name === "surface" && description.receives_shadows;
    /** @type {(shadow: Node) => Node} */
    this.shade = (shadow) => shade(pass.name === "outline" ? "outline" : "surface", "vec4f", shadow);
    if (this.lights) this.receivedShadowPositionNode = shade("lookup", "vec3f");
    if (description.has_holes || description.is_displaced) {
      this.castShadowPositionNode = /** @type {Node} */ (TSL.modelWorldMatrixInverse).mul(place("place", "vec4f(result.position, 1.0)")).xyz;
      this.maskShadowNode = shade("is_hole", "bool").not();
    }
    if (pass.name === "geometry") {
      this.fragmentNode = TSL.Fn(() => {
        const stored = shade("geometry", "vec4<u32>").toVar();
        stored.w.equal(0).discard();
        return stored;
      })();
    }
  }

  /** @returns {THREE.LightingModel} */
  setupLightingModel() {
    return new KeyShadow();
  }

  /** @returns {Node} */
  setupOutgoingLight() {
    return TSL.vec3(0);
  }

  /** @param {Node} builder @param {Node} lit @returns {Node} */
  setupOutput(builder, lit) {
    if (!builder.renderer.backend.isWebGPUBackend) throw new Error("This look needs WebGPU. Without it, use three_webgl.js with WebGLRenderer.");
    if (this.fragmentNode) return lit;
    const color = this.shade(lit.r.oneMinus()).toVar();
    color.a.lessThan(0).discard();
    return super.setupOutput(builder, TSL.vec4(color.rgb.div(color.a.max(1e-6)), color.a));
  }
}

/**
 * A loop over the lights is the same for all pixels, but browsers cannot tell. three.js turns that check off only in
 * the fragment stage, and the vertex stage holds the same functions.
 * @param {string} code @returns {Node}
 */
function included(code) {
  return TSL.wgsl(code.replaceAll(/^fn /gm, "@diagnostic(off, derivative_uniformity) fn "));
}

/**
 * Calls one of the look's `three_` functions. That reads the bindings by name, so they are only passed to have
 * three.js declare them.
 * @param {string} stage @param {string} result @param {Inputs} inputs @param {Inputs} bindings @param {Node[]} includes @param {string} [ending]
 * @returns {Node}
 */
function call(stage, result, inputs, bindings, includes, ending = "return result;") {
  const all = [...inputs, ...bindings];
  const declared = all.map(([name, type], index) => `${index < inputs.length ? name : `unused_${name}`}: ${type}`);
  const text = `fn call_${stage}(${declared.join(", ")}) -> ${result} { let result = three_${stage}(${inputs.map(([name]) => name).join(", ")}); ${ending} }`;
  return /** @type {Node} */ (TSL.wgslFn(text, includes))(...all.map(([, , node]) => node));
}

/** @param {BaseLook} look @param {import("./look.js").ValueList} values @param {THREE.Texture[]} textures @returns {Inputs} */
function bindingsOf({ description }, { numbers }, textures) {
  /** @type {Node} */
  const list = TSL.buffer(numbers, "vec4", numbers.length / 4).setName("cg_values");
  /** @type {Inputs} */
  const bindings = description.textures.map(({ name }, index) => [name, "texture_2d<f32>", namedTexture(name, textures[index])]);
  if (description.reads_geometry) bindings.push(["geometry", "texture_2d<u32>", geometry]);
  return [["values", "vec4f", list.element(0)], ...bindings];
}

/** @param {string} name @param {THREE.Texture} texture @returns {Node} */
function namedTexture(name, texture) {
  // By default, nodes that hold the same texture would share one binding, and so one name.
  return Object.assign(TSL.texture(texture).setName(name), { getUniformHash: () => name });
}
