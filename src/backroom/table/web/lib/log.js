/** The log, in which runs of routine lines are folded away. */

import { fill, html, kept } from "./dom.js";
import { isTalk, keyOf, line, undoneMoves } from "./lines.js";
import { Scrollback } from "./scrollback.js";

/** @import { Board, Earlier, GameEvent, Note, Panel, Snapshot } from "../types.js" */
/** @typedef {GameEvent | Note} Told */

const FEWEST_LINES_FOLDED = 3;
export const PAGES_OF_LINES = { perPage: 200, label: "Show earlier lines" };

export class Log {
  /** @type {Scrollback<Told>} */
  #scrollback;
  #panel;
  #board;

  /**
   * @param {Panel} panel
   * @param {Pick<Board, "badge" | "isForLog" | "isRoutine">} board
   * @param {Earlier} earlier
   */
  constructor(panel, board, earlier) {
    const element = html("div", { id: "log", role: "log", "aria-label": "The log", tabindex: 0 });
    this.#scrollback = new Scrollback(element, earlier, PAGES_OF_LINES);
    this.#panel = panel;
    this.#board = board;
    fill(panel.element, kept(element));
  }

  /**
   * @param {Snapshot} table
   * @param {() => Told[]} told All that is held. Talk is left out, except in a replay.
   */
  render(table, told) {
    const items = () =>
      told().filter((it) =>
        isTalk(it) ? table.is_replay : "time" in it || this.#board.isForLog?.(it) !== false,
      );
    const describe = (/** @type {Told[]} */ logged) => this.#rows(table, logged);
    this.#scrollback.render({ items, placeOf: (it) => it, describe });
    const latest = items().findLast((it) => !this.#isRoutine(it));
    this.#panel.note(latest ? `${keyOf(latest)} ${latest.kind}` : "");
  }

  /** @param {Told} told */
  #isRoutine(told) {
    return "data" in told && Boolean(this.#board.isRoutine?.(told));
  }

  /**
   * The latest line is never folded.
   * @param {Snapshot} table
   * @param {Told[]} logged
   */
  #rows(table, logged) {
    const undone = undoneMoves(logged);
    /** @type {{ key: string, isRoutine: boolean, lines: HTMLElement[] }[]} */
    const runs = [];
    for (const [place, told] of logged.entries()) {
      const isRoutine = this.#isRoutine(told) && place < logged.length - 1;
      if (!isRoutine || !runs.at(-1)?.isRoutine)
        runs.push({ key: keyOf(told), isRoutine, lines: [] });
      runs
        .at(-1)
        ?.lines.push(line(this.#board, table, told, "data" in told && undone.has(told.move)));
    }
    return runs.flatMap(({ key, lines }) => foldedIfLong(key, lines));
  }
}

/**
 * @param {string} key
 * @param {HTMLElement[]} lines
 * @returns {HTMLElement[]}
 */
function foldedIfLong(key, lines) {
  if (lines.length < FEWEST_LINES_FOLDED) return lines;
  const summary = html("summary", {}, `${lines.length} routine lines`);
  return [html("details", { key }, summary, lines)];
}
