// Draws a WGSL export with plain WebGPU, from its manifest.

import { fetched, loadPicture, oneTexel } from "./pictures.js";
import { drawScreenPasses } from "./screen.js";

/** @import { Manifest, Member, Pass, Texture } from "./manifest.js" */
/** The members of a uniform buffer, by name. @typedef {{ [name: string]: number | ArrayLike<number> | Values[] }} Values */
/** @typedef {{ vertices: GPUBuffer, count: number }} Mesh */

const LINEAR = "rgba16float";
const DEPTH = "depth24plus-stencil8";

/** One triangle over the target, which halves a mip level or encodes the picture. */
const COPIES = `
@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var smooth_sampler: sampler;

struct Corner { @builtin(position) clip: vec4f, @location(0) uv: vec2f }

@vertex fn corner(@builtin(vertex_index) index: u32) -> Corner {
    let uv = 2.0 * vec2f(f32(index & 1u), f32(index >> 1u));
    return Corner(vec4f((uv - 0.5) * vec2f(2.0, -2.0), 0.0, 1.0), uv);
}

@fragment fn halve(in: Corner) -> @location(0) vec4f {
    return textureSample(source, smooth_sampler, in.uv);
}

@fragment fn encode(in: Corner) -> @location(0) vec4f {
    _ = smooth_sampler;
    let texel = textureLoad(source, vec2i(in.clip.xy), 0);
    let color = saturate(texel.rgb / max(texel.a, 1e-6));
    return vec4f(select(1.055 * pow(color, vec3f(1.0 / 2.4)) - 0.055, 12.92 * color, color <= vec3f(0.0031308)), 1.0) * texel.a;
}`;

export class Look {
  /** @type {Map<string, GPURenderPipeline>} */
  #pipelines = new Map();
  /** @type {Map<string, GPUTexture>} */
  #targets = new Map();
  /** Those of the picture that is being drawn. @type {GPUBuffer[]} */
  #buffers = [];

  /**
   * @param {GPUDevice} device
   * @param {URL} url The manifest's.
   * @param {Record<string, URL>} [slots] A material's own 8-bit images.
   * @returns {Promise<Look>}
   */
  static async load(device, url, slots = {}) {
    /** @type {(path: string) => URL} */
    const beside = (path) => new URL(path.split("/").map(encodeURIComponent).join("/"), url);
    /** @type {Manifest} */
    const manifest = await (await fetched(url)).json();
    const look = new Look(device, manifest, await (await fetched(beside(manifest.shader))).text());
    for (const texture of manifest.textures) {
      const own = slots[texture.slot ?? ""];
      const file = own ?? (texture.file && beside(texture.file));
      look.#bind(texture, file ? await loadPicture(file, own ? "rgba8unorm" : texture.format, texture.color_space === "srgb") : oneTexel(texture.neutral));
    }
    return look;
  }

  /** @param {GPUDevice} device @param {Manifest} manifest @param {string} code */
  constructor(device, manifest, code) {
    this.device = device;
    this.manifest = manifest;
    /** By the artist's names, as the floats that the manifest describes. */
    this.parameters = Object.fromEntries(manifest.parameters.map((parameter) => [parameter.name, parameter.default]));
    this.module = device.createShaderModule({ code });
    this.copies = device.createShaderModule({ code: COPIES });
    /** @type {Binding[]} */
    this.textures = [];
  }

