/** Cards, face up and face down. Tapping a card only ever enlarges it. */

import { openDialog } from "../../../table/web/lib/dialog.js";
import { classes, html, spoken } from "../../../table/web/lib/dom.js";
import { counted, inWords } from "../../../table/web/lib/format.js";
import { icon } from "./icons.js";
import { figure } from "./pieces.js";
import { skyline } from "./skyline.js";

/** @import { Attributes } from "../../../table/web/lib/dom.js" */
/** @import { Card } from "./types.js" */

/**
 * @param {Card} card
 * @returns {[icon: string, words: string]}
 */
function sortOf({ role, location, picture, kind, enemy_type: enemyType }) {
  if (location && picture) return [picture, location];
  if (role === "item" && kind) return [kind, kind];
  if (role === "enemy") return [role, enemyType ?? role];
  return [role === "tactic" ? "training" : role, role];
}

/** @param {Card} card */
function missionBody({ strength = 0, needs = [], influence = 0, steps = 0 }) {
  return [
    html("span", { class: "line" }, icon("enemy"), counted(strength, "enemy", "enemies")),
    ...needs.map((kind) =>
      html("span", { class: "line needs" }, icon(kind), html("span", {}, "needs "), kind),
    ),
    html(
      "span",
      { class: "reward" },
      figure("influence", influence, `Pays ${influence} influence`),
      figure("steps", steps, `Lowers the track ${counted(steps, "step")}`),
    ),
  ];
}

/** @param {Card} card */
function body(card) {
  const onPaper = card.is_only_words && " (On paper only.)";
  const more = card.more_text && html("span", { class: "more-text" }, card.more_text, onPaper);
  if (card.role === "mission") return [...missionBody(card), more];
  if (card.role !== "enemy") return [card.text];
  return [html("span", { class: "enemy-number" }, "roll below ", html("b", {}, card.number)), more];
}

/** @param {string[]} lacking */
function readiness(lacking) {
  const words = lacking.length > 0 ? `Lacks ${lacking.join(", ")}` : "Ready";
  return html("span", { class: classes("readiness", lacking.length === 0 && "ready") }, words);
}

/**
 * Only spans, so that it may stand inside a button.
 * @param {Card} card
 * @param {string[]} [lacking] For a mission in a hand, the kinds of item that it still needs.
 */
export function cardFace(card, lacking) {
  const [iconName, sort] = sortOf(card);
  const art = card.picture ? skyline(card.picture) : icon(iconName);
  return html(
    "span",
    { class: `card lit ${card.role}` },
    html("span", { class: "card-heading" }, icon(iconName), html("span", {}, sort)),
    html("span", { class: "card-name" }, card.name),
    html("span", { class: "card-text" }, body(card)),
    html("span", { class: "card-art" }, art),
    card.flavour && html("span", { class: "card-flavour" }, card.flavour),
    lacking && readiness(lacking),
  );
}

/**
 * @param {Card} card
 * @param {string[]} [lacking]
 * @returns {Attributes}
 */
function enlarging(card, lacking) {
  const click = () =>
    openDialog(
      `${inWords(card.role)} card`,
      "enlarged",
      cardFace(card, lacking),
      card.role === "mission" && html("p", {}, card.text),
    );
  return { type: "button", "aria-haspopup": "dialog", click };
}

/**
 * A card that shows as much as its place has room for.
 * @param {Card} card
 * @param {Attributes} [attributes]
 * @param {string[]} [lacking]
 */
export function cardButton(card, attributes = {}, lacking = undefined) {
  return html(
    "button",
    { key: card.name, class: "card-button", ...enlarging(card, lacking), ...attributes },
    spoken("Enlarge: "),
    html("span", { class: "card-place" }, cardFace(card, lacking)),
  );
}

/**
 * A card's name alone.
 * @param {Card} card
 * @param {string[]} [lacking]
 */
export function cardChip(card, lacking) {
  return html(
    "button",
    { key: card.name, class: `card-chip lit ${card.role}`, ...enlarging(card, lacking) },
    icon(sortOf(card)[0]),
    spoken("Enlarge: "),
    html("span", { class: "card-name" }, card.name),
    card.number && `(${card.number})`,
  );
}

/**
 * @param {Record<string, Card>} cards
 * @param {string[]} names
 */
export function chipRow(cards, names) {
  return html("div", { class: "chips" }, ...names.map((name) => cardChip(cards[name])));
}

/**
 * @param {string} deck
 * @param {Attributes} [attributes]
 */
export function cardBack(deck, attributes = {}) {
  return html("span", { class: `card-back ${deck}`, ...attributes }, icon(deck));
}
