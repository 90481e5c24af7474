/** In the workshop: a row of a `CardGame`'s sheet, as a card. */

import { html } from "../lib/dom.js";
import { cardFace } from "./face.js";

/** @type {NonNullable<import("../workshop/types.js").Tools["preview"]>} */
export function preview(sheet, row, reference) {
  const name = String(row.name ?? "")
    .trim()
    .replace(/\s+/g, " ");
  const { cards } = /** @type {import("./types.js").Content} */ (reference);
  const face = cards.find((each) => each.sheet === sheet && each.name === name);
  return face && html("div", { class: "face" }, cardFace(face));
}
