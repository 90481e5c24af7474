/** A running job's progress, and then its result. */

import { address, call, isRefusal, messageOf } from "../lib/api.js";
import { fill, html } from "../lib/dom.js";
import { downloadLink } from "../lib/downloads.js";
import { inWords } from "../lib/format.js";
import { gameName, hostKey } from "./client.js";
import { findingsInWords } from "./findings.js";

/** @import { OnVersion } from "./findings.js" */
/** @typedef {{ id: string, kind: string, title: string }} Started */

const STORAGE = `backroom.workshop.${gameName}.jobs`;
const MS_BETWEEN_POLLS = 600;
const NO_JOB = 404;

/** @param {string} message */
const failure = (message) => [html("p", { class: "error" }, message)];

/** @returns {Started[]} */
export function startedJobs() {
  return JSON.parse(sessionStorage.getItem(STORAGE) ?? "[]");
}

/** @param {Started[]} jobs */
export function keepJobs(jobs) {
  sessionStorage.setItem(STORAGE, JSON.stringify(jobs));
}

/** @param {import("./types.js").Comparison} comparison */
function comparisonInWords({ variants: [{ figures }], caveat }) {
  /** @type {(verdict: string) => HTMLElement[]} */
  const lines = (verdict) =>
    figures
      .filter((each) => each.verdict === verdict)
      .map(({ title, words }) => html("li", {}, html("b", {}, inWords(title)), ": ", words));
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
 * @param {Started} job
 * @param {OnVersion} onVersion
 */
async function resultOf({ id, kind }, onVersion) {
  const href = address(`api/jobs/${id}/result`);
  if (kind === "compare") return comparisonInWords(await call(`jobs/${id}/result`));
  if (kind === "print") {
    return [
      html(
        "p",
        {},
        downloadLink(href, "Download the PDF"),
        ". Print it at its actual size, on both sides, turning on the long edge.",
      ),
    ];
  }
  const save = html("a", { href, download: `${gameName}-report.html` }, "Save it");
  return [
    html("p", {}, html("a", { href, target: "_blank" }, "Open the report"), " · ", save),
    ...findingsInWords(id, await call(`jobs/${id}/findings`), onVersion),
  ];
}

/**
 * @param {Started} job
 * @param {OnVersion} onVersion
 */
export function jobPanel(job, onVersion) {
  const body = html("div", { role: "status" });
  const bar = html("progress", { "aria-label": job.title });
  const timeLeft = html("span", { class: "hint" });
  let isDismissed = false;
  const click = () => {
    isDismissed = true;
    call(`jobs/${job.id}`, { method: "DELETE", token: hostKey() }).catch(() => {});
    keepJobs(startedJobs().filter(({ id }) => id !== job.id));
    panel.remove();
  };
  const dismiss = html("button", { type: "button", click }, "Cancel");
  const waiting = html("p", { class: "row" }, bar, timeLeft);
  const header = html("header", {}, html("h2", {}, job.title), dismiss);
  const panel = html("section", { class: "job" }, header, waiting, body);

  const poll = async () => {
    /** @type {import("./types.js").JobStatus} */
    const { state, progress, time_left: left, problem } = await call(`jobs/${job.id}`);
    if (state === "done") return resultOf(job, onVersion);
    if (state !== "running") return failure(problem ?? "It was cancelled.");
    if (left) bar.value = progress;
    timeLeft.textContent = left ? `about ${left} left` : "";
    return null;
  };
  const follow = async () => {
    const result = await poll().catch((error) => {
      if (isRefusal(error, NO_JOB)) return failure(messageOf(error));
      timeLeft.textContent = "Reconnecting…";
      return null;
    });
    if (result) {
      waiting.remove();
      dismiss.textContent = "Close";
      fill(body, result);
    } else if (!isDismissed) setTimeout(follow, MS_BETWEEN_POLLS);
  };
  follow();
  return panel;
}
