// Draws models with three-vrm in headless Chromium: `node draw.js JOBS.json`. `tests/suite/vrm/parity.rs` writes the jobs.

import { execFileSync } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { chromium } from "playwright-core";

const FLAGS = [
  "--use-angle=swiftshader",
  "--use-vulkan=swiftshader",
  "--enable-features=Vulkan",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];
const IMPORTS = {
  three: "/node_modules/three/build/three.module.js",
  "three/addons/": "/node_modules/three/examples/jsm/",
  "@pixiv/three-vrm": "/node_modules/@pixiv/three-vrm/lib/three-vrm.module.js",
};
const PAGE = `<link rel="icon" href="data:,"><script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`;

/** @type {import("./page.js").Job[]} */
const jobs = JSON.parse(await readFile(process.argv[2], "utf8"));

/** @param {string} path */
function contentsAt(path) {
  const model = path.match(/^\/model\/(\d+)$/);
  if (model) return readFile(jobs[Number(model[1])].model);
  return path === "/" ? PAGE : readFile(new URL(`.${path}`, import.meta.url));
}

const server = createServer(async (request, response) => {
  const path = new URL(request.url ?? "/", "http://127.0.0.1").pathname;
  try {
    const contents = await contentsAt(path);
    response.writeHead(200, { "content-type": path.endsWith(".js") ? "text/javascript" : "text/html" }).end(contents);
  } catch {
    response.writeHead(404).end();
  }
});
await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(undefined)));
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());

const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: FLAGS });
try {
  const page = await browser.newPage();
  // three.js only logs a broken shader, and still gives a frame.
  /** @type {string[]} */
  const errors = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.goto(`http://127.0.0.1:${port}/`);
  for (const [index, job] of jobs.entries()) {
    const dataUrl = await page.evaluate(
      async ({ job, url }) => (await import("./page.js")).draw(job, url),
      { job, url: `/model/${index}` },
    );
    if (errors.length > 0) throw new Error(`${job.model}: ${errors.join("\n")}`);
    await writeFile(job.picture, Buffer.from(dataUrl.split(",")[1], "base64"));
  }
} finally {
  await browser.close();
  server.close();
}
