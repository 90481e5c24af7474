/** In the workshop: a row's preview, and the menus from which its sentences are built. */

import { html } from "../../../table/web/lib/dom.js";
import { counted } from "../../../table/web/lib/format.js";
import { asKeyword } from "../../../table/web/workshop/names.js";
import { cardFace, factionFace, laidOut } from "./cards.js";
import { icon } from "./icons.js";
import { skyline } from "./skyline.js";

export { prepare } from "./art.js";
export { completed, partsOfSentence } from "./menus.js";

/** @import { Row, Tools } from "../../../table/web/workshop/types.js" */
/** @import { Content } from "./types.js" */

const ON_PAPER_ONLY = "Only words: it is printed, but the table and the lab leave it out.";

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
  if (faction) return [factionFace(faction), faction];
  const location = ["locations", "effects"].includes(sheet) && named(locations, name);
  if (location) {
    const { picture, spots, text } = location;
    const heading = { className: "mission", emblem: icon(picture), sort: "location" };
    const lower = { body: [text], art: skyline(picture), flavour: counted(spots, "spot") };
    return [laidOut({ ...location, ...heading, ...lower }), location];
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
