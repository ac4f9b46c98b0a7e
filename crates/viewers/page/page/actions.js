// Every action, with its label and its keys. Buttons, tooltips and the help all come from this table.

import { openDialog } from "./dialogs.js";
import { lift, selectAll, turn } from "./editing.js";
import { openGallery } from "./gallery.js";
import { goalOf, zoomTo } from "./looking.js";
import { bringText, copy, cut } from "./transfer.js";

/** @import { App, Tool } from "./app.js" */
/** @import { Tempo } from "./messages.js" */

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {string[]} keys As `KeyboardEvent.key` has them, after `Ctrl+` for Control or Command.
 * @property {(app: App) => unknown} run
 */

/** The delays that slower and faster go through, in milliseconds. */
const DELAYS = [0, 5, 10, 20, 50, 100, 200, 500, 1000, 2000];

/** @type {(label: string, keys: string, run: (app: App) => unknown) => Action} */
const action = (label, keys, run) => ({ label, keys: keys.split(" ").filter(Boolean), run });

/**
 * A selection that is being moved is put down first, since its cells are about to change.
 * @type {(verb: string) => (app: App) => unknown}
 */
const running = (verb) => (app) => {
  if (app.held?.from) app.held = null;
  return app.send(verb);
};

/** @type {(name: string) => (app: App) => unknown} */
const opening = (name) => (app) => openDialog(app, name);

/** @type {(tool: Tool) => (app: App) => unknown} */
const choosing = (tool) => (app) => Object.assign(app, { tool, held: null });

/** @type {(flag: "follows" | "showsGrid" | "isDark") => (app: App) => unknown} */
const toggling = (flag) => (app) => Object.assign(app, { [flag]: !app[flag] });

/** @type {(doublings: number) => (app: App) => unknown} */
const zooming = (doublings) => (app) => zoomTo(app, Math.round(goalOf(app)) + doublings);

/** @type {(verb: string) => (app: App) => unknown} */
const returning = (verb) => (app) => Object.assign(app, { selection: null, held: null }).send(verb);

/**
 * A key that repeats may come before the next status, so the tempo is changed here too.
 * @type {(change: (tempo: Tempo) => Partial<Tempo>) => (app: App) => unknown}
 */
const pacing = (change) => (app) => {
  app.status.tempo = { ...app.status.tempo, ...change(app.status.tempo) };
  return app.send("tempo", app.status.tempo);
};

/** @type {(step: (step: bigint) => bigint) => (app: App) => unknown} */
const stepping = (change) => pacing(({ step }) => ({ step: String(change(BigInt(step))) }));

/** @type {(delay: (delay: number) => number | undefined) => (app: App) => unknown} */
const delaying = (change) => pacing(({ delay }) => ({ delay: String(change(+delay) ?? delay) }));

/** @param {App} app */
function runOrPause(app) {
  app.status.isPaused = !app.status.isPaused;
  return running(app.status.isPaused ? "pause" : "run")(app);
}

/** @param {App} app */
function identify(app) {
  app.answer = { area: app.selection, text: null };
  return app.send("identify", { area: app.selection });
}

/** @param {App} app */
function dismiss(app) {
  app.answer = null;
  return app.send("dismiss");
}

/**
 * Leaves the innermost of what is going on.
 * @param {App} app
 */
function leave(app) {
  if (app.held) app.held = null;
  else if (app.answer) return dismiss(app);
  else if (app.selection) app.selection = null;
  else return app.send("pause");
}

/** @param {App} app */
async function clear(app) {
  await returning("clear")(app);
  app.toasts.show("Cleared. Undo brings the cells back.");
}

/** @type {Record<string, Record<string, Action>>} */
export const GROUPS = {
  Run: {
    run: action("Run or pause", "Space", runOrPause),
    step: action("Step", "n .", running("step")),
    back: action("Step back", "b ,", running("back")),
    reset: action("Reset", "r", running("reset")),
    goTo: action("Go to a generation", "g", opening("goTo")),
    tempo: action("Step size and delay", "S", opening("tempo")),
    doubleStep: action(
      "Double the step",
      "]",
      stepping((step) => 2n * step),
    ),
    halveStep: action(
      "Halve the step",
      "[",
      stepping((step) => (step + 1n) / 2n),
    ),
    faster: action(
      "Shorter delay",
      ">",
      delaying((now) => DELAYS.findLast((it) => it < now)),
    ),
    slower: action(
      "Longer delay",
      "<",
      delaying((now) => DELAYS.find((it) => it > now)),
    ),
    exponential: action(
      "Exponential speed",
      "e",
      pacing((it) => ({ exponential: !it.exponential })),
    ),
  },
  Look: {
    zoomIn: action("Zoom in", "+ =", zooming(-1)),
    zoomOut: action("Zoom out", "-", zooming(1)),
    scale: action("Choose the scale", "z", opening("scale")),
    fit: action("Fit", "f", (app) => Object.assign(app, { willFit: true })),
    follow: action("Follow", "F", toggling("follows")),
    grid: action("Grid", "#", toggling("showsGrid")),
    theme: action("Light or dark", "L", toggling("isDark")),
    identify: action("Identify", "i", identify),
    dismiss: action("Close the answer", "", dismiss),
    about: action("Name and comments", "a", opening("about")),
    help: action("Keys", "?", opening("help")),
    leave: action("Put down, deselect or pause", "Escape", leave),
  },
  Edit: {
    pan: action("Pan", "1", choosing("pan")),
    draw: action("Draw", "2 d", choosing("draw")),
    erase: action("Erase", "3", choosing("erase")),
    select: action("Select", "4", choosing("select")),
    undo: action("Undo", "Ctrl+z u", returning("undo")),
    redo: action("Redo", "Ctrl+y U", returning("redo")),
    gallery: action("Built-in patterns", "p", openGallery),
    random: action("Random cells", "x", opening("random")),
    clear: action("Clear", "c", clear),
    rule: action("Rule", "R", opening("rule")),
    board: action("Board", "B", opening("board")),
    open: action("Open", "o", opening("open")),
    save: action("Save", "Ctrl+s s", opening("save")),
  },
  Selection: {
    selectAll: action("Select all", "Ctrl+a", (app) =>
      selectAll(Object.assign(app, { tool: "select" })),
    ),
    copy: action("Copy", "Ctrl+c", copy),
    cut: action("Cut", "Ctrl+x", cut),
    paste: action("Paste", "Ctrl+v", (app) =>
      app.copied ? bringText(app, true, app.copied) : openDialog(app, "open"),
    ),
    remove: action(
      "Delete",
      "Delete Backspace",
      (app) => app.selection && app.send("erase", { area: app.selection }),
    ),
    move: action("Move", "m", (app) => lift(app)),
    turnRight: action("Turn clockwise", "t", (app) => turn(app, "rotate90")),
    turnLeft: action("Turn anticlockwise", "T", (app) => turn(app, "rotate270")),
    flipX: action("Flip left and right", "h", (app) => turn(app, "flip_x")),
    flipY: action("Flip top and bottom", "v", (app) => turn(app, "flip_y")),
  },
};

/** @type {Record<string, Action>} */
export const ACTIONS = Object.assign({}, ...Object.values(GROUPS));
