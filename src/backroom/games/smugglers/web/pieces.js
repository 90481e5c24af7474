/**
 * What moves: models, the Coracle, markers and Contraband. A model is in three layers, so that no
 * figure hides a name: its stand, its figure and its tag. Each part has the same `data-name`.
 */

import { classes, svg } from "../../../table/web/lib/dom.js";
import { coracleDrawing, crate, smugglerDrawing, watchDrawing } from "./drawings.js";
import { between, distance, translation } from "./points.js";
import { pieceName, targetOf } from "./scene.js";

/** @import { Child } from "../../../table/web/lib/dom.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Point, Smuggler, Watch } from "./types.js" */
/** @typedef {{ model: Smuggler | Watch, at: Point, look: string }} Standing */

/** @type {Record<string, { sign: string, words: string }>} */
export const MARKERS = {
  spotted: { sign: "!", words: "Spotted" },
  hidden: { sign: "H", words: "Hidden" },
  nonchalant: { sign: "♪", words: "Nonchalant Walk" },
  no_trouble: { sign: "✓", words: "No Trouble" },
};
export const CROSSED_SWORDS = "M-6-6L6 6M6-6L-6 6M-7 3l4 4M7 3l-4 4";
const SPEECH = "M-7-5H7V3H0L-4 7V3H-7zM-3.5-1h.1M0-1h.1M3.5-1h.1";
const HALO_INCHES = 0.3;
/** In inches: how far above its base a face is, and how near to it a name may lie. */
const HEAD = { height: 1.4, room: 0.8 };

/**
 * @param {string} name
 * @param {Point} at
 * @param {string} className
 * @param {(Child | Child[])[]} parts
 */
export function placed(name, at, className, ...parts) {
  const style = `transform: ${translation(at)}`;
  return svg("g", { key: name, class: className, "data-name": name, style }, ...parts);
}

/**
 * What is inside is in tenths of an inch, and grows when the camera is far off.
 * @param {(Child | Child[])[]} parts
 */
export function grown(...parts) {
  return svg("g", { class: "grown" }, ...parts);
}

/**
 * What is inside does not swell when the camera is close.
 * @param {Child[]} parts
 */
export function lettered(...parts) {
  return svg("g", { class: "lettered" }, parts);
}

/** @param {number} radius */
function halo(radius) {
  return svg("circle", { class: "halo", r: radius + HALO_INCHES });
}

/**
 * @param {Scene} scene
 * @param {Smuggler | Watch} model
 */
function lookOf(scene, model) {
  const { name } = model;
  const { encounter, actions, view, inTheNews } = scene;
  const isInHand = name === scene.modelInHand()?.name;
  const isSpent = "seat" in model && model.has_activated && !view.activated.includes(name);
  return classes(
    "seat" in model ? `crew-${model.seat}` : "watch",
    "seat" in model && model.markers.includes("hidden") && "crouching",
    model.removed && "fallen",
    isSpent && !encounter && "spent",
    view.activated.includes(name) && "activated",
    (isInHand || inTheNews.includes(name)) && "acting",
    actions.some((action) => targetOf(action) === name) && "choosable",
    encounter?.models.includes(name) && `in-${encounter.kind}`,
    encounter?.supporters.includes(name) && "supporting",
  );
}

/** @param {Standing} standing */
function stand({ model: { name, radius }, at, look }) {
  return placed(
    name,
    at,
    `stand ${look}`,
    halo(radius),
    svg("circle", { class: "base", r: radius }),
  );
}

/**
 * Those who meet turn to face each other.
 * @param {Standing} standing
 * @param {Point | undefined} meeting
 */
function figure({ model, at, look }, meeting) {
  const drawing = "seat" in model ? smugglerDrawing(model.seat, model.contraband) : watchDrawing();
  const facesLeft = meeting !== undefined && meeting[0] < at[0];
  const body = svg("g", { class: "body" }, drawing);
  const facing = svg("g", { class: classes("facing", facesLeft && "left") }, body);
  return placed(model.name, at, `figure ${look}`, grown(facing));
}

/**
 * @param {string} className
 * @param {string | number} sign
 * @param {number} place From the top, beside the figure's head.
 */
function badge(className, sign, place) {
  return svg(
    "g",
    { class: `badge ${className}`, transform: `translate(${-6.5} ${-19 + place * 6.6})` },
    lettered(svg("circle", { r: 3.4 }), svg("text", { y: 2.2 }, sign)),
  );
}

/**
 * A name lies at its figure's feet, or beside them if it would hide the face of the one in front.
 * @param {Standing} standing
 * @param {Standing[]} everyone
 */
