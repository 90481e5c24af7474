/** What differs between two versions. */

import { messageOf } from "../lib/api.js";
import { fill, html } from "../lib/dom.js";
import { inWords } from "../lib/format.js";
import { ask } from "./client.js";

/** @import { Difference } from "./types.js" */

/**
 * @param {Difference[]} differences
 * @param {string[]} titles Of the two versions.
 */
function differencesTable(differences, titles) {
  if (differences.length === 0) return html("p", {}, "The two versions are the same.");
  /** @param {string | number | null} value */
  const cell = (value) => html("td", {}, value === "" ? html("i", {}, "none") : value);
  const headings = ["What differs", ...titles].map((text) => html("th", { scope: "col" }, text));
  const rows = differences.map(({ where, what, before, after }) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, html("small", {}, inWords(where)), " ", inWords(what)),
      cell(before),
      cell(after),
    ),
  );
  return html(
    "table",
    { class: "differences" },
    html("thead", {}, html("tr", {}, headings)),
    html("tbody", {}, rows),
  );
}

/**
 * @param {Element} place
 * @param {{ id: string, name: string }} before
 * @param {{ id: string, name: string }} after
 */
export async function showDifferences(place, before, after) {
  const path = `/versions/${after.id}/differences?against=${before.id}`;
  place.setAttribute("data-asked", path);
  const shown = await ask(path).then(
    (found) => differencesTable(/** @type {Difference[]} */ (found), [before.name, after.name]),
    (error) => html("p", { class: "error" }, messageOf(error)),
  );
  if (place.getAttribute("data-asked") === path) fill(place, shown);
}
