/** Links to files that the server makes when asked, and may refuse to make. */

import { address, messageOf, throwIfRefused, Unreachable } from "./api.js";
import { openDialog } from "./dialog.js";
import { html } from "./dom.js";

const KEEP_FILE_MS = 60_000;
const FILE_NAME = /filename="([^"]+)"/;

/**
 * A plain link would save a refusal as a broken file, show its JSON, or say nothing at all.
 * @param {string} href
 * @param {HeadersInit} [headers]
 */
export async function download(href, headers) {
  const unreachable = () => Promise.reject(new Unreachable());
  const response = await fetch(href, { headers }).catch(unreachable);
  await throwIfRefused(response);
  const file = URL.createObjectURL(await response.blob().catch(unreachable));
  const name = response.headers.get("Content-Disposition")?.match(FILE_NAME)?.[1];
  html("a", { href: file, download: name ?? true }).click();
  setTimeout(() => URL.revokeObjectURL(file), KEEP_FILE_MS);
}

/** @type {Set<string>} */
const onTheirWay = new Set();

/**
 * A link for a row that has no room for a sentence. If it fails, a dialog says why.
 * @param {string} href
 * @param {string} label
 */
export function downloadLink(href, label) {
  /** @param {Event} event */
  const click = async (event) => {
    event.preventDefault();
    if (onTheirWay.has(href)) return;
    onTheirWay.add(href);
    await download(href).catch((error) =>
      openDialog("Not downloaded", "confirm", html("p", { role: "alert" }, messageOf(error))),
    );
    onTheirWay.delete(href);
  };
  return html("a", { href, download: true, click }, label);
}

/**
 * @param {string} tableId
 * @param {string} [label]
 */
export function recordLink(tableId, label = "Download the record") {
  return downloadLink(address(`api/tables/${tableId}/record`), label);
}

/** Links that look like buttons, and the lines under them that say how their downloads stand. */
export class Downloads {
  /** @type {Set<string>} */
  #onTheirWay = new Set();
  #problem = "";
  #draw;

  /** @param {() => void} draw Called whenever the `lines` change. */
  constructor(draw) {
    this.#draw = draw;
  }

  /**
   * @param {string} href
   * @param {string} label
   * @param {import("./dom.js").Attributes} [attributes]
   */
  link(href, label, attributes = {}) {
    /** @param {Event} event */
    const click = async (event) => {
      event.preventDefault();
      if (this.#onTheirWay.has(href)) return;
      this.#onTheirWay.add(href);
      this.#problem = "";
      this.#draw();
      await download(href).catch((error) => {
        this.#problem = messageOf(error);
      });
      this.#onTheirWay.delete(href);
      this.#draw();
    };
    return html("a", { class: "button", href, download: true, click, ...attributes }, label);
  }

  lines() {
    const isBusy = this.#onTheirWay.size > 0;
    return [
      html("p", { class: "hint", role: "status" }, isBusy && "Making your copy…"),
      html("p", { class: "error", role: "alert" }, this.#problem),
    ];
  }
}
