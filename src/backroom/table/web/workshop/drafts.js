/**
 * Unsaved work. Each tab keeps its own, which no other tab can touch, and shelves a copy where
 * other tabs find it and where it outlasts the tab.
 */

import { readStored, store, storedKeys } from "../lib/storage.js";
import { newNonce } from "../play/requests.js";
import { gameName } from "./client.js";

/** @import { Draft } from "./types.js" */

/** This tab's. In the storage that tabs share, it has the version that was last open. */
const OWN = `backroom.workshop.${gameName}`;
const SHELF = `${OWN}.draft.`;

/** @returns {{ key: string, draft: Draft } | null} */
function readOwn() {
  try {
    return JSON.parse(sessionStorage.getItem(OWN) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {Draft} draft
 */
function writeOwn(key, draft) {
  try {
    sessionStorage.setItem(OWN, JSON.stringify({ key, draft }));
    return true;
  } catch {
    return false;
  }
}

/** An earlier Backroom kept one draft for all tabs. */
function shelveOldDraft() {
  const old = JSON.parse(readStored(OWN) ?? "{}");
  if (old.isEdited && store(`${SHELF}old`, JSON.stringify({ ...old, changedAt: Date.now() })))
    store(OWN, JSON.stringify({ baseId: old.baseId }));
}

export class Drafts {
  #key = SHELF + newNonce();
  /** @type {string | null} What this tab has on the shelf. */
  #shelved = null;

  /** @param {() => void} onOthersChanged */
  constructor(onOthersChanged) {
    addEventListener("storage", ({ key }) => {
      if (key === this.#key && this.#shelved !== null)
        this.takeUp({ key, draft: JSON.parse(this.#shelved) });
      if (key?.startsWith(SHELF)) onOthersChanged();
    });
  }

  /**
   * This tab's work, or in a new tab the latest, or else only the version that was last open.
   * @returns {Partial<Draft>}
   */
  resume() {
    shelveOldDraft();
    const found = readOwn() ?? this.others()[0];
    return found ? this.takeUp(found) : JSON.parse(readStored(OWN) ?? "{}");
  }

  /**
   * Whatever this tab had stays on the shelf.
   * @param {{ key: string, draft: Draft }} found
   */
  takeUp({ key, draft }) {
    this.#key = key;
    this.#shelved = draft.isEdited ? JSON.stringify(draft) : null;
    if (this.#shelved !== null) this.#shelve(this.#shelved);
    writeOwn(this.#key, draft);
    return draft;
  }

  /**
   * @param {Draft} draft
   * @returns {boolean} Whether it would outlast the tab.
   */
  keep(draft) {
    const isShelved = this.#shelve(draft.isEdited ? JSON.stringify(draft) : null);
    if (!writeOwn(this.#key, draft))
      writeOwn(this.#key, { ...draft, content: {}, isEdited: false });
    store(OWN, JSON.stringify({ baseId: draft.baseId }));
    return isShelved;
  }

  /**
   * The latest first.
   * @returns {{ key: string, draft: Draft }[]}
   */
  others() {
    return storedKeys(SHELF)
      .filter((key) => key !== this.#key)
      .map((key) => ({ key, draft: JSON.parse(readStored(key) ?? "{}") }))
      .sort((one, other) => other.draft.changedAt - one.draft.changedAt);
  }

  /** @param {string} key */
  discard(key) {
    store(key, null);
  }

  /**
   * If another tab has made this place its own, this one takes a new place.
   * @param {string | null} text
   */
  #shelve(text) {
    if (![null, this.#shelved].includes(readStored(this.#key))) this.#key = SHELF + newNonce();
    this.#shelved = text;
    return store(this.#key, text);
  }
}
