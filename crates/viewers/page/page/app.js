// All that the page itself knows: the camera, the tool and the selection, and the latest status.

import { Camera } from "./camera.js";
import { both, parseArea, plus } from "./cells.js";
import { find, messageOf } from "./dom.js";
import { toJson } from "./link.js";
import { Toasts } from "./toasts.js";

/** @import { Pixel } from "./camera.js" */
/** @import { Area, Cell } from "./cells.js" */
/** @import { Link } from "./link.js" */
/** @import { Hello, Reply, Status } from "./messages.js" */
/** @typedef {"pan" | "draw" | "erase" | "select"} Tool */

/**
 * A pattern that follows the cursor until it is placed.
 * @typedef {object} Held
 * @property {Cell} at Its top-left cell.
 * @property {Cell} last Its bottom-right cell, from the top-left.
 * @property {Cell} grip The cell that is under the cursor, likewise.
 * @property {{area: Area, at: Cell} | null} from The selection that is moved, and where this was.
 * @property {number} version
 */

/**
 * What the camera has yet to do: zoom about a place that stays at a pixel, or pan.
 * @typedef {{zoom: number, place: Cell, pixel: Pixel} | {by: Pixel}} Glide
 */

/** A browser stores only a few million characters for a page. */
const MAX_KEPT_COPY = 1e6;

export class App {
  camera = new Camera();
  /** @type {Glide | null} */
  glide = null;
  follows = false;
  willFit = true;
  showsGrid = true;
  isDark = false;
  /** @type {Tool} */
  tool = "pan";
  /** The state that is drawn. */
  state = 1;
  /** @type {Cell | null} The cell that the pointer or the arrow keys are on. */
  cursor = null;
  /** @type {Area | null} */
  selection = null;
  /** @type {Held | null} */
  held = null;
  /** @type {{area: Area | null, text: string | null} | null} What was asked about, and the answer. */
  answer = null;
  /** The text that was copied last. */
  copied = "";
  /** The requests so far that change the status, and those that the latest status tells of. */
  requestsSent = 0;
  requestsShown = 0;
  /** @type {Promise<unknown> | null} */
  #turn = null;
  /** Has the page drawn again. */
  redraw = () => {};
  /** The same, with a new status and new blocks. */
  wake = () => {};

  /**
   * @param {HTMLElement} root
   * @param {Link} link
   * @param {Hello} hello
   * @param {Status} status
   * @param {boolean} isAlone Whether it has a tab to itself.
   */
  constructor(root, link, hello, status, isAlone) {
    this.root = root;
    this.link = link;
    this.hello = hello;
    this.status = status;
    this.isAlone = isAlone;
    this.canvas = find(root, "canvas", HTMLCanvasElement);
    this.toasts = new Toasts(find(root, "#toasts"));
  }

  get bounds() {
    return this.status.bounds && parseArea(this.status.bounds);
  }

  /** Whether keys, the wheel and the clipboard are meant for the viewer. */
  get hasFocus() {
    return this.isAlone || this.root.matches(":focus-within");
  }

  /** The cell in the middle of the screen. */
  get focus() {
    return this.camera.cellAt(this.camera.middle);
  }

  /** @type {(held: Held) => Area} */
  heldArea = ({ at, last }) => [at, plus(at, last)];

  /**
   * The board's cells. A side without end reaches as far as `extent` does.
   * @param {Area} extent
   * @returns {Area}
   */
  boardArea(extent, { sides } = this.status.board) {
    const first = both((axis) => (sides[axis] ? -BigInt(sides[axis] >> 1) : extent[0][axis]));
    const last = both((axis) => (sides[axis] ? BigInt((sides[axis] - 1) >> 1) : extent[1][axis]));
    return [first, last];
  }

  /**
   * Asks for something that changes the status.
   * @template {string} Verb
   * @param {Verb} verb
   * @param {object} [fields]
   * @param {Uint8Array<ArrayBuffer>} [bytes]
   * @returns {Promise<Reply<Verb>>}
   */
  send(verb, fields, bytes) {
    const reply = this.link.ask(verb, fields, bytes);
    this.requestsSent++;
    this.wake();
    return reply;
  }

  /**
   * Does what the user asked for, and shows what comes of it, or its error.
   * @param {() => unknown} work
   */
  async attempt(work) {
    while (this.#turn) await this.#turn;
    try {
      await work();
    } catch (error) {
      if (!this.link.closed) this.toasts.show(messageOf(error), true);
    }
    this.wake();
  }

  /**
   * Does work that sets the selection or what is held. Keys that are typed ahead wait for it.
   * @template T
   * @param {() => Promise<T>} work
   */
  inTurn(work) {
    const done = work();
    const release = () => {
      if (this.#turn === turn) this.#turn = null;
    };
    const turn = done.then(release, release);
    this.#turn = turn;
    return done;
  }

  /** What a reload needs, besides what the session keeps. */
  view() {
    const { camera, follows, showsGrid, isDark, tool, state, selection } = this;
    const { centre, zoom } = camera;
    const copied = this.copied.length <= MAX_KEPT_COPY ? this.copied : "";
    const rest = { follows, showsGrid, isDark, tool, state, copied };
    return toJson({ centre, zoom, selection, rest });
  }

  /** @param {string} view */
  restore(view) {
    const { centre, zoom, selection, rest } = JSON.parse(view);
    Object.assign(this.camera, { centre: centre.map(BigInt), zoom });
    Object.assign(this, rest, { selection: selection && parseArea(selection), willFit: false });
  }
}
