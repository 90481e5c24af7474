/** The links to a finished game's document, such as its chronicle, in each of its forms. */

import { address, messageOf, throwIfRefused, Unreachable } from "./api.js";
import { openDialog } from "./dialog.js";
import { fill, html, kept } from "./dom.js";
import { inWords } from "./format.js";

/** @type {Record<string, string>} By suffix, in the order in which they are offered. */
const FORMS = { pdf: "a PDF", html: "a page", md: "Markdown" };
const TITLE = "Keep the story";
const KEEP_FILE_MS = 60_000;

/** @param {string} name */
function suffixOf(name) {
  return name.split(".").at(-1) ?? "";
}

/**
 * A plain link would save a refusal as a broken file, or say nothing at all.
 * @param {string} href
 * @param {string} fileName
 */
async function download(href, fileName) {
  const unreachable = () => Promise.reject(new Unreachable());
  const response = await fetch(href).catch(unreachable);
  await throwIfRefused(response);
  const file = URL.createObjectURL(await response.blob().catch(unreachable));
  html("a", { href: file, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(file), KEEP_FILE_MS);
}

/**
 * A kept element.
 * @param {string} tableId
 * @param {string[]} names The reference's `exports`.
 */
export function exportLinks(tableId, names) {
  /** @type {Set<string>} */
  const onTheirWay = new Set();
  let problem = "";
  let withBookkeeping = false;
  const order = Object.keys(FORMS);
  const offered = [...names].sort(
    (a, b) => order.indexOf(suffixOf(a)) - order.indexOf(suffixOf(b)),
  );

  /** @param {string} name */
  const link = (name) => {
    const query = withBookkeeping ? "?bookkeeping=true" : "";
    const href = address(`api/tables/${tableId}/exports/${name}${query}`);
    /** @param {Event} event */
    const click = async (event) => {
      event.preventDefault();
      if (onTheirWay.has(href)) return;
      onTheirWay.add(href);
      problem = "";
      draw();
      await download(href, name).catch((error) => {
        problem = messageOf(error);
      });
      onTheirWay.delete(href);
      draw();
    };
    const form = FORMS[suffixOf(name)] ?? name;
    const attributes = { href, download: name, "aria-label": `Your story, as ${form}`, click };
    return html("a", { class: "button", ...attributes }, inWords(form));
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
      html("p", { class: "hint", role: "status" }, onTheirWay.size > 0 && "Making your copy…"),
      html("p", { class: "error", role: "alert" }, problem),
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
