/** Locations in silhouette, and the river that runs between them. */

import { svg } from "../../../table/web/lib/dom.js";
import { art } from "./art.js";

/** @param {string} picture */
export function skyline(picture) {
  const { dark, lines, windows, beam } = art.skylines[picture];
  return svg(
    "svg",
    {
      class: "skyline",
      viewBox: "0 0 200 70",
      preserveAspectRatio: "xMidYMax meet",
      "aria-hidden": "true",
    },
    beam && svg("path", { class: "beam", d: beam }),
    svg("path", { class: "dark", d: dark }),
    lines && svg("path", { class: "lines", d: lines }),
    svg("path", { class: "windows", d: windows }),
  );
}

export function river() {
  const course =
    "M-5 14C20 22 40 4 70 9S110 20 150 11S200 4 230 12S262 22 280 12S330 3 360 11S390 16 405 10";
  return svg(
    "svg",
    { class: "river", viewBox: "0 0 400 24", preserveAspectRatio: "none", "aria-hidden": "true" },
    svg("path", { d: course }),
  );
}
