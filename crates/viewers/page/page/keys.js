// From keys and buttons to actions. On the canvas, the arrows and Enter stand in for a pointer.

import { ACTIONS, GROUPS } from "./actions.js";
import { both, plus, spanning } from "./cells.js";
import { find, findAll, make } from "./dom.js";
import { carry, paint, place } from "./editing.js";
import { panBy } from "./looking.js";

/** @import { Action } from "./actions.js" */
/** @import { App } from "./app.js" */

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The browser makes clipboard events of these. */
const CLIPBOARD_KEYS = ["Ctrl+c", "Ctrl+x", "Ctrl+v"];

/** The cells that the cursor moves with Shift, and the pixels that the camera does without. */
const LEAP = 10;
const PAN = 80;

/** @param {KeyboardEvent} event */
function nameOf({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  // Windows reports AltGr as Control and Alt together.
  if (!(ctrlKey || metaKey) || altKey) return key === " " ? "Space" : key;
  const name = `Ctrl+${key.toLowerCase()}`;
  return shiftKey && name === "Ctrl+z" ? "Ctrl+y" : name;
}

/**
 * Pans, or moves the cursor. With Shift that goes further, or selects.
 * @param {App} app
 * @param {[number, number]} direction
 * @param {boolean} isShifted
 */
function arrow(app, direction, isShifted) {
  const { camera, selection } = app;
  if (app.tool === "pan" && !app.held) {
    return panBy(
      app,
      both((axis) => direction[axis] * (isShifted ? camera.size[axis] / 2 : PAN)),
    );
  }
  const selects = isShifted && app.tool === "select" && !app.held;
  const cells = isShifted && !selects ? LEAP : 1;
  const from = app.cursor ?? app.focus;
  const to = plus(
    from,
    both((axis) => BigInt(direction[axis] * cells) << BigInt(camera.level)),
  );
  if (selects) {
    // The corner opposite the cursor stays.
    const [first, last] = selection ?? [from, from];
    app.selection = spanning(
      both((axis) => (first[axis] === from[axis] ? last : first)[axis]),
      to,
    );
  }
  carry(app, to);
  if (!camera.shows([to, to]))
    panBy(
      app,
      both((axis) => camera.pixelOf(to)[axis] - camera.middle[axis]),
    );
}

/** @param {App} app */
function enter(app) {
  app.cursor ??= app.focus;
  if (app.held) return place(app);
  if (app.tool === "draw" || app.tool === "erase") return paint(app, [app.cursor], true);
}

/**
 * What a key does, if anything.
 * @param {App} app
 * @param {KeyboardEvent} event
 * @returns {Action["run"] | undefined}
 */
function meaningOf(app, event) {
  const [name, target] = [nameOf(event), /** @type {Element} */ (event.composedPath()[0])];
  const direction = ARROWS[name];
  if (target.id === "state" && ["Enter", "Escape"].includes(name)) return () => app.canvas.focus();
  if (target.closest("dialog, input") || CLIPBOARD_KEYS.includes(name)) return;
  // These are the browser's. Some keyboards need Alt for the other characters.
  if (event.altKey && /^\w+$/.test(name)) return;
  if (target.matches("button") && (name === "Space" || name === "Enter")) return;
  if (direction) return () => arrow(app, direction, event.shiftKey);
  if (name === "Enter") return enter;
  return Object.values(ACTIONS).find(({ keys }) => keys.includes(name))?.run;
}

/** @param {App} app */
function fillHelp(app) {
  /** @param {Action} action */
  const row = ({ label, keys }) => [
    make("dt", {}, label),
    make("dd", {}, ...keys.map((key) => make("kbd", {}, key))),
  ];
  const sections = Object.entries(GROUPS).map(([heading, actions]) => {
    const rows = Object.values(actions).filter(({ keys }) => keys.length > 0);
    return make("section", {}, make("h3", {}, heading), make("dl", {}, ...rows.flatMap(row)));
  });
  find(app.root, "#keys").append(...sections);
}

/** @param {App} app */
export function listenToControls(app) {
  const [menu, more] = [find(app.root, "#menu"), find(app.root, "#more")];
  /** @param {boolean} isOpen */
  const showMenu = (isOpen) => {
    menu.hidden = !isOpen;
    more.ariaExpanded = String(isOpen);
  };
  /** @param {Action["run"]} run */
  const perform = (run) => {
    if (menu.matches(":focus-within")) app.canvas.focus({ preventScroll: true });
    showMenu(false);
    app.toasts.clear();
    app.attempt(() => run(app));
  };

  more.addEventListener("click", () => showMenu(Boolean(menu.hidden)));
  app.canvas.addEventListener("pointerdown", () => showMenu(false));
  for (const button of findAll(app.root, "[data-action]")) {
    const { label, keys, run } = ACTIONS[button.dataset.action ?? ""];
    button.title = keys.length > 0 ? `${label} (${keys[0]})` : label;
    if (!button.querySelector(":not(svg, use)")) button.ariaLabel = label;
    button.addEventListener("click", (event) => {
      // After a click, as against Enter, Space should run the pattern and not press this again.
      if (event.detail > 0) app.canvas.focus({ preventScroll: true });
      perform(run);
    });
  }
  (app.isAlone ? document.body : app.root).addEventListener("keydown", (event) => {
    event.stopPropagation();
    const run = event.key === "Escape" && !menu.hidden ? () => {} : meaningOf(app, event);
    if (!run) return;
    event.preventDefault();
    perform(run);
  });
  fillHelp(app);
}
