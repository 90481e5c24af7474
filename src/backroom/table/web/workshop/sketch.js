/** The version that is being edited. It is kept in the browser, and checked as it changes. */

import { Unreachable } from "../lib/api.js";
import { ask } from "./client.js";

/** @import { Checked, Content, Draft, Options, Row, Version } from "./types.js" */

const CHANGES_REMEMBERED = 50;
const MS_BEFORE_CHECKING = 300;
const MS_BEFORE_TRYING_AGAIN = 2000;
/** A spreadsheet's first row is its header. */
const HEADER_ROW = 1;
const CHANGED_MEANWHILE = "You made a change while that version was loading, so yours stays open.";

export class Sketch {
  /** The version that it began as. */
  baseId = "";
  /** Which of that version's saves it was. 0 for a preset. */
  revision = 0;
  /** @type {Record<string, number[]>} Those that an uploaded sheet's rows had in its file. */
  rowNumbers = {};
  /** Whether it would outlast the tab. */
  isKept = true;
  /** @type {Options} Those that are changed. */
  options = {};
  /** @type {Content} The sheets that are changed. */
  content = {};
  isEdited = false;
  /** How many times the designer has changed it. */
  changes = 0;
  isBeingChecked = false;
  /** @type {Checked} */
  checked = { faults: [], warnings: [], usual: {}, changed: [], players: [], reference: null };
  /** @type {string[]} What it was before each of the latest changes. */
  #earlier = [];
  #latestChange = "";
  /** Holds until a check comes back that no later one has overtaken. */
  #isAllNew = false;
  #edits = 0;
  #timer = 0;
  #drafts;
  #onNews;
  #onError;

  /**
   * @param {import("./drafts.js").Drafts} drafts
   * @param {(hasNewSheets: boolean) => void} onNews
   * @param {(error: unknown) => void} onError
   */
  constructor(drafts, onNews, onError) {
    this.#drafts = drafts;
    this.#onNews = onNews;
    this.#onError = onError;
  }

  /**
   * Unsaved work is taken up again. Otherwise it opens the version that was open.
   * @param {Partial<Draft>} kept
   * @param {string[]} versionIds
   */
  async resume(kept, versionIds) {
    const baseId = versionIds.find((id) => id === kept.baseId) ?? versionIds[0];
    if (!kept.isEdited) return this.open(baseId);
    const { options, content, revision = 0, rowNumbers = {} } = kept;
    this.#beginAs({ baseId, revision, options, content, rowNumbers, isEdited: true });
    return this.#check(true);
  }

  /**
   * The designer can go on editing while this waits for the server, and loses none of that.
   * @param {string} versionId
   * @param {number} [changes] As they stood when the designer asked for it.
   * @param {boolean} [isOwnSave] Whether it is this sketch as it was then.
   */
  async open(versionId, changes = this.changes, isOwnSave = false) {
    /** @type {Version} */
    const { options, content, revision } = await ask(`/versions/${versionId}`);
    const base = { baseId: versionId, revision };
    if (changes === this.changes)
      this.#beginAs({ ...base, options, content, rowNumbers: {}, isEdited: false });
    else if (isOwnSave) this.#beginAs({ ...base, isEdited: true });
    else throw new Error(CHANGED_MEANWHILE);
    this.#keep();
    await this.#check(!this.isEdited);
  }

  /** @param {Partial<Draft>} draft */
  #beginAs(draft) {
    Object.assign(this, draft);
    this.#earlier = [];
    this.#latestChange = "";
  }

  /** @param {string} sheet */
  rows(sheet) {
    return this.content[sheet] ?? this.checked.usual[sheet] ?? [];
  }

  /**
   * @param {string} sheet
   * @param {Row[] | undefined} rows None brings back the game's own.
   */
  setRows(sheet, rows) {
    this.#remember();
    if (!rows || rows.length < this.rows(sheet).length) delete this.rowNumbers[sheet];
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
    for (const [sheet, rows] of Object.entries(sheets))
      if (rows.length < this.rows(sheet).length) delete this.rowNumbers[sheet];
    Object.assign(this.content, sheets);
    this.#edited();
  }

  /**
   * One change, however many sheets it has.
   * @param {Content} sheets
   * @param {Record<string, number[]>} rowNumbers
   */
  upload(sheets, rowNumbers) {
    this.#remember();
    Object.assign(this.content, sheets);
    Object.assign(this.rowNumbers, rowNumbers);
    this.#edited();
  }

  /**
   * An earlier save comes back as a change to the latest.
   * @param {Version} earlier
   */
  async bringBack({ options, content }) {
    this.#remember();
    Object.assign(this, { options, content, rowNumbers: {}, isEdited: true });
    this.#keep();
    await this.#check(true);
  }

  /**
   * A row's number, as a spreadsheet shows it.
   * @param {string} sheet
   * @param {number} at Its place, from 0.
   */
  numberOf(sheet, at) {
    const numbers = this.rowNumbers[sheet] ?? [];
    return numbers[at] ?? (numbers.at(-1) ?? HEADER_ROW) + 1 + at - numbers.length;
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
    this.changes += 1;
    Object.assign(this, JSON.parse(this.#earlier.pop() ?? "{}"));
    this.#latestChange = "";
    this.isBeingChecked = true;
    this.#keep();
    this.#onNews(true);
    await this.#check(false);
  }

  #remember(change = "") {
    const { options, content, rowNumbers, isEdited } = this;
    if (!change || change !== this.#latestChange) {
      const now = JSON.stringify({ options, content, rowNumbers, isEdited });
      this.#earlier = [...this.#earlier, now].slice(-CHANGES_REMEMBERED);
    }
    this.#latestChange = change;
    this.changes += 1;
  }

  #edited() {
    this.isEdited = true;
    this.isBeingChecked = true;
    this.#edits += 1;
    this.#keep();
    this.#checkAfter(MS_BEFORE_CHECKING);
    this.#onNews(false);
  }

  /** @param {number} milliseconds */
  #checkAfter(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#check(false).catch(this.#onError), milliseconds);
  }

  #keep() {
    const { baseId, revision, options, content, rowNumbers, isEdited } = this;
    const draft = { baseId, revision, options, content, rowNumbers, isEdited };
    this.isKept = this.#drafts.keep({ ...draft, changedAt: Date.now() }) || !isEdited;
  }

  /** @param {boolean} isAllNew */
  async #check(isAllNew) {
    clearTimeout(this.#timer);
    const edits = ++this.#edits;
    this.#isAllNew ||= isAllNew;
    /** @type {Checked} */
    const checked = await ask("/checks", { options: this.options, content: this.content }).catch(
      (error) => {
        if (error instanceof Unreachable) this.#checkAfter(MS_BEFORE_TRYING_AGAIN);
        throw error;
      },
    );
    if (edits !== this.#edits) return;
    const hasNewSheets = JSON.stringify(checked.usual) !== JSON.stringify(this.checked.usual);
    this.checked = checked;
    this.isBeingChecked = false;
    this.#onNews(this.#isAllNew || hasNewSheets);
    this.#isAllNew = false;
  }
}
