/** What a job that is done has to show. */

import { address, call } from "../lib/api.js";
import { html } from "../lib/dom.js";
import { downloadLink } from "../lib/downloads.js";
import { inWords } from "../lib/format.js";
import { findingsInWords } from "./findings.js";

/** @import { Comparison, Job } from "./types.js" */

const KITS = {
  pdf: [
    "Download the PDF",
    "Print it at its actual size, on both sides, turning on the long edge.",
  ],
  png: [
    "Download the pictures",
    "There is a PNG of each face and back, with bleed, and quantities.csv says how many to order. We have not tried them with a print-on-demand service.",
  ],
  tts: [
    "Download the saved object",
    "about.txt says how to load it. It fetches its pictures from this server, for as long as this result is kept. We have not tried it in Tabletop Simulator itself.",
  ],
};

/** @param {Comparison} comparison */
function comparisonInWords({ variants: [{ figures }], caveat }) {
  /** @type {(verdict: string) => HTMLElement[]} */
  const lines = (verdict) =>
    figures
      .filter((each) => each.verdict === verdict)
      .map(({ title, words, meaning }) =>
        html("li", {}, html("b", {}, inWords(title)), ": ", words, html("small", {}, meaning)),
      );
  const [changed, unsettled] = [lines("changed"), lines("cannot_tell")];
  const none =
    unsettled.length > 0
      ? "No change is clear from these games."
      : "No figure differed in any game.";
  return [
    changed.length > 0 ? html("ul", {}, changed) : html("p", {}, none),
    unsettled.length > 0 &&
      html(
        "details",
        {},
        html("summary", {}, "What these games cannot tell"),
        html("ul", {}, unsettled),
      ),
    html("p", { class: "hint" }, caveat),
  ];
}

/**
 * @param {Job} job
 * @param {import("./findings.js").OnVersion} onVersion
 */
export async function resultOf({ id, kind, file_name: fileName }, onVersion) {
  const href = address(`api/jobs/${id}/result`);
  if (kind === "compare") {
    const save = downloadLink(address(`api/jobs/${id}/workbook`), "Save it as a workbook");
    return [...comparisonInWords(await call(`jobs/${id}/result`)), html("p", {}, save)];
  }
  if (kind !== "report") {
    const [label, advice] = KITS[kind];
    return [html("p", {}, downloadLink(href, label), `. ${advice}`)];
  }
  const save = html("a", { href, download: fileName }, "Save it");
  return [
    html("p", {}, html("a", { href, target: "_blank" }, "Open the report"), " · ", save),
    ...findingsInWords(id, await call(`jobs/${id}/findings`), onVersion),
  ];
}
