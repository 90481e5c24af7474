/** The links to a finished game's document, such as its chronicle, in each of its forms. */

import { address } from "./api.js";
import { openDialog } from "./dialog.js";
import { fill, html, kept } from "./dom.js";
import { Downloads } from "./downloads.js";
import { inWords } from "./format.js";

/** @type {Record<string, string>} By suffix, in the order in which they are offered. */
const FORMS = { pdf: "a PDF", html: "a page", md: "Markdown" };
const TITLE = "Keep the story";

/** @param {string} name */
function suffixOf(name) {
  return name.split(".").at(-1) ?? "";
}

/**
 * A kept element.
 * @param {string} tableId
 * @param {string[]} names The reference's `exports`.
 */
export function exportLinks(tableId, names) {
  const downloads = new Downloads();
  let withBookkeeping = false;
  const order = Object.keys(FORMS);
  const offered = [...names].sort(
    (a, b) => order.indexOf(suffixOf(a)) - order.indexOf(suffixOf(b)),
  );

  /** @param {string} name */
  const link = (name) => {
    const query = withBookkeeping ? "?bookkeeping=true" : "";
    const href = address(`api/tables/${tableId}/exports/${name}${query}`);
    const form = FORMS[suffixOf(name)] ?? name;
    return downloads.link(href, inWords(form), { "aria-label": `Your story, as ${form}` });
  };
  const change = () => {
    withBookkeeping = !withBookkeeping;
    draw();
  };
  const element = kept(html("section", { class: "exports", "aria-label": TITLE }));
  const draw = () =>
    fill(
      element,
      html("p", {}, html("b", {}, "Download the story as")),
      html("div", { class: "row" }, offered.map(link)),
      html(
        "label",
        { class: "setting" },
        html("input", { type: "checkbox", checked: withBookkeeping, change }),
        "With the bookkeeping and table talk",
      ),
      downloads.lines,
    );
  draw();
  return element;
}

/**
 * A button that shows the links, if there are any.
 * @param {string} tableId
 * @param {string[]} names
 */
export function exportsButton(tableId, names) {
  const click = () => openDialog(TITLE, "keeping", exportLinks(tableId, names));
  return names.length > 0 && html("button", { type: "button", click }, TITLE);
}
