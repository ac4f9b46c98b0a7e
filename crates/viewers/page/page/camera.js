// Which cells are in sight.
//
// A place is a point of the plane in units of 2^-24 cells, as big integers. Only its distance from
// the middle of the screen ever becomes a float, so the view is as steady at 10^1000 as at 0.

import { both, minus, nearestIn, overlap, plus, sizeOf } from "./cells.js";

/** @import { Area, Cell } from "./cells.js" */
/** @typedef {[x: number, y: number]} Pixel In CSS pixels, from the top-left. */
/** @typedef {{corner: Cell, level: number, columns: number, rows: number}} Blocks */

/** The range of the zoom. */
export const CLOSEST = -6;
export const FURTHEST = 4096;

/** Fitting makes a cell at most this many pixels wide, and fills this share of the screen. */
const LARGEST_FITTED = 24;
const FITTED_SHARE = 0.86;

/** The bits of a place, and of a pixel, that are after the point. */
const PLACE_BITS = 24n;
const PIXEL_BITS = 16;

/** What is further off the screen than this many pixels is drawn as if it were there. */
const FAR = 1e6;

/** No pattern reaches beyond these places. */
const EDGE = 1n << (BigInt(FURTHEST) + PLACE_BITS);

/** A corner of the tree's squares. Blocks line up with those, so that panning changes no shade. */
const ORIGIN = /** @type {Cell} */ ([0n, 1n]);

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/** @param {bigint} number */
function log2(number) {
  const dropped = Math.max(0, 4 * number.toString(16).length - 52);
  return dropped + Math.log2(Number(number >> BigInt(dropped)));
}

export class Camera {
  /** @type {Cell} The place in the middle. */
  centre = [0n, 0n];
  /** A pixel is 2^zoom cells wide. */
  zoom = -4;
  /** @type {Pixel} */
  size = [1, 1];

  copy() {
    return Object.assign(new Camera(), this);
  }

  /** @returns {Pixel} */
  get middle() {
    return both((axis) => Math.floor(this.size[axis] / 2));
  }

  /** A block is 2^level cells wide: one cell, or the smallest square of the tree that fills a pixel. */
  get level() {
    return Math.max(0, Math.ceil(this.zoom));
  }

  /** The zoom as a shift of big integers, and the factor that is left for floats. */
  get #scale() {
    const whole = Math.floor(this.zoom);
    const shift = BigInt(whole - PIXEL_BITS) + PLACE_BITS;
    return { shift, factor: 2 ** (this.zoom - whole + PIXEL_BITS) };
  }

  /** @param {Pixel} pixel */
  placeAt(pixel) {
    const [{ shift, factor }, middle] = [this.#scale, this.middle];
    const offset = both((axis) => Math.round((pixel[axis] - middle[axis]) * factor));
    return both((axis) => this.centre[axis] + (BigInt(offset[axis]) << shift));
  }

  /** @param {Pixel} pixel */
  cellAt(pixel) {
    const place = this.placeAt(pixel);
    return both((axis) => place[axis] >> PLACE_BITS);
  }

  /**
   * The pixel at a cell's top-left.
   * @param {Cell} cell
   */
  pixelOf(cell) {
    const [{ shift, factor }, middle] = [this.#scale, this.middle];
    const offset = both((axis) => ((cell[axis] << PLACE_BITS) - this.centre[axis]) >> shift);
    return both((axis) => middle[axis] + clamp(Number(offset[axis]) / factor, -FAR, FAR));
  }

  /**
   * The pixels at an area's top-left and bottom-right.
   * @param {Area} area
   */
  cornersOf([first, last]) {
    return [this.pixelOf(first), this.pixelOf(plus(last, [1n, 1n]))];
  }

  /** @returns {Area} */
  get sight() {
    return [this.cellAt([0, 0]), this.cellAt(this.size)];
  }

  /** @param {Area} area */
  shows(area) {
    return String(overlap(area, this.sight)) === String(area);
  }

  /**
   * Moves so that a place is at a pixel.
   * @param {Cell} place
   * @param {Pixel} pixel
   */
  put(place, pixel) {
    const centre = plus(this.centre, minus(place, this.placeAt(pixel)));
    this.centre = nearestIn(centre, [both(() => -EDGE), both(() => EDGE)]);
  }

  /**
   * Centres an area, as close as shows all of it with a whole number of pixels to a block.
   * @param {Area} area
   */
  fit(area, closest = -Math.log2(LARGEST_FITTED)) {
    const size = sizeOf(area);
    const needed = both((axis) => log2(size[axis]) - Math.log2(this.size[axis] * FITTED_SHARE));
    const zoom = clamp(Math.max(...needed), closest, FURTHEST);
    this.zoom = zoom > 0 ? Math.ceil(zoom) : -Math.log2(Math.floor(2 ** -zoom + 1e-9));
    this.centre = both((axis) => (area[0][axis] + area[1][axis] + 1n) << (PLACE_BITS - 1n));
  }

  /**
   * The blocks in sight of a pattern that has these bounds and is drawn `offset` cells further on.
   * @param {Area} bounds
   * @param {Cell} offset
   * @returns {Blocks | null}
   */
  blocks(bounds, offset) {
    const sight = this.sight;
    const seen = overlap(bounds, [minus(sight[0], offset), minus(sight[1], offset)]);
    if (!seen) return null;
    const { level } = this;
    const shift = BigInt(level);
    const [first, last] = seen.map((cell) => both((axis) => (cell[axis] - ORIGIN[axis]) >> shift));
    const [columns, rows] = sizeOf([first, last]).map(Number);
    return { corner: both((axis) => (first[axis] << shift) + ORIGIN[axis]), level, columns, rows };
  }

  /** Pixels to cells, as on a map. */
  get scale() {
    const ratio = 2 ** Math.abs(this.zoom);
    const rounded = (ratio < 10 ? Math.round(10 * ratio) / 10 : Math.round(ratio)).toString();
    if (this.zoom <= 0) return `${rounded}:1`;
    return this.zoom <= 13 ? `1:${rounded}` : `1:2^${Math.round(this.zoom)}`;
  }
}
