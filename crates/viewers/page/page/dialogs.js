// The forms: what each suggests, and what comes of it. An error leaves the form open as it was typed.

import { find, findAll, make, messageOf, sentence } from "./dom.js";
import { replace, setRule } from "./editing.js";
import { zoomTo } from "./looking.js";
import { bringFile, bringText, download } from "./transfer.js";

/** @import { App } from "./app.js" */

/**
 * @typedef {object} Dialog
 * @property {(app: App, form: HTMLFormElement) => Values | Promise<Values>} suggest
 * @property {(app: App, values: Values, form: HTMLFormElement) => unknown} [submit]
 */

/** @typedef {Record<string, string>} Values The text of each field. A ticked box has "on". */

/** @type {Record<string, Dialog>} */
const DIALOGS = {
  goTo: { suggest: () => ({}), submit: (app, values) => app.send("goTo", values) },
  tempo: {
    suggest: ({ status: { tempo } }) => ({ ...tempo, exponential: tempo.exponential ? "on" : "" }),
    submit: (app, values) => app.send("tempo", { ...values, exponential: "exponential" in values }),
  },
  scale: {
    suggest: ({ camera }) => ({ zoom: String(Math.round(camera.zoom)) }),
    submit: (app, { zoom }) => zoomTo(app, Number(zoom)),
  },
  random: {
    suggest({ status: { board } }) {
      const places = board.sides[0] * board.sides[1];
      return { cells: String(places ? Math.min(Math.round(places / 3), 1e6) : 10_000) };
    },
    submit: (app, values) => replace(app, "random", values),
  },
  rule: {
    suggest: ({ status }) => ({ rule: status.rule }),
    submit: (app, { rule }) => setRule(app, new TextEncoder().encode(rule)),
  },
  board: {
    suggest({ status: { board } }, form) {
      form.reset();
      const [width, height] = board.sides.map((side) => side || 100);
      const side = width === height ? `${width}` : `${width}x${height}`;
      return { shape: board.isChoice ? board.shape : "", side, border: String(board.border) };
    },
    submit: (app, values) => replace(app, "board", { ...values, focus: app.focus }),
  },
  open: {
    suggest: () => ({ file: "", nth: "" }),
    submit(app, { text, nth, how }, form) {
      const file = find(form, "[type=file]", HTMLInputElement).files?.[0];
      const [isAdded, which] = [how === "add", nth || undefined];
      return file ? bringFile(app, isAdded, file, which) : bringText(app, isAdded, text, which);
    },
  },
  save: {
    suggest(app, form) {
      find(form, "#only").hidden = !app.selection;
      return { only: "" };
    },
    submit: (app, values, form) =>
      download(app, values.extension, "only" in values, () => form.matches("[open] > *")),
  },
  about: {
    async suggest(app, form) {
      const { comments, facts } = await app.link.ask("about");
      const rows = facts.flatMap(([name, value]) => [make("dt", {}, name), make("dd", {}, value)]);
      find(form, "h2").textContent = app.status.name ?? "Untitled pattern";
      find(form, "dl").replaceChildren(...rows);
      find(form, "pre").textContent = comments.join("\n");
      return {};
    },
  },
  help: { suggest: () => ({}) },
};

/**
 * @param {App} app
 * @param {string} name
 */
export async function openDialog(app, name) {
  const dialog = find(app.root, `#${name}-dialog`, HTMLDialogElement);
  const form = find(dialog, "form", HTMLFormElement);
  const suggestion = DIALOGS[name].suggest(app, form);
  // Without a wait, the very next key goes to the form.
  const values = suggestion instanceof Promise ? await suggestion : suggestion;
  for (const [field, value] of Object.entries(values)) {
    const input = /** @type {HTMLInputElement} */ (form.elements.namedItem(field));
    if (input.type === "checkbox") input.checked = value === "on";
    else input.value = value;
  }
  dialog.querySelector(".error")?.replaceChildren();
  dialog.showModal();
  dialog.querySelector("input:focus")?.closest("input")?.select();
}

/**
 * @param {App} app
 * @param {HTMLDialogElement} dialog
 * @param {() => unknown} work If it fails, the dialog stays open and says why.
 */
export async function conclude(app, dialog, work) {
  dialog.ariaBusy = "true";
  try {
    await work();
    dialog.close();
  } catch (error) {
    find(dialog, ".error").textContent = sentence(messageOf(error));
  }
  dialog.ariaBusy = "false";
  app.wake();
}

/** @param {App} app */
export function listenToDialogs(app) {
  const { formats, pictures } = app.hello;
  for (const [name, end] of formats) {
    find(app.root, "#formats").append(
      new Option(name === end ? `.${end}` : `.${end}, ${name}`, end),
    );
  }
  find(app.root, "#pictures").append(...pictures.map((end) => new Option(`.${end}`, end)));
  for (const dialog of app.root.querySelectorAll("dialog")) {
    for (const button of findAll(dialog, ".close")) {
      button.addEventListener("click", () => dialog.close());
    }
    dialog.addEventListener("pointerdown", ({ target }) => target === dialog && dialog.close());
  }
  for (const [name, { submit }] of Object.entries(DIALOGS)) {
    const dialog = find(app.root, `#${name}-dialog`, HTMLDialogElement);
    const form = find(dialog, "form", HTMLFormElement);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const values = /** @type {Values} */ (
        Object.fromEntries(new FormData(form, event.submitter))
      );
      if (dialog.ariaBusy !== "true") conclude(app, dialog, () => submit?.(app, values, form));
    });
  }
}