function tag({ model, at, look }, everyone) {
  const inFront = everyone.find(
    ({ at: [x, y], model: { removed } }) =>
      !removed && y > at[1] && distance([x, y - HEAD.height], at) < HEAD.room,
  );
  const side = inFront && inFront.at[0] > at[0] ? -1 : 1;
  const transform = inFront ? `translate(${side * 9} -1)` : "translate(0 4.3)";
  const badges =
    "seat" in model
      ? model.markers.map((marker, place) => badge(marker, MARKERS[marker].sign, place))
      : badge("heading", model.heading_for, 0);
  const plate = svg("rect", { class: "plate", x: -5.7, y: -3.3, width: 11.4, height: 6.6, rx: 2 });
  const name = svg("text", { y: 2.3 }, model.name);
  return placed(
    model.name,
    at,
    `tag ${look}`,
    grown(svg("g", { transform }, lettered(plate, name)), badges),
  );
}

/**
 * The sign over a fight or a talk.
 * @param {"fight" | "talk"} kind
 * @param {Point[]} places
 */
function encounterSign(kind, places) {
  const at = /** @type {Point} */ ([
    between(places[0], places[1])[0],
    Math.min(places[0][1], places[1][1]),
  ]);
  const sign = svg(
    "g",
    { transform: "translate(0 -26) scale(.36)" },
    svg("circle", { r: 11 }),
    svg("path", { d: kind === "fight" ? CROSSED_SWORDS : SPEECH }),
  );
  return placed("encounter", at, `encounter ${kind}`, grown(sign));
}

/**
 * A Diversion lights those that it can move.
 * @param {Scene} scene
 * @param {Draft | undefined} draft
 */
export function patrolMarkers({ view }, draft) {
  return view.markers.map((at, place) => {
    const look = classes(
      "marker",
      draft?.region.markers?.includes(place + 1) && "choosable",
      draft?.marker === place + 1 && "chosen",
    );
    const diamond = svg("path", { d: "M0-5.5L5.5 0L0 5.5L-5.5 0z" });
    const parts = [svg("circle", { class: "halo", r: 8 }), diamond];
    return placed(
      pieceName("marker", place),
      at,
      look,
      grown(parts, svg("text", { y: 2.2 }, place + 1)),
    );
  });
}

/** @param {Scene} scene */
function flatPieces({ view, content, actions }) {
  /** @type {(name: string) => string | false} */
  const lit = (name) => actions.some((action) => targetOf(action) === name) && "choosable";
  const coracles = view.coracles.map(({ at, beached }, place) => {
    const name = pieceName("coracle", place);
    const caption = svg(
      "text",
      { class: "caption", x: 12, y: -1 },
      beached ? "Coracle, beached" : "Coracle",
    );
    const parts = [halo(content.coracle_radius), grown(coracleDrawing(), caption)];
    return placed(name, at, classes("coracle", lit(name)), parts);
  });
  const tokens = view.contraband.map((at, place) => {
    const name = pieceName("token", place);
    const parts = [halo(content.token_radius), grown(crate(0, 0))];
    return placed(name, at, classes("token", lit(name)), parts);
  });
  return { coracles, tokens };
}

/** @param {Scene} scene */
export function pieces(scene) {
  const { encounter } = scene;
  const standing = scene
    .models()
    .flatMap((model) => {
      const at = scene.placeOf(model.name);
      return at ? { model, at, look: lookOf(scene, model) } : [];
    })
    .sort((a, b) => a.at[1] - b.at[1]);
  const pair = scene.placesOf(encounter?.models.slice(0, 2) ?? []);
  const meeting = pair.length === 2 ? between(pair[0], pair[1]) : undefined;
  const involved = [...(encounter?.models ?? []), ...(encounter?.supporters ?? [])];
  const prominent = standing.filter(({ model }) => !encounter || involved.includes(model.name));
  const figures = standing.map((each) =>
    figure(each, involved.includes(each.model.name) ? meeting : undefined),
  );
  const { coracles, tokens } = flatPieces(scene);
  return [
    svg("g", { class: "coracles" }, coracles),
    svg("g", { class: classes("stands", encounter && "meeting") }, standing.map(stand)),
    svg("g", { class: "tokens" }, tokens),
    svg("g", { class: classes("figures", encounter && "meeting") }, figures),
    svg(
      "g",
      { class: classes("tags", encounter && "meeting") },
      standing.map((each) => tag(each, prominent)),
    ),
    encounter && meeting && encounterSign(encounter.kind, pair),
  ];
}
