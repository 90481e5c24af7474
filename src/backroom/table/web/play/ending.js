/** The end screen: the scores, a rematch, and what there is to keep. */

import { address } from "../lib/api.js";
import { fillDialog, openDialog } from "../lib/dialog.js";
import { byId, classes, fill, html } from "../lib/dom.js";
import { recordLink } from "../lib/downloads.js";
import { exportLinks, exportsButton } from "../lib/exports.js";
import { verdict } from "../lib/format.js";
import { nameTag } from "../lib/lines.js";
import { rematchButton } from "./rematch.js";

/** @import { Board, Outcome, Snapshot } from "../types.js" */
/** @typedef {{ words: Node, button: Node }} Farewell From the tutorial. */

/**
 * @param {string} tableId
 * @param {Board} board
 * @param {Snapshot} table
 * @param {Outcome} outcome
 * @param {Element | false} keepsakes
 * @param {Node[]} questions
 * @param {Farewell} [farewell]
 * @returns {import("../lib/dom.js").Child[]}
 */
function endingContent(tableId, board, table, outcome, keepsakes, questions, farewell) {
  const columns = board.scores(table);
  /** @param {number} seat */
  const hasWon = (seat) => outcome.winners.includes(seat);
  const ranked = [...table.seats.keys()].sort(
    (a, b) => Number(hasWon(b)) - Number(hasWon(a)) || outcome.scores[b] - outcome.scores[a],
  );
  const headings = ["Player", ...columns.map((column) => column.title)];
  const rows = ranked.map((seat) =>
    html(
      "tr",
      { class: classes(hasWon(seat) && "winner lit") },
      html(
        "th",
        { scope: "row" },
        nameTag(board, table, seat),
        " ",
        hasWon(seat) && html("small", {}, "winner"),
        table.resigned.includes(seat) && html("small", {}, "resigned"),
      ),
      columns.map((column) => html("td", {}, column.values[seat])),
    ),
  );
  return [
    html("p", {}, outcome.reason),
    board.endNotice?.() ?? false,
    farewell?.words ?? false,
    table.rematch !== null && html("p", { role: "status" }, html("b", {}, "There is a rematch.")),
    html(
      "table",
      { class: "scores" },
      html(
        "thead",
        {},
        html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text))),
      ),
      html("tbody", {}, rows),
    ),
    questions.length > 0 && html("div", { key: "questions", class: "row questions" }, questions),
    keepsakes,
    html(
      "div",
      { class: "row" },
      farewell?.button ?? rematchButton(tableId, table),
      html("a", { href: address(`reviews/${tableId}`) }, "Review the game"),
      html("a", { href: address(`replays/${tableId}`) }, "Watch the replay"),
      html("a", { href: address(table.new_game) }, "New game"),
      recordLink(tableId),
    ),
  ];
}

/** The scores open by themselves once, and stay up to date while they are open. */
export class Ending {
  /** @type {HTMLDialogElement | undefined} */
  #dialog;
  #tableId;
  #board;
  #farewell;
  #exports;
  #keepsakes;
  #questions;

  /**
   * @param {string} tableId
   * @param {Board} board
   * @param {(table: Snapshot) => Farewell | undefined} farewell
   * @param {string[]} [exports] The reference's.
   * @param {(table: Snapshot) => Node[]} [questions] Buttons that open a playtest's.
   */
  constructor(tableId, board, farewell, exports = [], questions = () => []) {
    this.#questions = questions;
    this.#tableId = tableId;
    this.#board = board;
    this.#farewell = farewell;
    this.#exports = exports;
    this.#keepsakes = exports.length > 0 && exportLinks(tableId, exports);
  }

  remove() {
    this.#dialog?.close();
    fill(byId("afterwards"));
  }

  /** @param {Snapshot} table */
  render(table) {
    const { outcome } = table;
    if (!outcome) return;
    const content = () =>
      endingContent(
        this.#tableId,
        this.#board,
        table,
        outcome,
        this.#keepsakes,
        this.#questions(table),
        this.#farewell(table),
      );
    const showScores = () => {
      this.#dialog = openDialog(verdict(table, outcome), "ending", ...content());
    };
    const scores = html("button", { type: "button", click: showScores }, "Scores");
    const replay = html("a", { href: address(`replays/${this.#tableId}`) }, "Replay");
    const review = html("a", { href: address(`reviews/${this.#tableId}`) }, "Review");
    const rematch = this.#farewell(table)?.button ?? rematchButton(this.#tableId, table);
    const keep = exportsButton(this.#tableId, this.#exports);
    fill(
      byId("afterwards"),
      html("div", { class: "row" }, this.#questions(table), rematch, keep, scores, review, replay),
    );
    if (this.#dialog) fillDialog(this.#dialog, ...content());
    else if (!document.querySelector("dialog.playtest")) showScores(); // not over a note
  }
}
