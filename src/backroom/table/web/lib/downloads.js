/** Links to files that the server makes when asked, and may refuse to make. */

import { address, messageOf, throwIfRefused, Unreachable } from "./api.js";
import { openDialog } from "./dialog.js";
import { fill, html, kept } from "./dom.js";

const KEEP_FILE_MS = 60_000;
const FILE_NAME = /filename="([^"]+)"/;

let unfinished = 0;

export function isDownloading() {
  return unfinished > 0;
}

/**
 * A plain link would save a refusal as a broken file, show its JSON, or say nothing at all.
 * @param {string} href
 * @param {RequestInit} [request]
 */
export function download(href, request) {
  unfinished += 1;
  return fetchAndSave(href, request).finally(() => {
    unfinished -= 1;
  });
}

/** @type {(href: string, request?: RequestInit) => Promise<void>} */
async function fetchAndSave(href, request) {
  const unreachable = () => Promise.reject(new Unreachable());
  const response = await fetch(href, request).catch(unreachable);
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
  lines = kept(html("div", { class: "download-lines" }));

  constructor() {
    this.#draw();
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
      this.#show();
      await download(href).catch((error) => {
        this.#problem = messageOf(error);
      });
      this.#onTheirWay.delete(href);
      this.#show();
    };
    return html("a", { class: "button", href, download: true, click, ...attributes }, label);
  }

  /** On a small screen the lines may lie below what can be seen of a dialog. */
  #show() {
    this.#draw();
    if (this.lines.textContent) this.lines.scrollIntoView({ block: "nearest" });
  }

  #draw() {
    const isBusy = this.#onTheirWay.size > 0;
    fill(
      this.lines,
      html("p", { class: "hint", role: "status" }, isBusy && "Making your copy…"),
      html("p", { class: "error", role: "alert" }, this.#problem),
    );
  }
}
