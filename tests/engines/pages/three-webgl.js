import { WebGLRenderer } from "three";
import * as glue from "glue/three_webgl.js";
import { drawWith } from "./three.js";

export const draw = drawWith(new WebGLRenderer({ antialias: false, stencil: true }), glue);
