// Draws models with three-vrm in headless Chromium: `node draw.js JOBS.json`. `tests/suite/vrm/parity.rs` writes the jobs.

import { readFile, writeFile } from "node:fs/promises";
import { withPage } from "./browser.js";

/** @type {import("./page.js").Job[]} */
const jobs = JSON.parse(await readFile(process.argv[2], "utf8"));

await withPage(Object.fromEntries(jobs.map((job, index) => [`/model/${index}`, job.model])), async (call) => {
  for (const [index, job] of jobs.entries()) {
    const dataUrl = await call("draw", job, `/model/${index}`);
    await writeFile(job.picture, Buffer.from(dataUrl.split(",")[1], "base64"));
  }
});
