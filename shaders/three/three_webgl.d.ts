import type { WebGLRenderer } from "three";
import type { Render } from "./three.js";

export { Look, clock, sharedColors } from "./three.js";
export declare const render: Render<WebGLRenderer>;
