/** The seats that this browser holds. Script storage or the server's copy is enough to keep them. */

import { call } from "./api.js";
import {
  exchangeWithServer,
  hasStorage,
  NAME_KEY,
  readTabsCopy,
  writeTabsCopy,
} from "./seat-copies.js";
import { changeRecord, recordsAt, tablesWithHeldSeats } from "./seat-records.js";
import { readStored, store } from "./storage.js";

export { tablesWithHeldSeats };
export const LONGEST_NAME = 24;
const RETRY_MS = 10_000;
const PATIENCE_MS = 3000;

/** @type {Set<(tableId: string) => void>} */
const listeners = new Set();
/** @type {Map<string, string>} For each table, the seats that this page knows that it has. */
const known = new Map();
/** @type {BroadcastChannel | undefined} */
let otherTabs;
/** @type {Promise<void> | undefined} */
let loading;
let retryTimer = 0;

/** Each page waits for this once, before it asks what is held. It never rejects. */
export function loadSeats() {
  loading ??= startLoading();
  return loading;
}

function startLoading() {
  readTabsCopy();
  noticeChanges();
  addEventListener("storage", noticeChanges);
  addEventListener("online", exchange);
  document.addEventListener("visibilitychange", () => document.hidden || exchange());
  try {
    otherTabs = new BroadcastChannel("backroom.seats");
    otherTabs.onmessage = exchange;
  } catch {
    // Firefox refuses it where cookies are blocked.
  }
  return exchange();
}

async function exchange() {
  clearTimeout(retryTimer);
  try {
    // Without storage, other tabs have no other way to know. And if two tabs were each given a
    // first cookie, the other's seats are under one that is gone.
    if (await exchangeWithServer()) otherTabs?.postMessage("changed");
  } catch {
    clearTimeout(retryTimer);
    retryTimer = setTimeout(exchange, RETRY_MS);
  }
  writeTabsCopy();
  noticeChanges();
}

/** Resolves once the page may be left. A slow server is waited for only if it has the only copy. */
async function save() {
  writeTabsCopy();
  const saving = loadSeats().then(exchange);
  if (hasStorage) await Promise.race([saving, new Promise((go) => setTimeout(go, PATIENCE_MS))]);
  else await saving;
}

/**
 * Be told when a table's seats change other than by this page's own doing, as in another tab.
 * @param {(tableId: string) => void} listener
 */
export function onSeatsChanged(listener) {
  listeners.add(listener);
}

/**
 * @param {string} tableId
 * @returns {boolean} Whether its seats differ from what this page last knew.
 */
function takeNoteOf(tableId) {
  const [before, now] = [known.get(tableId) ?? "", [...heldSeats(tableId)].join()];
  known.set(tableId, now);
  return now !== before;
}

function noticeChanges() {
  const changed = [...new Set([...known.keys(), ...tablesWithHeldSeats()])].filter(takeNoteOf);
  for (const tableId of changed) for (const listener of listeners) listener(tableId);
}

/**
 * @param {string} table
 * @param {{ seat: number, token: string, is_held: boolean }[]} changes
 */
async function change(table, changes) {
  for (const { seat, token, is_held } of changes) changeRecord({ table, seat, token, is_held });
  takeNoteOf(table);
  if (changes.length > 0) await save();
}

/** @param {string} tableId */
export function heldRecords(tableId) {
  return recordsAt(tableId).filter((record) => record.is_held);
}

/**
 * Tokens by seat, in the order of the seats. Of two that claim one seat, the newer counts.
 * @param {string} tableId
 * @returns {Map<number, string>}
 */
export function heldSeats(tableId) {
  const inOrder = heldRecords(tableId).sort((a, b) => a.seat - b.seat);
  return new Map(inOrder.map(({ seat, token }) => [seat, token]));
}

/**
 * They are proof that this browser has seen those seats' secrets.
 * @param {string} tableId
 */
export function formerTokens(tableId) {
  return recordsAt(tableId).flatMap(({ token, is_held }) => (is_held ? [] : [token]));
}

/**
 * The seat is held at once. Wait for the promise before leaving the page; it never rejects.
 * @param {string} tableId
 * @param {number} seat
 * @param {string} token
 */
export function holdSeat(tableId, seat, token) {
  return change(tableId, [{ seat, token, is_held: true }]);
}

/**
 * Hold the seats that are kept for a token at later tables, unless they have been forgotten.
 * @param {import("../types.js").SeatElsewhere[]} seats
 * @param {string} token
 */
export async function holdNextSeats(seats, token) {
  for (const { table, seat } of seats) {
    const known = [...heldSeats(table).values(), ...formerTokens(table)];
    if (!known.includes(token)) await holdSeat(table, seat, token);
  }
}

/**
 * Put a token in another's place, at every table where that one is held.
 * @param {string} old
 * @param {string} token
 */
export function replaceToken(old, token) {
  const records = tablesWithHeldSeats().flatMap(heldRecords);
  const replacing = records
    .filter((record) => record.token === old)
    .map((record) =>
      change(record.table, [
        { ...record, is_held: false },
        { ...record, token },
      ]),
    );
  return Promise.all(replacing);
}

/**
 * Note tokens that have lost their seats at a table, so that the player is told only once.
 * @param {string} tableId
 * @param {string[]} tokens
 */
export function noteFormerTokens(tableId, tokens) {
  const changes = tokens.map((token) => ({ seat: 0, token, is_held: false }));
  return change(tableId, changes);
}

/** @param {string} tableId */
export function forgetTable(tableId) {
  const changes = heldRecords(tableId).map((record) => ({ ...record, is_held: false }));
  return change(tableId, changes);
}

/**
 * Follow what the server says of some held seats. A lobby may have renumbered or freed them.
 * @param {string} tableId
 * @param {import("../types.js").KeptSeat[]} records
 * @param {import("../types.js").Holding[]} holdings One for each record.
 */
export function noteHoldings(tableId, records, holdings) {
  const changes = records.flatMap((record, place) => {
    const { seat, refusal } = holdings[place];
    if (refusal !== null) return [{ ...record, is_held: false }];
    return seat === null || seat === record.seat ? [] : [{ ...record, seat }];
  });
  return change(tableId, changes);
}

/**
 * A seat's private link has its token after the #, which browsers never send to a server.
 * @param {string} tableId
 */
export async function takeSeatFromLink(tableId) {
  const token = new URLSearchParams(location.hash.slice(1)).get("seat");
  if (!token) return;
  /** @type {import("../types.js").TableSummary} */
  const { seat } = await call(`tables/${tableId}/summary`, { token });
  if (seat !== null) await holdSeat(tableId, seat, token);
  history.replaceState(null, "", location.pathname);
}

/** The name that this browser's owner last played under. */
export function usualName() {
  return readStored(NAME_KEY) ?? "";
}

/** @param {string} name */
export function rememberName(name) {
  if (name === usualName()) return;
  store(NAME_KEY, name);
  save();
}
