/** What the table offers this seat just now. */

/** @import { Table } from "./types.js" */

/**
 * @param {Table} table
 * @param {string} input
 */
export function isOffered({ decision, side_inputs: asides }, input) {
  return [...(decision?.inputs ?? []), ...asides].some(({ id }) => id === input);
}

/**
 * @param {Table} table
 * @param {string} input
 */
export function readyMadeFor({ decision }, input) {
  return decision?.actions.filter(({ fills }) => fills === input) ?? [];
}

/**
 * The stakes are asked for even of a player who has no point with which to call the Contest.
 * @param {Table} table
 * @param {string} input
 */
export function canBeSent(table, input) {
  return input === "contest" ? readyMadeFor(table, input).length > 0 : isOffered(table, input);
}
