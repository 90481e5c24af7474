/** In the workshop: a row's preview, and the menus from which its sentences are built. */

import { html } from "../../../table/web/lib/dom.js";
import { counted } from "../../../table/web/lib/format.js";
import { asKeyword } from "../../../table/web/workshop/names.js";
import { cardFace } from "./cards.js";
import { icon } from "./icons.js";
import { cellToken } from "./pieces.js";
import { skyline } from "./skyline.js";

export { completed, partsOfSentence } from "./menus.js";

/** @import { Child } from "../../../table/web/lib/dom.js" */
/** @import { Row, Tools } from "../../../table/web/workshop/types.js" */
/** @import { Content, Rule } from "./types.js" */

const ON_PAPER_ONLY = "Only words: it is printed, but the table and the lab leave it out.";

/**
 * @param {string} sort
 * @param {Rule} rule
 * @param {{ className: string, emblem: Child, art: Child, foot: string }} parts
 */
function ruleCard(sort, { name, text }, { className, emblem, art, foot }) {
  return html(
    "span",
    { class: `card lit ${className}` },
    html("span", { class: "card-heading" }, emblem, html("span", {}, sort)),
    html("span", { class: "card-name" }, name),
    html("span", { class: "card-text" }, text),
    html("span", { class: "card-art" }, art),
    html("span", { class: "card-flavour" }, foot),
  );
}

/**
 * @template {{ name: string }} Named
 * @param {Record<string, Named>} all
 * @param {string | number | undefined} name
 */
function named(all, name) {
  const alike = Object.values(all).filter((each) => asKeyword(each.name) === asKeyword(name));
  return alike.find((each) => each.name === name) ?? alike[0];
}

/**
 * @param {string} sheet
 * @param {Row} row
 * @param {Content} content
 * @returns {[Node, { is_only_words?: boolean }] | undefined}
 */
function faceOf(sheet, row, { cards, factions, locations }) {
  const name = sheet === "effects" ? row.belongs_to : row.name;
  const faction = ["factions", "effects"].includes(sheet) && named(factions, name);
  if (faction) {
    const { colour, start: foot } = faction;
    const className = `of-faction colour-${colour}`;
    const parts = { className, emblem: null, art: cellToken(colour), foot };
    return [ruleCard("faction", faction, parts), faction];
  }
  const location = ["locations", "effects"].includes(sheet) && named(locations, name);
  if (location) {
    const { picture, spots } = location;
    const [emblem, art, foot] = [icon(picture), skyline(picture), counted(spots, "spot")];
    return [ruleCard("location", location, { className: "mission", emblem, art, foot }), location];
  }
  const card = !["factions", "locations"].includes(sheet) && named(cards, name);
  return card ? [cardFace(card), card] : undefined;
}

/** @type {NonNullable<Tools["preview"]>} */
export function preview(sheet, row, reference) {
  const [face, about] = faceOf(sheet, row, /** @type {Content} */ (reference)) ?? [];
  const note = about?.is_only_words && html("p", { class: "hint" }, ON_PAPER_ONLY);
  return face && html("div", { class: "face" }, face, note);
}
