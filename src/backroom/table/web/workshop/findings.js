/** What a report found, with a button that makes each cure a version. */

import { messageOf } from "../lib/api.js";
import { fill, html } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { ask } from "./client.js";

/** @import { Created } from "../types.js" */
/** @import { Finding } from "./types.js" */

/**
 * Told the id of a version that has been saved, it gives a sentence on what became of it.
 * @typedef {(id: string) => Promise<string>} OnVersion
 */

/**
 * @param {string} route
 * @param {OnVersion} onVersion
 */
function cureButton(route, onVersion) {
  const news = html("span");
  const click = async () => {
    button.disabled = true;
    fill(news);
    try {
      /** @type {Created} */
      const { id } = await ask(route, {});
      fill(news, await onVersion(id));
    } catch (error) {
      fill(news, html("span", { class: "error" }, messageOf(error)));
    }
    button.disabled = false;
    if (document.activeElement === document.body) button.focus({ preventScroll: true });
  };
  const button = html("button", { type: "button", class: "primary", click }, "Make this a version");
  return html("p", { class: "row" }, button, news);
}

/**
 * @param {string} jobId
 * @param {Finding[]} findings
 * @param {OnVersion} onVersion
 */
export function findingsInWords(jobId, findings, onVersion) {
  const holding = findings.flatMap(({ sentence, verdict, cause, cure, why_no_cure }, number) =>
    verdict === "holds"
      ? html(
          "li",
          {},
          html("p", {}, html("b", {}, sentence), cause && ` ${cause}`),
          cure?.mends
            ? [
                html("p", {}, "Cure: ", html("b", {}, `change ${cure.change}.`)),
                cureButton(`/jobs/${jobId}/cures/${number}`, onVersion),
                html("p", { class: "hint" }, `${cure.result} ${cure.side_effects}`),
              ]
            : html("p", { class: "hint" }, `No cure. ${why_no_cure}`),
        )
      : [],
  );
  const others = findings.length - holding.length;
  return [
    holding.length > 0
      ? html("ol", { class: "findings" }, holding)
      : html("p", {}, "No flaw was seen to hold for a stronger player."),
    others > 0 &&
      html(
        "p",
        { class: "hint" },
        `The report has ${counted(others, "other finding")}, which may come from the bots' habits or from chance.`,
      ),
  ];
}
