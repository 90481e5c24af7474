/** What lies under the prompt: the answers that are not cards or spots, or else reminders. */

import { choiceButton } from "../../../table/web/lib/choices.js";
import { classes, html } from "../../../table/web/lib/dom.js";
import { conditionLine, withArticle } from "./details.js";
import { handSummary } from "./hand.js";
import { verbOf } from "./offers.js";

/** @import { Scene } from "./types.js" */

const QUIET_VERBS = ["decline", "abandon"];
const MOST_IN_A_ROW = 2;
const FIRST_TIP =
  "The most influence (★) wins when the track reaches 0. Recruit early, find a mission at " +
  "Intelligence and its items at Procurement, then send a cell to its location. " +
  "Tap an area's name to see what it does.";
const SHORT_TIP = "The most ★ wins at 0 on the track. Tap an area or a player to learn more.";

/** @param {Scene} scene */
function reminders(scene) {
  const { view, actions, flash, missionEvent } = scene;
  if (view.crackdown) return [conditionLine(scene, { card: view.crackdown })];
  if (actions.some((action) => verbOf(action) === "sleep"))
    return [html("p", { class: "tip" }, "Tap one of your lit cells on the board.")];
  if (view.seat === null) return view.conditions.map((each) => conditionLine(scene, each));
  if (view.phase === "over" || flash?.card || view.mission || missionEvent) return [];
  const isFirstOrder = view.turn === 1 && view.phase === "orders" && actions.length > 0;
  if (!isFirstOrder) return [handSummary(scene)];
  const { name } = view.factions[view.seat];
  const { text, is_only_words: isOnlyWords } = scene.content.factions[name];
  const power = [html("b", {}, `You lead ${withArticle(name)}.`), ` ${text} ${SHORT_TIP}`];
  return [html("p", { class: "tip" }, text && !isOnlyWords ? power : FIRST_TIP)];
}

/** @param {Scene} scene */
export function controls(scene) {
  if (scene.table.is_replay) return [];
  const buttons = scene.actions
    .filter(({ detail }) => !detail.card && detail.spot === undefined)
    .map((action) => choiceButton(action, scene.act, QUIET_VERBS.includes(verbOf(action))));
  if (buttons.length === 0) return reminders(scene);
  const className = classes("answers", buttons.length > MOST_IN_A_ROW && "many");
  return [html("div", { class: className }, buttons)];
}
