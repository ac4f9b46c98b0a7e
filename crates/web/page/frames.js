// The two loops. One asks the session how things stand, and the other draws what there is. Neither
// runs while nothing changes.

import { parseArea } from "./cells.js";
import { messageOf } from "./dom.js";
import { advanceGlide, fitted, following } from "./looking.js";
import { showPanels } from "./panels.js";
import { Scene } from "./scene.js";

/** @import { App } from "./app.js" */

/** A hidden tab draws no frames, and asks every so many milliseconds to keep its run going. */
const HIDDEN_INTERVAL = 1000;

/** The most milliseconds that a frame counts as, in a glide. */
const LONGEST_FRAME = 34;

function nextFrame() {
  return new Promise((resolve) => {
    const finish = () => {
      clearTimeout(timer);
      cancelAnimationFrame(frame);
      resolve(undefined);
    };
    const timer = setTimeout(finish, HIDDEN_INTERVAL);
    const frame = requestAnimationFrame(finish);
  });
}

/**
 * Gets the status and its blocks. The camera moves only with those, so following does not flicker.
 * @param {App} app
 * @param {Scene} scene
 */
async function refresh(app, scene) {
  const { willFit, editsUnderWay, answer } = app;
  app.willFit = false;
  const status = await app.link.ask("status");
  const bounds = status.bounds && parseArea(status.bounds);
  let camera = app.follows ? following(app.camera, bounds) : null;
  if (willFit) camera = fitted(app, status, bounds);
  for (const { text, isError } of status.notices) app.toasts.show(text, isError);
  const isAsked = status.isIdentifying || status.answer !== null;
  if (answer && status.answer) answer.text = status.answer;
  try {
    await scene.fetch(camera ?? app.camera, status, bounds);
  } finally {
    if (camera) {
      Object.assign(app.camera, { centre: camera.centre, zoom: camera.zoom });
      app.glide = null;
    }
    // An answer from before an edit is about other cells.
    const isStale = !answer?.text || status.changes !== app.status.changes;
    if (app.answer === answer && !isAsked && isStale) app.answer = null;
    // A status from before the latest key must not undo what that key has shown.
    const isBehind = status.isWaiting || app.editsUnderWay > editsUnderWay;
    const { isPaused, tempo } = isBehind ? app.status : status;
    app.status = { ...status, isPaused, tempo };
    app.editsUnderWay -= editsUnderWay;
  }
  return status.isBusy || status.isIdentifying;
}

/** @param {App} app */
export function startFrames(app) {
  const scene = new Scene(app);
  let [isDrawDue, lastDrawn, isStale, isAsking] = [false, 0, false, false];

  /** @param {number} now */
  function draw(now) {
    const wasGliding = app.glide !== null;
    advanceGlide(app, Math.min(now - lastDrawn, LONGEST_FRAME));
    [isDrawDue, lastDrawn] = [false, now];
    scene.draw();
    showPanels(app);
    if (wasGliding) app.wake();
  }

  function redraw() {
    if (!isDrawDue) requestAnimationFrame(draw);
    isDrawDue = true;
  }

  async function ask() {
    isAsking = true;
    while (isStale && !app.link.closed) {
      isStale = false;
      const frame = nextFrame();
      try {
        if (await refresh(app, scene)) isStale = true;
      } catch (error) {
        if (!app.link.closed) app.toasts.show(messageOf(error), true);
      }
      redraw();
      await frame;
    }
    isAsking = false;
  }

  app.redraw = redraw;
  app.wake = () => {
    isStale = true;
    redraw();
    if (!isAsking) ask();
  };
}
