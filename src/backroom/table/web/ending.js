/** The end screen: the scores, and a rematch. */

import { address, call, messageOf } from "./api.js";
import { openDialog } from "./dialog.js";
import { classes, html } from "./dom.js";
import { seatName } from "./format.js";
import { heldSeats, takeSeat } from "./held-seats.js";
import { nameTag } from "./log.js";

/** @typedef {import("./types.js").Snapshot} Snapshot */
/** @typedef {import("./types.js").Outcome} Outcome */

/**
 * @param {Snapshot} table
 * @param {Outcome} outcome
 */
export function verdict(table, outcome) {
  if (!outcome.finished) return "The game is unfinished";
  const names = outcome.winners.map((seat) => seatName(table, seat));
  if (names.length === 0) return "Nobody wins";
  return names.length === 1 ? `${names[0]} wins` : `${names.join(" and ")} share the victory`;
}

/**
 * Open the next table if nobody has yet, and sit in the same seats.
 * @param {string} tableId
 * @param {Snapshot} table
 */
async function goToRematch(tableId, table) {
  const held = heldSeats(tableId);
  const [token] = held.values();
  /** @type {{ id: string }} */
  const { id } = table.rematch
    ? { id: table.rematch }
    : await call(`tables/${tableId}/rematch`, { body: {}, token });
  for (const seat of held.keys()) {
    // If the seat has gone, the next page shows who has it.
    await takeSeat(id, seat, seatName(table, seat)).catch(() => {});
  }
  location.assign(address(`tables/${id}`));
}

/**
 * @param {string} tableId
 * @param {Snapshot} table
 */
export function rematchButton(tableId, table) {
  const isPlayer = heldSeats(tableId).size > 0;
  const isAllBots = table.seats.every((seat) => seat.kind !== "human");
  if (!(isPlayer || isAllBots || table.rematch)) return false;
  const problem = html("span", { class: "error", role: "alert" });
  const click = () =>
    goToRematch(tableId, table).catch((error) => {
      problem.textContent = messageOf(error);
    });
  const follow = isPlayer ? "Join the rematch" : "Watch the rematch";
  const label = table.rematch ? follow : "Rematch";
  return html(
    "span",
    {},
    html("button", { type: "button", class: "primary", click }, label),
    problem,
  );
}

/**
 * @param {string} tableId
 * @param {import("./types.js").Board} board
 * @param {Snapshot} table
 * @param {Outcome} outcome
 */
export function openEnding(tableId, board, table, outcome) {
  const columns = board.scores(table);
  /** @param {number} seat */
  const hasWon = (seat) => outcome.winners.includes(seat);
  const ranked = [...table.seats.keys()].sort(
    (a, b) => Number(hasWon(b)) - Number(hasWon(a)) || outcome.scores[b] - outcome.scores[a],
  );
  const headings = ["Player", ...columns.map((column) => column.title)];
  const rows = ranked.map((seat) =>
    html(
      "tr",
      { class: classes(hasWon(seat) && "winner") },
      html(
        "th",
        { scope: "row" },
        nameTag(board, table, seat),
        hasWon(seat) && html("small", {}, " winner"),
      ),
      columns.map((column) => html("td", {}, column.values[seat])),
    ),
  );
  const record = address(`api/tables/${tableId}/record`);
  openDialog(
    verdict(table, outcome),
    "ending",
    html("p", {}, outcome.reason),
    Boolean(table.rematch) &&
      html("p", { role: "status" }, html("b", {}, "A rematch is waiting for its players.")),
    html(
      "table",
      { class: "scores" },
      html(
        "thead",
        {},
        html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text))),
      ),
      html("tbody", {}, rows),
    ),
    html(
      "div",
      { class: "row" },
      rematchButton(tableId, table),
      board.endLinks?.(),
      html("a", { href: address("") }, "New game"),
      html("a", { href: record, download: true }, "Download the record"),
    ),
  );
}
