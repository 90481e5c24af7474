/**
 * The figures. Each faces right, with its feet at the origin, and is measured in tenths of an inch.
 * Every crew has its own hat, and the Watch its helmet and halberd, so that no colour is needed.
 */

import { svg } from "../../../table/web/lib/dom.js";
import { art } from "./art.js";

const CRATE_SIDE = 4.6;

/** @param {[className: string, outline: string]} shape */
const painted = ([className, d]) =>
  svg("path", { class: className, d, ...art.paints[className.split(" ")[0]] });

/** @param {string[]} names */
const shapesOf = (...names) => names.flatMap((name) => art.parts[name].map(painted));

/** @param {string} name Of a part that moves as one. */
const limb = (name) => svg("g", { class: name }, shapesOf(name));

/** @param {SVGElement[]} shapes */
const outlined = (...shapes) => svg("g", { class: "drawing", ...art.paints.drawing }, shapes);

/**
 * One Contraband, about a point.
 * @param {number} x
 * @param {number} y
 */
export function crate(x, y) {
  return svg("g", { transform: `translate(${x} ${y})` }, shapesOf("crate"));
}

/**
 * @param {number} seat
 * @param {number} contraband It is stacked on the smuggler's back.
 */
export function smugglerDrawing(seat, contraband) {
  const load = Array.from({ length: contraband }, (_, place) =>
    crate(-5.2, -7 - place * CRATE_SIDE),
  );
  const [legs, body] = [shapesOf("legs"), shapesOf("smuggler", "head", "scarf")];
  return outlined(...legs, ...load, ...body, painted(["hat", art.hats[seat]]), limb("arm"));
}

export function watchDrawing() {
  const body = shapesOf("glow", "legs", "watch", "head", "helmet");
  return outlined(...body, limb("halberd"), limb("arm"));
}

/** The boat, from above, and the contact who waits in it. */
export function coracleDrawing() {
  return outlined(...shapesOf("coracle"));
}

/**
 * A figure on its own, for a button or a list.
 * @param {{ seat: number, contraband: number } | undefined} smuggler None, for the Watch.
 */
export function portrait(smuggler) {
  const attributes = {
    class: `portrait ${smuggler ? `crew-${smuggler.seat}` : "watch"}`,
    viewBox: smuggler ? "-8 -22 15 23" : "-8 -25 18 26",
    "aria-hidden": "true",
  };
  const drawing = smuggler ? smugglerDrawing(smuggler.seat, smuggler.contraband) : watchDrawing();
  return svg("svg", attributes, drawing);
}
