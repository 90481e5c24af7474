/** What the camera should show, at each decision and event. */

import { distance } from "./points.js";
import { pieceName, targetOf } from "./scene.js";

/** @import { Draft } from "./draft.js" */
/** @import { Scene } from "./scene.js" */
/** @import { GameEvent, Point, Subject } from "./types.js" */

/** The camera leaves about this many inches round each point anyway. */
const MARGIN = 1;

/**
 * @param {Point} centre
 * @param {number} radius
 * @returns {Point[]}
 */
function around([x, y], radius) {
  const reach = Math.max(0, radius - MARGIN);
  return [
    [x - reach, y - reach],
    [x + reach, y + reach],
  ];
}

/** @param {Scene} scene */
function encounterSubject(scene) {
  const { models = [], supporters = [] } = scene.encounter ?? {};
  const points = scene.placesOf([...models, ...supporters]);
  return points.length > 0 ? { points, isClose: true } : undefined;
}

/**
 * @param {Scene} scene
 * @param {GameEvent} event
 * @returns {Subject | undefined} Nothing, if it happens at no place.
 */
export function eventSubject(scene, { data: { path = [], model, models = [] } }) {
  const points = [...path, ...scene.placesOf([model, ...models])];
  return encounterSubject(scene) ?? (points.length > 0 ? { points } : undefined);
}

/**
 * The model in hand, the pieces that are lit, and wherever the move being planned could go. A carrier
 * is also shown the Coracle that it might reach with a throw.
 * @param {Scene} scene
 * @param {Draft | undefined} draft
 * @param {Record<string, number | string>} options
 * @returns {Subject}
 */
export function decisionSubject(scene, draft, options) {
  const model = scene.modelInHand();
  const markers = draft?.region.markers?.map((number) => pieceName("marker", number - 1)) ?? [];
  const points = scene.placesOf([model?.name, ...scene.actions.map(targetOf), ...markers]);
  const at = model && scene.placeOf(model.name);
  if (!draft || !at) return encounterSubject(scene) ?? { points };
  points.push(...draft.readyPlaces());
  if (scene.encounter) {
    const reach = draft.region.reach?.flat() ?? [];
    return { points: [...scene.placesOf(scene.encounter.models), ...reach], isClose: true };
  }
  const throwRange = Number(options.throw_range);
  const furthest =
    Number(options.stash_move) + throwRange + model.radius + scene.content.coracle_radius;
  const boats = scene.view.coracles.filter((boat) => distance(boat.at, at) <= furthest);
  if (model.contraband > 0 && draft.isPath()) points.push(...boats.map((boat) => boat.at));
  const reach = draft.input === "throw" ? throwRange + MARGIN : scene.profileOf(model).movement;
  const start = model.at ?? [at[0], scene.content.docks.depth];
  return { points: [...points, ...around(start, reach)] };
}

/**
 * For someone who is not asked: the last thing that happened, and whoever acts next.
 * @param {Scene} scene
 * @param {GameEvent[]} events Those of the latest move.
 * @returns {Subject | undefined}
 */
export function onlookerSubject(scene, events) {
  const latest = events.map((event) => eventSubject(scene, event)).findLast(Boolean);
  const points = [...(latest?.points ?? []), ...scene.placesOf([scene.modelInHand()?.name])];
  return encounterSubject(scene) ?? (points.length > 0 ? { points } : undefined);
}

/**
 * @param {Scene} scene
 * @param {number | undefined} seat
 * @returns {Subject}
 */
export function crewSubject(scene, seat) {
  const crew = scene.view.smugglers.filter((each) => each.seat === seat && !each.removed);
  return { points: scene.placesOf(crew.map(({ name }) => name)) };
}
