/** The drawings in `art.json`, which the printed kit uses too. */

import { loadArt } from "../../../table/web/lib/art.js";

/** @typedef {Record<string, string | number>} Paint SVG's attributes. */

/**
 * @typedef {object} Art
 * @property {string[]} hats By seat.
 * @property {Record<string, [className: string, outline: string][]>} parts Of the figures.
 * @property {Record<string, Paint>} paints By a shape's first class.
 * @property {Record<string, { width: number, height: number, d: string, paint: Paint }>} patterns
 */

/** @type {Art} */
export const art = { hats: [], parts: {}, paints: {}, patterns: {} };

export async function prepare() {
  Object.assign(art, await loadArt(new URL("art.json", import.meta.url)));
}
