/** Line drawings on a 24 by 24 grid. */

import { svg } from "../../../table/web/lib/dom.js";

/** @type {Record<string, string>} */
const PATHS = {
  recruitment: "M9 4a3.5 3.5 0 1 0 0 7a3.5 3.5 0 0 0 0-7M2 21c0-5 3-7 7-7s7 2 7 7M19 7v6M16 10h6",
  procurement: "M3 7h18v13H3zM3 7l3-4h12l3 4M3 20L21 7M3 7l18 13",
  intelligence: "M10 3a7 7 0 1 0 0 14a7 7 0 0 0 0-14M15 15l7 7M6.5 10a3.5 3.5 0 0 1 3.5-3.5",
  training: "M12 4a8 8 0 1 0 0 16a8 8 0 0 0 0-16M12 1v7M12 16v7M1 12h7M16 12h7",
  propaganda: "M3 9h4l11-5v16L7 15H3zM7 15l2 6h3l-1-4M21 9v6",
  airport: "M12 2c1 0 1 4 1 7l9 4v2l-9-1v5l3 2v1l-4-1l-4 1v-1l3-2v-5l-9 1v-2l9-4c0-3 0-7 1-7",
  internment_camp: "M6 5l6-3l6 3zM7 5v5h10V5M8 10L6 22M16 10l2 12M8 11l9 8M16 11l-9 8",
  weapons_factory: "M2 21V11l5 3v-3l5 3v-3l4 3V3h4v18zM6 18h1M11 18h1",
  government_centre: "M2 9l10-6l10 6zM5 12v6M10 12v6M14 12v6M19 12v6M2 21h20",
  docks: "M5 22V3l15 4M5 8l7-3M18 7v5M15 12h6v4h-6zM2 22h20",
  station: "M6 3h12v14H6zM6 10h12M9 14h.1M15 14h.1M8 17l-3 5M16 17l3 5M7 20h10",
  street: "M3 21V10l5-5l5 5v11M13 12l4-4l4 4v9M2 21h20M8 21v-5",
  item: "M3 8h18v12H3zM9 8V5h6v3M3 13h18",
  weapon: "M2 7h20v4H12l-1 3H8l-1 6H2l2-9zM20 5v2",
  explosives: "M10 8a7 7 0 1 0 0 14a7 7 0 0 0 0-14M14 9l3-3M20 2v2M22 6h-2M17 2l1 1",
  papers: "M5 2h10l4 4v16H5zM8 10h8M8 14h8M8 18h4",
  radio: "M3 10h18v11H3zM7 10l10-7M8 13a2.5 2.5 0 1 0 0 5a2.5 2.5 0 0 0 0-5M14 14h4M14 17h4",
  enemy: "M3 5l9-3l9 3l-3 4H6zM7 9c0 9 10 9 10 0M3 22c0-6 18-6 18 0",
  influence: "M12 2l3 7l7 .5l-5.5 5l2 7.5l-6.5-4l-6.5 4l2-7.5L2 9.5L9 9z",
  steps: "M5 5l7 6l7-6M5 13l7 6l7-6",
  crackdown: "M12 3l10 18H2zM12 10v5M12 18v.2",
  marker: "M1 12c6-9 16-9 22 0c-6 9-16 9-22 0M12 9a3 3 0 1 0 0 6a3 3 0 0 0 0-6",
  mission: "M5 22V3M5 4h15l-3 4.5l3 4.5H5",
  cards: "M6 3h12v18H6zM12 8l3 4l-3 4l-3-4z",
  sleeper: "M19 16A9 9 0 0 1 9 3a9.5 9.5 0 1 0 12 12z",
  check: "M4 13l5 5L20 6",
  crown: "M4 18L3 7l5 4l4-7l4 7l5-4l-1 11z",
  anchor: "M12 3a2 2 0 1 0 0 4a2 2 0 0 0 0-4M12 7v14M8 10h8M4 14c1 9 15 9 16 0",
  nib: "M12 22L5 11l3-8h8l3 8zM12 22V11",
  shield: "M12 2l8 3v7c0 5-4 8-8 10c-4-2-8-5-8-10V5zM12 2v20M4 10h16",
  flame: "M12 2c1 5 7 7 7 13a7 7 0 0 1-14 0c0-3 2-4 3-7c1 1 2 2 2 3c2-2 2-6 2-9z",
  key: "M8 4a4 4 0 1 0 0 8a4 4 0 0 0 0-8M11 11l10 10M16 16l3-3M19 19l2-2",
  rose: "M7 3l3 3l2-3l2 3l3-3v6a5 5 0 0 1-10 0zM12 14v8M12 19l5-3",
  bolt: "M14 2L5 14h6l-1 8l9-12h-6z",
};

/**
 * A designer's own kinds of item have no drawing, and get the plain one.
 * @param {string} name
 */
export function iconPath(name) {
  return Object.hasOwn(PATHS, name) ? PATHS[name] : PATHS.item;
}

/** @param {string} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: iconPath(name) }));
}
