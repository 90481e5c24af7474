/** The seats that this browser holds, kept across reloads. */

import { call } from "./api.js";

const NAME_KEY = "backroom.name";
export const LONGEST_NAME = 24;

/** @param {string} tableId */
function keyFor(tableId) {
  return `backroom.table.${tableId}`;
}

/**
 * Tokens by seat.
 * @param {string} tableId
 * @returns {Map<number, string>}
 */
export function heldSeats(tableId) {
  return new Map(JSON.parse(localStorage.getItem(keyFor(tableId)) ?? "[]"));
}

/**
 * @param {string} tableId
 * @param {number} seat
 * @param {string} name
 */
export async function takeSeat(tableId, seat, name) {
  /** @type {{ token: string }} */
  const { token } = await call(`tables/${tableId}/seats/${seat}`, { body: { name } });
  const held = heldSeats(tableId);
  if (held.size === 0) localStorage.setItem(NAME_KEY, name);
  localStorage.setItem(keyFor(tableId), JSON.stringify([...held.set(seat, token)]));
}

/** The name that this browser's owner last played under. */
export function usualName() {
  return localStorage.getItem(NAME_KEY) ?? "";
}
