/** Cell tokens and dice. */

import { classes, html, spoken, svg } from "../../../table/web/lib/dom.js";
import { art } from "./art.js";
import { icon, iconPath } from "./icons.js";

/**
 * A cell token. Its half-strength face is pale, with half a rim of colour.
 * @param {number} colour
 * @param {"full" | "half"} [face]
 */
export function cellToken(colour, face = "full") {
  return svg(
    "svg",
    { class: `cell ${face} colour-${colour}`, viewBox: "0 0 40 40", "aria-hidden": "true" },
    svg("circle", { class: "disc", cx: 20, cy: 20, r: 18.5 }),
    face === "half" && svg("path", { class: "rim", d: "M20 3.5a16.5 16.5 0 0 0 0 33" }),
    svg("path", { class: "emblem", d: iconPath(art.emblems[colour]), transform: "translate(8 8)" }),
  );
}

/**
 * An icon with a number, and the same in words.
 * @param {string} iconName
 * @param {number | string} value
 * @param {string} meaning
 */
export function figure(iconName, value, meaning) {
  const shown = html("span", { "aria-hidden": "true" }, value);
  return html(
    "span",
    { class: `figure ${iconName}` },
    icon(iconName),
    shown,
    spoken(`${meaning}. `),
  );
}

/**
 * @param {"d6" | "d20"} shape
 * @param {number | null} face Null for a die that is yet to be rolled.
 * @param {number} [roll] With this, it tumbles in, and again whenever this changes.
 */
export function die(shape, face, roll) {
  const body =
    shape === "d6"
      ? [svg("rect", { class: "body", x: 6, y: 6, width: 48, height: 48, rx: 9 })]
      : [
          svg("path", { class: "body", d: "M30 2l25 14v28L30 58L5 44V16z" }),
          svg("path", {
            class: "facets",
            d: "M30 9l20 35H10zM30 2v7M5 16l25-7l25 7M5 16l5 28l20 14l20-14l5-28",
          }),
        ];
  const label = face === null ? "A die, not yet rolled" : `The die shows ${face}`;
  return svg(
    "svg",
    {
      key: roll,
      class: classes("die", shape, roll !== undefined && "rolling"),
      viewBox: "0 0 60 60",
      role: "img",
      "aria-label": label,
    },
    body,
    svg("text", { x: 30, y: shape === "d6" ? 41 : 39 }, face ?? "?"),
  );
}

/**
 * What a roll came to.
 * @param {boolean} success
 * @param {string} words
 * @param {number} [roll] As for the die. The words wait until it has landed.
 */
export function verdict(success, words, roll) {
  const className = classes("verdict", success ? "good" : "bad", roll !== undefined && "delayed");
  return html("b", { key: roll, class: className }, words);
}

/**
 * @param {number | null | undefined} roll
 * @param {number | undefined} number
 * @param {boolean} success
 */
export function comparison(roll, number, success) {
  return `${roll} is ${success ? "" : "not "}below ${number}`;
}
