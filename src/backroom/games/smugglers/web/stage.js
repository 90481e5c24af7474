/** What is shown under the prompt as it happens: counters, dice and stones. */

import { classes, html, svg } from "../../../table/web/lib/dom.js";
import { CROSSED_SWORDS } from "./pieces.js";

/** @import { Child } from "../../../table/web/lib/dom.js" */
/** @import { Cast, GameEvent, Table } from "./types.js" */

/** By face, the places of its pips on a grid of three by three. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {number} seat */
function crewLetter(seat) {
  return String.fromCharCode("A".charCodeAt(0) + seat);
}

/**
 * An Initiative Counter, which also serves as its crew's badge; or for null a Combat Counter.
 * @param {number | null} seat
 */
export function counter(seat) {
  const sign =
    seat === null ? svg("path", { d: CROSSED_SWORDS }) : svg("text", { y: 5 }, crewLetter(seat));
  const attributes = {
    class: `counter ${seat === null ? "combat" : `crew-${seat}`}`,
    viewBox: "-12 -12 24 24",
    "aria-hidden": "true",
  };
  return svg("svg", attributes, svg("circle", { r: 11 }), sign);
}

/**
 * Erac stones are pointed and Oran stones round. Once cast, those that failed are hollow.
 * @param {number} erac
 * @param {number} oran
 * @param {number} [eracUp]
 * @param {number} [oranUp]
 */
export function stones(erac, oran, eracUp = erac, oranUp = oran) {
  /** @type {(kind: string, count: number, up: number) => HTMLElement[]} */
  const ofKind = (kind, count, up) =>
    Array.from({ length: count }, (_, place) =>
      html("i", { class: classes(kind, place >= up && "blank") }),
    );
  return html(
    "span",
    { class: "stones lit", "aria-hidden": "true" },
    ofKind("erac", erac, eracUp),
    ofKind("oran", oran, oranUp),
  );
}

/** @param {number} face */
function die(face) {
  const pips = PIPS[face]?.map((place) =>
    svg("circle", { cx: 6 + 6 * (place % 3), cy: 6 + 6 * Math.floor(place / 3), r: 2.1 }),
  );
  return svg(
    "svg",
    { class: "die", viewBox: "0 0 24 24", role: "img", "aria-label": String(face) },
    svg("rect", { x: 0.5, y: 0.5, width: 23, height: 23, rx: 4.5 }),
    pips ?? svg("text", { x: 12, y: 17 }, face),
  );
}

/**
 * @param {string[]} models
 * @param {Cast[]} casts
 */
export function castStage(models, casts) {
  const sides = casts.map((cast, side) =>
    html("div", { class: "cast" }, html("b", {}, models[side]), stones(...cast)),
  );
  const help = html("small", {}, "Solid ones count. A round Oran stops a pointed Erac.");
  return html("div", { key: `${models} ${casts}`, class: "happening" }, sides, help);
}

/**
 * Nothing, for an event in which nothing is drawn, rolled or cast.
 * @param {GameEvent} event
 */
export function eventStage({ kind, move, data }) {
  const { counter: drawn, dice, roll, distance, spotted, survives, model, models, casts } = data;
  const key = `${move} ${JSON.stringify(data)}`;
  /** @type {(pieces: Child[], words: string) => HTMLElement} */
  const stage = (pieces, words) =>
    html("div", { key, class: "happening" }, pieces, html("b", {}, words));
  if (models && casts) return castStage(models, casts);
  if (drawn !== undefined)
    return stage([counter(drawn)], drawn === null ? "Combat Counter" : "Out of the bag");
  if (roll) return stage([die(roll)], `${model} may go ${roll} in`);
  if (!dice) return null;
  if (kind === "save")
    return stage(dice.map(die), `${model} ${survives ? "stands firm" : "falls"}`);
  const result = spotted ? "is Spotted!" : "goes unnoticed";
  if (data.needed === undefined)
    return stage(dice.map(die), `${model}, ${distance} in away, ${result}`);
  return stage(dice.map(die), `The Watch needs ${data.needed}: ${model} ${result}`);
}

/**
 * The mixes that are chosen and not yet cast, as far as these eyes know them.
 * @param {Table} table
 */
export function chosenStones({ view, views = [] }) {
  const sides = view.fight.map(({ model, stones: count }, side) => {
    const erac = [view, ...views]
      .map((each) => each.fight[side].erac)
      .find((each) => each !== null);
    const hand = erac === undefined ? `${count} stones` : stones(erac, count - erac);
    return html("div", { class: "cast" }, html("b", {}, `${model} holds `), hand);
  });
  return sides.length > 0 && html("div", { class: "happening" }, sides);
}
