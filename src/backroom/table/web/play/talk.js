/** The Talk panel: what has been said, who is there to read it, and a word of it when it is shut. */

import { byId, classes, fill, html, kept, spoken } from "../lib/dom.js";
import { isTalk, keyOf, nameTag, talkLine } from "../lib/lines.js";
import { PAGES_OF_LINES } from "../lib/log.js";
import { Scrollback } from "../lib/scrollback.js";

/** @import { Earlier, GameEvent, Note, Snapshot, StrikeTarget } from "../types.js" */

const LATEST_LINE_MS = 6000;

export class Talk {
  #lines = kept(html("div", { id: "talk", role: "log", "aria-label": "The talk", tabindex: 0 }));
  /** @type {Scrollback<GameEvent | Note>} */
  #scrollback;
  /** The key of the latest line by someone else. */
  #latest = "";
  /** @type {Snapshot | undefined} As last drawn. A line that it had is no news when it is fetched. */
  #table;
  #earlier;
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
   * @param {Earlier} earlier
   */
  constructor(panel, board, box, offerToStrike, earlier) {
    this.#scrollback = new Scrollback(this.#lines, earlier, PAGES_OF_LINES);
    this.#earlier = earlier;
    this.#panel = panel;
    this.#board = board;
    this.#box = box;
    this.#offerToStrike = offerToStrike;
    panel.note("");
  }

  /**
   * @param {Snapshot} table
   * @param {() => (GameEvent | Note)[]} told
   * @param {number[]} present
   */
  render(table, told, present) {
    const items = () => told().filter(isTalk);
    fill(this.#panel.element, this.#presence(table, present), this.#lines, this.#box);
    this.#scrollback.render({
      items,
      placeOf: (it) => it,
      describe: (said) => this.#rows(table, said),
    });
    const latest = items().findLast(({ words }) => words[0] !== table.seat);
    const key = latest ? keyOf(latest) : "";
    if (latest && key !== this.#latest && this.#isNews(latest)) this.#flash(table, latest);
    this.#panel.note(key);
    this.#latest = key;
    this.#table = table;
  }

  /** @param {GameEvent | Note} said */
  #isNews(said) {
    if (!this.#table) return false;
    return "number" in said ? said.number >= this.#table.note_count : said.move > this.#table.moves;
  }

  /**
   * @param {Snapshot} table
   * @param {(GameEvent | Note)[]} said
   */
  #rows(table, said) {
    const silence = `Nothing has been said ${this.#earlier.exists() ? "lately" : "yet"}.`;
    if (said.length === 0) return [html("p", { class: "silence" }, silence)];
    return said.map((each) => {
      const click = () =>
        this.#offerToStrike("number" in each ? { note: each.number } : { move: each.move });
      const strike = table.seat !== null && html("button", { type: "button", click }, "Strike");
      return talkLine(this.#board, table, each, strike);
    });
  }

  remove() {
    clearTimeout(this.#timer);
    fill(byId("latest-chat"));
  }

  /**
   * @param {Snapshot} table
   * @param {GameEvent | Note} latest
   */
  #flash(table, latest) {
    this.remove();
    if (this.#panel.isOnShow()) return;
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
