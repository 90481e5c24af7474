/**
 * What a browser does when it hears that a table has been deleted. It keeps the seats' tokens: one
 * may hold a seat at a rematch, and the host may restore the table from a backup.
 */

import { call, onDeleted } from "./api.js";
import { heldSeats, holdNextSeats } from "./held-seats.js";
import { showLastScreen } from "./screens.js";
import { isSeatRecord } from "./seat-records.js";
import { readStored, store, storedKeys } from "./storage.js";

const DELETED = "backroom.deleted.";

/** @param {string} tableId */
export function isKnownAsDeleted(tableId) {
  return readStored(DELETED + tableId) !== null;
}

/** @param {string} tableId */
export function noteTableExists(tableId) {
  store(DELETED + tableId, null);
}

/**
 * Drop its drafts and marks, and take up the seats that its tokens have at later tables.
 * It never rejects. If the server cannot be reached, the next visit tries again.
 * @param {string} tableId
 */
export async function noteTableIsDeleted(tableId) {
  if (isKnownAsDeleted(tableId)) return;
  for (const key of storedKeys("backroom."))
    if (key.includes(tableId) && !isSeatRecord(key)) store(key, null);
  const tokens = [...heldSeats(tableId).values()];
  try {
    for (const token of tokens) await holdNextSeats(await call("next-seats", { token }), token);
    if (tokens.length > 0) store(DELETED + tableId, "");
  } catch {
    // It is not yet marked as known.
  }
}

/** @param {string} tableId The table that this page shows. */
export function watchForDeletion(tableId) {
  noteTableExists(tableId);
  onDeleted(tableId, (reason) => {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    for (const part of document.querySelectorAll(".bar button, #connection"))
      part.setAttribute("hidden", "");
    showLastScreen(reason);
    noteTableIsDeleted(tableId);
  });
}
