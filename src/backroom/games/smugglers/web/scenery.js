/** What never moves: the river, the quay and the buildings. */

import { svg } from "../../../table/web/lib/dom.js";
import { art } from "./art.js";
import { between, distance, pointList } from "./points.js";

/** @import { Content, Point } from "./types.js" */

const INCHES_PER_LETTER = 0.36;
const ROOF_TONES = 4;
const INCHES_PER_BOLLARD = 3;
const SCALE_INCHES = 6;
/** The river and the cobbles run on past the table, further than any screen shows. */
const SURROUND = 120;

/**
 * A four-sided building has a ridge along its length, and one slope in shadow.
 * @param {Point[]} corners
 */
function roof(corners) {
  if (corners.length !== 4) return [];
  const isLongFirst = distance(corners[0], corners[1]) >= distance(corners[1], corners[2]);
  const [a, b, c, d] = isLongFirst ? corners : [...corners.slice(1), corners[0]];
  const ends = [between(d, a), between(b, c)];
  const hip = Math.min(0.4, distance(d, a) / 2 / distance(a, b));
  const [near, far] = [between(ends[0], ends[1], hip), between(ends[1], ends[0], hip)];
  const shaded = a[1] + b[1] > c[1] + d[1] ? [a, b, far, near] : [d, c, far, near];
  return [
    svg("polygon", { class: "shade", points: pointList(shaded) }),
    svg("polyline", { class: "ridge", points: pointList([a, near, d, near, far, b, far, c]) }),
  ];
}

/** @param {Content["docks"]["buildings"][number]} building */
function nameplate({ name, corners }) {
  const xs = corners.map(([x]) => x);
  const [left, right] = [Math.min(...xs), Math.max(...xs)];
  const y = corners.reduce((total, corner) => total + corner[1] / corners.length, 0);
  // The middle of a building with a yard in it may not be under its roof.
  const level = corners.length > 4 ? Math.min(...corners.map((corner) => corner[1])) + 1.4 : y;
  const fits = name.length * INCHES_PER_LETTER < right - left;
  return fits && svg("text", { class: "nameplate", x: (left + right) / 2, y: level + 0.2 }, name);
}

/** @param {Content["docks"]} docks */
export function buildings(docks) {
  const drawn = docks.buildings.map((building, number) => {
    const { kind, corners } = building;
    const lid = corners.length === 4 ? [0, 2, 3, 1].map((corner) => corners[corner]) : [];
    return svg(
      "g",
      { class: `building ${kind} tone-${number % ROOF_TONES}` },
      svg("polygon", { class: "walls", points: pointList(corners) }),
      kind === "crates"
        ? svg("polyline", { class: "ridge", points: pointList(lid) })
        : roof(corners),
      nameplate(building),
    );
  });
  return svg("g", {}, drawn);
}

/** @param {Content["docks"]} docks */
export function ground({ width, depth, river, name }) {
  const bollards = Array.from({ length: width / INCHES_PER_BOLLARD }, (_, number) =>
    svg("circle", {
      class: "bollard",
      cx: (number + 0.5) * INCHES_PER_BOLLARD,
      cy: river,
      r: 0.13,
    }),
  );
  const across = width + 2 * SURROUND;
  const land = { x: -SURROUND, y: river, width: across, height: SURROUND };
  const water = { ...land, y: river - SURROUND };
  const outside = `M${-SURROUND} ${water.y}h${across}v${2 * SURROUND}h${-across}z`;
  const patterns = Object.entries(art.patterns).map(([id, { d, paint, ...size }]) =>
    svg("pattern", { id, ...size, patternUnits: "userSpaceOnUse" }, svg("path", { d, ...paint })),
  );
  return svg(
    "g",
    {},
    patterns,
    svg("rect", { class: "land", ...land }),
    svg("rect", { fill: "url(#cobbles)", ...land }),
    svg("rect", { class: "water", ...water }),
    svg("rect", { fill: "url(#ripples)", ...water }),
    svg("path", { class: "quay", d: `M${-SURROUND} ${river}h${across}` }),
    svg("path", { class: "night", d: `${outside}M0 0h${width}v${depth}H0z` }),
    bollards,
    svg("path", { class: "entry-edge", d: `M0 ${depth}h${width}` }),
    svg("text", { class: "caption", x: 0.5, y: 1.1 }, name),
    svg("path", { class: "scale", d: `M${width - 0.5} 1.1v.3h-${SCALE_INCHES}v-.3` }),
    svg(
      "text",
      { class: "caption middle", x: width - 0.5 - SCALE_INCHES / 2, y: 1.1 },
      `${SCALE_INCHES} in`,
    ),
  );
}
