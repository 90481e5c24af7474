/** "Play on from here": the form that opens a new table at a move of a finished game. */

import { call } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { html } from "../lib/dom.js";
import { nameField, shortened } from "../lib/fields.js";
import { seatName } from "../lib/format.js";
import { heldSeats, usualName } from "../lib/held-seats.js";
import { USUAL_BOT } from "../lib/opening.js";
import { FRIEND, HERE, KEPT, seatingForm, seatRow } from "../lib/seating-form.js";
import { findSeats } from "../lib/seats.js";

/** @import { SeatRow } from "../lib/seating-form.js" */
/** @import { GameInfo, ReplayFrame, ReplayLog } from "../types.js" */

/** A record does not say which seats were bots', but their names do. */
const NOBODYS_NAME = /^(Bot|Bot \d+|Seat \d+)$/;

/**
 * The visitor's seats, each with its token if they had one. Someone who had no seat in the game
 * gets the one that they are looking at, or else the one whose decision it is.
 * @param {string} tableId
 * @param {ReplayFrame} frame
 * @param {number | null} seatLookedAt
 * @returns {Map<number, string | undefined>}
 */
function ownSeats(tableId, { waiting_for: awaited, resigned }, seatLookedAt) {
  const held = heldSeats(tableId);
  if (held.size > 0) return held;
  const deciding = awaited.find(({ seat }) => !resigned.includes(seat))?.seat;
  return new Map([[seatLookedAt ?? deciding ?? 0, undefined]]);
}

/**
 * @param {GameInfo} game
 * @param {ReplayLog} log
 * @param {number} seat
 * @param {Map<number, string | undefined>} own
 */
function rowAsItWas(game, log, seat, own) {
  const { kind } = log.seats[seat];
  const name = shortened(seatName(log, seat));
  const wasPerson = kind === "human" && !(log.is_upload && NOBODYS_NAME.test(name));
  const token = own.get(seat);
  const keptFor = wasPerson && !log.is_upload && !token ? name : undefined;
  if (own.has(seat)) {
    const isTheirs = token !== undefined || (wasPerson && log.is_upload);
    return seatRow(game, seat, {
      choice: HERE,
      name: isTheirs ? name : usualName(),
      token,
      keptFor,
    });
  }
  const bot = game.bots.includes(kind) ? kind : USUAL_BOT;
  const person = keptFor ? KEPT : FRIEND;
  return seatRow(game, seat, { choice: wasPerson ? person : bot, name: "", keptFor });
}

/**
 * A resignation is part of the past, so there is nothing to choose.
 * @param {ReplayLog} log
 * @param {number} seat
 * @param {Map<number, string | undefined>} own
 * @returns {SeatRow}
 */
function resignedRow(log, seat, own) {
  const words = [
    html("b", {}, `Seat ${seat + 1}: `),
    html("bdi", {}, seatName(log, seat)),
    " had resigned by now, so a bot plays that seat to the end.",
    own.has(seat) && " To play it yourself, go back to an earlier move.",
  ];
  return {
    element: html("p", { class: "seat-row" }, words),
    choice: () => (own.has(seat) ? HERE : KEPT),
    name: nameField({ value: shortened(seatName(log, seat)) }),
    token: own.get(seat),
  };
}

/**
 * @param {string} tableId
 * @param {ReplayLog} log
 * @param {number} move
 * @param {number | null} seatLookedAt
 */
export async function offerFork(tableId, log, move, seatLookedAt) {
  /** @type {[GameInfo[], ReplayFrame, string]} */
  const [games, frame] = await Promise.all([
    call("games"),
    call(`tables/${tableId}/replay/${move}`),
    findSeats(tableId),
  ]);
  const game = games.find(({ name }) => name === log.game);
  if (!game || document.querySelector("dialog.setup")) return;
  const own = ownSeats(tableId, frame, seatLookedAt);
  const rows = log.seats.map((_, seat) =>
    frame.resigned.includes(seat) ? resignedRow(log, seat, own) : rowAsItWas(game, log, seat, own),
  );
  const note =
    "A new table starts here, with fresh luck. Anyone who has seen this replay knows what was hidden.";
  const keptSeats = () => [...rows.keys()].filter((seat) => rows[seat].choice() === KEPT);
  const form = seatingForm({
    above: [html("p", {}, note), ...rows.map((row) => row.element)],
    below: [],
    rows: () => rows,
    route: `tables/${tableId}/forks`,
    values: () => ({ move, keep_seats: keptSeats() }),
  });
  openDialog(`Play on from move ${move}`, "setup", form);
}
