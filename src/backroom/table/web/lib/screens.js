/** The screens that stand in for a page's own content. */

import { address } from "./api.js";
import { byId, fill, html } from "./dom.js";

let isLastScreenUp = false;

/** @param {Element | null} screen What to show in place of the content; null shows the content. */
export function showScreen(screen) {
  if (isLastScreenUp) return;
  fill(byId("screen"), screen);
  for (const content of document.querySelectorAll("main > :not(#screen)"))
    content.toggleAttribute("hidden", screen !== null);
}

/** @param {string} reason Why the page has no more to show, whatever is still under way in it. */
export function showLastScreen(reason) {
  showProblem(reason);
  isLastScreenUp = true;
}

/**
 * @param {string} reason
 * @param {Node[]} ways What else can be done, beside going home.
 */
export function showProblem(reason, ...ways) {
  const home = html("a", { href: address("") }, "Go to the home page");
  const row = html("div", { class: "row" }, ways, home);
  showScreen(html("section", { key: reason, class: "screen-panel" }, html("h2", {}, reason), row));
}

export function tryAgainButton() {
  return html("button", { type: "button", click: () => location.reload() }, "Try again");
}
