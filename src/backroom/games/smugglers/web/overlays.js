/** What a tape measure would show: ranges, sight lines, patrol legs, and the move being planned. */

import { classes, svg } from "../../../table/web/lib/dom.js";

import { smugglerDrawing } from "./drawings.js";
import { grown, lettered, placed } from "./pieces.js";
import { pointList } from "./points.js";

/** @import { Draft } from "./draft.js" */
/** @import { Host, Point, Smuggler, View } from "./types.js" */

/** How far from a model, in inches, the Whistle line is labelled. */
const LABEL_ASIDE = 4.5;
/** The room that a range's label needs, in inches. */
const LABEL = { height: 0.6, halfWidth: 4, margin: 0.25 };

/**
 * @param {Point} centre
 * @param {number} r
 * @param {string} className
 */
function ring([cx, cy], r, className) {
  return svg("circle", { class: className, cx, cy, r });
}

/**
 * Its label lies below it, unless the table's edge would cut that off.
 * @param {Point} centre
 * @param {number} radius
 * @param {string} label
 * @param {{ width: number, depth: number }} table
 */
function range(centre, radius, label, { width, depth }) {
  const [x, y] = centre;
  const below = y + radius + LABEL.height;
  const place = { x, y: below + LABEL.margin < depth ? below : y - radius - LABEL.margin };
  if (x < LABEL.halfWidth) Object.assign(place, { x: LABEL.margin, style: "text-anchor: start" });
  if (x > width - LABEL.halfWidth)
    Object.assign(place, { x: width - LABEL.margin, style: "text-anchor: end" });
  return svg("g", { class: "range" }, ring(centre, radius, ""), svg("text", place, label));
}

/**
 * @param {View} view
 * @param {Point} at
 * @param {string[]} seenBy
 */
function sightLines(view, at, seenBy) {
  return view.watch.map(
    (watch) =>
      watch.at &&
      seenBy.includes(watch.name) &&
      svg("polyline", { class: "sight", points: pointList([watch.at, at]) }),
  );
}

/**
 * Every ring is measured from the edge of a base: a thing that touches it is within range.
 * @param {View} view
 * @param {Record<string, number | string>} options
 */
export function watchOverlays(view, options) {
  const onTable = view.watch.flatMap((watch) => (watch.at ? [{ ...watch, at: watch.at }] : []));
  return [
    svg(
      "g",
      { class: "lanterns" },
      ...onTable.map(({ at, radius }) => ring(at, radius + Number(options.spotting_range), "")),
    ),
    svg(
      "g",
      { class: "patrols" },
      onTable.map(({ route, pursuing }) =>
        svg("polyline", { class: classes(pursuing && "pursuit"), points: pointList(route) }),
      ),
    ),
    svg(
      "g",
      { class: "sights" },
      ...view.smugglers.map(({ at, seen_by: seenBy }) => at && sightLines(view, at, seenBy)),
    ),
  ];
}

/**
 * The ranges that matter to the model in hand, from where it is or is about to be.
 * @param {View} view
 * @param {Host["reference"]} reference
 * @param {Smuggler | undefined} model
 * @param {Draft | undefined} draft
 */
export function rangeOverlays(view, { options, content }, model, draft) {
  const at = (draft?.isPath() && draft.answer.path?.at(-1)) || model?.at;
  if (!model || !at || view.talker) return null;
  /** @type {(option: string, label: string) => SVGElement} */
  const around = (option, label) =>
    range(at, model.radius + Number(options[option]), label, content.docks);
  const { width, river } = content.docks;
  const whistleLine = river + Number(options.whistle_range);
  const way = draft?.way();
  const isThrowing = way === "stash" || way === "throw";
  return svg(
    "g",
    { class: "ranges" },
    isThrowing && around("throw_range", "throw"),
    way === "diversion" && around("diversion_range", "marker must end within"),
    !isThrowing && way !== "diversion" && around("friend_range", "activates a friend"),
    svg(
      "g",
      { class: "range" },
      svg("path", { d: `M0 ${whistleLine}h${width}` }),
      svg(
        "text",
        { x: at[0] + (at[0] < width / 2 ? LABEL_ASIDE : -LABEL_ASIDE), y: whistleLine - 0.25 },
        "whistle",
      ),
    ),
  );
}

/** @param {Draft} draft */
export function reachOverlay(draft) {
  return svg(
    "g",
    { class: "reach" },
    draft.region.reach?.map((fan) => svg("polygon", { points: pointList(fan) })),
  );
}

/**
 * @param {View} view
 * @param {Smuggler} model
 * @param {Draft} draft
 * @param {number} tokenRadius
 */
export function plannedMove(view, model, draft, tokenRadius) {
  const {
    path,
    wanted = [],
    length,
    chance_spotted: chance,
    seen_by: seenBy = [],
    throw_to: throwTo,
    problem,
  } = draft.answer;
  const end = path?.at(-1);
  if (!path || !end) return null;
  const isWalking = draft.isPath() || draft.input === "haul";
  const radius = isWalking ? model.radius : tokenRadius;
  return svg(
    "g",
    { class: classes("plan", (chance ?? 0) > 1 / 2 && "risky", problem && "refused") },
    svg("g", { class: "sights" }, sightLines(view, end, seenBy)),
    svg("polyline", { class: "beyond", points: pointList(wanted) }),
    svg("polyline", { class: "way", points: pointList(path) }),
    throwTo && svg("polyline", { class: "way lob", points: pointList([end, throwTo]) }),
    draft.waypoints.map((point) => ring(point, 0.2, "waypoint")),
    placed(
      "ghost",
      end,
      "ghost",
      ring([0, 0], radius, ""),
      grown(
        isWalking && svg("g", { class: `crew-${model.seat}` }, smugglerDrawing(model.seat, 0)),
        svg(
          "g",
          { transform: `translate(0 ${isWalking ? -21 : -6})` },
          lettered(svg("text", {}, length ? `${length.toFixed(1)} in` : "")),
        ),
      ),
    ),
  );
}
