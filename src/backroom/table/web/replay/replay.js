/** The replay page. After its # are the move and the eyes, so that a link can point at either. */

import { address, call, isRefusal, messageOf, NO_SEAT, ONLY_A_REPLAY } from "../lib/api.js";
import { watchForDeletion } from "../lib/deleted-tables.js";
import { byId, fill, html } from "../lib/dom.js";
import { recordLink } from "../lib/downloads.js";
import { exportsButton } from "../lib/exports.js";
import { menu } from "../lib/fields.js";
import { seatName, withNames } from "../lib/format.js";
import { loadGame, offer, showVersion, tableId } from "../lib/game-page.js";
import { heldSeats, loadSeats } from "../lib/held-seats.js";
import { showProblem, showScreen, tryAgainButton } from "../lib/screens.js";
import { setUpSheet } from "../lib/sheet.js";
import { watchForStrikes } from "../play/connection.js";
import { fetchReview } from "../review/review-data.js";
import { offerFork } from "./fork.js";
import { ReplayViewer, showReplayProblem } from "./replay-viewer.js";
import { Scrubber } from "./scrubber.js";

/** @import { ReplayLog, Review, TableSummary } from "../types.js" */

const SPECTATOR = "spectator";
const EVERYTHING = "all";
const linked = new URLSearchParams(location.hash.slice(1));

/** Null if today's rules cannot play the game. */
function loadGameIfPlayable() {
  return loadGame().catch((error) => {
    if (isRefusal(error, ONLY_A_REPLAY)) return null;
    throw error;
  });
}

/**
 * During play, a device that several people share shows only the seat that asked for the replay.
 * @returns {Promise<TableSummary>}
 */
async function fetchSummary() {
  await loadSeats();
  const held = [...heldSeats(tableId)];
  const [, token] =
    held.find(([seat]) => held.length === 1 || String(seat) === linked.get("eyes")) ?? [];
  const path = `tables/${tableId}/summary`;
  return call(path, { token }).catch((error) => {
    if (isRefusal(error, NO_SEAT)) return call(path);
    throw error;
  });
}

/**
 * @param {TableSummary} table
 * @param {boolean} hasNoSecrets
 * @returns {{ choices: [value: string, text: string][], chosen: string }}
 */
function eyesOnOffer(table, hasNoSecrets) {
  const own = table.seat === null ? [] : [table.seat];
  /** @type {[string, string][]} */
  const choices = hasNoSecrets ? [[EVERYTHING, "Everything shown"]] : [];
  for (const seat of hasNoSecrets ? table.seats.keys() : own)
    choices.push([String(seat), `As ${seatName(table, seat)} saw it`]);
  choices.push([SPECTATOR, "As a spectator saw it"]);
  const [chosen] = choices.find(([value]) => value === linked.get("eyes")) ?? choices[0];
  return { choices, chosen };
}

/**
 * @param {string} eyes
 * @param {boolean} hasNoSecrets
 */
function tokenFor(eyes, hasNoSecrets) {
  return hasNoSecrets ? undefined : heldSeats(tableId).get(Number(eyes));
}

/**
 * What the review says of the decision that is open after a move.
 * @param {ReplayLog} log
 * @param {Review | undefined} review
 * @param {number} move
 */
function betterMove(log, review, move) {
  const found = review?.costly.find((each) => each.move === move + 1);
  if (!found) return false;
  const words = [
    `A better move for ${seatName(log, found.seat)}: `,
    html("b", {}, withNames(log, found.better.label)),
  ];
  return html(
    "div",
    { class: "notice" },
    html("p", {}, words, html("br"), `A hint would have said: ${withNames(log, found.reason)}`),
  );
}

/**
 * A player's note, which a link from the designer's page brings with it.
 * @param {number} move
 */
function linkedNote(move) {
  const isHere = linked.has("note") && String(move) === linked.get("move");
  const words = html("p", { class: "linked-note", dir: "auto", tabindex: 0 }, linked.get("note"));
  const click = () => byId("advice").querySelector(":has(> .linked-note)")?.remove();
  const hide = html("button", { type: "button", click }, "Hide");
  return isHere && html("div", { key: "note", class: "notice" }, words, hide);
}

/** @param {ReplayLog} log The table's own page comes here if it cannot go on. */
function whyItStopped(log) {
  const words =
    "The rules have changed since this game began, so it cannot go on. This is its replay.";
  const isStopped = linked.has("stopped") && !log.is_upload && !log.outcome;
  const hide = html("button", { type: "button", click: () => fill(byId("advice")) }, "Hide");
  return isStopped && html("div", { key: "stopped", class: "notice" }, html("p", {}, words), hide);
}

async function openReplay() {
  const [table, game] = await Promise.all([fetchSummary(), loadGameIfPlayable()]);
  const viewer = new ReplayViewer(tableId, game);
  showVersion(table.version);
  // A log can be many megabytes, so the first is fetched with the eyes that will be shown.
  const isOver = table.outcome !== null;
  const first = eyesOnOffer(table, isOver).chosen;
  const log = await viewer.log(first, tokenFor(first, isOver));
  if (!log.is_upload) watchForStrikes(tableId, log, () => location.reload());
  const { choices, chosen } = eyesOnOffer(table, log.has_no_secrets);
  /** @type {Review | undefined} */
  let review;
  const show = () => {
    const { move } = scrubber;
    const stopped = move === log.moves && whyItStopped(log);
    fill(byId("advice"), stopped, betterMove(log, review, move), linkedNote(move));
    playOn.disabled = log.outcome !== null && move === log.moves;
    const token = tokenFor(eyes.value, log.has_no_secrets);
    viewer.show({ eyes: eyes.value, token, move });
  };
  const eyes = menu(choices, chosen, { "aria-label": "Show", change: show });
  const scrubber = new Scrubber(log.moves, show);
  const suffix = linked.has("review") ? "&review" : "";
  const remember = () =>
    history.replaceState(null, "", `#move=${scrubber.move}&eyes=${eyes.value}${suffix}`);
  for (const ending of ["click", "keyup", "change"]) document.addEventListener(ending, remember);

  const click = () => {
    const seat = log.seats[Number(eyes.value)] ? Number(eyes.value) : null;
    offerFork(tableId, log, scrubber.move, seat).catch((error) =>
      showReplayProblem(messageOf(error)),
    );
  };
  const playOn = html("button", { type: "button", click }, "Play on from here");
  fill(byId("scrubber"), scrubber.elements);
  fill(byId("replay-tools"), eyes, log.has_no_secrets && game && playOn);
  fill(
    byId("replay-links"),
    log.has_no_secrets && [
      game && log.outcome && exportsButton(tableId, game.reference.exports),
      game && html("a", { href: address(`reviews/${tableId}`) }, "Review"),
      recordLink(tableId),
    ],
    html("a", { href: address("") }, "Home"),
  );
  if (game && !log.is_upload) offer("back", () => location.assign(address(`tables/${tableId}`)));
  showScreen(null);
  setUpSheet();
  const start = log.has_no_secrets && game ? 0 : log.moves;
  scrubber.goTo(Number.parseInt(linked.get("move") ?? String(start), 10) || 0);
  if (linked.has("review") && log.has_no_secrets) {
    review = await fetchReview(tableId).catch((error) => {
      showReplayProblem(messageOf(error));
      return undefined;
    });
    fill(byId("advice"), betterMove(log, review, scrubber.move));
  }
}

addEventListener("hashchange", () => location.reload());
watchForDeletion(tableId);
openReplay().catch((error) => showProblem(messageOf(error), tryAgainButton()));
