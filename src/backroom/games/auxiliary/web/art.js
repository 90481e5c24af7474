/** The drawings in `art.json`, which the printed kit uses too. */

import { loadArt } from "../../../table/web/lib/art.js";

/**
 * @typedef {object} Art
 * @property {string[]} emblems The icon of each faction, by its colour.
 * @property {Record<string, string>} icons Lines on a 24 by 24 grid.
 * @property {Record<string, { dark: string, lines?: string, windows: string, beam?: string }>} skylines
 */

/** @type {Art} */
export const art = { emblems: [], icons: {}, skylines: {} };

export async function prepare() {
  Object.assign(art, await loadArt(new URL("art.json", import.meta.url)));
}
