// The built-in patterns, with thumbnails and a search.

import { conclude } from "./dialogs.js";
import { find, make } from "./dom.js";
import { bring } from "./transfer.js";

/** @import { App } from "./app.js" */
/** @import { Entry } from "./messages.js" */

/** @param {string} text */
const plain = (text) => text.toLowerCase().replaceAll("-", " ");

/**
 * The entries that have every word of `search`, with those whose title starts with it first.
 * @param {Entry[]} entries
 * @param {string} search
 */
function matching(entries, search) {
  const words = plain(search).split(" ");
  /** @param {Entry} entry */
  const rank = ({ name, title }) =>
    Number(![name, title].some((it) => plain(it).startsWith(plain(search))));
  return entries
    .filter(({ name, title, kind }) =>
      words.every((it) => plain(`${name} ${title} ${kind}`).includes(it)),
    )
    .sort((a, b) => rank(a) - rank(b));
}

/** @param {App} app */
export async function openGallery(app) {
  const dialog = find(app.root, "#gallery-dialog", HTMLDialogElement);
  const search = find(dialog, "[type=search]", HTMLInputElement);
  const [stamps, opens] = ["stamp", "open"].map((it) =>
    find(dialog, `[value=${it}]`, HTMLInputElement),
  );
  const cards = find(dialog, "#cards");
  (app.status.bounds || app.status.board.shape !== "plane" ? stamps : opens).checked = true;
  search.value = "";
  cards.replaceChildren();
  find(dialog, ".error").replaceChildren();
  dialog.showModal();
  const { entries } = await app.link.ask("gallery", { dark: app.isDark });

  /** @param {Entry} entry */
  const card = ({ name, title, kind, description, thumbnail }) => {
    const onclick = async () => {
      await conclude(app, dialog, () => bring(app, stamps.checked, { builtIn: name }));
      app.canvas.focus({ preventScroll: true });
    };
    const picture = make("img", { src: thumbnail, alt: "" });
    const words = [make("b", {}, title), make("small", {}, kind)];
    return make("button", { type: "button", title: description, onclick }, picture, ...words);
  };
  const list = () => cards.replaceChildren(...matching(entries, search.value).map(card));
  search.oninput = list;
  search.onkeydown = (event) => {
    if (event.key === "Enter") cards.querySelector("button")?.click();
  };
  list();
}
