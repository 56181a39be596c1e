// The scene for both of three.js's renderers.

import * as THREE from "three";

const paint = await new THREE.TextureLoader().loadAsync("/paint.png");
Object.assign(paint, { flipY: false, colorSpace: THREE.SRGBColorSpace, wrapS: THREE.RepeatWrapping, wrapT: THREE.RepeatWrapping });

function figure(mesh, map) {
  const geometry = new THREE.BufferGeometry().setIndex(mesh.indices);
  const attributes = { position: [mesh.positions, 3], normal: [mesh.normals, 3], tangent: [mesh.tangents, 4], uv: [mesh.uvs, 2], color: [mesh.colors, 4], skinWeight: [mesh.weights, 4] };
  for (const [name, list] of Object.entries(attributes)) geometry.setAttribute(name, new THREE.Float32BufferAttribute(...list));
  geometry.setAttribute("skinIndex", new THREE.Uint16BufferAttribute(mesh.weights.map((_, at) => Number(at % 4 === 1)), 4));
  const [root, head] = ["Root", "Head"].map((name) => Object.assign(new THREE.Bone(), { name }));
  head.position.fromArray(mesh.head);
  const model = new THREE.SkinnedMesh(geometry, new THREE.MeshBasicMaterial({ map })).add(root.add(head));
  model.bind(new THREE.Skeleton([root, head]));
  return Object.assign(model, { castShadow: true, receiveShadow: true });
}

export function drawWith(renderer, { Look, render, clock }) {
  renderer.shadowMap.enabled = true;
  let loaded = {};
  return async ({ name, change }, described, mesh) => {
    if (loaded.name !== name) loaded = { name, look: await Look.load((await import(`${location.origin}${location.pathname}/../export/${name}.three.js`)).default) };
    const { look } = loaded;
    const before = described.is_changed && look.parameters[change.name].clone();
    if (before) look.parameters[change.name].fromArray(change.color);
    clock.seconds = described.seconds;

    const model = figure(mesh, described.is_textured ? paint : null);
    const scene = new THREE.Scene().add(model);
    scene.background = new THREE.Color(...described.background);
    look.apply(model);
    model.scale.x = described.scale_x;
    model.getObjectByName("Head").quaternion.fromArray(described.head_rotation);
    scene.add(new THREE.HemisphereLight(new THREE.Color(...described.sky), new THREE.Color(...described.ground), Math.PI));
    for (const { direction, position, color, intensity } of described.lights) {
      const light = new (position ? THREE.PointLight : THREE.DirectionalLight)(new THREE.Color(...color), Math.PI * intensity);
      light.position.fromArray(position ?? direction.map((part) => 4 * part));
      light.castShadow = described.shadows && !position;
      if (position) light.decay = 0;
      else Object.assign(light.shadow.camera, { left: -1.3, right: 1.3, top: 1.3, bottom: -1.3, near: 2, far: 6 });
      light.shadow.mapSize.set(1024, 1024);
      scene.add(light);
    }
    const { position, rotation, degrees, near, far } = described.camera;
    const camera = new THREE.PerspectiveCamera(degrees, 1, near, far);
    camera.position.fromArray(position);
    camera.quaternion.fromArray(rotation);

    renderer.setSize(described.size, described.size);
    // WebGPURenderer moves lights and skeletons once for each frame of the page.
    await new Promise(requestAnimationFrame);
    render(renderer, scene, camera);
    if (before) look.parameters[change.name].copy(before);
    return renderer.domElement.toDataURL();
  };
}
