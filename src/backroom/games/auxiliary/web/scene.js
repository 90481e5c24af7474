/** What the board draws from: the table as it was sent, and the events shown since. */

import { followCells } from "./cells.js";

/** @import { Happening, Mission, Scene, View } from "./types.js" */

const FLASHED = ["propaganda_roll", "recon_roll", "crackdown", "influence_card", "discard", "aid"];

/**
 * In a replay that shows everything, a card that any seat has seen lies face up.
 * @param {Scene["table"]} table
 * @returns {View}
 */
function withAllThatIsShown({ view, views = [] }) {
  /** @param {"drawn" | "next_enemies"} part */
  const faces = (part) =>
    view[part].map(
      (name, place) => name ?? views.map((each) => each[part][place]).find(Boolean) ?? null,
    );
  return { ...view, drawn: faces("drawn"), next_enemies: faces("next_enemies") };
}

/**
 * @param {Scene["table"]} table
 * @param {Scene | undefined} before
 * @param {Pick<Scene, "content" | "cards" | "act" | "explain">} constant
 * @returns {Scene}
 */
export function sceneOf(table, before, constant) {
  const view = withAllThatIsShown(table);
  const cells = followCells(before?.cells ?? [], view);
  return { ...constant, table, view, cells, actions: table.decision?.actions ?? [] };
}

/**
 * @param {View} view
 * @param {Mission} mission It has just begun.
 */
function liftCells(view, { area, seat, unhurt }) {
  const spots = view.areas.find(({ id }) => id === area)?.spots ?? [];
  for (const spot of spots.filter((each) => each.seat === seat).slice(0, unhurt)) spot.seat = null;
}

/**
 * The track, the scores and a mission move as soon as an event says so.
 * @param {Scene} scene
 * @param {Happening} event
 * @returns {Scene}
 */
export function sceneAfter(scene, event) {
  const { kind, seat, space, change, mission } = event;
  const view = structuredClone(scene.view);
  const after = { ...scene, view };
  if (space !== undefined) view.track.space = space;
  if (change !== undefined && seat != null) view.factions[seat].influence += change;
  if (mission) {
    if (kind === "mission") liftCells(view, mission);
    view.mission = mission;
    return { ...after, ...answered(scene, view), missionEvent: event, flash: undefined };
  }
  return FLASHED.includes(kind) ? { ...after, ...answered(scene, view), flash: event } : after;
}

/**
 * The cards that were on offer are cleared away.
 * @param {Scene} scene
 * @param {View} view
 */
function answered(scene, view) {
  return { view: { ...view, drawn: [] }, actions: [], cells: followCells(scene.cells, view) };
}
