// The passes around a scene: the geometry buffer before it, and screen effects after it.

import * as THREE from "three";
import { ValueList } from "./look.js";
import { drawScreenPasses } from "./screen.js";
import { outfits, wear } from "./three_look.js";
import { lightingOf, pictureSize } from "./three_scene.js";

/** @import { BaseLook, Outfit } from "./three_look.js" */

/**
 * What a screen pass reads. Its material follows each `value`.
 * @typedef {object} ScreenInputs
 * @property {BaseLook} look
 * @property {ValueList} values
 * @property {THREE.Matrix4} view
 * @property {THREE.Matrix4} projection
 * @property {{ value: number }} rows
 * @property {Record<string, { value: THREE.Texture }>} pictures By their names in the shader.
 */

/**
 * What differs between the renderers.
 * @typedef {object} Backend
 * @property {{ value: THREE.Texture }} geometry What all materials read as the geometry buffer.
 * @property {(name: string, texture: THREE.Texture) => { value: THREE.Texture }} holdPicture
 * @property {(inputs: ScreenInputs, entry: string) => THREE.Material} makeScreenMaterial
 * @property {(width: number, height: number, options: THREE.RenderTargetOptions) => THREE.RenderTarget} makeTarget
 */

/** Only the meshes that wear a look are on it while the geometry buffer is drawn. */
const GEOMETRY_LAYER = 31;
const EXACT = { minFilter: THREE.NearestFilter, magFilter: THREE.NearestFilter };

export const NO_GEOMETRY = Object.assign(new THREE.DataTexture(new Uint32Array(4), 1, 1, THREE.RGBAIntegerFormat, THREE.UnsignedIntType), { needsUpdate: true });
const NO_PICTURE = Object.assign(new THREE.DataTexture(new Float32Array(4), 1, 1, THREE.RGBAFormat, THREE.FloatType), { needsUpdate: true });

/** @param {Backend} backend @returns {(renderer: any, scene: THREE.Scene, camera: THREE.Camera, screen?: BaseLook) => void} */
export function renderWith(backend) {
  /** @type {WeakMap<object, Compositor>} */
  const compositors = new WeakMap();
  return (renderer, scene, camera, screen) => {
    const compositor = compositors.get(renderer) ?? new Compositor(renderer, backend);
    compositors.set(renderer, compositor);
    compositor.render(scene, camera, screen);
  };
}

class Compositor {
  /** @type {Map<string, THREE.RenderTarget>} */
  targets = new Map();
  /** @type {WeakMap<BaseLook, { inputs: ScreenInputs, materials: Map<string, THREE.Material> }>} */
  effects = new WeakMap();
  /** @type {THREE.Mesh} */
  cover = new THREE.Mesh(new THREE.PlaneGeometry(2, 2));
  coverCamera = new THREE.OrthographicCamera(-1, 1, 1, -1, -1, 1);
  copy = new THREE.MeshBasicMaterial();

  /** @param {any} renderer Either one. @param {Backend} backend */
  constructor(renderer, backend) {
    this.renderer = renderer;
    this.backend = backend;
    this.cover.frustumCulled = false;
  }

  /** @param {THREE.Scene} scene @param {THREE.Camera} camera @param {BaseLook} [chosen] */
  render(scene, camera, chosen) {
    const { renderer } = this;
    /** @type {[THREE.Mesh, Outfit][]} */
    const dressed = [];
    scene.traverseVisible((mesh) => {
      const outfit = outfits.get(mesh);
      if (outfit && mesh.layers.test(camera.layers)) dressed.push([/** @type {THREE.Mesh} */ (mesh), outfit]);
    });
    const looks = [chosen ?? [], dressed.flatMap(([, { slots }]) => slots.flatMap(({ garment }) => garment?.look ?? []))].flat();
    const [output, size] = [renderer.getRenderTarget(), pictureSize(renderer)];
    if (looks.some((look) => look.description.reads_geometry)) this.drawGeometry(scene, camera, dressed, size);

    const look = chosen ?? looks.find(({ description }) => description.screen);
    const samples = renderer.samples ?? (renderer.getContextAttributes().antialias ? 4 : 0);
    // On its canvas, WebGLRenderer would blend in sRGB.
    const needsLinear = renderer.isWebGLRenderer && !output && looks.some(({ description }) => description.passes.some((pass) => pass.blend));
    const drawn = look?.description.screen || needsLinear ? this.target("scene", size, { type: THREE.HalfFloatType, stencilBuffer: true, samples }) : null;
    renderer.setRenderTarget(drawn ?? output);
    renderer.render(scene, camera);
    if (drawn && look?.description.screen) this.drawEffects(look, scene, camera, drawn, output);
    else if (drawn) this.drawCover(Object.assign(this.copy, { map: drawn.texture }), output);
  }

