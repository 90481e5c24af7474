/** The tiles for coming into a scene and tagging Assets: one for each character or Asset. */

import { choiceButton } from "../../../table/web/lib/choices.js";
import { openDialog } from "../../../table/web/lib/dialog.js";
import { html } from "../../../table/web/lib/dom.js";
import { plainTile } from "./tiles.js";

/** @import { Action, GameEvent } from "../../../table/web/types.js" */
/** @import { Host, Table } from "./types.js" */

/**
 * @typedef {object} Chooser How the manoeuvres are made: as answers, or out of turn.
 * @property {(action: Action) => HTMLElement} tile
 * @property {(id: string) => void} act
 * @property {(dialog: HTMLDialogElement) => void} opened
 * @property {string} [suggested] An action that a hint points to.
 */

const CHANGES_OF_POINTS = ["enter", "active", "tag", "ruling"];
export const STATUS_WARNING = "A character with a Status comes only into a scene that fits it.";

/** @param {Action} action Its id is like "character:2", "active:2" or "tag:0". */
function characterIn({ id }) {
  const [verb, place] = id.split(":");
  return verb === "tag" ? undefined : Number(place);
}

/**
 * @param {Table} table
 * @param {Action} action
 */
export function bringsInAStatus({ view, seat }, action) {
  const place = characterIn(action);
  if (place === undefined || view.scene?.parts[Number(seat)].present.includes(place)) return false;
  return Boolean(view.organizations[Number(seat)].characters[place].statuses?.length);
}

/**
 * @param {Table} table
 * @param {Action[]} ways For one character.
 * @param {Chooser} chooser
 */
function askHow(table, ways, { act, opened }) {
  /** @param {string} id */
  const choose = (id) => {
    dialog.close();
    act(id);
  };
  const dialog = openDialog(
    ways.length > 1 ? "Who leads?" : "Does the scene fit?",
    "button-list",
    bringsInAStatus(table, ways[0]) && html("p", {}, `${STATUS_WARNING} Anyone may object.`),
    ...ways.map((action, at) => choiceButton(action, choose, at > 0)),
  );
  opened(dialog);
}

/**
 * A character who could lead or stay behind, or who has a Status, is asked about first.
 * @param {Action[]} actions
 * @param {Table} table
 * @param {Host} host
 * @param {Chooser} chooser
 */
export function manoeuvreTiles(actions, table, host, chooser) {
  return actions.flatMap((action) => {
    const place = characterIn(action);
    const ways = place === undefined ? [action] : actions.filter((it) => characterIn(it) === place);
    if (action !== ways[0]) return [];
    const suggested = ways.find(({ id }) => id === chooser.suggested);
    if (suggested || (ways.length === 1 && !bringsInAStatus(table, action)))
      return chooser.tile(suggested ?? action);
    const leadFirst = [...ways].reverse();
    return plainTile(leadFirst[0], table, host, () => askHow(table, leadFirst, chooser));
  });
}

/**
 * Why a player is asked at the last chance, if it is more than the call: a rival's latest manoeuvre.
 * @param {Table} table
 * @param {GameEvent[]} events Those that stand.
 */
export function changeSinceTheCall({ view, decision, seat }, events) {
  if (view.step !== "last_chance" || !decision) return undefined;
  const call = events.findLastIndex(({ kind }) => kind === "contest");
  return events
    .slice(call + 1) // all of them, if the call was before the first
    .filter(({ kind, data }) => CHANGES_OF_POINTS.includes(kind) && !data.stands)
    .findLast(({ data }) => data.seat !== seat);
}

/**
 * "It is 7 to 4, with 3 undeclared."
 * @param {Table} table
 */
export function standingOfPiles({ view }) {
  const { piles = [], parts = [] } = view.scene ?? {};
  const undeclared = parts.reduce((sum, { points }) => sum + points, 0) - piles[0] - piles[1];
  return `It is ${piles.join(" to ")}${undeclared > 0 ? `, with ${undeclared} undeclared` : ""}.`;
}
