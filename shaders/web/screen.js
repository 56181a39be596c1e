// The order of a look's screen passes, whatever draws them.

const BLUR_ROWS = 270;

/**
 * @template Target
 * @param {import("./manifest.js").Screen} screen
 * @param {[number, number]} size The picture's.
 * @param {(parameter: string) => number} valueOf
 * @param {(purpose: string, size: [number, number], format: "rgba32float" | "rgba16float") => Target} target
 *   Gives the same target whenever it is asked for the same purpose.
 * @param {(entry: string, step: number[], previous: Target | null, buffers: Target[], into: Target | null) => void} draw
 *   `buffers` are those that are done. The last pass has no `into`: it draws the finished picture.
 */
export function drawScreenPasses(screen, [width, height], valueOf, target, draw) {
  /** @type {Target[]} */
  const done = [];
  for (const [index, buffer] of screen.buffers.entries()) {
    const rows = buffer.kind === "blur" ? Math.min(height, BLUR_ROWS) : height;
    let [into, previous] = ["a", "b"].map((side) => target(`${index}${side}`, [Math.ceil((width * rows) / height), rows], buffer.format));
    const reach = Math.max(buffer.parameter === null ? buffer.reach : valueOf(buffer.parameter), 0);
    draw(buffer.source_entry, [0, 0], previous, done, into);
    for (const step of buffer.kind === "blur" ? [[reach, 0], [reach, 1]] : floodSteps((reach * height) / 1080)) {
      [into, previous] = [previous, into];
      draw(buffer.step_entry, step, previous, done, into);
    }
    done.push(into);
  }
  draw(screen.fragment_entry, [0, 0], null, done, null);
}

/** @param {number} pixels @returns {number[][]} */
function floodSteps(pixels) {
  const steps = [[1, 0]];
  for (let step = 1; step <= Math.min(Math.ceil(pixels), 32767); step *= 2) steps.unshift([step, 0]);
  return steps;
}
