/** Locations in silhouette, and the river that runs between them. */

import { svg } from "../../../table/web/lib/dom.js";

/** @type {Record<string, { dark: string, lines?: string, windows: string, beam?: string }>} */
const SKYLINES = {
  airport: {
    dark:
      "M0 70V56q24-26 48 0v14zM50 70V58q20-21 40 0v12zM98 70V38h-4l-2-12h22l-2 12h-4v32z" +
      "M128 30l34-5q9-1 9 2t-8 4l-12 1l-9 9h-5l3-8l-9 1l-8-10h4z",
    lines: "M103 26V14M182 70V48l12 3l-12 3",
    windows: "M96 29h14v5H96zM18 58h12v12H18zM66 60h8v10h-8z",
    beam: "M122 70L150 0h22z",
  },
  internment_camp: {
    dark: "M52 70V55l20-9l20 9v15zM98 70V55l20-9l20 9v15zM10 24l15-9l15 9h-3v13H13V24z",
    lines:
      "M15 37L10 70M35 37l5 33M15 38l23 19L10 70M35 38L12 57l28 13" +
      "M146 70V46l4-4M164 70V46l4-4M182 70V46l4-4M140 50h60M140 57h60M140 64h60",
    windows: "M17 26h16v6H17zM62 57h5v5h-5zM77 57h5v5h-5zM123 57h5v5h-5z",
    beam: "M33 29L190 4v30z",
  },
  weapons_factory: {
    dark:
      "M4 70V48l22-12v12l22-12v12l22-12v12l22-12v34zM98 70l3-56h8l3 56zM118 70l2-44h8l2 44z" +
      "M136 70V50h34v20z",
    lines: "M180 70V30l-30 8M180 30l16 6M153 38v7M105 10q8-8 18-4t20-2M124 22q8-6 16-3",
    windows: "M11 55h9v6h-9zM33 55h9v6h-9zM55 55h9v6h-9zM77 55h9v6h-9zM143 56h20v4h-20z",
  },
  government_centre: {
    dark:
      "M4 70V32l3-7l3 7h12l3-7l3 7v16h8l3-6l3 6h14l3-6l3 6h8l5-20l5 20h8l3-6l3 6h14l3-6l3 6h14V30" +
      "h-2V17l10-16l10 16v13h-2v40zM148 70V54h20l8-8l8 8h12v16z",
    windows:
      "M134 18a5 5 0 1 0 0 10a5 5 0 0 0 0-10M36 55h3v8h-3zM50 55h3v8h-3zM64 55h3v8h-3z" +
      "M92 55h3v8h-3zM106 55h3v8h-3zM14 40h4v9h-4z",
  },
  docks: {
    dark:
      "M2 70V40l16-9l16 9v30zM36 70V44l14-8l14 8v26zM104 56h92l-10 14h-74z" +
      "M136 56V44h34v12zM148 44V30h9v14z",
    lines:
      "M78 70V16l40 8M78 30l18-10M78 16l-10 8M114 23v12M109 35h10v7h-10zM184 56V30M153 26q6-8 16-6",
    windows: "M9 46h6v7H9zM22 46h6v7h-6zM46 50h8v8h-8zM141 48h24v4h-24z",
  },
  station: {
    dark:
      "M4 70V46q30-34 60 0v24zM66 70V26l9-14l9 14v44zM86 70V46q24-26 48 0v24z" +
      "M142 68V54h28V44h16v24zM147 54V43h6v11z",
    lines: "M136 69h64M194 68V36l-8 3M150 39q2-10 12-10t16-6",
    windows:
      "M75 29a5 5 0 1 0 0 10a5 5 0 0 0 0-10M16 58q18-26 36 0zM97 58q13-20 26 0zM175 48h7v6h-7z",
  },
  street: {
    dark:
      "M2 70V42l16-11l8 5V26h6v14l2 2l16-11l16 11l16-11l8 5V26h6v14l2 2v28z" +
      "M122 70V40h6l8-34l8 34h6v8h44v22z",
    lines: "M110 70V44q0-5 5-5",
    windows:
      "M10 48h6v7h-6zM22 48h6v7h-6zM46 48h7v7h-7zM74 48h6v7h-6zM85 58h7v12h-7z" +
      "M133 46h6v11h-6zM160 54h5v9h-5zM176 54h5v9h-5z",
  },
};

/** @param {string} picture */
export function skyline(picture) {
  const { dark, lines, windows, beam } = SKYLINES[picture];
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
