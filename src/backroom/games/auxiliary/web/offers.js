/** The cards that a decision is about, each with the buttons that play it. */

import { answering } from "../../../table/web/lib/choices.js";
import { html, spoken } from "../../../table/web/lib/dom.js";
import { percent } from "../../../table/web/lib/format.js";
import { cardButton } from "./cards.js";

/** @import { Action } from "../../../table/web/types.js" */
/** @import { Scene, View } from "./types.js" */
/** @typedef {{ name: string, actions: Action[] }} Offer */

/** @type {Record<string, string>} */
const VERBS = {
  keep: "Keep",
  reveal: "Reveal",
  play: "Play",
  avoid: "Avoid",
  discard: "Discard",
  mission: "Send one cell",
  joint: "Send both",
};

/** @param {Action} action */
export function verbOf(action) {
  return action.id.split(":")[0];
}

/**
 * A crackdown can come between two keeps. The drawn cards then wait beside their deck.
 * @param {View} view
 */
export function isKeeping({ drawn, step }) {
  return drawn.length > 0 && step === "keep_card";
}

/**
 * Two copies of a drawn card are one action, but both are laid out.
 * @param {Scene} scene
 * @returns {Offer[]}
 */
function offered({ view, actions }) {
  /** @param {string} name */
  const withItsActions = (name) => ({
    name,
    actions: actions.filter(({ detail }) => detail.card === name),
  });
  if (isKeeping(view)) return view.drawn.flatMap((name) => (name ? withItsActions(name) : []));
  const onCards = actions.filter(({ detail }) => detail.card);
  if (view.step === "avoid_enemies")
    return onCards.map((action) => ({ name: String(action.detail.card), actions: [action] }));
  return [...new Set(onCards.map(({ detail }) => String(detail.card)))].map(withItsActions);
}

/**
 * @param {Scene} scene
 * @param {Action} action
 */
function playButton({ act }, action) {
  const { chance, note } = action.detail;
  const [verb, target] = action.id.split(":");
  const place = verb === "avoid" && [" ", html("span", { class: "place" }, `no. ${target}`)];
  const odds = chance !== undefined && html("b", { class: "odds" }, percent(chance));
  const words = html("span", { class: "words" }, " ", note);
  return html(
    "button",
    answering(action, act, "choice"),
    html("span", { class: "label", "aria-hidden": "true" }, VERBS[verb], place),
    spoken(`${action.label}. `),
    note && html("span", { class: "note" }, odds, words),
  );
}

/**
 * Null if no card is on offer.
 * @param {Scene} scene
 */
export function offers(scene) {
  const all = offered(scene);
  if (all.length === 0) return null;
  const laidOut = all.map(({ name, actions }, place) => {
    const card = scene.cards[name];
    const copy = all.slice(0, place).filter((earlier) => earlier.name === name).length;
    const piece = copy > 0 ? `offer ${name} ${copy}` : `offer ${name}`;
    const from = isKeeping(scene.view) ? `deck ${card.deck}` : `hand ${name} 0`;
    return html(
      "div",
      { key: piece, class: "offer" },
      cardButton(card, { "data-piece": piece, "data-from": from }),
      actions.map((action) => playButton(scene, action)),
    );
  });
  return html(
    "div",
    { class: "spread", style: `--count: ${all.length}` },
    html("div", { class: "offers" }, laidOut),
  );
}
