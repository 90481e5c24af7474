/** The log, in plain sentences. */

import { classes, html } from "./dom.js";
import { seatName } from "./format.js";

/** @typedef {import("./types.js").Snapshot} Snapshot */

const FOLLOW_WITHIN_PX = 60;

/**
 * A seat's badge and name.
 * @param {import("./types.js").Board} board
 * @param {Snapshot} table
 * @param {number} seat
 */
export function nameTag(board, table, seat) {
  const name = html("bdi", {}, seatName(table, seat));
  return html("b", { class: "name-tag" }, board.badge(table, seat), name);
}

/**
 * @param {import("./types.js").Board} board
 * @param {Snapshot} table
 * @param {import("./types.js").Words} words
 */
export function sentence(board, table, words) {
  return words.map((word) => (typeof word === "number" ? nameTag(board, table, word) : word));
}

/**
 * Keep an element scrolled to its newest line, unless the reader has scrolled back.
 * @param {HTMLElement} element
 * @returns {() => void} To be called after adding to it.
 */
export function keepToEnd(element) {
  let isFollowing = true;
  let lastTop = 0;
  const follow = () => {
    if (isFollowing) element.scrollTop = element.scrollHeight;
  };
  element.addEventListener("scroll", () => {
    const fromEnd = element.scrollHeight - element.scrollTop - element.clientHeight;
    if (fromEnd < FOLLOW_WITHIN_PX) isFollowing = true;
    else if (element.scrollTop < lastTop) isFollowing = false;
    lastTop = element.scrollTop;
  });
  new ResizeObserver(follow).observe(element);
  return follow;
}

export class Log {
  #element;
  #board;
  #follow;

  /**
   * @param {HTMLElement} element
   * @param {import("./types.js").Board} board
   */
  constructor(element, board) {
    this.#element = element;
    this.#board = board;
    this.#follow = keepToEnd(element);
  }

  /**
   * @param {Snapshot} table
   * @param {import("./types.js").GameEvent[]} events
   */
  add(table, events) {
    for (const event of events) {
      if (this.#board.isForLog?.(event) === false) continue;
      const isPrivate = event.audience !== null;
      this.#element.append(
        html(
          "p",
          {
            class: classes(isPrivate && "private"),
            "data-kind": event.kind,
            "data-move": event.move,
          },
          sentence(this.#board, table, event.words),
          isPrivate && html("small", {}, " secret"),
        ),
      );
    }
    this.#follow();
  }

  /** @param {number[]} moves */
  erase(moves) {
    for (const move of moves) this.#element.querySelector(`[data-move="${move}"]`)?.remove();
  }

  clear() {
    this.#element.replaceChildren();
  }
}
