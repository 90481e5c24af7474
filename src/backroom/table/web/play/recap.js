/** What a returning player missed since their last move. */

import { byId, fill, html } from "../lib/dom.js";
import { line } from "../lib/lines.js";
import { readStored, store } from "../lib/storage.js";

/** @import { Board, Snapshot } from "../types.js" */

const TITLE = "Since your last move";

export class Recap {
  #isReturning = true;
  /** @type {{ after: number, upTo: number } | undefined} The moves that were missed. */
  #missed;
  #board;
  #seenKey;

  /**
   * @param {Board} board
   * @param {string} seenKey Where to store the last move that this seat has seen on this device.
   */
  constructor(board, seenKey) {
    this.#board = board;
    this.#seenKey = seenKey;
  }

  /** A phone has no room for both the recap and the board, so there it waits to be asked for. */
  button() {
    const click = () => byId("recap").classList.toggle("asked-for");
    const attributes = { type: "button", class: "ask-recap", title: TITLE, click };
    return this.#missed ? html("button", attributes, "Recap") : null;
  }

  /** What comes next was missed: the tab is hidden, or the connection is down. */
  noteAbsence() {
    this.#isReturning = true;
  }

  /**
   * @param {Snapshot} table
   * @param {import("./history.js").History} history
   */
  render(table, history) {
    const after = table.last_move ?? 0;
    const hasBegun = table.last_move !== null || table.attendance.you_are_replaced;
    const isPlaying = table.seat !== null && hasBegun && !table.outcome;
    if (!isPlaying || after !== this.#missed?.after) this.#missed = undefined;
    const seen = Math.max(after, Number(readStored(this.#seenKey)));
    if (isPlaying && (this.#isReturning || document.hidden) && table.moves > seen)
      this.#missed = { after, upTo: table.moves };
    if (!document.hidden) store(this.#seenKey, String(table.moves));
    this.#isReturning = false;
    if (!this.#missed) byId("recap").classList.remove("asked-for");
    const upTo = this.#missed?.upTo ?? -1;
    const missed = history
      .told()
      .filter((it) => it.move <= upTo && ("time" in it ? it.move >= after : it.move > after));
    const click = () => {
      this.#missed = undefined;
      fill(byId("recap"));
    };
    const lines = missed.map((each) => line(this.#board, table, each));
    const isPartial = history.firstMove > after + 1;
    const cut = isPartial && html("p", {}, html("i", {}, "Much has happened. This is the latest."));
    fill(
      byId("recap"),
      lines.length > 0 &&
        html(
          "div",
          { class: "notice" },
          html("h2", {}, TITLE),
          html("button", { type: "button", click }, "Got it"),
          html("div", { role: "group", "aria-label": TITLE, tabindex: 0 }, cut, lines),
        ),
    );
  }
}
