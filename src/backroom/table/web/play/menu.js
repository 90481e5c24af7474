/** The table's menu: links, alerts, the replay, striking words, resigning and deleting. */

import { address, messageOf } from "../lib/api.js";
import { confirmDialog, openDialog } from "../lib/dialog.js";
import { fill, html, kept } from "../lib/dom.js";
import { Downloads } from "../lib/downloads.js";
import { inWords, seatName } from "../lib/format.js";
import { heldSeats } from "../lib/held-seats.js";
import { alertSettings } from "./alerts.js";
import { absenceRule, playsSeat } from "./attendance.js";
import { openInvitation, openSeatLink } from "./links.js";

/** @import { Snapshot } from "../types.js" */

const WATCHING =
  "You are watching. If one of the seats is yours, go back to the browser in which you took it, or open its private link here. Failing that, you can offer to stand in for it once it has been absent.";
const PACES = ["slow", "normal", "fast", "instant"];

/** @param {Snapshot} table */
function priceOfResigning({ seats, resigned }) {
  const others = seats.length - resigned.length - 1;
  const result =
    others > 1 ? "A bot plays your seat to the end, and cannot win." : "The other player wins.";
  return `${result} This cannot be undone.`;
}

/**
 * @param {Snapshot} table
 * @param {(pace: string) => Promise<unknown>} setPace
 */
function paceButtons(table, setPace) {
  const row = kept(html("div", { class: "paces", role: "group", "aria-label": "Pace" }));
  /** @type {(chosen: string, problem?: string) => void} */
  const draw = (chosen, problem) => {
    const buttons = PACES.map((pace) => {
      const click = () =>
        setPace(pace).then(
          () => draw(pace),
          (error) => draw(chosen, messageOf(error)),
        );
      return html(
        "button",
        { type: "button", "aria-pressed": String(pace === chosen), click },
        inWords(pace),
      );
    });
    fill(
      row,
      html("b", {}, "Pace"),
      buttons,
      html("p", { class: "error", role: "alert" }, problem),
    );
  };
  draw(table.pace);
  return row;
}

/** @param {string} tableId */
function offerKit(tableId) {
  const about = "A kit to cut out, with this table's rules and cards, and any sheets filled in.";
  const downloads = new Downloads();
  /** @param {string} paper */
  const link = (paper) => {
    const href = address(`api/tables/${tableId}/kit?paper=${paper.toLowerCase()}`);
    return downloads.link(href, `On ${paper} paper`);
  };
  const links = [link("A4"), link("Letter")];
  openDialog("Print this game", "menu", html("p", {}, about), ...links, downloads.lines);
}

/**
 * @param {string} tableId
 * @param {Snapshot} table
 * @param {object} host
 * @param {import("./requests.js").Requests} host.requests
 * @param {() => void} host.showRules
 * @param {(() => void) | undefined} host.resumeTutorial
 * @param {() => void} host.onSeatsChanged
 * @param {() => void} host.listWritings
 * @param {import("./deletion.js").Deletion} host.deletion
 */
export function openMenu(tableId, table, host) {
  const { requests, showRules, resumeTutorial, onSeatsChanged, listWritings, deletion } = host;
  const { seat } = table;
  const held = heldSeats(tableId);
  /** @type {(label: string, then: () => void) => HTMLElement} */
  const item = (label, then) => {
    const click = () => {
      menu.close();
      then();
    };
    return html("button", { type: "button", click }, label);
  };
  const isInPlay = table.started && !table.outcome;
  const mayResign =
    seat !== null && isInPlay && playsSeat(table, held, seat) && !table.attendance.you_stand_in;
  const maySetPace = seat !== null || table.seats.every(({ kind }) => kind !== "human");
  const replay = address(`replays/${tableId}${seat === null ? "" : `#eyes=${seat}`}`);
  const menu = openDialog(
    "Menu",
    "menu",
    resumeTutorial !== undefined && item("Bring back the guide", resumeTutorial),
    item("Rules", showRules),
    item("Invite", () => openInvitation(tableId)),
    seat !== null &&
      held.has(seat) &&
      item("Use my seat on another device", () => openSeatLink(tableId, seat, onSeatsChanged)),
    table.started && html("a", { class: "button", href: replay }, "Replay the game so far"),
    seat !== null && item("Strike words…", listWritings),
    item("Print this game…", () => offerKit(tableId)),
    html("a", { class: "button", href: address("") }, "My tables"),
    mayResign &&
      item("Resign…", () =>
        confirmDialog(`Resign, ${seatName(table, seat)}?`, priceOfResigning(table), "Resign", () =>
          requests.post(seat, "resign"),
        ),
      ),
    deletion.ownSeats(table).length > 0 && item("Delete this table…", () => deletion.open(table)),
    !table.outcome &&
      maySetPace &&
      paceButtons(table, (pace) => requests.post(seat, "pace", { pace })),
    ...(held.size > 0 ? alertSettings() : []),
    held.size === 0 && isInPlay && html("p", {}, WATCHING),
    html("p", { class: "hint" }, absenceRule(table)),
  );
}
