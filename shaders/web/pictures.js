// Loads images exactly as they are stored.

/**
 * Linear RGBA as half floats, from the top row.
 * @typedef {{ width: number, height: number, halves: Uint16Array<ArrayBuffer> }} WidePicture
 */

/**
 * @param {URL} url
 * @param {import("./manifest.js").Format} format
 * @param {boolean} isSrgb
 * @returns {Promise<ImageBitmap | WidePicture>}
 */
export async function loadPicture(url, format, isSrgb) {
  const blob = await (await fetched(url)).blob();
  const wide = format === "rgba16float" ? await decodeWidePng(new Uint8Array(await blob.arrayBuffer()), isSrgb) : null;
  return wide ?? createImageBitmap(blob, { colorSpaceConversion: "none", premultiplyAlpha: "none" });
}

/** @param {URL} url @returns {Promise<Response>} */
export async function fetched(url) {
  const response = await fetch(url, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${url}: ${response.status} ${response.statusText}`);
  return response;
}

/** @param {number[]} value @returns {WidePicture} */
export function oneTexel(value) {
  return { width: 1, height: 1, halves: new Uint16Array(Float16Array.from(value).buffer) };
}

/** @param {number} encoded @returns {number} */
export function decodeSrgb(encoded) {
  return encoded <= 0.04045 ? encoded / 12.92 : ((encoded + 0.055) / 1.055) ** 2.4;
}

/**
 * Browsers cut a 16-bit PNG to 8 bits, which puts steps into a face map. An interlaced one is left to them.
 * @param {Uint8Array<ArrayBuffer>} png
 * @param {boolean} isSrgb
 * @returns {Promise<WidePicture | null>}
 */
async function decodeWidePng(png, isSrgb) {
  const view = new DataView(png.buffer);
  const [width, height, depth, colorType, isInterlaced] = [view.getUint32(16), view.getUint32(20), png[24], png[25], png[28]];
  if (depth !== 16 || isInterlaced) return null;
  const parts = [];
  for (let at = 8; at < png.length; at += 12 + view.getUint32(at)) {
    const isData = String.fromCharCode(...png.subarray(at + 4, at + 8)) === "IDAT";
    if (isData) parts.push(png.subarray(at + 8, at + 8 + view.getUint32(at)));
  }
  const inflated = new Blob(parts).stream().pipeThrough(new DecompressionStream("deflate"));
  const rows = new Uint8Array(await new Response(inflated).arrayBuffer());
  const [hasColor, hasAlpha] = [colorType & 2, colorType & 4];
  const pixelBytes = 2 * ((hasColor ? 3 : 1) + (hasAlpha ? 1 : 0));
  const rowBytes = 1 + width * pixelBytes;
  unfilter(rows, rowBytes, pixelBytes);

  const texels = new Float16Array(4 * width * height);
  /** @type {(at: number) => number} */
  const sample = (at) => (256 * rows[at] + rows[at + 1]) / 65535;
  for (let index = 0; index < width * height; index++) {
    const at = Math.floor(index / width) * rowBytes + 1 + (index % width) * pixelBytes;
    for (let channel = 0; channel < 3; channel++) {
      const value = sample(at + (hasColor ? 2 * channel : 0));
      texels[4 * index + channel] = isSrgb ? decodeSrgb(value) : value;
    }
    texels[4 * index + 3] = hasAlpha ? sample(at + pixelBytes - 2) : 1;
  }
  return { width, height, halves: new Uint16Array(texels.buffer) };
}

/** @param {Uint8Array} rows @param {number} rowBytes @param {number} pixelBytes */
function unfilter(rows, rowBytes, pixelBytes) {
  for (let row = 0; row < rows.length; row += rowBytes) {
    const filter = rows[row];
    for (let at = row + 1; at < row + rowBytes; at++) {
      const hasLeft = at - row > pixelBytes;
      const left = hasLeft ? rows[at - pixelBytes] : 0;
      const up = row > 0 ? rows[at - rowBytes] : 0;
      if (filter === 4) rows[at] += paeth(left, up, hasLeft && row > 0 ? rows[at - rowBytes - pixelBytes] : 0);
      else if (filter === 3) rows[at] += (left + up) >> 1;
      else if (filter > 0) rows[at] += filter === 1 ? left : up;
    }
  }
}

/** @param {number} left @param {number} up @param {number} corner @returns {number} */
function paeth(left, up, corner) {
  const toLeft = Math.abs(up - corner);
  const toUp = Math.abs(left - corner);
  const toCorner = Math.abs(left + up - 2 * corner);
  if (toLeft <= toUp && toLeft <= toCorner) return left;
  return toUp <= toCorner ? up : corner;
}
