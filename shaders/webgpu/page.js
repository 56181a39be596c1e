// The preview page: the look on a torus, with its parameters. It reloads when the look is exported again.

import { makeTangents, smoothNormals } from "./mesh.js";
import { decodeSrgb, fetched } from "./pictures.js";
import { Look } from "./webgpu.js";

const STEPS = 96;
const DISTANCE = 4.5;
const LIGHT = { direction: [-0.527, 0.574, 0.628], color: [1, 1, 1] };
const BACKGROUND = [0.738, 0.768, 0.855, 1];
const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const DRAW = {
  model: IDENTITY,
  normal_matrix: IDENTITY,
  material_color: [1, 1, 1, 1],
  head_forward: [0, 0, 1],
  head_up: [0, 1, 0],
  model_low: [-1, -0.35, -1],
  model_high: [1, 0.35, 1],
};

/** @param {URL} url The manifest's. @param {HTMLCanvasElement} canvas @param {HTMLElement} panel */
export async function show(url, canvas, panel) {
  const device = await (await navigator.gpu?.requestAdapter())?.requestDevice();
  if (!device) throw new Error("This browser has no WebGPU.");
  const context = /** @type {GPUCanvasContext} */ (canvas.getContext("webgpu"));
  context.configure({ device, format: navigator.gpu.getPreferredCanvasFormat() });
  const look = await Look.load(device, url);
  const mesh = torus(look);
  panel.replaceChildren(...look.manifest.parameters.flatMap((parameter) => control(look, parameter)));

  const angles = { yaw: 0.4, pitch: 0.6 };
  canvas.onpointermove = (event) => {
    angles.yaw -= event.buttons ? event.movementX / 150 : 0;
    angles.pitch += event.buttons ? event.movementY / 150 : 0;
  };
  /** @type {FrameRequestCallback} */
  const draw = (milliseconds) => {
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.max(Math.round(side * devicePixelRatio), 1));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const frame = { ...camera(angles, width / height), seconds: milliseconds / 1000, light_count: 1, lights: [LIGHT] };
    look.draw(context.getCurrentTexture(), mesh, { frame, draw: DRAW, background: BACKGROUND });
    requestAnimationFrame(draw);
  };
  requestAnimationFrame(draw);

  const shown = JSON.stringify(look.manifest);
  setInterval(async () => JSON.stringify(await (await fetched(url)).json()) !== shown && location.reload(), 500);
}

/** @param {{ yaw: number, pitch: number }} angles @param {number} aspect @returns {Record<string, number[]>} */
function camera({ yaw, pitch }, aspect) {
  const turn = new DOMMatrix().rotate((pitch * 180) / Math.PI, 0, 0).rotate(0, (-yaw * 180) / Math.PI, 0);
  const [near, far, zoom] = [0.5, 50, 3.7 * Math.min(aspect, 1)];
  return {
    view: [...new DOMMatrix().translate(0, 0, -DISTANCE).multiply(turn).toFloat32Array()],
    projection: [zoom / aspect, 0, 0, 0, 0, zoom, 0, 0, 0, 0, far / (near - far), -1, 0, 0, (near * far) / (near - far), 0],
    camera_position: [turn.m13, turn.m23, turn.m33].map((along) => DISTANCE * along),
  };
}

/** @param {Look} look @returns {import("./webgpu.js").Mesh} */
function torus(look) {
  /** @type {number[][]} */
  const [positions, normals, uv, indices] = [[], [], [], []];
  for (let index = 0; index < (STEPS + 1) ** 2; index++) {
    const [column, row] = [index % (STEPS + 1), Math.floor(index / (STEPS + 1))];
    const [around, across] = [column, row].map((step) => (2 * Math.PI * (step % STEPS)) / STEPS);
    const outwards = [Math.sin(around), 0, Math.cos(around)];
    const normal = outwards.map((part, axis) => (axis === 1 ? Math.sin(across) : -part * Math.cos(across)));
    positions.push(...normal.map((part, axis) => 0.65 * outwards[axis] + 0.35 * part));
    normals.push(...normal);
    uv.push(column / STEPS, row / STEPS);
    if (column < STEPS && row < STEPS) indices.push(index, index + STEPS + 1, index + 1, index + 1, index + STEPS + 1, index + STEPS + 2);
  }
  const mesh = { positions, normals, indices };
  return look.createMesh({ position: positions, normal: normals, smooth_normal: smoothNormals(mesh).flat(), uv, tangent: makeTangents(mesh, uv) }, indices);
}

/** @param {Look} look @param {import("./manifest.js").Parameter} parameter @returns {HTMLElement[]} */
function control(look, { name, kind, range, default: numbers }) {
  const input = document.createElement("input");
  if (kind === "color") {
    const codes = numbers.slice(0, 3).map((linear) => Array.from({ length: 256 }, (_, code) => code).findLast((code) => decodeSrgb((code - 0.5) / 255) <= linear) ?? 0);
    Object.assign(input, { type: "color", value: `#${codes.map((code) => code.toString(16).padStart(2, "0")).join("")}` });
    input.oninput = () => (look.parameters[name] = [...[1, 3, 5].map((at) => decodeSrgb(parseInt(input.value.slice(at, at + 2), 16) / 255)), numbers[3]]);
  } else if (kind === "switch") {
    Object.assign(input, { type: "checkbox", checked: numbers[0] >= 0.5 });
    input.oninput = () => (look.parameters[name] = [Number(input.checked)]);
  } else if (kind === "number") {
    Object.assign(input, range ? { type: "range", min: range[0], max: range[1] } : { type: "number" }, { step: "any", value: numbers[0] });
    input.oninput = () => (look.parameters[name] = [Number(input.value)]);
  } else {
    return [];
  }
  const label = document.createElement("label");
  label.append(name, input);
  return [label];
}
