/** Cards, face up and face down. Tapping a card only ever enlarges it. */

import { address } from "../../../table/web/lib/api.js";
import { openDialog } from "../../../table/web/lib/dialog.js";
import { classes, html, spoken } from "../../../table/web/lib/dom.js";
import { counted, inWords } from "../../../table/web/lib/format.js";
import { art } from "./art.js";
import { icon } from "./icons.js";
import { cellToken, figure } from "./pieces.js";
import { skyline } from "./skyline.js";

/** @import { Attributes, Child } from "../../../table/web/lib/dom.js" */
/** @import { Card, Content } from "./types.js" */

/**
 * A style.
 * @param {number | undefined} colour
 */
export const locationColour = (colour) =>
  colour !== undefined && `--location: var(--location-${colour})`;

/**
 * Words that a designer wrote, which may run from right to left.
 * @param {string} className
 * @param {(Child | Child[])[]} words
 */
const written = (className, ...words) => html("span", { class: className, dir: "auto" }, ...words);

/**
 * It lies over the card's usual drawing, which shows if the picture cannot be had.
 * @param {string | undefined} id
 */
function designersPicture(id) {
  /** @param {Event} event */
  const error = ({ target }) => /** @type {Element} */ (target).remove();
  return id && html("img", { key: id, src: address(`api/pictures/${id}`), alt: "", error });
}

/**
 * @typedef {object} Layout
 * @property {string} className
 * @property {number} [colour] Its location's.
 * @property {Child} emblem
 * @property {string} sort
 * @property {string} name
 * @property {Child[]} body
 * @property {Child} art
 * @property {string} [image]
 * @property {string} [flavour]
 */

/**
 * Only spans, so that it may stand inside a button.
 * @param {Layout} layout
 * @param {Child} [foot]
 */
export function laidOut(
  { className, colour, emblem, sort, name, body, art, image, flavour },
  foot,
) {
  return html(
    "span",
    { class: `card lit ${className}`, style: locationColour(colour) },
    html("span", { class: "card-heading" }, emblem, html("span", {}, sort)),
    written("card-name", name),
    written("card-text", body),
    html("span", { class: "card-art" }, art, designersPicture(image)),
    flavour && written("card-flavour", flavour),
    foot,
  );
}

/** @param {Content["factions"][string]} faction */
export function factionFace({ name, text, colour, start, image }) {
  const className = `of-faction colour-${colour}`;
  const heading = { emblem: icon(art.emblems[colour]), sort: "faction" };
  const lower = { art: cellToken(colour), image, flavour: start };
  return laidOut({ className, ...heading, name, body: [text], ...lower });
}

/**
 * @param {Card} card
 * @returns {[icon: string, words: string]}
 */
function sortOf({ role, location, picture, kind, enemy_type: enemyType }) {
  if (location && picture) return [picture, location];
  if (role === "item" && kind) return [kind, kind];
  const ofItsType = `enemy ${enemyType}`;
  if (role === "enemy") return [ofItsType in art.icons ? ofItsType : role, enemyType ?? role];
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
  const more = card.more_text && written("more-text", card.more_text, onPaper);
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
 * @param {Card} card
 * @param {string[]} [lacking] For a mission in a hand, the kinds of item that it still needs.
 */
export function cardFace(card, lacking) {
  const [iconName, sort] = sortOf(card);
  const drawing = card.picture ? skyline(card.picture) : icon(iconName);
  const parts = { className: card.role, emblem: icon(iconName), sort, art: drawing };
  return laidOut({ ...card, ...parts, body: body(card) }, lacking && readiness(lacking));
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
    {
      key: card.name,
      class: `card-chip lit ${card.role}`,
      style: locationColour(card.colour),
      ...enlarging(card, lacking),
    },
    icon(sortOf(card)[0]),
    spoken("Enlarge: "),
    written("card-name", card.name),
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
