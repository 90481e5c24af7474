/** The Talk panel: what has been said, who is there to read it, and a word of it when it is shut. */

import { byId, classes, fill, html, kept, spoken } from "../lib/dom.js";
import { isTalk, nameTag, talkLine } from "../lib/lines.js";
import { keepToEnd } from "../lib/log.js";

/** @import { GameEvent, Note, Snapshot, StrikeTarget } from "../types.js" */

const LATEST_LINE_MS = 6000;

export class Talk {
  #lines = kept(html("div", { id: "talk", role: "log", "aria-label": "The talk", tabindex: 0 }));
  #follow = keepToEnd(this.#lines);
  /** @type {GameEvent | Note | null} Null if nobody else has spoken. */
  #latest = null;
  /** @type {number | undefined} As last drawn. After a strike, old lines come again. */
  #strikes;
  #timer = 0;
  #panel;
  #board;
  #box;
  #offerToStrike;

  /**
   * @param {ReturnType<import("../lib/panels.js").Panels["add"]>} panel
   * @param {import("../lib/lines.js").Badges} board
   * @param {Node | false} box None for a spectator.
   * @param {(target: StrikeTarget) => void} offerToStrike
   */
  constructor(panel, board, box, offerToStrike) {
    this.#panel = panel;
    this.#board = board;
    this.#box = box;
    this.#offerToStrike = offerToStrike;
    panel.note(0);
  }

  /**
   * @param {Snapshot} table
   * @param {(GameEvent | Note)[]} told
   * @param {number[]} present
   */
  render(table, told, present) {
    const said = told.filter(isTalk);
    const lines = said.map((each) => {
      const click = () =>
        this.#offerToStrike("number" in each ? { note: each.number } : { move: each.move });
      const strike = table.seat !== null && html("button", { type: "button", click }, "Strike");
      return html("div", { key: nameOf(each) }, talkLine(this.#board, table, each, strike));
    });
    fill(
      this.#lines,
      lines.length > 0 ? lines : html("p", { class: "silence" }, "Nothing has been said yet."),
    );
    fill(this.#panel.element, this.#presence(table, present), this.#lines, this.#box);
    this.#follow();
    const latest = said.findLast(({ words }) => words[0] !== table.seat) ?? null;
    this.#panel.note(latest ? nameOf(latest) : 0);
    const isNews = latest !== this.#latest && table.strikes === this.#strikes;
    if (isNews) this.#flash(table, latest);
    this.#strikes = table.strikes;
    this.#latest = latest;
  }

  remove() {
    clearTimeout(this.#timer);
    fill(byId("latest-chat"));
  }

  /**
   * @param {Snapshot} table
   * @param {GameEvent | Note | null} latest
   */
  #flash(table, latest) {
    this.remove();
    if (!latest || this.#panel.isOnShow()) return;
    fill(byId("latest-chat"), talkLine(this.#board, table, latest));
    this.#timer = setTimeout(() => this.remove(), LATEST_LINE_MS);
  }

  /**
   * @param {Snapshot} table
   * @param {number[]} present
   */
  #presence(table, present) {
    const people = [...table.seats.keys()].filter((seat) => table.seats[seat].kind === "human");
    const marks = people.map((seat) =>
      html(
        "li",
        { key: seat, class: classes(present.includes(seat) && "here") },
        nameTag(this.#board, table, seat),
        present.includes(seat) ? spoken(" is here") : html("small", {}, " away"),
      ),
    );
    return html("ul", { id: "presence", "aria-label": "Who is here" }, marks);
  }
}

/** @param {GameEvent | Note} told */
function nameOf(told) {
  return "number" in told ? `note ${told.number}` : `move ${told.move}`;
}
