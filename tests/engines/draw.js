// Draws the job in a folder: `node draw.js FOLDER [GODOT]`. It writes `pictures/` and `errors.json` there.

import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, relative } from "node:path";
import { build } from "esbuild";
import { chromium } from "playwright-core";
import { drawInGodot } from "./godot.js";

const FLAGS = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];
const TYPES = { ".js": "text/javascript", ".html": "text/html", ".wasm": "application/wasm" };
const HOME = import.meta.dirname;

const [folder, godot] = process.argv.slice(2);
const job = JSON.parse(await readFile(join(folder, "job.json"), "utf8"));
const errors = {};

const server = createServer(async (request, response) => {
  const path = new URL(request.url, "http://127.0.0.1").pathname;
  const contents = await readFile(join(HOME, "out", decodeURIComponent(path))).catch(() => null);
  response.writeHead(contents ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" }).end(contents);
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
const base = `http://127.0.0.1:${server.address().port}/${relative(join(HOME, "out"), folder)}`;
let browser;

function noteError(look, text) {
  errors[look] = `${errors[look] ?? ""}${text.slice(0, 1500)}\n`.slice(0, 3000);
}

function savePicture(look, name, base64) {
  return writeFile(join(folder, "pictures", `${look}.${name}.png`), Buffer.from(base64, "base64"));
}

/** Engines only log a broken shader, and Chromium logs WebGPU's errors as warnings. */
async function openPage(file, onError) {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  browser ??= await chromium.launch({ executablePath, args: FLAGS });
  const page = await browser.newPage({ viewport: { width: 640, height: 320 } });
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && !/GPU stall/.test(message.text()) && onError(message.text()));
  page.on("pageerror", (error) => onError(String(error.stack)));
  await writeFile(join(folder, "index.html"), '<link rel="icon" href="data:,"><canvas id="canvas"></canvas>');
  await page.goto(`${base}/${file}`);
  return page;
}

/** Of the glue and of the looks. */
function checkTypes() {
  const files = readdirSync(join(folder, "export/celgraph")).map((name) => `celgraph/${name}`);
  files.push(...readdirSync(join(folder, "export")).filter((name) => name.endsWith(".d.ts")));
  const flags = "--noEmit --allowJs --checkJs --strict --skipLibCheck --target esnext --module preserve".split(" ");
  const { status, stdout } = spawnSync(join(HOME, "node_modules/.bin/tsc"), [...flags, ...files], { cwd: join(folder, "export"), encoding: "utf8" });
  if (status !== 0) noteError(job.looks[0].name, `the types do not check: ${stdout}`);
}

async function drawInBrowser() {
  checkTypes();
  await build({
    entryPoints: [join(HOME, "pages", `${job.engine}.js`)],
    outfile: join(folder, "page.js"),
    alias: { glue: join(folder, "export/celgraph") },
    bundle: true,
    format: "esm",
  });
  let current = job.looks[0].name;
  const page = await openPage("index.html", (text) => noteError(current, text));
  await page.evaluate(async () => {
    window.job = await (await fetch("job.json")).json();
    window.drawer = await import("./page.js");
  });
  for (const look of job.looks) {
    current = look.name;
    for (const name of look.cases) {
      const drawing = page.evaluate(([look, name]) => drawer.draw(look, job.cases[name], job.mesh), [look, name]);
      await drawing.then((url) => savePicture(look.name, name, url.split(",")[1]), (error) => noteError(current, String(error)));
      if (errors[current]) break;
    }
  }
  if (job.engine === "webgpu") await showPreviewPage(job.looks[0].name);
}

/** The page that is exported must show a model, and the controls of its parameters. */
async function showPreviewPage(look) {
  const page = await openPage(`export/${look}.preview.html`, (text) => noteError(look, text));
  await page.waitForSelector("#panel label", { timeout: 120_000 });
  const shades = await page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    const context = new OffscreenCanvas(64, 64).getContext("2d");
    context.drawImage(document.querySelector("canvas"), 0, 0, 64, 64);
    return new Set(new Uint32Array(context.getImageData(0, 0, 64, 64).data.buffer)).size;
  });
  if (shades < 3) noteError(look, "the preview page shows no model");
}

try {
  await (job.engine === "godot" ? drawInGodot({ job, folder, godot, openPage, noteError, savePicture }) : drawInBrowser());
  await writeFile(join(folder, "errors.json"), JSON.stringify(errors));
} finally {
  await browser?.close();
  server.close();
}
