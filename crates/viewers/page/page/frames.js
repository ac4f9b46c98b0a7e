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
 * Gets the status, along with what the page had asked for until then.
 * @param {App} app
 */
async function getNews(app) {
  const { willFit, requestsSent, answer } = app;
  app.willFit = false;
  return { willFit, requestsSent, answer, status: await app.link.ask("status") };
}

/** @typedef {Awaited<ReturnType<typeof getNews>>} News */

/**
 * Takes a status and gets its blocks. The camera moves only with those, so following does not flicker.
 * @param {App} app
 * @param {Scene} scene
 * @param {News} news
 */
async function take(app, scene, { willFit, requestsSent, answer, status }) {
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
    const isBehind = status.isWaiting || app.requestsSent > requestsSent;
    const { isPaused, tempo } = isBehind ? app.status : status;
    app.status = { ...status, isPaused, tempo };
    app.requestsShown = requestsSent;
  }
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

  /** @param {unknown} error */
  function complain(error) {
    if (!app.link.closed) app.toasts.show(messageOf(error), true);
    return null;
  }

  function askForNews() {
    isStale = false;
    return getNews(app).catch(complain);
  }

  async function ask() {
    isAsking = true;
    /** @type {Promise<News | null> | null} */
    let next = null;
    while ((next || isStale) && !app.link.closed) {
      const frame = nextFrame();
      /** @type {News | null} */
      const news = await (next ?? askForNews());
      const taken = news && take(app, scene, news).catch(complain);
      // A notebook takes some 40 ms over a reply, so the next status travels with these blocks.
      next = news?.status.isBusy || news?.status.isIdentifying ? askForNews() : null;
      await taken;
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
