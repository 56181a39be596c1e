// Looks for WebGLRenderer.

import * as THREE from "three";
import { NO_GEOMETRY, renderWith } from "./three_frame.js";
import { BaseLook } from "./three_look.js";

export { clock, sharedColors } from "./look.js";

const geometry = { value: /** @type {THREE.Texture} */ (NO_GEOMETRY) };

export class Look extends BaseLook {
  /** @type {import("./three_look.js").MakeMaterial} */
  static makeMaterial = (garment, pass) => {
    const { has_holes: hasHoles, is_displaced: isDisplaced } = garment.look.description;
    if (pass.name === "surface") garment.mesh.customDepthMaterial = hasHoles || isDisplaced ? materialFor(garment, "caster") : undefined;
    return materialFor(garment, pass.name);
  };
}

export const render = renderWith({
  geometry,
  holdPicture: (_, value) => ({ value }),
  makeTarget: (...described) => new THREE.WebGLRenderTarget(...described),
  makeScreenMaterial: ({ look, values, view, projection, rows, pictures }, entry) =>
    new THREE.ShaderMaterial({
      defines: { [`CG_${entry.toUpperCase()}`]: "" },
      vertexShader: "void main() { gl_Position = vec4(position.xy, 0.0, 1.0); }",
      fragmentShader: look.description.code["screen.glsl"],
      uniforms: { ...uniformsOf(look, values, Object.values(look.textures)), ...pictures, cg_view: { value: view }, cg_projection: { value: projection }, cg_rows: rows },
    }),
});

/** @param {import("./three_look.js").Garment} garment @param {string} stage @returns {THREE.ShaderMaterial} */
function materialFor({ look, values, textures }, stage) {
  const { code } = look.description;
  return new THREE.ShaderMaterial({
    glslVersion: THREE.GLSL3,
    defines: { [`CG_${stage.toUpperCase()}`]: "" },
    vertexShader: code["vertex.glsl"],
    fragmentShader: code["fragment.glsl"],
    lights: stage === "surface",
    fog: stage === "surface" || stage === "outline",
    uniforms: { ...THREE.UniformsUtils.merge([THREE.UniformsLib.lights, THREE.UniformsLib.fog]), ...uniformsOf(look, values, textures) },
  });
}

/** @param {BaseLook} look @param {import("./look.js").ValueList} values @param {THREE.Texture[]} textures @returns {Record<string, THREE.IUniform>} */
function uniformsOf(look, values, textures) {
  const own = look.description.textures.map(({ name }, index) => [name, { value: textures[index] }]);
  return { ...Object.fromEntries(own), cg_values: { value: values.numbers }, geometry_buffer: geometry };
}
