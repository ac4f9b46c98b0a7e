// Patterns in and out: the clipboard, dropped files and downloads. The browser reads and writes every
// file, and the session sees only bytes.

import { make } from "./dom.js";
import { hold, replace, setRule } from "./editing.js";

/** @import { App } from "./app.js" */
/** @import { Source } from "./messages.js" */

/** How often to ask whether a file has been made, in milliseconds. */
const POLL = 30;

/** How long a download has to fetch its bytes, in milliseconds. */
const DOWNLOAD_TIME = 60_000;

/**
 * Shows a pattern in place of the present one, or else holds it for placing.
 * @param {App} app
 * @param {boolean} isAdded
 * @param {Source} source
 * @param {Uint8Array<ArrayBuffer>} [bytes]
 */
export async function bring(app, isAdded, source, bytes) {
  if (isAdded) return hold(app, source, bytes);
  const hadWork = app.status.isUnsaved;
  const { warning } = await replace(app, "open", { source }, bytes);
  if (warning) app.toasts.show(warning);
  if (hadWork) app.toasts.show("Undo brings back what you had drawn");
}

/**
 * @param {App} app
 * @param {boolean} isAdded
 * @param {string} text
 * @param {string} [nth] Which of its patterns, from 1.
 */
export function bringText(app, isAdded, text, nth) {
  const source = { bytes: { name: "the pasted text", nth } };
  return bring(app, isAdded, source, new TextEncoder().encode(text));
}

/**
 * @param {App} app
 * @param {boolean} isAdded
 * @param {File} file
 * @param {string} [nth]
 */
export async function bringFile(app, isAdded, file, nth) {
  app.link.checkSize(file.size);
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (/\.rule$/i.test(file.name)) return setRule(app, bytes);
  return bring(app, isAdded, { bytes: { name: file.name, nth } }, bytes);
}

/**
 * Copies the selection, or else the whole pattern, as RLE.
 * @param {App} app
 */
export async function copy(app) {
  const text = app.send("copy", { area: app.selection }).then(({ bytes }) => {
    app.copied = new TextDecoder().decode(bytes);
    return new Blob([bytes], { type: "text/plain" });
  });
  // Some browsers allow this only before the first wait, so it is given a promise.
  const write = async () => navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
  const [copied, written] = await Promise.allSettled([text, write()]);
  if (copied.status === "rejected") throw copied.reason;
  if (written.status === "fulfilled") app.toasts.show("Copied as RLE");
  else app.toasts.show("The browser keeps the clipboard closed. Paste in the menu still works.");
}

/** @param {App} app */
export async function cut(app) {
  const area = app.selection;
  if (!area) return;
  await copy(app);
  await app.send("erase", { area });
}

/**
 * @param {App} app
 * @param {string} extension
 * @param {boolean} isSelection
 * @param {() => boolean} isWanted
 */
export async function download(app, extension, isSelection, isWanted) {
  const area = isSelection ? app.selection : null;
  await app.send("save", { area, extension, dark: app.isDark });
  let { bytes, warnings } = await app.link.ask("download");
  while (!warnings) {
    await new Promise((resolve) => setTimeout(resolve, POLL));
    if (!isWanted()) return app.send("cancelSave");
    ({ bytes, warnings } = await app.link.ask("download"));
  }
  const name = (app.status.name ?? "").toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["pattern"];
  const href = URL.createObjectURL(new Blob([bytes]));
  make("a", { href, download: `${name.join("-").slice(0, 60)}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_TIME);
  for (const warning of warnings) app.toasts.show(warning);
}

/**
 * @param {App} app
 * @param {AbortSignal} signal It ends the listening.
 */
export function listenForPatterns(app, signal) {
  /** @type {(event: "copy" | "cut" | "paste", work: (data: DataTransfer) => unknown) => void} */
  const listen = (name, work) => {
    /** @param {ClipboardEvent} event */
    const listener = (event) => {
      const data = event.clipboardData;
      const isForText = app.root.querySelector("dialog[open], #answer:focus-within, input:focus");
      if (!data || !app.hasFocus || isForText) return;
      event.preventDefault();
      event.stopPropagation();
      app.toasts.clear();
      app.attempt(() => work(data));
    };
    addEventListener(name, listener, { capture: true, signal });
  };
  /** @param {DataTransfer} data */
  const receive = (data) => {
    const [file, text] = [data.files[0], data.getData("text/plain")];
    if (file && !text) return bringFile(app, false, file);
    // What was copied here is put back among the other cells, and anything else is opened.
    return bringText(app, text.replaceAll("\r", "") === app.copied, text);
  };
  listen("copy", () => copy(app));
  listen("cut", () => cut(app));
  listen("paste", receive);

  app.root.addEventListener("dragover", (event) => {
    event.preventDefault();
    event.stopPropagation();
    app.root.classList.add("dropping");
  });
  app.root.addEventListener("dragleave", () => app.root.classList.remove("dropping"));
  app.root.addEventListener("drop", (event) => {
    const data = event.dataTransfer;
    event.preventDefault();
    event.stopPropagation();
    app.root.classList.remove("dropping");
    app.root.querySelector("dialog[open]")?.closest("dialog")?.close();
    const file = data?.files[0];
    if (data) app.attempt(() => (file ? bringFile(app, false, file) : receive(data)));
  });
}
