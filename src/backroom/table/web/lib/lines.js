/** Events and notes as sentences, with each seat's badge and name. */

import { classes, html } from "./dom.js";
import { seatName, timeInWords } from "./format.js";

/** @import { Board, GameEvent, Note, Snapshot, Words } from "../types.js" */
/** @typedef {Pick<Board, "badge">} Badges */

/** The side input, and the kind of event, of a game that keeps its chat in its own record. */
export const TABLE_TALK = "say";
const STRUCK = "[struck]";

/**
 * @param {Badges} board
 * @param {Snapshot} table
 * @param {number} seat
 */
export function nameTag(board, table, seat) {
  const name = html("bdi", {}, seatName(table, seat));
  return html("b", { class: "name-tag" }, board.badge(table, seat), name);
}

/**
 * @param {Badges} board
 * @param {Snapshot} table
 * @param {Words} words
 */
export function sentence(board, table, words) {
  return words.map((word) => (typeof word === "number" ? nameTag(board, table, word) : word));
}

/** @param {GameEvent | Note} told */
export function isTalk({ kind }) {
  return kind === "chat" || kind === TABLE_TALK;
}

/** @param {GameEvent | Note} told The events of one move have the same. */
export function keyOf(told) {
  return "number" in told ? `note ${told.number}` : `move ${told.move}`;
}

/** @param {Note} note */
export function isStruckChat({ kind, words }) {
  return kind === "chat" && words.at(-1) === STRUCK;
}

/**
 * @param {Badges} board
 * @param {Snapshot} table
 * @param {GameEvent | Note} told
 * @param {boolean} [isUndone]
 */
export function line(board, table, told, isUndone = false) {
  if (isTalk(told)) return talkLine(board, table, told);
  const isSecret = "audience" in told && told.audience !== null;
  const aside = "time" in told ? timeInWords(told.time) : isSecret && "secret";
  return html(
    "p",
    {
      key: keyOf(told),
      class: classes(isSecret && "private", isUndone && "undone"),
      "data-kind": told.kind,
    },
    sentence(board, table, told.words),
    aside && [" ", html("small", {}, aside)],
  );
}

/**
 * What was said is a block of its own, so it runs in its own direction, apart from name and time.
 * @param {Badges} board
 * @param {Snapshot} table
 * @param {GameEvent | Note} told
 * @param {Node | false} [button]
 */
export function talkLine(board, table, told, button = false) {
  return html(
    "div",
    { key: keyOf(told), class: "talk-line" },
    html(
      "div",
      { class: "speaker" },
      html("span", {}, sentence(board, table, told.words.slice(0, -1))),
      "time" in told && html("small", {}, timeInWords(told.time)),
      button,
    ),
    html("p", { dir: "auto" }, told.words.at(-1)),
  );
}

/**
 * The moves that these events take back.
 * @param {(GameEvent | Note)[]} told
 */
export function undoneMoves(told) {
  return new Set(
    told.flatMap((it) => (it.kind === "undo" && "data" in it ? Number(it.data.move) : [])),
  );
}

/**
 * Each note goes after the events of the move that it followed.
 * @param {GameEvent[]} events
 * @param {Note[]} notes
 */
export function inOrder(events, notes) {
  return [...events, ...notes].sort((a, b) => a.move - b.move);
}
