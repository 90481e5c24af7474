/** What script storage holds of this browser's seats: each token, and when it was taken or let go. */

import { readStored, store, storedKeys } from "./storage.js";

/** @import { KeptSeat } from "../types.js" */

/** For each table: the pairs of seat and token that are held, the latest last. */
const HELD = "backroom.table.";
/** For each table: the tokens that were once held. */
const FORMER = "backroom.former.";
/** For each table: pairs of token and time. Seats from older releases have none. */
const CHANGED = "backroom.changed.";

/**
 * @param {string} key
 * @returns {any[]}
 */
function readList(key) {
  try {
    return [...JSON.parse(readStored(key) ?? "[]")];
  } catch {
    return []; // the server's copy will mend it
  }
}

/**
 * @param {string} key
 * @param {unknown[]} list
 */
function storeList(key, list) {
  store(key, list.length > 0 ? JSON.stringify(list) : null);
}

/** @param {string} prefix */
function tablesUnder(prefix) {
  return storedKeys(prefix).map((key) => key.slice(prefix.length));
}

/** @param {string} key One in script storage. */
export function isSeatRecord(key) {
  return [HELD, FORMER, CHANGED].some((prefix) => key.startsWith(prefix));
}

export function tablesWithHeldSeats() {
  return tablesUnder(HELD);
}

/**
 * @param {string} table
 * @returns {KeptSeat[]}
 */
export function recordsAt(table) {
  const times = new Map(readList(CHANGED + table));
  /** @type {Map<string, KeptSeat>} */
  const byToken = new Map();
  /** @type {(seat: number, token: string, is_held: boolean) => void} */
  const add = (seat, token, is_held) =>
    byToken.set(token, { table, token, seat, is_held, changed_at: times.get(token) ?? 0 });
  for (const token of readList(FORMER + table)) add(0, token, false);
  for (const [seat, token] of readList(HELD + table)) add(seat, token, true);
  return [...byToken.values()].sort((a, b) => a.changed_at - b.changed_at);
}

export function allRecords() {
  return [...new Set([...tablesUnder(HELD), ...tablesUnder(FORMER)])].flatMap(recordsAt);
}

/**
 * Take in an account of one token, unless a later one is known.
 *
 * The server reports a freed or revoked seat as no longer held, at the time that it was taken. Such
 * a seat does not come back to a browser that has lost it. But a browser that still has it keeps it
 * until the table's page finds out, and tells the player why.
 * @param {KeptSeat} record
 */
export function mergeRecord(record) {
  const { table, token, changed_at } = record;
  const records = recordsAt(table);
  const own = records.find((each) => each.token === token);
  const isRenewed = record.is_held && (!own?.is_held || own.seat !== record.seat);
  if (own && changed_at < own.changed_at) return;
  if (own && changed_at === own.changed_at && !isRenewed) return;
  const merged = [...records.filter((each) => each !== own), record];
  merged.sort((a, b) => a.changed_at - b.changed_at);
  const times = merged.map((each) => [each.token, each.changed_at]);
  const former = merged.filter((each) => !each.is_held).map((each) => each.token);
  const held = merged.filter((each) => each.is_held).map((each) => [each.seat, each.token]);
  storeList(CHANGED + table, times);
  storeList(FORMER + table, former);
  storeList(HELD + table, held);
}

/**
 * Note a change made here. It counts as the table's latest even if the clock has been put back.
 * @param {Omit<KeptSeat, "changed_at">} change
 */
export function changeRecord(change) {
  const latest = recordsAt(change.table).at(-1)?.changed_at ?? 0;
  mergeRecord({ ...change, changed_at: Math.max(Date.now(), latest + 1) });
}
