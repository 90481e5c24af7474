/** The game's jobs, whoever started them: their progress, and then their results. */

import { call, isRefusal, messageOf, NO_SEAT } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { byId, fill, html, kept } from "../lib/dom.js";
import { timeInWords } from "../lib/format.js";
import { ask, hostKey } from "./client.js";
import { resultOf } from "./results.js";

/** @import { OnVersion } from "./findings.js" */
/** @import { Job } from "./types.js" */

const MS_BETWEEN_POLLS = { busy: 600, idle: 4000 };
const MOST_ENDED_ON_SHOW = 3;
const RECONNECTING = "Reconnecting… The job goes on without this page.";

/** @param {Job} job */
const isRunning = ({ status }) => status.state === "running";

export class Jobs {
  /** @type {Job[]} */
  #jobs = [];
  /** @type {Map<string, HTMLElement>} Each result that has been fetched, by its job's id. */
  #results = new Map();
  /** @type {Set<string>} Those that were chosen from the list of results. */
  #reopened = new Set();
  /** Why the jobs cannot be followed just now. */
  #trouble = "";
  #polls = 0;
  #timer = 0;
  #onVersion;

  /** @param {OnVersion} onVersion */
  constructor(onVersion) {
    this.#onVersion = onVersion;
  }

  /** Ask how they stand now, and go on asking. */
  async follow() {
    clearTimeout(this.#timer);
    const poll = ++this.#polls;
    try {
      /** @type {Job[]} */
      const jobs = await ask("/jobs");
      if (poll === this.#polls) [this.#jobs, this.#trouble] = [jobs, ""];
    } catch (error) {
      this.#trouble = isRefusal(error, NO_SEAT) ? messageOf(error) : RECONNECTING;
    }
    if (poll !== this.#polls) return;
    this.#draw();
    const pause = MS_BETWEEN_POLLS[this.#jobs.some(isRunning) ? "busy" : "idle"];
    this.#timer = setTimeout(() => this.follow(), pause);
  }

  openList() {
    const lines = this.#jobs
      .filter(({ status }) => status.state === "done")
      .map(({ id, title, started_at: startedAt }) => {
        const click = () => {
          this.#reopened.add(id);
          this.#draw();
          dialog.close();
        };
        const about = html("span", {}, title, html("small", {}, timeInWords(startedAt)));
        return html(
          "li",
          { class: "row" },
          about,
          html("button", { type: "button", click }, "Show"),
        );
      });
    const none = "Reports, comparisons and kits are listed here once they are done.";
    const list = lines.length > 0 ? html("ul", { class: "listing" }, lines) : html("p", {}, none);
    const dialog = openDialog("Results", "whole", list);
  }

  #draw() {
    const ended = this.#jobs.filter((job) => !isRunning(job) && !job.is_closed);
    const latest = ended.slice(0, MOST_ENDED_ON_SHOW);
    const shown = this.#jobs.filter(
      (it) => isRunning(it) || latest.includes(it) || this.#reopened.has(it.id),
    );
    fill(
      byId("jobs"),
      shown.map((job) => this.#panel(job)),
    );
  }

  /** @param {Job} job */
  #panel(job) {
    const { id, title, status } = job;
    const end = () => {
      this.#reopened.delete(id);
      const ending = isRunning(job)
        ? call(`jobs/${id}`, { method: "DELETE", token: hostKey() })
        : ask(`/jobs/${id}/close`, {});
      ending.catch((error) => fill(byId("refusal"), messageOf(error))).finally(() => this.follow());
    };
    const label = isRunning(job) ? "Cancel" : "Close";
    const button = html("button", { key: label, type: "button", click: end }, label);
    const left = status.time_left && `about ${status.time_left} left`;
    const waiting = html(
      "p",
      { class: "row" },
      html("progress", {
        key: String(!left),
        "aria-label": title,
        ...(left && { value: status.progress }),
      }),
      html("span", { class: "hint" }, this.#trouble || left || "getting ready"),
    );
    return html(
      "section",
      { key: id, class: "job" },
      html("header", {}, html("h2", {}, title), !(isRunning(job) && this.#trouble) && button),
      isRunning(job) ? waiting : this.#result(job),
    );
  }

  /** @param {Job} job */
  #result(job) {
    const known = this.#results.get(job.id);
    if (known) return known;
    const place = kept(html("div", { role: "status" }));
    /** @param {string} message */
    const fail = (message) => fill(place, html("p", { class: "error" }, message));
    this.#results.set(job.id, place);
    if (job.status.state !== "done") fail(job.status.problem ?? "It was cancelled.");
    else {
      resultOf(job, this.#onVersion).then(
        (result) => fill(place, result),
        (error) => {
          fail(messageOf(error));
          this.#results.delete(job.id); // so that the next poll tries again
        },
      );
    }
    return place;
  }
}
