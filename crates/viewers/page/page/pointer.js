// The mouse, a pen and fingers. One pointer uses the tool, and two pan and zoom.

import { CLOSEST, clamp, FURTHEST } from "./camera.js";
import { both, overlap, spanning } from "./cells.js";
import { carry, lift, paint, place } from "./editing.js";
import { goalOf, zoomTo } from "./looking.js";

/** @import { App } from "./app.js" */
/** @import { Pixel } from "./camera.js" */

/**
 * What a pointer that is down does. Either part may return a promise.
 * @typedef {{move: (pixel: Pixel) => unknown, end?: () => unknown}} Gesture
 */

/** A pointer that has moved fewer pixels than this is still a tap. */
const TAP = 5;

/** The pixels of scrolling that double the zoom: by the wheel, and by pinching a touchpad. */
const WHEEL = 200;
const PINCH = 70;

/** @type {(a: Pixel, b: Pixel) => number} */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @type {(app: App, start: Pixel) => Gesture} */
function panning(app, start) {
  const place = app.camera.placeAt(start);
  const move = (/** @type {Pixel} */ pixel) => {
    app.camera.put(place, pixel);
    Object.assign(app, { follows: false, glide: null });
  };
  return { move };
}

/** @type {(app: App, start: Pixel) => Gesture} */
function painting(app, start) {
  let [last, begins] = [start, true];
  const move = (/** @type {Pixel} */ pixel) => {
    // A quick pointer skips cells, so the line is walked in half pixels.
    const steps = Math.ceil(2 * distance(last, pixel)) + 1;
    const along = Array.from({ length: steps + 1 }, (_, step) =>
      app.camera.cellAt(both((axis) => last[axis] + ((pixel[axis] - last[axis]) * step) / steps)),
    );
    const cells = along.filter((cell, i) => (i ? String(cell) !== String(along[i - 1]) : begins));
    const sent = cells.length > 0 && paint(app, cells, begins);
    [last, begins] = [pixel, false];
    return sent;
  };
  return { move };
}

/** @type {(app: App) => Gesture} */
function placing(app) {
  return { move: (pixel) => carry(app, app.camera.cellAt(pixel)), end: () => place(app) };
}

/**
 * A drag selects, or moves the selection if it starts inside. A tap drops the selection.
 * @type {(app: App, start: Pixel) => Gesture}
 */
function selecting(app, start) {
  const first = app.camera.cellAt(start);
  const isInside = app.selection && overlap(app.selection, [first, first]);
  let isDrag = false;
  /** @type {Promise<void> | undefined} */
  let lifted;
  return {
    async move(pixel) {
      isDrag ||= distance(start, pixel) >= TAP;
      if (!isDrag) return;
      if (isInside) {
        lifted ??= lift(app, first);
        await lifted;
        carry(app, app.camera.cellAt(pixel));
      } else {
        app.selection = spanning(first, app.camera.cellAt(pixel));
      }
    },
    async end() {
      if (!isDrag) app.selection = null;
      await lifted;
      await place(app);
    },
  };
}

/** @type {(app: App, start: Pixel, button: number) => Gesture} */
function gestureFor(app, start, button) {
  if (button !== 0) return panning(app, start);
  if (app.held) return placing(app);
  return { pan: panning, draw: painting, erase: painting, select: selecting }[app.tool](app, start);
}

/**
 * @param {App} app
 * @param {Map<number, Pixel>} pointers
 * @returns {Gesture}
 */
function pinching(app, pointers) {
  const measure = () => {
    const [a, b = a] = pointers.values();
    return { middle: both((axis) => (a[axis] + b[axis]) / 2), spread: Math.max(distance(a, b), 1) };
  };
  const [start, { zoom }] = [measure(), app.camera];
  const pan = panning(app, start.middle);
  const move = () => {
    const { middle, spread } = measure();
    app.camera.zoom = clamp(zoom - Math.log2(spread / start.spread), CLOSEST, FURTHEST);
    pan.move(middle);
  };
  return { move };
}

/** @param {App} app */
export function listenToPointers(app) {
  const { canvas } = app;
  /** @type {Map<number, Pixel>} */
  const pointers = new Map();
  /** @type {Gesture | null} */
  let gesture = null;
  /** @type {Pixel | null} Where a finger waits, since a second one may come and make it a pinch. */
  let waiting = null;

  /** @type {(event: MouseEvent) => Pixel} */
  const pixelOf = ({ clientX, clientY }) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };

  canvas.addEventListener("pointerdown", (event) => {
    const pixel = pixelOf(event);
    canvas.setPointerCapture(event.pointerId);
    canvas.focus({ preventScroll: true });
    app.toasts.clear();
    pointers.set(event.pointerId, pixel);
    gesture = pointers.size > 1 ? pinching(app, pointers) : gestureFor(app, pixel, event.button);
    waiting = pointers.size === 1 && event.pointerType === "touch" ? pixel : null;
    const begun = gesture;
    if (!waiting) app.attempt(() => begun.move(pixel));
  });

  canvas.addEventListener("pointermove", (event) => {
    const pixel = pixelOf(event);
    if (pointers.has(event.pointerId)) pointers.set(event.pointerId, pixel);
    if (waiting && distance(waiting, pixel) < TAP) return;
    waiting = null;
    if (!gesture && !app.held) {
      app.cursor = app.camera.cellAt(pixel);
      return app.redraw();
    }
    const current = gesture;
    app.attempt(async () => {
      const moved = current?.move(pixel);
      carry(app, app.camera.cellAt(pixel));
      await moved;
    });
  });

  canvas.addEventListener("pointerup", (event) => {
    const [ended, tap] = [gesture, waiting];
    pointers.delete(event.pointerId);
    [gesture, waiting] = [null, null];
    app.attempt(() => Promise.all([tap && ended?.move(tap), ended?.end?.()]));
  });

  canvas.addEventListener("pointercancel", (event) => {
    pointers.delete(event.pointerId);
    [gesture, waiting] = [null, null];
  });

  canvas.addEventListener("pointerleave", () => {
    if (!app.held) app.cursor = null;
    app.redraw();
  });

  canvas.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    event.stopPropagation();
  });

  canvas.addEventListener("wheel", (event) => {
    // A notebook scrolls past a viewer that is not in use.
    if (!app.hasFocus && !event.ctrlKey) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 33);
    zoomTo(app, goalOf(app) + pixels / (event.ctrlKey ? PINCH : WHEEL), pixelOf(event));
    app.wake();
  });
}
