/** The tables at which this browser has a seat, with whose turn it is. */

import { address, call, isRefusal, messageOf, NO_SEAT, NO_TABLE, Refusal } from "../lib/api.js";
import { isKnownAsDeleted, noteTableExists, noteTableIsDeleted } from "../lib/deleted-tables.js";
import { confirmDialog } from "../lib/dialog.js";
import { byId, classes, fill, html } from "../lib/dom.js";
import { seatName, timeInWords, verdict } from "../lib/format.js";
import {
  forgetTable,
  heldSeats,
  holdNextSeats,
  loadSeats,
  onSeatsChanged,
  tablesWithHeldSeats,
} from "../lib/held-seats.js";
import { tryUnconfirmedTokens } from "../lib/seats.js";
import { isOnIosHomeScreen, renewNotices } from "../lib/turn-notices.js";
import { linkOpener } from "./link-opener.js";

/** @import { TableSummary } from "../types.js" */
/**
 * @typedef {object} Listing
 * @property {string} id
 * @property {TableSummary} [summary] The latest that the server has given.
 * @property {string} standing
 * @property {boolean} [isMine] Whether the table is waiting for this browser.
 * @property {boolean} [hasFailed] Whether the server gave no summary this time.
 * @property {boolean} [isGone] Whether the server knows of no seat there for this browser.
 * @property {boolean} [isDeleted]
 * @property {boolean} [isAsked] Whether a request to delete the table awaits this browser's answer.
 */

const REFRESH_MS = 15_000;
const ID_CHARACTERS_IN_THE_LOG = 8;
/** For so long after a game has ended, the open page looks out for a rematch. */
const REMATCH_SECONDS = 3600;
const KEPT_FOR = { rematch: "A rematch is waiting", fork: "A seat is kept for you" };
const FIRST_GAMES_RIVAL = "tutor";

/** @type {Map<string, Listing>} */
const listings = new Map();
/** @type {Set<string>} Their lines go, and this visit to the page says so. */
const newlyDeleted = new Set();

/**
 * @param {TableSummary} table
 * @param {boolean} isMine
 */
function standingOf(table, isMine) {
  if (table.outcome) return verdict(table, table.outcome);
  if (!table.is_playable) return "Only a replay";
  if (table.seat_is_kept_for) return KEPT_FOR[table.seat_is_kept_for];
  if (table.seats.some(({ name }) => name === null)) return "Waiting for players";
  if (!table.started) return "Waiting to start";
  if (table.you_are_replaced) return "A stand-in has your seat";
  if (isMine) return "Your turn";
  const names = table.awaited.map((seat) => seatName(table, seat));
  return names.length > 0 ? `Waiting for ${names.join(" and ")}` : "In play";
}

/**
 * Seats that are kept for this token at later tables are held too, unless they have been forgotten.
 * So each has a line of its own, and outlasts the finished table's.
 * @param {string} id
 * @param {string} token
 */
async function summaryWith(id, token) {
  /** @type {TableSummary} */
  const summary = await call(`tables/${id}/summary`, { token });
  await holdNextSeats(summary.next_seats, token);
  return summary;
}

/**
 * One of a shared device's seats may have been lost while the others stand.
 * @param {string} id
 * @param {string[]} tokens
 * @returns {Promise<TableSummary>}
 */
async function summaryWithAny(id, tokens) {
  const asking = tokens.map((token) => summaryWith(id, token));
  const results = await Promise.allSettled(asking);
  for (const result of results)
    if (result.status === "rejected" && !isRefusal(result.reason, NO_SEAT)) throw result.reason;
  return results.find((result) => result.status === "fulfilled")?.value ?? asking[0];
}

/**
 * @param {string} id
 * @returns {Promise<TableSummary>}
 */
async function summaryOf(id) {
  const tokens = [...heldSeats(id).values()];
  try {
    return await summaryWithAny(id, tokens);
  } catch (error) {
    if (!isRefusal(error, NO_SEAT)) throw error;
    await tryUnconfirmedTokens(id);
    const newTokens = [...heldSeats(id).values()].filter((token) => !tokens.includes(token));
    if (newTokens.length === 0) throw error;
    return summaryWithAny(id, newTokens);
  }
}

/**
 * @param {string} id
 * @returns {Promise<Listing>}
 */
