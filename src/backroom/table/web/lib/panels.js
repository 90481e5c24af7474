/** The tabs and their panels. On a phone a panel opens over the board; a wide screen has one open. */

import { byId, classes, fill, html, kept, spoken } from "./dom.js";
import { readStored, store } from "./storage.js";

/**
 * @typedef {object} Entry
 * @property {string} title
 * @property {string | undefined} dock
 * @property {HTMLElement} element
 * @property {string} [news]
 */

/** As in `layout.css`. */
const wideScreen = matchMedia("(min-width: 900px) and (min-height: 560px)");

export class Panels {
  /** @type {Entry[]} */
  #entries = [];
  /** @type {Entry | undefined} */
  #chosen;
  /** @type {Record<string, string>} The news of each panel when it was last on show, by title. */
  #seen;
  #closing = new AbortController();
  #key;

  /** @param {string} [key] Where to store what has been seen. */
  constructor(key) {
    this.#key = key;
    this.#seen = JSON.parse((key && readStored(key)) ?? "{}");
    const { signal } = this.#closing;
    wideScreen.addEventListener("change", () => this.close(), { signal });
    document.addEventListener("visibilitychange", () => this.#draw(), { signal });
    /** @param {KeyboardEvent} event */
    const onKey = ({ key }) =>
      key === "Escape" && !document.querySelector("dialog") && this.close();
    document.addEventListener("keydown", onKey, { signal });
  }

  /**
   * @param {string} title
   * @param {string} [dock]
   * @returns {import("../types.js").Panel & { isOnShow(): boolean }}
   */
  add(title, dock) {
    const attributes = { class: "panel-body", role: "region", "aria-label": title, tabindex: 0 };
    /** @type {Entry} */
    const entry = { title, dock, element: kept(html("div", attributes)) };
    this.#entries.push(entry);
    this.#draw();
    return {
      element: entry.element,
      note: (news) => {
        if (entry.news === String(news)) return;
        entry.news = String(news);
        this.#seen[title] ??= entry.news;
        this.#draw();
      },
      open: () => this.#choose(entry),
      isOnShow: () => this.#isOnShow(entry),
    };
  }

  close() {
    this.#choose(undefined);
  }

  remove() {
    this.#closing.abort();
    fill(byId("tabs"));
    fill(byId("panels"));
  }

  /** @param {Entry | undefined} entry */
  #choose(entry) {
    if (this.#isDocked(entry)) return;
    this.#chosen = entry;
    this.#draw();
  }

  /** @param {Entry | undefined} entry */
  #isDocked(entry) {
    return wideScreen.matches && entry?.dock !== undefined;
  }

  /** @param {Entry} entry */
  #isOnShow(entry) {
    const usual = wideScreen.matches && this.#entries.find(({ dock }) => !dock);
    return this.#isDocked(entry) || entry === (this.#chosen ?? usual);
  }

  #draw() {
    if (this.#closing.signal.aborted) return;
    for (const entry of this.#entries) {
      if (entry.news && this.#isOnShow(entry) && !document.hidden)
        this.#seen[entry.title] = entry.news;
    }
    if (this.#key) store(this.#key, JSON.stringify(this.#seen));
    const tabbed = this.#entries.filter((entry) => !this.#isDocked(entry));
    fill(byId("tabs"), ...tabbed.map((entry) => this.#tab(entry)));
    fill(byId("panels"), ...this.#entries.map((entry) => this.#frame(entry)));
  }

  /** @param {Entry} entry */
  #tab(entry) {
    const isOpen = this.#isOnShow(entry);
    const isNew = Boolean(entry.news) && entry.news !== this.#seen[entry.title];
    const attributes = {
      key: entry.title,
      type: "button",
      "data-tab": entry.title,
      "aria-expanded": String(isOpen),
      click: () => this.#choose(isOpen && !wideScreen.matches ? undefined : entry),
    };
    return html(
      "button",
      attributes,
      entry.title,
      isNew && html("i", { class: "new" }, spoken(" (new)")),
    );
  }

  /** @param {Entry} entry */
  #frame(entry) {
    const { title, dock, element } = entry;
    const attributes = {
      key: title,
      class: classes("drawer", this.#isDocked(entry) && dock, !this.#isOnShow(entry) && "shut"),
      "data-panel": title,
    };
    const close = html(
      "button",
      { type: "button", click: () => this.close() },
      "Back to the board",
    );
    return html("div", attributes, element, close);
  }
}
