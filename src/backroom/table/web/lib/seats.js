/**
 * Getting a seat. The page makes the seat's token and stores it before it asks, so a request that is
 * repeated, from any tab, takes one seat, and a reply that is lost loses none.
 */

import { call } from "./api.js";
import {
  formerTokens,
  heldRecords,
  heldSeats,
  holdSeat,
  noteFormerTokens,
  noteHoldings,
  replaceToken,
  tablesWithHeldSeats,
} from "./held-seats.js";
import { readStored, store, storedKeys } from "./storage.js";

/** @import { Holding, SeatToken } from "../types.js" */

const UNCONFIRMED = "backroom.new-token.";
/** In the place of a table's id, since a token is revoked at all of its tables. */
const REVOKING = "revoking";
const SECRET_BYTES = 24;
const MOST_TOKENS = 1000;

export function newSecret() {
  const bytes = crypto.getRandomValues(new Uint8Array(SECRET_BYTES));
  return btoa(String.fromCharCode(...bytes))
    .replaceAll("+", "-")
    .replaceAll("/", "_");
}

/**
 * @param {string} tableId
 * @param {string} purpose
 */
function tokenFor(tableId, purpose) {
  const key = `${UNCONFIRMED}${tableId}.${purpose}`;
  const token = readStored(key) ?? newSecret();
  store(key, token);
  return token;
}

/**
 * @param {string} tableId
 * @param {SeatToken} confirmed
 */
async function confirm(tableId, { seat, token }) {
  const keys = unconfirmedKeys(tableId).filter((key) => readStored(key) === token);
  const revoked = keys.flatMap((key) => key.split(`${UNCONFIRMED}${REVOKING}.`).slice(1));
  await Promise.all([
    ...revoked.map((old) => replaceToken(old, token)),
    holdSeat(tableId, seat, token),
  ]);
  for (const key of keys) store(key, null);
}

/** @param {string} tableId */
function unconfirmedKeys(tableId) {
  return [...storedKeys(UNCONFIRMED + tableId), ...storedKeys(UNCONFIRMED + REVOKING)];
}

/** @param {string} tableId */
function unconfirmedTokens(tableId) {
  return unconfirmedKeys(tableId).flatMap((key) => readStored(key) ?? []);
}

/** @param {string} tableId Tabs that all offer a seat agree on its token before any is tapped. */
export function prepareToSit(tableId) {
  tokenFor(tableId, "first");
}

/**
 * Take the first free seat, unless this device has one by now.
 * @param {string} tableId
 * @param {string} name
 */
export async function sitDown(tableId, name) {
  if (heldSeats(tableId).size > 0) return;
  const body = { name, token: tokenFor(tableId, "first") };
  await confirm(tableId, await call(`tables/${tableId}/seats`, { body }));
}

/**
 * Gives a function that seats one more person on this device, however often it is called.
 * @param {string} tableId
 */
export function anotherSeat(tableId) {
  const purpose = newSecret();
  /** @param {string} name */
  return async (name) => {
    const body = { name, token: tokenFor(tableId, purpose) };
    await confirm(tableId, await call(`tables/${tableId}/seats`, { body }));
  };
}

/**
 * Come to a seat with the token that held it at an earlier table.
 * @param {string} tableId
 * @param {number} seat
 * @param {string} name
 * @param {string} token
 */
export async function comeToSeat(tableId, seat, name, token) {
  await confirm(tableId, await call(`tables/${tableId}/seats/${seat}`, { body: { name, token } }));
}

/**
 * @param {string} tableId
 * @param {number} seat
 * @param {string} name
 */
export async function offerToStandIn(tableId, seat, name) {
  const tokensHeld = [...heldSeats(tableId).values(), ...formerTokens(tableId)];
  const body = { name, token: tokenFor(tableId, `offer.${seat}`), tokens_held: tokensHeld };
  await confirm(tableId, await call(`tables/${tableId}/seats/${seat}/offers`, { body }));
}

/**
 * Give the seat a new token, here and wherever the old one has kept it. Every other device and link loses it.
 * @param {string} tableId
 * @param {number} seat
 */
export async function revokeLinks(tableId, seat) {
  const old = heldSeats(tableId).get(seat) ?? "";
  const request = { body: { token: tokenFor(REVOKING, old) }, token: old };
  await confirm(tableId, await call(`tables/${tableId}/revoke`, request));
}

/**
 * @param {string} tableId
 * @param {string[]} tokens
 * @returns {Promise<Holding[]>} One for each token.
 */
async function holdingsOf(tableId, tokens) {
  return tokens.length === 0 ? [] : call(`tables/${tableId}/holdings`, { body: { tokens } });
}

/**
 * Hold each seat that one of the tokens opens.
 * @param {string} tableId
 * @param {string[]} tokens
 */
async function tryTokens(tableId, tokens) {
  const holdings = await holdingsOf(tableId, tokens);
  for (const [place, { seat }] of holdings.entries())
    if (seat !== null) await confirm(tableId, { seat, token: tokens[place] });
  return holdings;
}

/** @param {string} tableId Where a token is refused, this device may have revoked it and heard no reply. */
export async function tryUnconfirmedTokens(tableId) {
  await tryTokens(tableId, unconfirmedTokens(tableId).slice(0, MOST_TOKENS));
}

/**
 * Ask which seat each token holds now. None is let go before its replacement has been tried.
 * @param {string} tableId
 * @returns {Promise<string[]>} For each token that was let go, the reason in a player's words.
 */
async function checkSeats(tableId) {
  const records = heldRecords(tableId);
  const tokens = records.map(({ token }) => token);
  const holdings = await holdingsOf(tableId, tokens);
  const refusals = holdings.flatMap(({ refusal }) => refusal ?? []);
  if (refusals.length > 0) await tryUnconfirmedTokens(tableId);
  await noteHoldings(tableId, records, holdings);
  return refusals;
}

/**
 * A seat may have been taken by a request whose reply was lost, or kept from an earlier table.
 * @param {string} tableId
 * @param {boolean} lacksSeat Whether to try the tokens that are held at other tables.
 * @returns {Promise<string>} Why a seat that was kept has gone, unless that has been said before.
 */
async function pickUpSeats(tableId, lacksSeat) {
  const unconfirmed = unconfirmedTokens(tableId);
  const otherTables = lacksSeat ? tablesWithHeldSeats() : [];
  const carried = otherTables.flatMap((id) => [...heldSeats(id).values()]);
  const tokens = [...new Set([...unconfirmed, ...carried])].slice(0, MOST_TOKENS);
  const holdings = await tryTokens(tableId, tokens);
  const former = formerTokens(tableId);
  const ended = tokens.filter(
    (token, place) =>
      holdings[place].has_ended && carried.includes(token) && !former.includes(token),
  );
  await noteFormerTokens(tableId, ended);
  return holdings[tokens.indexOf(ended[0])]?.refusal ?? "";
}

/**
 * Bring this device's seats at a table up to date.
 * @param {string} tableId
 * @returns {Promise<string>} Why a seat has been lost, if one has.
 */
export async function updateSeats(tableId) {
  const countBefore = heldSeats(tableId).size;
  const [reason = ""] = await checkSeats(tableId);
  const hasLostOne = () => heldSeats(tableId).size < countBefore;
  const whyGone = await pickUpSeats(tableId, countBefore === 0 || hasLostOne());
  if (hasLostOne()) return reason;
  return heldSeats(tableId).size === 0 ? whyGone : "";
}

/** @param {string} tableId As `updateSeats`, but a server that cannot be reached changes nothing. */
export function findSeats(tableId) {
  return updateSeats(tableId).catch(() => "");
}
