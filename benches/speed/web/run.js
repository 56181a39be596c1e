// Runs a job of `../web.rs` in headless Chromium, and prints its times: `node run.js JOB.json`.

import { readFile } from "node:fs/promises";
import { withPage } from "../../../tests/reference/browser.js";

/** @type {{ function: string, adapter: string, vrm?: string }} */
const job = JSON.parse(await readFile(process.argv[2], "utf8"));
const files = { "/page.js": new URL("page.js", import.meta.url), "/job.json": process.argv[2], "/model.vrm": job.vrm ?? "" };
await withPage(files, async (call) => console.log(JSON.stringify(await call(job.function))), job.adapter.includes("SwiftShader"));
