import type { WebGPURenderer } from "three/webgpu";
import type { Render } from "./three.js";

export { Look, clock, sharedColors } from "./three.js";
export declare const render: Render<WebGPURenderer>;
