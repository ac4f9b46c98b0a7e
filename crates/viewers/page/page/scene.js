// The canvas: the board, the cells, the grid, the selection and the cursor.

import { clamp } from "./camera.js";
import { both } from "./cells.js";
import { Layer } from "./layer.js";

/** @import { App } from "./app.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Area } from "./cells.js" */
/** @import { Status } from "./messages.js" */
/** @typedef {[red: number, green: number, blue: number]} Colour */

/** The grid shows once a cell is this many pixels wide, and every so many lines is stronger. */
const GRID_FROM = 6;
const MAJOR = 10n;

/** @type {Record<"dark" | "light", Record<"paper" | "ink" | "accent", Colour>>} */
const THEMES = {
  dark: { paper: [14, 17, 23], ink: [244, 246, 250], accent: [98, 168, 245] },
  light: { paper: [255, 255, 255], ink: [16, 20, 28], accent: [31, 98, 181] },
};

/** @type {(colour: Colour, opacity?: number) => string} */
export const css = (colour, opacity = 1) => `rgb(${colour.join(" ")} / ${opacity})`;

/** @type {(colour: Colour, other: Colour, share: number) => string} */
const mixed = (colour, other, share) =>
  `rgb(${colour.map((channel, i) => channel + share * (other[i] - channel)).join(" ")})`;

/**
 * A rule of over two states brings its own paper, and the marks on it are those that suit that.
 * @param {Status} status
 * @param {boolean} isDark
 */
function themeOf({ colours }, isDark) {
  if (!colours) return isDark ? THEMES.dark : THEMES.light;
  const [red, green, blue] = colours[0];
  return { ...(red + green + blue < 384 ? THEMES.dark : THEMES.light), paper: colours[0] };
}

/**
 * The pixel for each state, or else for each shade of `ink`.
 * @param {Status} status
 * @param {Colour} ink
 */
function palette({ colours }, ink) {
  const channels = new Uint8Array(4 * 256);
  for (let byte = 1; byte < 256; byte++) {
    channels.set(colours ? [...(colours[byte] ?? ink), 255] : [...ink, byte], 4 * byte);
  }
  return new Uint32Array(channels.buffer);
}

export class Scene {
  #cells = new Layer(false);
  #held = new Layer(true);
  #app;
  #context;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    const context = app.canvas.getContext("2d", { alpha: false });
    this.#context = /** @type {CanvasRenderingContext2D} */ (context);
  }

  /**
   * Gets the blocks that `camera` sees of a pattern with this status.
   * @param {Camera} camera
   * @param {Status} status
   * @param {Area | null} bounds
   */
  async fetch(camera, status, bounds) {
    const { link, held, isDark } = this.#app;
    const { ink, accent } = themeOf(status, isDark);
    const cells = bounds && camera.blocks(bounds, [0n, 0n]);
    const heldCells = held && camera.blocks([[0n, 0n], held.last], held.at);
    await Promise.all([
      this.#cells.update(link, cells, palette(status, ink), [status.version, isDark]),
      this.#held.update(link, heldCells, palette(status, accent), [held?.version, isDark]),
    ]);
  }

  draw() {
    const [app, context] = [this.#app, this.#context];
    const { camera, canvas, held, status } = app;
    const [width, height] = camera.size.map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const { paper, ink, accent } = themeOf(status, app.isDark);
    context.fillStyle = css(paper);
    context.fillRect(0, 0, width, height);
    this.#cells.draw(context, camera, [0n, 0n]);
    if (app.showsGrid) this.#grid(paper, ink);
    if (status.board.shape !== "plane") this.#board(paper, ink, accent);
    if (app.selection) this.#outline(app.selection, css(accent), css(accent, 0.16));
    if (held) {
      this.#outline(app.heldArea(held), css(accent, 0.6), css(paper, 0.5));
      this.#held.draw(context, camera, held.at);
    } else if (app.cursor && app.tool !== "pan" && camera.zoom < 0) {
      this.#outline([app.cursor, app.cursor], css(accent), "transparent");
    }
  }

  /**
   * The left, top, width and height in device pixels, cut off a little outside the screen.
   * @param {Area} area
   * @returns {[number, number, number, number]}
   */
  #box(area) {
    const { camera } = this.#app;
    const [[left, top], [right, bottom]] = camera.cornersOf(area).map((pixel) => {
      const near = both((axis) => clamp(pixel[axis], -9, camera.size[axis] + 9));
      return near.map((it) => Math.round(it * devicePixelRatio));
    });
    return [left, top, right - left, bottom - top];
  }

  /**
   * @param {Area} area
   * @param {string} line
   * @param {string} fill
   * @param {number[]} dashes
   */
  #outline(area, line, fill, dashes = []) {
    const [context, [left, top, width, height]] = [this.#context, this.#box(area)];
    const lineWidth = Math.round(2 * devicePixelRatio);
    Object.assign(context, { fillStyle: fill, strokeStyle: line, lineWidth });
    context.setLineDash(dashes);
    context.fillRect(left, top, width, height);
    const half = lineWidth / 2;
    context.strokeRect(left - half, top - half, width + lineWidth, height + lineWidth);
  }

  /**
   * Covers what is off the board. Edges that are joined are dashed.
   * @param {Colour} paper
   * @param {Colour} ink
   * @param {Colour} accent
   */
  #board(paper, ink, accent) {
    const [app, context] = [this.#app, this.#context];
    const [first, last] = app.camera.sight;
    const span = both((axis) => last[axis] - first[axis]);
    const board = app.boardArea([
      both((axis) => first[axis] - span[axis]),
      both((axis) => last[axis] + span[axis]),
    ]);
    const outside = new Path2D();
    outside.rect(0, 0, app.canvas.width, app.canvas.height);
    outside.rect(...this.#box(board));
    context.fillStyle = mixed(paper, ink, 0.08);
    context.fill(outside, "evenodd");
    this.#outline(
      board,
      css(accent),
      "transparent",
      app.status.board.shape === "torus" ? [8, 6] : [],
    );
  }

  /**
   * @param {Colour} paper
   * @param {Colour} ink
   */
  #grid(paper, ink) {
    const [{ camera, canvas }, context] = [this.#app, this.#context];
    const side = 2 ** -camera.zoom;
    if (side < GRID_FROM - 1e-6) return;
    const first = camera.cellAt([0, 0]);
    const start = camera.pixelOf(first);
    for (const isMajor of [false, true]) {
      context.fillStyle = mixed(paper, ink, isMajor ? 0.14 : 0.06);
      for (const axis of [0, 1]) {
        for (let i = 0; start[axis] + i * side < camera.size[axis]; i++) {
          if (((first[axis] + BigInt(i)) % MAJOR === 0n) !== isMajor) continue;
          const at = Math.round((start[axis] + i * side) * devicePixelRatio);
          if (axis === 0) context.fillRect(at, 0, 1, canvas.height);
          else context.fillRect(0, at, canvas.width, 1);
        }
      }
    }
  }
}
