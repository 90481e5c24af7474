/** Striking words: the list of all that has been written, and the question before each strike. */

import { call, messageOf } from "../lib/api.js";
import { confirmDialog, formDialog, openDialog } from "../lib/dialog.js";
import { fill, html, kept } from "../lib/dom.js";
import { seatName } from "../lib/format.js";

/** @import { Snapshot, StrikeTarget, Writing, Writings } from "../types.js" */
/** @import { Requests } from "./requests.js" */

const FOR_GOOD = "It is erased for good, and nobody is told who asked.";
const STAYS_AT_ORIGIN =
  "The game that this one plays on from keeps these words, until one of its players strikes them.";
const ROWS_PER_PAGE = 40;
const MOST_WORDS_IN_A_NAME = 6;
const SMALL_WORDS = /^(an|and|at|by|de|du|for|in|is|la|le|my|of|on|struck|the|to|who)$/;

/**
 * For a passage or a line of talk, whose own button has been pressed.
 * @param {Requests} requests
 * @param {number | null} seat
 * @param {StrikeTarget} target
 */
export function offerToStrike(requests, seat, target) {
  const strike = () => requests.post(seat, "strikes", target);
  confirmDialog("Strike this passage?", FOR_GOOD, "Strike it", strike);
}

/** @param {string} text Without its case and accents. */
function folded(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** @param {string} text */
function wordsOf(text) {
  return folded(text).match(/[\p{L}\p{N}]{2,}/gu) ?? [];
}

/**
 * Those words of a struck name that still stand by themselves somewhere, the longest first.
 * @param {string} struck
 * @param {Writing[]} writings
 */
function remnantsOf(struck, writings) {
  const words = [...new Set(wordsOf(struck))];
  if (words.length > MOST_WORDS_IN_A_NAME) return [];
  const standing = new Set(writings.flatMap(({ text }) => wordsOf(text)));
  return words
    .filter((word) => standing.has(word) && !SMALL_WORDS.test(word))
    .sort((first, second) => second.length - first.length);
}

/** The dialog in which any written words can be found and struck. */
export class WritingsList {
  #search = kept(
    html("input", {
      type: "search",
      dir: "auto",
      placeholder: "Find words",
      "aria-label": "Find words",
      input: () => this.#showFirst(ROWS_PER_PAGE),
    }),
  );
  #rows = kept(html("div", { class: "writings-found" }));
  /** @type {Writing[] | undefined} */
  #writings;
  /** @type {unknown} */
  #problem;
  /** @type {HTMLDialogElement | undefined} */
  #question;
  /** The name, or other piece of a move, that was last struck from this dialog. */
  #struck = "";
  #isRemnantWanted = false;
  #shown = ROWS_PER_PAGE;
  #fetches = 0;
  #dialog;
  #table;
  #path;
  #requests;

  /**
   * @param {string} tableId
   * @param {Snapshot} table As a player sees it.
   * @param {Requests} requests
   */
  constructor(tableId, table, requests) {
    this.#table = table;
    this.#path = `tables/${tableId}/writings`;
    this.#requests = requests;
    const about = html("p", { class: "hint" }, "Anyone may strike anything, and need not say why.");
    this.#dialog = openDialog("Strike words", "writings whole", this.#search, about, this.#rows);
    this.#fetch();
  }

  /** @param {Snapshot} table New words wait until it is next opened, so that no row moves. */
  follow(table) {
    const hasHadStrike = table.strikes !== this.#table.strikes;
    this.#table = table;
    if (!hasHadStrike || !this.#dialog.open) return;
    this.#question?.close();
    this.#fetch();
  }

  async #fetch() {
    const fetch = ++this.#fetches;
    this.#problem = undefined;
    this.#draw();
    try {
      /** @type {Writings} */
      const found = await call(this.#path, { token: this.#requests.tokenOf(this.#table.seat) });
      if (fetch === this.#fetches) this.#take(found.writings);
    } catch (error) {
      if (fetch === this.#fetches) this.#problem = error;
    }
    this.#draw();
  }

  /** @param {Writing[]} writings After a strike, the search turns to what is left of the name. */
  #take(writings) {
    this.#writings = writings;
    const [remnant] = remnantsOf(this.#struck, writings);
    if (remnant && this.#isRemnantWanted) this.#search.value = remnant;
    this.#isRemnantWanted = false;
  }

  /** @param {number} rows */
  #showFirst(rows) {
    this.#shown = rows;
    this.#draw();
  }

  #draw() {
    const again = html("button", { type: "button", click: () => this.#fetch() }, "Try again");
    const problem = html("p", { class: "error", role: "alert" }, messageOf(this.#problem));
    if (this.#problem !== undefined) fill(this.#rows, problem, again);
    else if (this.#writings)
      fill(this.#rows, this.#remnants(this.#writings), this.#found(this.#writings));
    else fill(this.#rows, html("p", {}, "Looking…"));
  }

  /** @param {string} word */
  #find(word) {
    this.#search.value = word;
    this.#showFirst(ROWS_PER_PAGE);
  }

  /** @param {Writing[]} writings */
  #remnants(writings) {
    const buttons = remnantsOf(this.#struck, writings).map((word) =>
      html("button", { type: "button", dir: "auto", click: () => this.#find(word) }, word),
    );
    const news = html("span", { role: "status" }, "Part of what you struck is still written:");
    return buttons.length > 0 && html("div", { class: "remnants" }, news, buttons);
  }

  /** @param {Writing[]} writings What people wrote comes before what bots did. */
  #found(writings) {
    const wanted = folded(this.#search.value).split(/\s+/);
    const found = writings.filter((writing) => {
      const words = folded(`${this.#caption(writing)} ${writing.text}`);
      return wanted.every((word) => words.includes(word));
    });
    /** @param {Writing} writing */
    const isByBot = ({ seat }) => seat !== null && this.#table.seats[seat]?.kind !== "human";
    found.sort((first, second) => Number(isByBot(first)) - Number(isByBot(second)));
    const nothing = writings.length > 0 ? "No such words." : "There is nothing to strike.";
    if (found.length === 0) return html("p", { role: "status" }, nothing);
    const rows = found.slice(0, this.#shown).map((writing) => this.#row(writing));
    const click = () => this.#showFirst(this.#shown + ROWS_PER_PAGE);
    const more = found.length > rows.length && html("button", { type: "button", click }, "More");
    return [html("ul", {}, rows), more];
  }

  /** @param {Writing} writing */
  #caption({ what, seat, target }) {
    const isSigned = seat !== null && seat < this.#table.seats.length && !("seat" in target);
    return isSigned ? `${what} · ${seatName(this.#table, seat)}` : what;
  }

  /** @param {Writing} writing */
  #row(writing) {
    const click = () => this.#ask(writing);
    return html(
      "li",
      { key: JSON.stringify(writing.target) },
      html("small", {}, this.#caption(writing)),
      html("p", { dir: "auto" }, writing.text),
      html("button", { type: "button", click }, "Strike"),
    );
  }

  /** @param {Writing} writing */
  #ask({ target, text, stay_at_origin: staysAtOrigin }) {
    const fields = [
      html("blockquote", { dir: "auto" }, text),
      html("p", {}, "They are erased for good, also where the game has repeated them."),
      html("p", {}, staysAtOrigin ? STAYS_AT_ORIGIN : "Nobody is told who asked."),
    ];
    const send = async () => {
      await this.#requests.post(this.#table.seat, "strikes", target);
      if ("field" in target && target.field) this.#struck = text;
      this.#isRemnantWanted = true;
      await this.#fetch();
    };
    const form = { fields, label: "Strike them", send };
    this.#question = formDialog("Strike these words?", "confirm striking", form);
  }
}
