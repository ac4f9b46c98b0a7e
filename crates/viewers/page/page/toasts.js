// Messages over the canvas. News fades, and an error stays until it is dismissed.

import { make, sentence } from "./dom.js";

/** How many milliseconds news stays, and how many messages are shown at a time. */
const LIFETIME = 7000;
const MOST = 3;

export class Toasts {
  #list;

  /** @param {HTMLElement} list */
  constructor(list) {
    this.#list = list;
  }

  /** @param {string} message */
  show(message, isError = false) {
    const text = sentence(message);
    const dismiss = make("button", { type: "button", ariaLabel: "Dismiss" }, "×");
    const className = isError ? "toast error" : "toast";
    const toast = make("div", { className, role: isError ? "alert" : null }, make("p", {}, text));
    toast.append(dismiss);
    dismiss.addEventListener("click", () => toast.remove());
    if (!isError) setTimeout(() => toast.remove(), LIFETIME);
    const others = [...this.#list.children].filter((it) => it.firstChild?.textContent !== text);
    this.#list.replaceChildren(...others.slice(1 - MOST), toast);
  }

  clear() {
    this.#list.replaceChildren();
  }
}
