/** What takes the city's place: cards to choose among, or a mission under way. */

import { classes, html } from "../../../table/web/lib/dom.js";
import { cardBack, cardButton, chipRow } from "./cards.js";
import { cellsAt } from "./cells.js";
import { icon } from "./icons.js";
import { isKeeping, offers } from "./offers.js";
import { comparison, die, verdict } from "./pieces.js";
import { skyline } from "./skyline.js";

/** @import { Mission, Scene } from "./types.js" */

/** @type {Record<string, string>} */
const STAMPS = {
  mission_completed: "Success",
  mission_failed: "Failed",
  mission_abandoned: "Abandoned",
};

/** @param {Mission} mission */
function progress({ strength, beaten, enemy }) {
  const marks = Array.from({ length: strength }, (_, place) => {
    const isBeaten = place < beaten.length;
    const className = classes(isBeaten && "beaten", place === beaten.length && enemy && "facing");
    return html("span", { class: className }, icon(isBeaten ? "check" : "enemy"));
  });
  const label = `${beaten.length} of ${strength} enemies passed`;
  return html("div", { class: "progress", role: "img", "aria-label": label }, marks);
}

/**
 * A roll that is still there when its event is over is one that has failed.
 * @param {Scene} scene
 * @param {Mission} mission
 */
function standing({ missionEvent }, { roll, number }) {
  const { kind = "", dice, key, success = false } = missionEvent ?? {};
  if (kind in STAMPS) return [html("span", { class: `stamp lit ${kind}` }, STAMPS[kind])];
  const isRolled = number !== null && kind !== "enemy";
  const thrown = dice && key;
  const faces = (isRolled ? (dice ?? [roll]) : [null]).map((face) => die("d20", face, thrown));
  const awaited = number === null ? "No enemy met yet" : `Needs below ${number}`;
  return [
    html("div", { class: "dice" }, faces),
    isRolled
      ? verdict(success, comparison(roll, number, success), thrown)
      : html("b", { class: "verdict" }, awaited),
  ];
}

/**
 * @param {Scene} scene
 * @param {Mission} mission
 */
function encounter(scene, mission) {
  const { seat, unhurt, wounded, beaten } = mission;
  const cells = { class: "cell-row", role: "img" };
  const enemy = mission.enemy ?? beaten.at(-1);
  const enemiesMet = beaten.length + (mission.enemy ? 1 : 0);
  return html(
    "div",
    { class: "encounter" },
    cardButton(scene.cards[mission.card], {
      "data-piece": `offer ${mission.card}`,
      "data-from": `faction ${seat}`,
    }),
    html(
      "div",
      { class: "middle" },
      progress(mission),
      html(
        "div",
        { ...cells, "aria-label": `${unhurt} unhurt, ${wounded} wounded` },
        cellsAt(scene, seat, "mission"),
      ),
      standing(scene, mission),
    ),
    enemy
      ? cardButton(scene.cards[enemy], { key: enemiesMet, class: "card-button turning" })
      : cardBack("enemy", { role: "img", "aria-label": "The enemy deck" }),
  );
}

/**
 * @param {Scene} scene
 * @param {Mission} mission
 */
function carried({ cards }, { prerequisites }) {
  if (prerequisites.length === 0) return null;
  return html("div", { class: "carried" }, "Carrying", chipRow(cards, prerequisites));
}

/**
 * Null if there is nothing to take the city's place.
 * @param {Scene} scene
 */
export function stage(scene) {
  const { mission, area, phase, crackdown } = scene.view;
  const cards = offers(scene);
  if (!mission && !cards) return null;
  const location = mission?.area ?? (phase === "special_operations" && !crackdown && area);
  return html(
    "div",
    {
      class: classes("stage", location ? "night" : "paper lit", mission && cards && "shared"),
    },
    location && skyline(scene.content.locations[location].picture),
    isKeeping(scene.view) && html("span", { class: "dealer", "data-piece": `deck ${area}` }),
    mission && encounter(scene, mission),
    cards ?? (mission && carried(scene, mission)),
  );
}