  /**
   * @param {Record<string, ArrayLike<number> | undefined>} attributes By their names in the manifest.
   * @param {ArrayLike<number>} indices
   * @returns {Mesh} Without indices, as the pass of back-face lines needs it.
   */
  createMesh(attributes, indices) {
    const { stride, attributes: layout } = this.manifest.vertex_layout;
    const floats = new Float32Array((indices.length * stride) / 4);
    for (const { name, format, offset } of layout) {
      const size = Number(format.at(-1));
      for (let at = 0; at < size * indices.length; at++) {
        const corner = Math.floor(at / size);
        floats[(corner * stride + offset) / 4 + (at % size)] = attributes[name]?.[size * indices[corner] + (at % size)] ?? Number(name.startsWith("color"));
      }
    }
    return { vertices: this.#buffer(floats.buffer, GPUBufferUsage.VERTEX | GPUBufferUsage.STORAGE), count: indices.length };
  }

  /**
   * @param {GPUTexture} output Of a format that does not encode sRGB itself.
   * @param {Mesh} mesh
   * @param {{ frame: Values, draw: Values, background: number[], isMirrored?: boolean }} scene
   */
  draw(output, mesh, { frame, draw, background, isMirrored = false }) {
    const { manifest } = this;
    /** @type {[number, number]} */
    const size = [output.width, output.height];
    const encoder = this.device.createCommandEncoder();
    const parameters = Object.fromEntries(manifest.parameters.map(({ member, name }) => [member, this.parameters[name]]));
    const uniforms = [{ picture_size: size, ...frame }, draw, parameters].map((values, group) => this.#uniforms(group, values));
    /** @type {(geometry: GPUTexture) => Binding[][]} */
    const groupsWith = (geometry) => [
      [...uniforms[0], ...(manifest.geometry ? [textureAt(manifest.geometry.binding, geometry, "uint")] : [])],
      uniforms[1],
      [...uniforms[2], ...this.textures],
    ];

    /** @type {(target: "geometry" | "color", into: GPUTexture, clearValue: number[], groups: Binding[][]) => void} */
    const drawMesh = (target, into, clearValue, groups) => {
      const view = this.#target("depth", size, DEPTH).createView();
      const pass = encoder.beginRenderPass({
        colorAttachments: [{ view: into.createView(), clearValue, loadOp: "clear", storeOp: "store" }],
        depthStencilAttachment: { view, depthClearValue: 1, depthLoadOp: "clear", depthStoreOp: "discard", stencilLoadOp: "clear", stencilStoreOp: "discard" },
      });
      for (const described of manifest.passes.filter((other) => other.target === target)) {
        const isEdges = described.draws === "edges";
        /** @type {Binding[][]} */
        const corners = isEdges ? [[{ binding: 0, resource: { buffer: mesh.vertices }, buffer: { type: "read-only-storage" } }]] : [];
        this.#use(pass, `${described.name} ${isMirrored}`, [...groups, ...corners], () => this.#describe(described, into.format, isMirrored));
        pass.setStencilReference(described.stencil?.reference ?? 0);
        if (!isEdges) pass.setVertexBuffer(0, mesh.vertices);
        pass.draw(isEdges ? 6 * mesh.count : mesh.count);
      }
      pass.end();
    };

    const geometry = this.#target("geometry", manifest.geometry ? size : [1, 1], "rgba32uint");
    if (manifest.geometry) drawMesh("geometry", geometry, [0, 0, 0, 0], groupsWith(this.#target("no geometry", [1, 1], "rgba32uint")));
    const scene = this.#target("scene", size, LINEAR);
    drawMesh("color", scene, background, groupsWith(geometry));
    this.#copy(encoder, "encode", this.#drawEffects(encoder, scene, groupsWith(geometry)).createView(), output.createView(), output.format);
    this.device.queue.submit([encoder.finish()]);
    this.#buffers.splice(0).forEach((buffer) => buffer.destroy());
  }

  /** @param {GPUCommandEncoder} encoder @param {GPUTexture} scene @param {Binding[][]} groups @returns {GPUTexture} */
  #drawEffects(encoder, scene, groups) {
    const { screen } = this.manifest;
    if (!screen) return scene;
    const finished = this.#target("finished", [scene.width, scene.height], LINEAR);
    const target = this.#target.bind(this);
    drawScreenPasses(screen, [scene.width, scene.height], (name) => this.parameters[name][0], target, (entryPoint, step, previous, done, into) => {
      const pictures = [scene, previous ?? scene, ...screen.buffers.map((_, index) => done[index] ?? scene)];
      const own = [this.#uniformAt0(Float32Array.of(...step, 0, 0).buffer), ...pictures.map((picture, index) => textureAt(1 + index, picture, "unfilterable-float"))];
      const pass = flatPass(encoder, (into ?? finished).createView());
      this.#use(pass, entryPoint, [...groups, own], () => ({
        vertex: { module: this.module, entryPoint: screen.vertex_entry },
        fragment: { module: this.module, entryPoint, targets: [{ format: (into ?? finished).format }] },
      }));
      pass.draw(3);
      pass.end();
    });
    return finished;
  }

  /** @param {Pass} pass @param {GPUTextureFormat} format @param {boolean} isMirrored @returns {Omit<GPURenderPipelineDescriptor, "layout">} */
  #describe(pass, format, isMirrored) {
    const { stride, attributes } = this.manifest.vertex_layout;
    const layout = attributes.map(({ location, format, offset }) => ({ shaderLocation: location, offset, format: /** @type {GPUVertexFormat} */ (format) }));
    const [color, alpha] = pass.blend ? [pass.blend.color, pass.blend.alpha].map((part) => ({ srcFactor: part.src_factor, dstFactor: part.dst_factor })) : [];
    const face = pass.stencil ? { compare: pass.stencil.compare, passOp: pass.stencil.pass_op, depthFailOp: pass.stencil.depth_fail_op } : undefined;
    return {
      vertex: { module: this.module, entryPoint: pass.vertex_entry, buffers: pass.draws === "mesh" ? [{ arrayStride: stride, attributes: layout }] : [] },
      fragment: {
        module: this.module,
        entryPoint: pass.fragment_entry,
        targets: [{ format, blend: color && { color, alpha }, writeMask: pass.color_write ? GPUColorWrite.ALL : 0 }],
      },
      primitive: { cullMode: pass.cull_mode, frontFace: isMirrored ? "cw" : "ccw" },
      depthStencil: {
        format: DEPTH,
        depthCompare: pass.depth_compare,
        depthWriteEnabled: pass.depth_write,
        depthBias: pass.depth_bias,
        depthBiasSlopeScale: pass.depth_bias_slope_scale,
        stencilFront: face,
        stencilBack: face,
        stencilReadMask: pass.stencil?.read_mask,
        stencilWriteMask: pass.stencil?.write_mask,
      },
    };
  }

