// Babylon.js's default, left-handed world, into which the figure is mirrored as the glTF loader does it.

import { Bone } from "@babylonjs/core/Bones/bone.js";
import { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import "@babylonjs/core/Engines/WebGPU/Extensions/index.js";
import { Constants } from "@babylonjs/core/Engines/constants.js";
import { WebGPUEngine } from "@babylonjs/core/Engines/webgpuEngine.js";
import { ShadowGenerator } from "@babylonjs/core/Lights/Shadows/shadowGenerator.js";
import "@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js";
import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { HemisphericLight } from "@babylonjs/core/Lights/hemisphericLight.js";
import { PointLight } from "@babylonjs/core/Lights/pointLight.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3, Color4, Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData.js";
import { ImageProcessingPostProcess } from "@babylonjs/core/PostProcesses/imageProcessingPostProcess.js";
import { Scene } from "@babylonjs/core/scene.js";
import { Look, clock } from "glue/babylon.js";

const canvas = document.querySelector("canvas");
const engine = new WebGPUEngine(canvas, { antialias: false, stencil: true, useExactSrgbConversions: true });
await engine.initAsync();
const mirrored = ([x, y, z]) => new Vector3(-x, y, z);
/** A look's scenes are kept together, since disposing of one drops its shaders and the stencil state. */
let kept = { scenes: [] };

export async function draw({ name, change }, described, arrays) {
  const description = (await import(`${location.origin}${location.pathname}/../export/${name}.babylon.js`)).default;
  engine.setSize(described.size, described.size);
  if (kept.name !== name) kept.scenes.splice(0).forEach((old) => old.dispose());
  const scene = new Scene(engine);
  kept = { name, scenes: [...kept.scenes, scene] };
  const camera = new FreeCamera("camera", mirrored(described.camera.position), scene);
  const forward = new Vector3(0, 0, -1).applyRotationQuaternion(Quaternion.FromArray(described.camera.rotation));
  camera.setTarget(camera.position.add(mirrored(forward.asArray())));
  Object.assign(camera, { fov: (described.camera.degrees * Math.PI) / 180, minZ: described.camera.near, maxZ: described.camera.far });
  // Both kinds of output get drawn: linear light for looks that blend, and sRGB for the others.
  const background = new Color4(...described.background, 1);
  scene.clearColor = description.is_blended ? background : background.toGammaSpace(true);
  if (description.is_blended) new ImageProcessingPostProcess("encode", 1, camera, undefined, engine, false, Constants.TEXTURETYPE_HALF_FLOAT);

  const mesh = new Mesh("figure", scene);
  const skin = { matricesWeights: arrays.weights, matricesIndices: arrays.weights.map((_, at) => Number(at % 4 === 1)) };
  Object.assign(new VertexData(), arrays, skin).applyToMesh(mesh);
  mesh.sideOrientation = Constants.MATERIAL_ClockWiseSideOrientation;
  mesh.scaling.x = -described.scale_x;
  mesh.skeleton = new Skeleton("skeleton", "skeleton", scene);
  const head = new Bone("Head", mesh.skeleton, new Bone("Root", mesh.skeleton), Matrix.Translation(...arrays.head));
  mesh.material = new StandardMaterial("Paint", scene);
  if (described.is_textured) mesh.material.diffuseTexture = new Texture("/paint.png", scene, { invertY: false, useSRGBBuffer: true });
  if (described.is_textured) await new Promise((ready) => Texture.WhenAllReady([mesh.material.diffuseTexture], ready));
  if (described.is_textured) mesh.material.diffuseTexture.anisotropicFilteringLevel = 1;
  mesh.receiveShadows = true;

  Object.assign(new HemisphericLight("ambient", Vector3.Up(), scene), { diffuse: new Color3(...described.sky), groundColor: new Color3(...described.ground) });
  for (const { direction, position, color, intensity } of described.lights) {
    const light = position ? new PointLight("lamp", mirrored(position), scene) : new DirectionalLight("sun", mirrored(direction).negate(), scene);
    Object.assign(light, { diffuse: new Color3(...color), intensity });
    if (position || !described.shadows) continue;
    Object.assign(light, { position: mirrored(direction).scale(4), shadowFrustumSize: 2.6, shadowMinZ: 2, shadowMaxZ: 6 });
    const shadows = Object.assign(new ShadowGenerator(1024, light), { usePercentageCloserFiltering: true, forceBackFacesOnly: true });
    shadows.addShadowCaster(mesh);
  }

  const look = await Look.load(description, scene);
  look.apply(mesh);
  if (described.is_changed) look.parameters[change.name].fromArray(change.color);
  clock.seconds = described.seconds;
  head.setRotationQuaternion(Quaternion.FromArray(described.head_rotation));
  await Promise.race([scene.whenReadyAsync(true), new Promise((_, fail) => setTimeout(fail, 120_000, new Error("the scene never became ready")))]);
  engine.beginFrame();
  scene.render();
  engine.endFrame();
  return canvas.toDataURL();
}
