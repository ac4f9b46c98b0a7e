// All that surrounds the canvas, brought up to date.

import { clamp } from "./camera.js";
import { brief, overlap, sizeOf } from "./cells.js";
import { find, findAll, sentence, write } from "./dom.js";
import { css } from "./scene.js";

/** @import { App } from "./app.js" */

/** The pixels between the answer and what it is about, or the edge. */
const GAP = 16;

/** The pixels along the edges that the tools take. */
const TOOLS = 64;

/** @param {App} app */
function textsOf({ status, camera, cursor, selection, answer }) {
  const { tempo, plot } = status;
  return {
    name: status.name ?? "Untitled pattern",
    rule: status.rule,
    board: sentence(status.board.words),
    generation: status.generation,
    target: status.target ? `Going to ${status.target}` : "Generation",
    population: status.population + (status.hidden ? ` (+${status.hidden} hidden)` : ""),
    engine: status.engine,
    speed: status.isPaused ? "paused" : (status.speed ?? "running"),
    tempo: `×${status.nextStep}${tempo.exponential ? ", growing" : ""}`,
    range: plot.least === plot.most ? "" : `${plot.least} to ${plot.most}`,
    scale: camera.scale,
    cursor: cursor ? `x ${brief(cursor[0])}   y ${brief(cursor[1])}` : "",
    size: selection ? sizeOf(selection).map(brief).join(" × ") : "",
    answer: sentence(answer?.text ?? "Identifying…"),
  };
}

/** @param {App} app */
function visibleOf(app) {
  const { status, selection, held, bounds } = app;
  const isIdle = !held && !selection && !app.glide && !app.willFit;
  return {
    selected: selection && !held,
    holding: held,
    turnable: held ? !held.from : selection,
    editing: selection || held,
    states: status.colours && app.tool === "draw",
    answer: app.answer,
    pointing: app.cursor,
    empty: isIdle && !bounds,
    lost: isIdle && bounds && !overlap(bounds, app.camera.sight),
    unsaved: status.isUnsaved,
  };
}

/** @param {App} app */
function showState({ root, status: { colours }, state }) {
  if (!colours) return;
  const input = find(root, "#state", HTMLInputElement);
  input.max = String(colours.length - 1);
  if (!input.matches(":focus")) input.value = String(state);
  input.style.borderBottomColor = css(colours[state]);
}

/**
 * Puts the answer to the right of what it is about, or else to the left, or else below.
 * @param {App} app
 */
function placeAnswer({ root, camera, answer, bounds }) {
  const [card, area] = [find(root, "#answer"), answer?.area ?? bounds];
  const corners = area ? camera.cornersOf(area) : [camera.middle, camera.middle];
  const [[left, top], [right, bottom]] = corners;
  const [width, height] = [card.offsetWidth + GAP, card.offsetHeight + GAP];
  const [lastX, lastY] = [camera.size[0] - width, camera.size[1] - height - TOOLS];
  const beside = [right + GAP, left - width].find((x) => TOOLS <= x && x <= lastX);
  const [x, y] = beside === undefined ? [left, bottom + GAP] : [beside, top];
  card.style.translate = `${clamp(x, GAP, lastX)}px ${clamp(y, TOOLS, lastY)}px`;
}

/**
 * Says so if the link is closed or slow.
 * @param {HTMLElement} root
 * @param {import("./link.js").Link} link
 * @param {boolean} isAlone
 */
export function showLink(root, link, isAlone) {
  const late = isAlone ? "Working…" : "Waiting for the kernel…";
  find(root, "#link").hidden = !(link.closed || link.isLate);
  find(root, "#reconnect").hidden = !(link.closed && isAlone);
  write(find(root, "#link p"), link.closed || late);
  root.classList.toggle("closed", Boolean(link.closed));
  if (!link.closed) return;
  for (const dialog of root.querySelectorAll("dialog")) dialog.close();
  for (const part of findAll(root, "header, footer, .bar")) part.inert = true;
}

/** @param {App} app */
export function showPanels(app) {
  const { root, status } = app;
  if (app.link.closed) status.isPaused = true;
  if (app.state >= (status.colours?.length ?? 2)) app.state = 1;
  /** @type {[Record<string, string>, Record<string, unknown>]} */
  const [texts, visible] = [textsOf(app), visibleOf(app)];
  for (const it of findAll(root, "[data-text]")) write(it, texts[it.dataset.text ?? ""]);
  for (const it of findAll(root, "[data-when]")) {
    const wasInUse = it.matches(":focus-within");
    it.toggleAttribute("hidden", !visible[it.dataset.when ?? ""]);
    if (wasInUse && it.hidden) app.canvas.focus({ preventScroll: true });
  }

  /** @type {Record<string, boolean>} */
  const pressed = {
    [app.tool]: true,
    follow: app.follows,
    grid: app.showsGrid,
    run: !status.isPaused,
  };
  for (const button of findAll(root, "[aria-pressed]")) {
    const isPressed = String(pressed[button.dataset.action ?? ""] ?? false);
    if (button.ariaPressed !== isPressed) button.ariaPressed = isPressed;
  }
  find(root, "[data-action=undo]").ariaDisabled = String(!status.canUndo);
  find(root, "[data-action=redo]").ariaDisabled = String(!status.canRedo);
  root.classList.toggle("dark", app.isDark);
  app.canvas.className = app.held ? "holding" : app.tool;

  const { heights, least, most, since } = status.plot;
  const level = heights.length > 1 ? heights : [heights[0], heights[0]];
  const points = level.map((height, i) => `${(200 * i) / (level.length - 1)},${100 - height}`);
  find(root, "#plot polyline", SVGElement).setAttribute("points", points.join(" "));
  find(root, "#plot").title = `Population since generation ${since}: from ${least} to ${most}`;
  showState(app);
  if (app.answer) placeAnswer(app);
  if (app.isAlone) document.title = status.name ? `${status.name} · lifeleap` : "lifeleap";
}
