/** The panel that lists every card, and where those that were seen and lost from sight may be. */

import { html } from "../lib/dom.js";
import { cardChip } from "./face.js";
import { enlarge } from "./pieces.js";
import { titleOf } from "./places.js";

/** @import { Content, Face, Table } from "./types.js" */

const EITHER = new Intl.ListFormat("en-GB", { type: "disjunction" });

/**
 * @param {Content} content
 * @param {Table} table
 */
export function cardList(content, table) {
  /** @param {Face} face */
  const row = (face) => {
    const lost = table.view.lost_from_sight.filter(({ name }) => name === face.name);
    const places = lost.map(({ piles }) =>
      EITHER.format(piles.map((key) => titleOf(content, table, key))),
    );
    const attributes = { type: "button", class: "in-pile as-chip", "aria-haspopup": "dialog" };
    return html(
      "li",
      { key: face.name, class: face.text || lost.length > 0 ? "worded" : "bare" },
      html("button", { ...attributes, click: () => enlarge(face) }, cardChip(face)),
      " ",
      face.count > 1 && html("span", { class: "copies" }, `× ${face.count}`),
      face.text !== "" && html("p", { dir: "auto" }, face.text),
      [...new Set(places)].map((it) => html("p", { class: "lost" }, `Seen, and now in: ${it}.`)),
    );
  };
  return html("ul", { class: "card-list" }, content.cards.filter((it) => it.count > 0).map(row));
}
