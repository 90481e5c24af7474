/** A playtest's link, at which any group opens a table of its own. */

import { call, messageOf } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { byId, html } from "../lib/dom.js";
import { showVersion } from "../lib/game-page.js";
import { loadSeats } from "../lib/held-seats.js";
import { showProblem, showScreen, tryAgainButton } from "../lib/screens.js";
import { seatingForm } from "../lib/seating-form.js";
import { seatsSection } from "../lib/setup-form.js";
import { whatTheDesignerSees } from "./notice.js";

/** @import { GameInfo, Invitation } from "../types.js" */

const playtestId = location.pathname.split("/").at(-1) ?? "";

/**
 * @param {GameInfo} game
 * @param {Invitation} invitation
 */
function offerTable(game, invitation) {
  const seats = seatsSection(game, invitation.players);
  const route = `playtests/${playtestId}/tables`;
  const parts = { above: [seats.element], below: [], rows: seats.chosen, values: () => ({}) };
  openDialog("Your group's table", "setup whole", seatingForm({ ...parts, route }));
}

async function openInvitation() {
  /** @type {[GameInfo[], Invitation, unknown]} */
  const [games, invitation] = await Promise.all([
    call("games"),
    call(`playtests/${playtestId}`),
    loadSeats(),
  ]);
  const game = games.find(({ name }) => name === invitation.game);
  if (!game) throw new Error("This server no longer has that game.");
  const title = invitation.own_title || game.title;
  byId("title").textContent = title;
  showVersion(invitation.version);
  if (!invitation.is_open)
    return showProblem("The designer has closed this playtest. Games that have begun go on.");
  const click = () => offerTable(game, invitation);
  return showScreen(
    html(
      "section",
      { class: "screen-panel" },
      html("h2", {}, `Try out ${title}`),
      html("p", {}, game.summary),
      html(
        "p",
        {},
        "One of you opens a table, and sends its link to the rest. As you play, tap ",
        html("b", {}, "Note"),
        " whenever something is unclear, dull or good. There are a few questions at the end.",
      ),
      whatTheDesignerSees(),
      html(
        "div",
        { class: "row" },
        html("button", { type: "button", class: "primary", click }, "Set up a table"),
      ),
    ),
  );
}

openInvitation().catch((error) => showProblem(messageOf(error), tryAgainButton()));
