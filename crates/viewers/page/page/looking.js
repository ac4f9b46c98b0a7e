// Moving the camera: gliding, fitting and following.

import { CLOSEST, clamp, FURTHEST } from "./camera.js";
import { both } from "./cells.js";

/** @import { App } from "./app.js" */
/** @import { Camera, Pixel } from "./camera.js" */
/** @import { Area } from "./cells.js" */
/** @import { Status } from "./messages.js" */

/** A glide covers two thirds of what is left in this many milliseconds. */
const EASE = 50;

/** A board is fitted whole if that takes at most this many doublings more than the cells do. */
const ROOMY = 5;

/**
 * The zoom that the camera is on its way to.
 * @param {App} app
 */
export const goalOf = ({ glide, camera }) => (glide && "zoom" in glide ? glide : camera).zoom;

/**
 * @param {App} app
 * @param {number} zoom
 * @param {Pixel} pixel The one that keeps its place.
 */
export function zoomTo(app, zoom, pixel = app.camera.middle) {
  const { glide, camera } = app;
  const isSame = glide && "zoom" in glide && String(glide.pixel) === String(pixel);
  const place = isSame ? glide.place : camera.placeAt(pixel);
  app.glide = { zoom: clamp(zoom, CLOSEST, FURTHEST), place, pixel };
  // Following would undo a zoom that cuts the pattern off.
  app.follows &&= zoom > camera.zoom;
}

/**
 * @param {App} app
 * @param {Pixel} by
 */
export function panBy(app, by) {
  const left = app.glide && "by" in app.glide ? app.glide.by : [0, 0];
  app.glide = { by: both((axis) => left[axis] + by[axis]) };
  app.follows = false;
}

/**
 * Takes the camera part of its way.
 * @param {App} app
 * @param {number} milliseconds Since the last time.
 */
export function advanceGlide(app, milliseconds) {
  const { camera, glide } = app;
  if (!glide) return;
  const isAbrupt = matchMedia("(prefers-reduced-motion)").matches;
  const left = "by" in glide ? Math.hypot(...glide.by) / 200 : Math.abs(glide.zoom - camera.zoom);
  const share = isAbrupt || left < 0.005 ? 1 : 1 - Math.exp(-milliseconds / EASE);
  if ("by" in glide) {
    const pixel = both((axis) => camera.middle[axis] + share * glide.by[axis]);
    camera.put(camera.placeAt(pixel), camera.middle);
    glide.by = both((axis) => (1 - share) * glide.by[axis]);
  } else {
    camera.zoom = glide.zoom - (1 - share) * (glide.zoom - camera.zoom);
    camera.put(glide.place, glide.pixel);
  }
  if (share === 1) app.glide = null;
}

/**
 * A camera on the whole board, or on the cells if there is none or they would be lost on it.
 * @param {App} app
 * @param {Status} status
 * @param {Area | null} bounds
 * @returns {Camera}
 */
export function fitted(app, status, bounds) {
  const [close, whole] = [app.camera.copy(), app.camera.copy()];
  const cells = bounds ?? both(() => both(() => 0n));
  close.fit(cells);
  whole.fit(app.boardArea(cells, status.board));
  return whole.zoom <= close.zoom + ROOMY ? whole : close;
}

/**
 * A camera that has the cells in sight again, if they have left it. It stays put until then, so that
 * an oscillator does not shake.
 * @param {Camera} camera
 * @param {Area | null} bounds
 */
export function following(camera, bounds) {
  if (!bounds || camera.shows(bounds)) return null;
  const next = camera.copy();
  next.fit(bounds, camera.zoom);
  return next;
}
