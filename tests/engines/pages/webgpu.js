import { Look } from "glue/webgpu.js";

const device = await (await navigator.gpu.requestAdapter()).requestDevice();
const canvas = document.querySelector("canvas");
const context = canvas.getContext("webgpu");
context.configure({ device, format: "rgba8unorm" });
let loaded = {};

export async function draw({ name, change }, scene, mesh) {
  canvas.width = canvas.height = scene.size;
  const key = `${name} ${scene.is_textured}`;
  const slots = scene.is_textured ? { base_color: new URL("/paint.png", location.href) } : {};
  if (loaded.key !== key) loaded = { key, look: await Look.load(device, new URL(`export/${name}.json`, location.href), slots) };
  const [{ look }, { camera, posed }] = [loaded, scene];
  const defaults = look.parameters;
  if (scene.is_changed) look.parameters = { ...defaults, [change.name]: change.color };

  const model = [scene.scale_x, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
  const lights = scene.lights.map(({ direction, position, color, intensity }) => {
    return { direction, position, is_lamp: Number(position !== null), color: color.map((part) => part * intensity) };
  });
  look.draw(context.getCurrentTexture(), look.createMesh(posed, posed.indices), {
    frame: { ...camera, camera_position: camera.position, seconds: scene.seconds, light_count: lights.length, lights, ambient_sky: scene.sky, ambient_ground: scene.ground },
    draw: { ...posed, model, normal_matrix: model, material_color: [1, 1, 1, 1], head_position: mesh.head, model_low: posed.low, model_high: posed.high },
    background: [...scene.background, 1],
    isMirrored: scene.scale_x < 0,
  });
  look.parameters = defaults;
  return canvas.toDataURL();
}
