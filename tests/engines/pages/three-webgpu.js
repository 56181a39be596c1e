import { WebGPURenderer } from "three/webgpu";
import * as glue from "glue/three_webgpu.js";
import { drawWith } from "./three.js";

export const draw = drawWith(await new WebGPURenderer({ antialias: false, stencil: true }).init(), glue);
