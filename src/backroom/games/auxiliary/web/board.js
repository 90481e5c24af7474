/** The Auxiliary Units' board, as the shell sees it. */

import { fill, html } from "../../../table/web/dom.js";
import { city } from "./city.js";
import { choices, hand } from "./hand.js";
import { cellToken } from "./pieces.js";
import { cardStage, eventStage, missionStage } from "./stage.js";
import { conditions, factions, track } from "./standings.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Scene} Scene */

/**
 * @param {View | undefined} before
 * @param {View} now
 */
function newlyTakenSpots(before, now) {
  /** @param {View} view */
  const taken = (view) =>
    view.areas.flatMap((area) =>
      area.spots.filter(({ seat }) => seat !== null).map(({ spot }) => spot),
    );
  const earlier = taken(before ?? now);
  return new Set(taken(now).filter((spot) => !earlier.includes(spot)));
}

/** @param {Scene} scene */
function standingStage(scene) {
  const { mission, crackdown } = scene.view;
  if (mission) return missionStage(scene, mission);
  return crackdown && scene.actions.length === 0 ? cardStage(scene, crackdown) : null;
}

/**
 * @param {import("../../../table/web/types.js").BoardHost<import("./types.js").Content>} host
 * @returns {import("../../../table/web/types.js").Board<View>}
 */
export function createBoard({ board, controls, reference, act }) {
  /** @type {Scene | undefined} */
  let scene;
  return {
    render(table) {
      const justPlaced = newlyTakenSpots(scene?.view, table.view);
      const actions = table.decision?.actions ?? [];
      scene = { table, view: table.view, cards: reference.content.cards, actions, act };
      const parts = [
        factions(scene),
        track(scene),
        ...conditions(scene),
        city(scene, justPlaced),
        hand(scene),
      ];
      fill(board, html("div", { class: "auxiliary" }, parts));
      fill(controls, standingStage(scene), choices(scene));
    },

    show(event) {
      const stage = scene && eventStage(scene, event.kind, event.data);
      if (stage) fill(controls, stage);
      else for (const row of controls.querySelectorAll(":scope > :not(.stage)")) row.remove();
    },

    badge: (table, seat) => cellToken(table.view.factions[seat].colour),

    scores: ({ view }) => [
      { title: "Influence", values: view.factions.map((faction) => faction.influence) },
      { title: "Missions", values: view.factions.map((faction) => faction.missions_completed) },
      {
        title: "From propaganda",
        values: view.factions.map((faction) => faction.propaganda_influence),
      },
    ],
  };
}
