// Changing cells: painting, and picking up, turning and placing patterns.

import { both, minus, moved, parseArea, plus, quarterTurned, sizeOf } from "./cells.js";

/** @import { App } from "./app.js" */
/** @import { Area, Cell } from "./cells.js" */
/** @import { Source } from "./messages.js" */
/** @typedef {"rotate90" | "rotate270" | "flip_x" | "flip_y"} Turn */

let heldVersions = 0;

/**
 * @param {App} app
 * @param {Cell[]} cells
 * @param {boolean} begins Whether this begins a stroke, which is undone as one.
 */
export function paint(app, cells, begins) {
  if (app.camera.zoom > 0) throw new Error("Zoom in to 1:1 or closer to draw single cells");
  return app.send("paint", { cells, state: app.tool === "erase" ? 0 : app.state, begins });
}

/**
 * Puts the held pattern under a cell.
 * @param {App} app
 * @param {Cell} cell
 */
export function carry(app, cell) {
  app.cursor = cell;
  if (app.held) app.held.at = minus(cell, app.held.grip);
}

/**
 * Holds what the session has taken up by its middle.
 * @param {App} app
 * @param {Area} bounds
 */
function grasp(app, bounds) {
  const last = minus(sizeOf(bounds), [1n, 1n]);
  const grip = both((axis) => last[axis] / 2n);
  app.held = { at: bounds[0], last, grip, from: null, version: ++heldVersions };
  carry(app, app.cursor ?? app.focus);
  return app.held;
}

/**
 * Takes up a pattern, which can then be placed any number of times.
 * @param {App} app
 * @param {Source} source
 * @param {Uint8Array<ArrayBuffer>} [bytes]
 */
export function hold(app, source, bytes) {
  return app.inTurn(async () => {
    const { bounds, warning } = await app.send("hold", { source }, bytes);
    grasp(app, parseArea(bounds));
    Object.assign(app, { selection: null, follows: false });
    if (warning) app.toasts.show(warning);
  });
}

/**
 * Takes up the selection, to move it. Its cells stay where they are until it is placed.
 * @param {App} app
 * @param {Cell} [cell] The one that it is held by.
 */
export function lift(app, cell) {
  return app.inTurn(async () => {
    const area = app.selection;
    if (!area) return;
    const bounds = parseArea((await app.send("hold", { source: { area } })).bounds);
    const held = grasp(app, bounds);
    held.from = { area, at: bounds[0] };
    if (cell) held.grip = minus(cell, bounds[0]);
    carry(app, plus(bounds[0], held.grip));
  });
}

/**
 * The bounds in the latest status may be those of an earlier step, so this pauses and asks.
 * @param {App} app
 */
export function selectAll(app) {
  return app.inTurn(async () => {
    const { bounds } = await app.send("selectAll");
    Object.assign(app, { held: null, selection: bounds && parseArea(bounds) });
  });
}

/** @param {App} app */
export function place(app) {
  if (!app.held) return;
  const { at, from } = app.held;
  if (!from) return app.send("place", { at });
  const to = moved(from.area, minus(at, from.at));
  Object.assign(app, { held: null, selection: to });
  return app.send("move", { area: from.area, orientation: "identity", to: to[0] });
}

/**
 * Turns or flips the held pattern, or else the selection, or else all the cells.
 * @param {App} app
 * @param {Turn} orientation
 */
export function turn(app, orientation) {
  return app.inTurn(async () => {
    if (app.held?.from) throw new Error("Place the selection first, and then turn it");
    if (app.held) {
      grasp(app, parseArea((await app.send("turnHeld", { orientation })).bounds));
      return;
    }
    if (!app.selection) await selectAll(app);
    const area = app.selection;
    if (!area) return;
    app.selection = orientation.startsWith("rotate") ? quarterTurned(area) : area;
    await app.send("move", { area, orientation, to: app.selection[0] });
  });
}

/**
 * Makes an edit after which the page has to look afresh.
 * @template {string} Verb
 * @param {App} app
 * @param {Verb} verb
 * @param {object} fields
 * @param {Uint8Array<ArrayBuffer>} [bytes]
 */
export function replace(app, verb, fields, bytes) {
  return app.inTurn(async () => {
    const reply = await app.send(verb, fields, bytes);
    Object.assign(app, { willFit: true, selection: null, held: null });
    return reply;
  });
}

/**
 * @param {App} app
 * @param {Uint8Array<ArrayBuffer>} text A rule, or the text of a rule file.
 */
export async function setRule(app, text) {
  const { words } = app.status.board;
  const { board } = await app.send("rule", { focus: app.focus }, text);
  app.held = null;
  app.willFit ||= board.words !== words;
}