async function listingFor(id) {
  try {
    const summary = await summaryOf(id);
    const held = heldSeats(id);
    const plays = summary.seat !== null && !summary.you_are_replaced;
    const isMine = plays && summary.awaited.some((seat) => held.has(seat));
    const isAsked =
      !summary.you_stand_in && summary.deletion?.awaited.some((seat) => held.has(seat));
    noteTableExists(id);
    const standing = isAsked && !isMine ? "Asked to delete it" : standingOf(summary, isMine);
    return { id, summary, isMine, isAsked, standing };
  } catch (error) {
    if (error instanceof Refusal && error.isDeleted) {
      if (!isKnownAsDeleted(id)) newlyDeleted.add(id);
      await noteTableIsDeleted(id);
      return { id, isDeleted: true, standing: error.message };
    }
    if (isKnownAsDeleted(id)) return { id, isDeleted: true, standing: messageOf(error) };
    const isGone = isRefusal(error, NO_TABLE) || isRefusal(error, NO_SEAT);
    const asSpectator = isRefusal(error, NO_SEAT) && call(`tables/${id}/summary`).catch(() => null);
    const summary = (await asSpectator) || listings.get(id)?.summary;
    return { id, summary, hasFailed: true, isGone, standing: messageOf(error) };
  }
}

/**
 * A finished table goes without a question, once it is known that no later seat goes with it.
 * @param {Listing} listing
 */
async function forget(listing) {
  const { id, summary, hasFailed, isGone } = listing.summary?.outcome
    ? await listingFor(listing.id)
    : listing;
  const goAhead = () => Promise.all([forgetTable(id), draw()]);
  const warning = isGone
    ? "The server knows of no seat there for this browser, so only this line goes."
    : "This browser gives up its seat. Without the seat's private link, you cannot get it back.";
  if (summary?.outcome && (isGone || !hasFailed)) await goAhead().then(refresh);
  else confirmDialog("Forget this table?", warning, "Forget it", goAhead);
}

/** @param {Listing} listing */
function wantsPlayer({ isMine, isAsked, hasFailed, summary }) {
  return Boolean(isMine || isAsked || (!hasFailed && summary?.seat_is_kept_for));
}

/** @param {Listing} listing */
function row(listing) {
  const { id, summary, standing } = listing;
  const title = summary?.title ?? `Table ${id.slice(0, ID_CHARACTERS_IN_THE_LOG)}`;
  const players = (summary?.seats ?? [])
    .flatMap(({ name }) => name ?? [])
    .flatMap((name, place) => [place > 0 && ", ", html("bdi", {}, name)]);
  const details = summary && html("small", {}, players, ` · ${timeInWords(summary.changed_at)}`);
  const isGuided = summary?.seats.some(({ kind }) => kind === FIRST_GAMES_RIVAL);
  const click = () => forget(listing);
  return html(
    "li",
    { key: id, class: classes(wantsPlayer(listing) && "your-move") },
    html(
      "a",
      { href: address(`tables/${id}${isGuided ? "?guide" : ""}`) },
      html("span", {}, html("b", {}, title, summary?.version && `: ${summary.version}`), details),
      html("span", { class: "standing" }, standing),
    ),
    html("button", { type: "button", "aria-label": `Forget ${title}`, click }, "Forget"),
  );
}

/** @param {Listing} listing Your turn first, and finished games last. */
function rank(listing) {
  return Number(!wantsPlayer(listing)) + Number(listing.summary?.outcome !== null);
}

function newsOfDeletions() {
  const count = newlyDeleted.size;
  const words = count === 1 ? "One of your tables has" : `${count} of your tables have`;
  return count > 0 && html("li", { key: "deleted", class: "deleted" }, `${words} been deleted.`);
}

function draw() {
  const held = tablesWithHeldSeats().flatMap((id) => listings.get(id) ?? []);
  const shown = held.filter(({ isDeleted }) => !isDeleted);
  shown.sort(
    (a, b) => rank(a) - rank(b) || (b.summary?.changed_at ?? 0) - (a.summary?.changed_at ?? 0),
  );
  const section = byId("my-tables");
  const list = section.querySelector("ul");
  if (list) fill(list, shown.map(row), newsOfDeletions());
  section.hidden = shown.length === 0 && newlyDeleted.size === 0;
  document.title = shown.some(({ isMine }) => isMine) ? "● Your turn · Backroom" : "Backroom";
}

/** @param {string} id */
function mayHaveChanged(id) {
  const { summary, hasFailed, isDeleted } = listings.get(id) ?? {};
  if (isDeleted) return false;
  if (summary?.deletion) return true;
  return hasFailed || !summary?.outcome || Date.now() / 1000 - summary.changed_at < REMATCH_SECONDS;
}

/** @param {string[]} ids */
async function fetchListings(ids) {
  for (const listing of await Promise.all(ids.map(listingFor))) listings.set(listing.id, listing);
}

async function refresh() {
  await fetchListings(tablesWithHeldSeats().filter(mayHaveChanged));
  await fetchListings(tablesWithHeldSeats().filter((id) => !listings.has(id)));
  draw();
}

/** Resolves once they are first drawn. */
export async function showMyTables() {
  if (isOnIosHomeScreen) byId("my-tables").after(linkOpener());
  await loadSeats();
  renewNotices();
  onSeatsChanged(refresh);
  setInterval(refresh, REFRESH_MS);
  addEventListener("online", refresh);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  await refresh();
}
