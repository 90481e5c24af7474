/** What can be done with a saved version: compare it, report on it, play it and print it. */

import { messageOf } from "../lib/api.js";
import { formDialog, openDialog } from "../lib/dialog.js";
import { byId, fill, html } from "../lib/dom.js";
import { field, menu, worded } from "../lib/fields.js";
import { inWords } from "../lib/format.js";
import { seatingForm } from "../lib/seating-form.js";
import { seatsSection } from "../lib/setup-form.js";
import { ask, gameName, hostKey } from "./client.js";
import { jobPanel, keepJobs, startedJobs } from "./jobs.js";

/** @import { Created, GameInfo } from "../types.js" */
/** @import { OnVersion } from "./findings.js" */
/** @import { Difference, VersionInfo } from "./types.js" */

/**
 * @param {string} title
 * @param {string} label
 * @param {Node[]} fields
 * @param {() => Promise<unknown>} send
 */
function jobDialog(title, label, fields, send) {
  formDialog(title, "setup", { label, fields, send });
}

/**
 * @param {GameInfo} game
 * @param {number} [usual]
 */
function playersMenu({ min_players: fewest, max_players: most }, usual = fewest) {
  const counts = Array.from({ length: most - fewest + 1 }, (_, more) => String(fewest + more));
  return menu(worded(counts), String(usual));
}

function gamesField() {
  const input = html("input", {
    type: "number",
    min: 2,
    max: 1_000_000,
    placeholder: "The usual number",
  });
  return { element: field("Games", input), value: () => Number(input.value) || null };
}

/**
 * @param {VersionInfo} version
 * @param {string} title
 * @param {{ kind: string, [more: string]: unknown }} request
 * @param {OnVersion} [onVersion] For a report, whose cures can be made versions.
 */
async function startJob(version, title, request, onVersion = async () => "") {
  /** @type {Created} */
  const { id } = await ask(`/versions/${version.id}/jobs`, request);
  const job = { id, kind: request.kind, title };
  keepJobs([job, ...startedJobs()]);
  byId("jobs").prepend(jobPanel(job, onVersion));
}

/**
 * @param {Difference[]} differences
 * @param {string[]} titles Of the two versions.
 */
function differencesTable(differences, titles) {
  if (differences.length === 0) return html("p", {}, "The two versions are the same.");
  /** @param {string | number | null} value */
  const cell = (value) => html("td", {}, value === "" ? html("i", {}, "none") : value);
  const headings = ["What differs", ...titles].map((text) => html("th", { scope: "col" }, text));
  const rows = differences.map(({ where, what, before, after }) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, html("small", {}, inWords(where)), " ", inWords(what)),
      cell(before),
      cell(after),
    ),
  );
  return html(
    "table",
    { class: "differences" },
    html("thead", {}, html("tr", {}, headings)),
    html("tbody", {}, rows),
  );
}

/**
 * @param {GameInfo} game
 * @param {VersionInfo} version
 * @param {VersionInfo[]} versions
 */
export function offerComparison(game, version, versions) {
  const others = versions.filter(({ id }) => id !== version.id);
  const listed = html("div");
  const change = () =>
    ask(`/versions/${version.id}/differences?against=${against.value}`).then(
      (differences) =>
        fill(
          listed,
          differencesTable(/** @type {[]} */ (differences), [
            others[against.selectedIndex].title,
            version.title,
          ]),
        ),
      (error) => fill(listed, html("p", { class: "error" }, messageOf(error))),
    );
  const against = menu(
    others.map(({ id, title }) => [id, title]),
    others[0]?.id ?? "",
    { change },
  );
  const [players, games] = [playersMenu(game), gamesField()];
  const fields = [field("With", against), field("Players", players), games.element, listed];
  jobDialog(`Compare ${version.title}`, "Play both with bots", fields, () =>
    startJob(version, `${version.title}, against ${others[against.selectedIndex]?.title}`, {
      kind: "compare",
      against: against.value,
      players: Number(players.value),
      games: games.value(),
    }),
  );
  change();
}

/**
 * @param {GameInfo} game
 * @param {VersionInfo} version
 * @param {number} usualPlayers
 * @param {OnVersion} onVersion
 */
export function offerReport(game, version, usualPlayers, onVersion) {
  const [players, games] = [playersMenu(game, usualPlayers), gamesField()];
  const thorough = html("input", { type: "checkbox" });
  thorough.addEventListener("change", () => {
    games.element.hidden = thorough.checked;
  });
  const fields = [
    html("p", {}, "Bots play for a minute, and then say what is wrong and what would mend it."),
    field("Players", players),
    games.element,
    html("label", { class: "setting" }, thorough, "Thorough: play for ten times as long"),
  ];
  jobDialog(`Report on ${version.title}`, "Make the report", fields, () => {
    const request = {
      kind: "report",
      players: Number(players.value),
      games: thorough.checked ? null : games.value(),
      thorough: thorough.checked,
    };
    return startJob(version, `A report on ${version.title}`, request, onVersion);
  });
}

/**
 * @param {GameInfo} game
 * @param {VersionInfo} version
 */
export function offerKit(game, version) {
  const [players, paper] = [playersMenu(game), menu(worded(["a4", "letter"]), "a4")];
  const lowInk = html("input", { type: "checkbox" });
  const font = html("input", { placeholder: "Only if a character is missing" });
  const fields = [
    field("Players", players),
    field("Paper", paper),
    field("Font", font),
    html("label", { class: "setting" }, lowInk, "Low ink"),
  ];
  jobDialog(`Print ${version.title}`, "Make the kit", fields, () =>
    startJob(version, `The kit for ${version.title}`, {
      kind: "print",
      players: Number(players.value),
      paper: paper.value,
      low_ink: lowInk.checked,
      font: font.value.trim() || null,
    }),
  );
}

/**
 * @param {GameInfo} game
 * @param {VersionInfo} version
 */
export function offerTable(game, version) {
  const seats = seatsSection(game);
  const form = seatingForm({
    above: [seats.element],
    below: [],
    rows: seats.chosen,
    route: `workshop/${gameName}/versions/${version.id}/tables`,
    token: hostKey(),
    values: () => ({}),
  });
  openDialog(`Play ${version.title}`, "setup", form);
}
