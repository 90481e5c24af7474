/** The destabilization track, and the names of the crackdowns in force. */

import { classes, html } from "../../../table/web/lib/dom.js";
import { counted, inWords } from "../../../table/web/lib/format.js";
import { regimeDetails } from "./details.js";
import { icon } from "./icons.js";

/** @import { Scene, View } from "./types.js" */

/** @param {View["track"]} track */
function spaces({ space, length, red_lines: lines }) {
  const numbered = Array.from({ length: length + 1 }, (_, step) => {
    const number = length - step;
    const className = classes(
      "space",
      number > space && "passed",
      lines.includes(number) && "red-line",
    );
    return html("span", { class: className }, html("span", {}, number));
  });
  const style = `left: ${(100 * (length - space + 0.5)) / (length + 1)}%`;
  const marker = html("span", { class: "track-marker", style }, space);
  return html("span", { class: "spaces lit", "aria-hidden": "true" }, numbered, marker);
}

/** @param {View} view */
function headline({ conditions, phase }) {
  if (conditions.length === 0)
    return html("b", { class: "phase" }, phase === "over" ? "Game over" : inWords(phase));
  const names = [...new Set(conditions.map(({ card }) => card))].join(", ");
  const hasCrackdown = conditions.some(({ seat }) => seat === undefined);
  const className = classes("in-force", !hasCrackdown && "played");
  return html("b", { class: className }, icon(hasCrackdown ? "crackdown" : "cards"), " ", names);
}

/** @param {View["track"]} track */
function outlook({ space, red_lines: lines }) {
  if (space === 0) return ["The city rises"];
  const next = lines.find((line) => line < space);
  const rising = `${counted(space, "step")} to the rising`;
  if (next === undefined) return [rising];
  return [html("span", { class: "rising" }, `${rising} · `), `crackdown in ${space - next}`];
}

/** @param {Scene} scene */
export function track({ view, explain }) {
  const click = () => explain("The track and the regime", regimeDetails);
  return html(
    "button",
    { type: "button", class: "track", "aria-haspopup": "dialog", click },
    headline(view),
    html("span", { class: "outlook" }, outlook(view.track)),
    spaces(view.track),
  );
}
