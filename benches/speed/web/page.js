// Runs in the browser. Each time is in milliseconds, and ends when the pixels are there.

/**
 * @typedef {[number, number, number]} Triple
 * @typedef {{ direction: Triple, low: number, high: number, scale: number, tint: Triple, small: Triple }} Layer
 * @type {{
 *   adapter: string, side: number, frames: number, camera: number[], projection: number[],
 *   vertices: number[], indices: number[], ranges: { start: number, end: number }[], layers: Layer[], salt: number,
 *   places: Triple[], burst: number,
 * }}
 */
const job = await (await fetch("/job.json")).json();

/** @param {typeof import("three") | typeof import("three/webgpu")} THREE @returns {import("three").PerspectiveCamera} */
function makeCamera(THREE) {
  const camera = new THREE.PerspectiveCamera((360 / Math.PI) * Math.atan(1 / job.projection[5]), 1, 0.1, 100);
  camera.applyMatrix4(new THREE.Matrix4().fromArray(job.camera));
  return camera;
}

/** Chromium falls back on SwiftShader without a word. @param {string} name */
function checkAdapter(name) {
  if (/swiftshader/i.test(name) !== /swiftshader/i.test(job.adapter)) throw new Error(`Chromium draws on ${name}, not on ${job.adapter}`);
}

/** The first is not counted. @param {(frame: number) => () => unknown} prepare @returns {Promise<number[]>} */
async function timeFrames(prepare) {
  const times = [];
  for (let frame = 0; frame <= job.frames; frame++) {
    const draw = prepare(frame);
    const start = performance.now();
    await draw();
    times.push(performance.now() - start);
  }
  return times.slice(1);
}

/** The mesh is posed already, and building the graph is not timed. @returns {Promise<number[]>} */
export async function rewire() {
  const [THREE, { dot, mix, normalWorld, smoothstep, vec3, vec4 }] = await Promise.all([import("three/webgpu"), import("three/tsl")]);
  const renderer = await new THREE.WebGPURenderer().init();
  const { device } = /** @type {any} */ (renderer.backend);
  checkAdapter(`${device.adapterInfo.vendor} ${device.adapterInfo.architecture}`);
  const vertices = new THREE.InterleavedBuffer(new Float32Array(job.vertices), 6);
  const geometry = new THREE.BufferGeometry().setIndex(job.indices);
  ["position", "normal"].forEach((name, index) => geometry.setAttribute(name, new THREE.InterleavedBufferAttribute(vertices, 3, 3 * index)));
  job.ranges.forEach(({ start, end }) => geometry.addGroup(start, end - start));
  const mesh = new THREE.Mesh(geometry, [new THREE.NodeMaterial()]);
  const [scene, camera] = [new THREE.Scene().add(mesh), makeCamera(THREE)];
  renderer.setRenderTarget(new THREE.RenderTarget(job.side, job.side, { type: THREE.HalfFloatType, samples: 4, stencilBuffer: true }));

  return timeFrames((frame) => {
    /** @type {any} */
    let color = vec3(0.5);
    for (const { direction, low, high, scale, tint, small } of job.layers) {
      // Without variables, the chain is one expression that nests too deep for Chromium.
      color = mix(color, vec3(...tint), smoothstep(low, high, dot(normalWorld, vec3(...direction))).mul(scale)).add(vec3(...small)).toVar();
    }
    const material = Object.assign(new THREE.NodeMaterial(), { fragmentNode: vec4(color.add(job.salt * (1 + frame)), 1) });
    return () => {
      mesh.material = [material];
      renderer.render(scene, camera);
      return device.queue.onSubmittedWorkDone();
    };
  });
}

/** Without spring bones or shadows. @returns {Promise<number[]>} */
export async function crowd() {
  const [THREE, { GLTFLoader }, { VRMLoaderPlugin, VRMUtils }] = await Promise.all([
    import("three"),
    import("three/addons/loaders/GLTFLoader.js"),
    import("@pixiv/three-vrm"),
  ]);
  const [renderer, scene, camera] = [new THREE.WebGLRenderer({ antialias: true }), new THREE.Scene(), makeCamera(THREE)];
  renderer.setSize(job.side, job.side);
  scene.add(new THREE.DirectionalLight(0xffffff, Math.PI), new THREE.HemisphereLight());
  /** @type {import("three").Object3D[]} */
  const heads = [];
  for (const place of job.places) {
    const { vrm } = (await new GLTFLoader().register((parser) => new VRMLoaderPlugin(parser)).loadAsync("/model.vrm")).userData;
    VRMUtils.rotateVRM0(vrm);
    VRMUtils.removeUnnecessaryVertices(vrm.scene);
    VRMUtils.combineSkeletons(vrm.scene);
    vrm.scene.position.set(...place);
    scene.add(vrm.scene);
    heads.push(vrm.humanoid.getRawBoneNode("head"));
  }
  const gl = renderer.getContext();
  checkAdapter(gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
  const times = await timeFrames(() => () => {
    for (let frame = 0; frame < job.burst; frame++) {
      heads.forEach((head) => (head.rotation.y = (head.rotation.y + Math.PI / 180) % (Math.PI / 6)));
      renderer.render(scene, camera);
    }
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  });
  return times.map((time) => time / job.burst);
}