  /**
   * Sets the bind groups, and a pipeline that is made on first use.
   * @param {GPURenderPassEncoder} pass
   * @param {string} key
   * @param {Binding[][]} groups
   * @param {() => Omit<GPURenderPipelineDescriptor, "layout">} describe
   */
  #use(pass, key, groups, describe) {
    const { device } = this;
    const visibility = GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT;
    const layouts = () => groups.map((group) => device.createBindGroupLayout({ entries: group.map((entry) => ({ ...entry, visibility })) }));
    const pipeline = this.#pipelines.get(key) ?? device.createRenderPipeline({ ...describe(), layout: device.createPipelineLayout({ bindGroupLayouts: layouts() }) });
    this.#pipelines.set(key, pipeline);
    pass.setPipeline(pipeline);
    for (const [index, group] of groups.entries()) {
      const entries = group.map(({ binding, resource }) => ({ binding, resource }));
      pass.setBindGroup(index, device.createBindGroup({ layout: pipeline.getBindGroupLayout(index), entries }));
    }
  }

  /** @param {GPUCommandEncoder} encoder @param {string} entryPoint @param {GPUTextureView} from @param {GPUTextureView} into @param {GPUTextureFormat} format */
  #copy(encoder, entryPoint, from, into, format) {
    const sampler = this.device.createSampler({ minFilter: "linear", magFilter: "linear" });
    const pass = flatPass(encoder, into);
    this.#use(pass, `${entryPoint} ${format}`, [[{ binding: 0, resource: from, texture: {} }, { binding: 1, resource: sampler, sampler: {} }]], () => ({
      vertex: { module: this.copies },
      fragment: { module: this.copies, entryPoint, targets: [{ format }] },
    }));
    pass.draw(3);
    pass.end();
  }

  /** @param {Texture} described @param {ImageBitmap | import("./pictures.js").WidePicture} picture */
  #bind(described, picture) {
    const { device } = this;
    const { filter, address_mode: wrap } = described;
    const size = [picture.width, picture.height];
    const format = "halves" in picture ? LINEAR : described.color_space === "srgb" ? "rgba8unorm-srgb" : "rgba8unorm";
    const mipLevelCount = described.mipmaps ? 1 + Math.floor(Math.log2(Math.max(...size))) : 1;
    const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST | GPUTextureUsage.RENDER_ATTACHMENT;
    const texture = device.createTexture({ size, format, mipLevelCount, usage });
    if ("halves" in picture) device.queue.writeTexture({ texture }, picture.halves, { bytesPerRow: 8 * picture.width }, size);
    else device.queue.copyExternalImageToTexture({ source: picture }, { texture }, size);
    const encoder = device.createCommandEncoder();
    for (let level = 1; level < mipLevelCount; level++) {
      const [from, into] = [level - 1, level].map((baseMipLevel) => texture.createView({ baseMipLevel, mipLevelCount: 1 }));
      this.#copy(encoder, "halve", from, into, format);
    }
    device.queue.submit([encoder.finish()]);
    const sampler = device.createSampler({ addressModeU: wrap, addressModeV: wrap, minFilter: filter, magFilter: filter, mipmapFilter: filter });
    this.textures.push(textureAt(described.binding, texture, "float"), { binding: described.sampler_binding, resource: sampler, sampler: {} });
  }

  /** @param {number} group @param {Values} values @returns {Binding[]} */
  #uniforms(group, values) {
    return this.manifest.uniforms.filter((uniform) => uniform.group === group).map(({ size, members }) => {
      const bytes = new ArrayBuffer(size);
      writeMembers(bytes, 0, members, values);
      return this.#uniformAt0(bytes);
    });
  }

  /** @param {ArrayBuffer} bytes @returns {Binding} */
  #uniformAt0(bytes) {
    const buffer = this.#buffer(bytes, GPUBufferUsage.UNIFORM);
    this.#buffers.push(buffer);
    return { binding: 0, resource: { buffer }, buffer: {} };
  }

  /** @param {ArrayBuffer} bytes @param {number} usage @returns {GPUBuffer} */
  #buffer(bytes, usage) {
    const buffer = this.device.createBuffer({ size: bytes.byteLength, usage: usage | GPUBufferUsage.COPY_DST });
    this.device.queue.writeBuffer(buffer, 0, bytes);
    return buffer;
  }

  /** @param {string} purpose @param {[number, number]} size @param {GPUTextureFormat} format @returns {GPUTexture} */
  #target(purpose, size, format) {
    const known = this.#targets.get(purpose);
    if (known?.width === size[0] && known.height === size[1]) return known;
    known?.destroy();
    const texture = this.device.createTexture({ size, format, usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.RENDER_ATTACHMENT });
    this.#targets.set(purpose, texture);
    return texture;
  }
}

/** An entry of a bind group, together with that of its layout. @typedef {GPUBindGroupEntry & Omit<GPUBindGroupLayoutEntry, "visibility">} Binding */

/** @param {number} binding @param {GPUTexture} texture @param {GPUTextureSampleType} sampleType @returns {Binding} */
function textureAt(binding, texture, sampleType) {
  return { binding, resource: texture.createView(), texture: { sampleType } };
}

/** @param {GPUCommandEncoder} encoder @param {GPUTextureView} view @returns {GPURenderPassEncoder} */
function flatPass(encoder, view) {
  return encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: "clear", storeOp: "store" }] });
}

/** @param {ArrayBuffer} bytes @param {number} start @param {Member[]} members @param {Values} values */
function writeMembers(bytes, start, members, values) {
  for (const { name, offset, type, stride = 0, members: inner } of members) {
    const value = values[name] ?? [];
    if (inner) /** @type {Values[]} */ (value).forEach((element, index) => writeMembers(bytes, start + offset + index * stride, inner, element));
    else new (type === "i32" ? Int32Array : Float32Array)(bytes, start + offset).set(typeof value === "number" ? [value] : /** @type {number[]} */ (value));
  }
}
