// A page in headless Chromium that can import three.js and three-vrm.

import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { chromium } from "playwright-core";

const FLAGS = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];
const ON_SWIFTSHADER = ["--use-angle=swiftshader", "--use-vulkan=swiftshader"];
const ON_SYSTEM_DRIVER = ["--use-angle=vulkan", "--use-vulkan=native", "--ignore-gpu-blocklist"];
const IMPORTS = {
  three: "/node_modules/three/build/three.module.js",
  "three/webgpu": "/node_modules/three/build/three.webgpu.js",
  "three/tsl": "/node_modules/three/build/three.tsl.js",
  "three/addons/": "/node_modules/three/examples/jsm/",
  "@pixiv/three-vrm": "/node_modules/@pixiv/three-vrm/lib/three-vrm.module.js",
};
const PAGE = `<link rel="icon" href="data:,"><script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`;

/**
 * @param {Record<string, string | URL>} files By path on the server. Any other path is in this folder.
 * @param {(call: (name: string, ...values: unknown[]) => Promise<any>) => Promise<void>} work Can call the functions of `/page.js`.
 * @param {boolean} isOnSwiftShader
 */
export async function withPage(files, work, isOnSwiftShader = true) {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url ?? "/", "http://127.0.0.1").pathname;
    const contents = path === "/" ? PAGE : await readFile(files[path] ?? new URL(`.${path}`, import.meta.url)).catch(() => null);
    response.writeHead(contents ? 200 : 404, { "content-type": path.endsWith(".js") ? "text/javascript" : "text/html" }).end(contents);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(undefined)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());

  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: [...FLAGS, ...(isOnSwiftShader ? ON_SWIFTSHADER : ON_SYSTEM_DRIVER)] });
  try {
    const page = await browser.newPage();
    // three.js only logs a broken shader, and still gives a frame.
    /** @type {string[]} */
    const errors = [];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await page.goto(`http://127.0.0.1:${port}/`);
    await work(async (name, ...values) => {
      const result = await page.evaluate(async ({ module, name, values }) => (await import(module))[name](...values), { module: "/page.js", name, values });
      if (errors.length > 0) throw new Error(`${JSON.stringify(values)}: ${errors.join("\n")}`);
      return result;
    });
  } finally {
    await browser.close();
    server.close();
  }
}
