// What looks need to know of a three.js scene, worked out once for each `render`.

import * as THREE from "three";

/** @import { Light, Lighting } from "./look.js" */
/** @typedef {{ size: [number, number], lighting: Lighting }} Frame */

/** @type {WeakMap<THREE.Scene, Frame & { renderer: object, stamp: number }>} */
const frames = new WeakMap();

/** @param {any} renderer Either one. @param {THREE.Scene} scene @returns {Frame} */
export function frameOf(renderer, scene) {
  const stamp = renderer.isWebGLRenderer ? renderer.info.render.frame : renderer.info.render.calls;
  const known = frames.get(scene);
  if (known?.stamp === stamp && known?.renderer === renderer) return /** @type {Frame} */ (known);
  const frame = { renderer, stamp, size: pictureSize(renderer), lighting: lightingOf(scene) };
  frames.set(scene, frame);
  return frame;
}

/** @param {any} renderer @returns {[number, number]} */
export function pictureSize(renderer) {
  const { width, height } = renderer.getRenderTarget() ?? renderer.getDrawingBufferSize(new THREE.Vector2());
  return [width, height];
}

/** @param {THREE.Scene} scene @returns {Lighting} */
export function lightingOf(scene) {
  /** @type {(THREE.DirectionalLight | THREE.PointLight | THREE.SpotLight)[]} */
  const shining = [];
  const [sky, ground] = [new THREE.Color(0), new THREE.Color(0)];
  scene.traverseVisible((light) => {
    if (light instanceof THREE.DirectionalLight || light instanceof THREE.PointLight || light instanceof THREE.SpotLight) shining.push(light);
    if (light instanceof THREE.AmbientLight || light instanceof THREE.HemisphereLight) {
      sky.add(strength(light.color, light));
      ground.add(strength(light instanceof THREE.HemisphereLight ? light.groundColor : light.color, light));
    }
  });
  /** @type {(light: THREE.Light) => number} */
  const rank = (light) => (light instanceof THREE.DirectionalLight ? Number(!light.castShadow) : 2);
  const [key] = shining.sort((a, b) => rank(a) - rank(b));
  const shadow = key instanceof THREE.DirectionalLight ? key.shadow : null;
  const shadowTexel = shadow ? (Math.max(shadow.radius, 1) * (shadow.camera.right - shadow.camera.left)) / shadow.mapSize.x : 0;
  return { lights: shining.map(describe), sky: sky.toArray(), ground: ground.toArray(), shadowTexel };
}

/** As for the materials of three.js, an intensity of π is white. @param {THREE.Color} color @param {THREE.Light} light @returns {THREE.Color} */
function strength(color, light) {
  return color.clone().multiplyScalar(light.intensity / Math.PI);
}

/** @param {THREE.DirectionalLight | THREE.PointLight | THREE.SpotLight} light @returns {Light} */
function describe(light) {
  const position = new THREE.Vector3().setFromMatrixPosition(light.matrixWorld);
  const target = "target" in light ? new THREE.Vector3().setFromMatrixPosition(light.target.matrixWorld) : position;
  const described = { direction: position.clone().sub(target).normalize().toArray(), color: strength(light.color, light).toArray() };
  if (light instanceof THREE.DirectionalLight) return described;
  const cone = light instanceof THREE.SpotLight ? [Math.cos(light.angle), Math.cos(light.angle * (1 - light.penumbra))] : [0, 0];
  return { ...described, lamp: { position: position.toArray(), range: light.distance, decay: light.decay, cone } };
}
