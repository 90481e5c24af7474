/** A card's face and its back. They fill whatever width they are given, and show what fits. */

import { address } from "../lib/api.js";
import { classes, html } from "../lib/dom.js";

/** @import { Back, Face } from "./types.js" */

const FIRST_LETTER = /^.\p{M}*/u;
/** It asks for a suit's plain shape, where a phone would draw an emoji. */
const AS_TEXT = "$&\ufe0e";

/** @param {string} className @param {string} words */
const written = (className, words) =>
  html("span", { class: className, dir: "auto" }, words.replace(/[♠♥♦♣]/g, AS_TEXT));

/**
 * It lies over the card's emblem, which shows if the picture cannot be had.
 * @param {string} id
 */
function picture(id) {
  /** @param {Event} event */
  const error = ({ target }) => /** @type {Element} */ (target).remove();
  return id !== "" && html("img", { key: id, src: address(`api/pictures/${id}`), alt: "", error });
}

/**
 * Only spans, so that it may stand inside a button.
 * @param {Face} face
 */
export function cardFace(face) {
  const { name, text, corner, colour, sort, facts, image } = face;
  const longest = Math.max(...name.split(/[ -]/).map((word) => word.length));
  const mark = corner || (FIRST_LETTER.exec(name)?.[0] ?? "").toUpperCase();
  const className = classes("playing-card lit", face.is_plain && "plain", face.is_token && "token");
  return html(
    "span",
    {
      class: className,
      style: `--own: ${colour}; --letters: ${[...mark].length}; --longest: ${longest}`,
    },
    html(
      "span",
      { class: "card-body" },
      html("span", { class: "band" }, written("corner", corner), written("sort", sort)),
      written("name", name),
      text !== "" && written("text", text),
      html("span", { class: "art", "aria-hidden": "true" }, written("mark", mark), picture(image)),
      facts.length > 0 && written("facts", facts.map((it) => it.join(":\u00a0")).join(" · ")),
    ),
  );
}

/** @param {Back | undefined} back None if it could be of any sheet. */
export function cardBack(back) {
  const className = classes("playing-card back", back?.is_token && "token");
  return html("span", { class: className, style: back && `--own: ${back.colour}` });
}

/**
 * Its name alone, where there is no room for a card.
 * @param {Face} face
 */
export function cardChip({ name, corner, colour, is_plain: isPlain }) {
  return html(
    "span",
    { class: "chip lit", style: `--own: ${colour}` },
    corner !== "" && written("corner", corner),
    written(isPlain ? "spoken" : "name", name),
  );
}