  /** @param {THREE.Material} material @param {THREE.RenderTarget | null} into */
  drawCover(material, into) {
    this.cover.material = Object.assign(material, { blending: THREE.NoBlending, depthTest: false, depthWrite: false, fog: false });
    this.renderer.setRenderTarget(into);
    this.renderer.render(this.cover, this.coverCamera);
  }

  /** @param {THREE.Scene} scene @param {THREE.Camera} camera @param {[THREE.Mesh, Outfit][]} dressed @param {[number, number]} size */
  drawGeometry(scene, camera, dressed, size) {
    const { renderer, backend } = this;
    const target = this.target("geometry", size, { format: THREE.RGBAIntegerFormat, type: THREE.UnsignedIntType, stencilBuffer: true });
    const [{ background }, { mask }, color, alpha] = [scene, camera.layers, renderer.getClearColor(new THREE.Color()), renderer.getClearAlpha()];
    for (const [mesh, outfit] of dressed) {
      wear(mesh, outfit, ({ geometryPass }) => (geometryPass ? [geometryPass] : []));
      mesh.layers.enable(GEOMETRY_LAYER);
    }
    camera.layers.set(GEOMETRY_LAYER);
    scene.background = null;
    backend.geometry.value = NO_GEOMETRY;
    renderer.setClearColor(0, 0);
    renderer.setRenderTarget(target);
    renderer.render(scene, camera);

    renderer.setClearColor(color, alpha);
    backend.geometry.value = target.texture;
    scene.background = background;
    camera.layers.mask = mask;
    for (const [mesh, outfit] of dressed) {
      wear(mesh, outfit, ({ passes }) => passes);
      mesh.layers.disable(GEOMETRY_LAYER);
    }
  }

  /** @param {BaseLook} look @param {THREE.Scene} scene @param {THREE.Camera} camera @param {THREE.RenderTarget} drawn @param {THREE.RenderTarget | null} output */
  drawEffects(look, scene, camera, drawn, output) {
    const { backend } = this;
    const screen = /** @type {import("./manifest.js").Screen} */ (look.description.screen);
    const names = ["scene_picture", "previous", ...screen.buffers.map((_, index) => `buffer_${index}`)];
    const { inputs, materials } = this.effects.get(look) ?? {
      materials: new Map(),
      inputs: {
        look,
        values: new ValueList(look.description, look.material),
        view: new THREE.Matrix4(),
        projection: new THREE.Matrix4(),
        rows: { value: 1 },
        pictures: Object.fromEntries(names.map((name) => [name, backend.holdPicture(name, NO_PICTURE)])),
      },
    };
    this.effects.set(look, { inputs, materials });
    /** @type {[number, number]} */
    const size = [drawn.width, drawn.height];
    inputs.values.setFrame(size, lightingOf(scene), look.parameters);
    inputs.view.copy(camera.matrixWorldInverse);
    inputs.projection.copy(camera.projectionMatrix);

    drawScreenPasses(
      screen,
      size,
      (name) => look.parameters[name],
      (purpose, own, format) => this.target(`${purpose} ${format}`, own, { type: format === "rgba32float" ? THREE.FloatType : THREE.HalfFloatType, depthBuffer: false }),
      (entry, step, previous, done, into) => {
        names.forEach((name, index) => (inputs.pictures[name].value = [drawn, previous, ...done][index]?.texture ?? NO_PICTURE));
        inputs.values.setStep(step);
        inputs.rows.value = (into ?? drawn).height;
        const material = materials.get(entry) ?? backend.makeScreenMaterial(inputs, entry);
        materials.set(entry, material);
        this.drawCover(material, into ?? output);
      },
    );
  }

  /** @param {string} purpose @param {[number, number]} size @param {THREE.RenderTargetOptions} options @returns {THREE.RenderTarget} */
  target(purpose, size, options) {
    const target = this.targets.get(purpose) ?? this.backend.makeTarget(...size, { ...EXACT, ...options });
    this.targets.set(purpose, target);
    target.setSize(...size);
    // A blur asks for the size of a target that has not been drawn to yet.
    this.renderer.initRenderTarget(target);
    return target;
  }
}
