// Runs in the browser.

import { VRMLoaderPlugin, VRMUtils } from "@pixiv/three-vrm";
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

/**
 * Colours are linear, and matrices are by column.
 * @typedef {[number, number, number]} Triple
 * @typedef {object} Job
 * @property {string} model
 * @property {string} picture The PNG to write.
 * @property {number} side
 * @property {number[]} camera From the camera's space to the world.
 * @property {number[]} projection
 * @property {{from: Triple, color: Triple}[]} lights
 * @property {Triple} sky
 * @property {Triple} ground
 * @property {Triple} background
 * @property {number} seconds
 */

const renderer = new THREE.WebGLRenderer({ antialias: false });

/**
 * @param {Job} job
 * @param {string} url
 * @returns {Promise<string>} A PNG, as a data URL.
 */
export async function draw(job, url) {
  const gltf = await new GLTFLoader().register((parser) => new VRMLoaderPlugin(parser)).loadAsync(url);
  /** @type {import("@pixiv/three-vrm").VRM} */
  const vrm = gltf.userData.vrm;
  VRMUtils.rotateVRM0(vrm);
  vrm.materials?.forEach((material) => /** @type {import("@pixiv/three-vrm").MToonMaterial} */ (material).update(job.seconds));
  vrm.scene.traverse((object) => (object.frustumCulled = false));

  const camera = new THREE.PerspectiveCamera();
  camera.applyMatrix4(new THREE.Matrix4().fromArray(job.camera));
  camera.projectionMatrix.fromArray(job.projection);
  // A canvas would blend in sRGB. This target blends in linear light, as Unity and celgraph do.
  const target = new THREE.WebGLRenderTarget(job.side, job.side, { colorSpace: THREE.SRGBColorSpace });
  renderer.setRenderTarget(target);
  renderer.render(surroundings(job).add(vrm.scene), camera);
  const png = readBack(target);
  VRMUtils.deepDispose(vrm.scene);
  target.dispose();
  return png;
}

/** @param {Job} job */
function surroundings(job) {
  // three.js divides diffuse light by π.
  const intensity = Math.PI;
  const scene = new THREE.Scene();
  scene.background = new THREE.Color(...job.background);
  scene.add(new THREE.HemisphereLight(new THREE.Color(...job.sky), new THREE.Color(...job.ground), intensity));
  for (const { from, color } of job.lights) {
    const light = new THREE.DirectionalLight(new THREE.Color(...color), intensity);
    light.position.set(...from);
    scene.add(light);
  }
  return scene;
}

/** @param {THREE.WebGLRenderTarget} target */
function readBack(target) {
  const { width, height } = target;
  const bottomFirst = new Uint8Array(4 * width * height);
  renderer.readRenderTargetPixels(target, 0, 0, width, height, bottomFirst);
  const image = new ImageData(width, height);
  for (let row = 0; row < height; row++) {
    image.data.set(bottomFirst.subarray(4 * width * row, 4 * width * (row + 1)), 4 * width * (height - 1 - row));
  }
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas.toDataURL();
}
