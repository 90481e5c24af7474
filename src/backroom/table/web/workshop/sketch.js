/** The version that is being edited. It is kept in the browser, and checked as it changes. */

import { readStored, store } from "../lib/storage.js";
import { ask, gameName } from "./client.js";

/** @import { Checked, Content, Options, Row, Version } from "./types.js" */

const STORAGE = `backroom.workshop.${gameName}`;
const CHANGES_REMEMBERED = 50;
const MS_BEFORE_CHECKING = 300;

export class Sketch {
  /** The version that it began as. */
  baseId = "";
  /** @type {Options} Those that are changed. */
  options = {};
  /** @type {Content} The sheets that are changed. */
  content = {};
  isEdited = false;
  isBeingChecked = false;
  /** @type {Checked} */
  checked = { faults: [], warnings: [], usual: null, changed: [], reference: null };
  /** @type {string[]} What it was before each of the latest changes. */
  #earlier = [];
  #latestChange = "";
  /** Holds until a check comes back that no later one has overtaken. */
  #isAllNew = false;
  #edits = 0;
  #timer = 0;
  #onNews;
  #onError;

  /**
   * @param {(hasNewSheets: boolean) => void} onNews
   * @param {(error: unknown) => void} onError
   */
  constructor(onNews, onError) {
    this.#onNews = onNews;
    this.#onError = onError;
  }

  /**
   * Unsaved work is taken up again. Otherwise it opens the version that was last open.
   * @param {string[]} versionIds
   */
  async resume(versionIds) {
    const kept = JSON.parse(readStored(STORAGE) ?? "{}");
    const baseId = versionIds.includes(kept.baseId) ? kept.baseId : versionIds[0];
    if (!kept.isEdited) return this.open(baseId);
    Object.assign(this, { baseId, options: kept.options, content: kept.content, isEdited: true });
    return this.#check(true);
  }

  /** @param {string} versionId */
  async open(versionId) {
    /** @type {Version} */
    const { options, content } = await ask(`/versions/${versionId}`);
    Object.assign(this, { baseId: versionId, options, content, isEdited: false });
    this.#earlier = [];
    this.#latestChange = "";
    this.#keep();
    await this.#check(true);
  }

  /** @param {string} sheet */
  rows(sheet) {
    return this.content[sheet] ?? this.checked.usual?.[sheet] ?? [];
  }

  /**
   * @param {string} sheet
   * @param {Row[] | undefined} rows None brings back the game's own.
   */
  setRows(sheet, rows) {
    this.#remember();
    if (rows) this.content[sheet] = rows;
    else delete this.content[sheet];
    this.#edited();
  }

  /**
   * One change, to several sheets.
   * @param {Content} sheets
   * @param {string} [cell] Typing on in one cell is undone as one change.
   */
  setSheets(sheets, cell) {
    this.#remember(cell);
    Object.assign(this.content, sheets);
    this.#edited();
  }

  /**
   * @param {string} name
   * @param {string | undefined} value None brings back the usual one.
   */
  setOption(name, value) {
    this.#remember(name);
    if (value === undefined) delete this.options[name];
    else this.options[name] = value;
    this.#edited();
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  async undo() {
    Object.assign(this, JSON.parse(this.#earlier.pop() ?? "{}"));
    this.#latestChange = "";
    this.isBeingChecked = true;
    this.#keep();
    this.#onNews(true);
    await this.#check(false);
  }

  #remember(change = "") {
    const { options, content, isEdited } = this;
    if (!change || change !== this.#latestChange) {
      const now = JSON.stringify({ options, content, isEdited });
      this.#earlier = [...this.#earlier, now].slice(-CHANGES_REMEMBERED);
    }
    this.#latestChange = change;
  }

  #edited() {
    this.isEdited = true;
    this.isBeingChecked = true;
    this.#edits += 1;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#check(false).catch(this.#onError), MS_BEFORE_CHECKING);
    this.#onNews(false);
    this.#keep();
  }

  #keep() {
    const { baseId, options, content, isEdited } = this;
    store(STORAGE, JSON.stringify({ baseId, options, content, isEdited }));
  }

  /** @param {boolean} isAllNew */
  async #check(isAllNew) {
    clearTimeout(this.#timer);
    const edits = ++this.#edits;
    this.#isAllNew ||= isAllNew;
    /** @type {Checked} */
    const checked = await ask("/checks", { options: this.options, content: this.content });
    if (edits !== this.#edits) return;
    const { usual, reference } = this.checked;
    const hasNewSheets = JSON.stringify(checked.usual ?? usual) !== JSON.stringify(usual);
    this.checked = {
      ...checked,
      usual: checked.usual ?? usual,
      reference: checked.reference ?? reference,
    };
    this.isBeingChecked = false;
    this.#onNews(this.#isAllNew || hasNewSheets);
    this.#isAllNew = false;
  }
}
