/** Finds a pile in a view by its key, such as `deck`, `hands.2` or `market.0`. */

import { inWords, seatName } from "../lib/format.js";

/** @import { GameEvent } from "../types.js" */
/** @import { Content, Piece, Slot, SpacesSeen, Table, View } from "./types.js" */

/**
 * @param {Piece} piece
 * @param {number | null} seat
 */
export const keyOf = (piece, seat) => (seat === null ? piece.name : `${piece.name}.${seat}`);

/**
 * @param {Content} content
 * @param {string} key
 */
export function placeOf(content, key) {
  const [name, ...numbers] = key.split(".");
  const piece = /** @type {Piece} */ (content.pieces.find((each) => each.name === name));
  const seat = piece.is_per_seat ? Number(numbers.shift()) : null;
  return { piece, seat, space: numbers.length > 0 ? Number(numbers[0]) : null };
}

/**
 * @param {Content} content
 * @param {View} view
 * @param {string} key
 */
export function slotsAt(content, view, key) {
  const { piece, seat, space } = placeOf(content, key);
  const seen = (seat === null ? view.table : view.players[seat])[piece.name];
  return /** @type {Slot[]} */ (
    space === null ? seen : /** @type {SpacesSeen} */ (seen).piles[space]
  );
}

/**
 * @param {Content} content
 * @param {Table} table
 * @param {string} key
 */
export function titleOf(content, table, key) {
  const { piece, seat, space } = placeOf(content, key);
  const owner = seat === table.seat ? "Your" : seat !== null && `${seatName(table, seat)}'s`;
  const whole = seat === null ? inWords(piece.title) : `${owner} ${piece.title}`;
  return space === null ? whole : `${whole}, ${piece.spaces?.[space]}`;
}

/**
 * A replay that shows everything has each seat's view. Any card that one of them knows is shown.
 * @param {Table} table
 * @returns {View}
 */
export function fullestView({ view, views }) {
  if (!views?.length) return view;
  /** @type {(versions: unknown[]) => unknown} */
  const merged = (versions) => {
    const first = versions.find((it) => it !== null) ?? null;
    if (first === null || typeof first !== "object") return first;
    const at = (/** @type {string | number} */ key) =>
      merged(versions.map((it) => Object(it)[key] ?? null));
    if (Array.isArray(first)) return first.map((_, index) => at(index));
    const keys = Object.keys(first).filter((key) => key !== "seen_by");
    return Object.fromEntries(keys.map((key) => [key, at(key)]));
  };
  const players = view.players.map((_, seat) =>
    merged([views[seat], ...views].map((it) => it.players[seat])),
  );
  const shared = merged(views.map((it) => it.table));
  return /** @type {View} */ ({ ...view, table: shared, players, lost_from_sight: [] });
}

/**
 * The view as it stands part of the way through a move, so that a trick is seen before it is taken.
 * It leaves out what it cannot tell, since the move's own view follows.
 * @param {Content} content
 * @param {View} before
 * @param {GameEvent} event
 */
export function viewAfter(content, before, { kind, data }) {
  const view = structuredClone(before);
  const at = (/** @type {string} */ key) => slotsAt(content, view, key);
  const { moves = [], pile, cards } = /** @type {Told} */ (data);
  const lifted = moves.map((move) => lift(at(move.from), move.cards));
  for (const [index, { to }] of moves.entries()) at(to).push(...lifted[index]);
  if (kind === "seen" && pile && cards) turnOver(at(pile), cards);
  return view;
}

/**
 * @typedef {object} Told
 * @property {{ from: string, to: string, cards: (string | null)[] }[]} [moves]
 * @property {string} [pile]
 * @property {string[]} [cards]
 */

/**
 * @param {Slot[]} slots
 * @param {(string | null)[]} names
 */
function lift(slots, names) {
  if (names.length === slots.length && names.includes(null)) return slots.splice(0);
  return names.flatMap((name) => {
    const known = slots.findLastIndex((slot) => slot.name === name);
    const index = known >= 0 ? known : slots.findLastIndex((slot) => slot.name === null);
    return index < 0 ? [] : [{ ...slots.splice(index, 1)[0], name }];
  });
}

/**
 * @param {Slot[]} slots
 * @param {string[]} names
 */
function turnOver(slots, names) {
  const unmatched = [...slots];
  for (const name of names) {
    const known = unmatched.findLastIndex((slot) => slot.name === name);
    const index = known >= 0 ? known : unmatched.findLastIndex((slot) => slot.name === null);
    if (index >= 0) unmatched.splice(index, 1)[0].name = name;
  }
}
