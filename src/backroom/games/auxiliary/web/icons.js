/** Line drawings on a 24 by 24 grid. */

import { svg } from "../../../table/web/lib/dom.js";
import { art } from "./art.js";

/**
 * A designer's own kinds of item have no drawing, and get the plain one.
 * @param {string} name
 */
export function iconPath(name) {
  return Object.hasOwn(art.icons, name) ? art.icons[name] : art.icons.item;
}

/** @param {string} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: iconPath(name) }));
}
