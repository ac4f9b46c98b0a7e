// A pattern's blocks as a picture. It is drawn wherever the camera now puts it, so panning and
// zooming never wait for the session.

import { plus } from "./cells.js";
import { toJson } from "./link.js";

/** @import { Blocks, Camera } from "./camera.js" */
/** @import { Cell } from "./cells.js" */
/** @import { Link } from "./link.js" */

/** Under this many device pixels to a block, uneven blocks show, so they are blended instead. */
const CRISP = 3;

/**
 * Undoes `src/blocks.rs`.
 * @param {Uint8Array} bytes
 * @param {Uint32Array} palette
 * @param {Uint32Array} pixels
 */
function unpack(bytes, palette, pixels) {
  pixels.fill(0);
  for (let from = 0, to = 0; from < bytes.length; from++) {
    if (bytes[from] === 0) to += bytes[++from];
    else pixels[to++] = palette[bytes[from]];
  }
}

export class Layer {
  /** @type {Blocks | null} */
  #blocks = null;
  /** What tells this picture from any other. */
  #key = "";
  // These two only grow, since making them anew costs more than a frame's other work.
  #context = /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d")
  );
  #memory = new ArrayBuffer(0);
  #held;

  /** @param {boolean} held Whether this is the pattern that is about to be placed. */
  constructor(held) {
    this.#held = held;
  }

  /**
   * Fetches these blocks unless it has them.
   * @param {Link} link
   * @param {Blocks | null} blocks
   * @param {Uint32Array} palette The pixel for each byte.
   * @param {unknown} version It changes whenever the cells or the palette do.
   */
  async update(link, blocks, palette, version) {
    const key = toJson([blocks, version]);
    if (blocks && key !== this.#key) {
      const { bytes } = await link.ask("look", { held: this.#held, ...blocks });
      this.#paint(bytes, blocks, palette);
    }
    [this.#blocks, this.#key] = [blocks, key];
  }

  /**
   * @param {Uint8Array} bytes
   * @param {Blocks} blocks
   * @param {Uint32Array} palette
   */
  #paint(bytes, { columns, rows }, palette) {
    const [{ canvas }, length] = [this.#context, columns * rows];
    if (this.#memory.byteLength < 4 * length) this.#memory = new ArrayBuffer(5 * length);
    if (canvas.width < columns) canvas.width = columns;
    if (canvas.height < rows) canvas.height = rows;
    unpack(bytes, palette, new Uint32Array(this.#memory, 0, length));
    const channels = new Uint8ClampedArray(this.#memory, 0, 4 * length);
    this.#context.putImageData(new ImageData(channels, columns), 0, 0);
  }

  /**
   * @param {CanvasRenderingContext2D} context It counts in device pixels.
   * @param {Camera} camera
   * @param {Cell} offset
   */
  draw(context, camera, offset) {
    if (!this.#blocks) return;
    const { corner, level, columns, rows } = this.#blocks;
    const [left, top] = camera.pixelOf(plus(corner, offset)).map((it) => it * devicePixelRatio);
    const side = 2 ** (level - camera.zoom) * devicePixelRatio;
    if (side > context.canvas.width) return;
    context.imageSmoothingEnabled = side < CRISP && Math.abs(side - Math.round(side)) > 1e-6;
    const [x, y, width, height] = [Math.round(left), Math.round(top), columns * side, rows * side];
    context.drawImage(this.#context.canvas, 0, 0, columns, rows, x, y, width, height);
  }
}
