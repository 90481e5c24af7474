/** What can be done with a saved version: compare it, report on it, play it and print it. */

import { address, messageOf } from "../lib/api.js";
import { formDialog, openDialog } from "../lib/dialog.js";
import { html } from "../lib/dom.js";
import { field, menu, worded } from "../lib/fields.js";
import { seatingForm } from "../lib/seating-form.js";
import { seatsSection } from "../lib/setup-form.js";
import { sharedLink } from "../lib/shared-link.js";
import { ask, gameName, hostKey } from "./client.js";
import { showDifferences } from "./differences.js";

/** @import { Created, GameInfo, PlaytestInfo } from "../types.js" */
/** @import { VersionInfo } from "./types.js" */

/**
 * @typedef {object} Chosen
 * @property {GameInfo} game
 * @property {VersionInfo} version Its id is that of the very save which is on the page.
 * @property {Pick<VersionInfo, "id" | "name">[]} others Its earlier saves, and the other versions.
 * @property {number[]} players The numbers that can play it.
 * @property {number} playersInAReport
 * @property {() => void} onStarted
 */

/** @type {[string, string][]} */
const FORMATS = [
  ["pdf", "PDF, to print at home"],
  ["png", "PNG, for print on demand"],
  ["tts", "Tabletop Simulator"],
];

/**
 * @param {Chosen} chosen
 * @param {string} title
 * @param {string} label
 * @param {Node[]} fields
 * @param {() => object} request
 */
function jobDialog({ version, onStarted }, title, label, fields, request) {
  const send = () => ask(`/versions/${version.id}/jobs`, request()).then(onStarted);
  formDialog(`${title} ${version.name}`, "setup", { label, fields, send });
}

/**
 * @param {number[]} possible
 * @param {number} [usual]
 */
function playersMenu(possible, usual) {
  const chosen = possible.find((count) => count === usual) ?? possible[0];
  return menu(worded(possible.map(String)), String(chosen));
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

/** @param {string} label */
function setting(label) {
  const box = html("input", { type: "checkbox" });
  return { box, element: html("label", { class: "setting" }, box, label) };
}

/**
 * @param {Chosen["others"]} versions
 * @returns {[string, string][]}
 */
const byName = (versions) => versions.map(({ id, name }) => [id, name]);

/** @param {Chosen} chosen */
export function offerComparison(chosen) {
  const { version, others } = chosen;
  if (others.length === 0) throw new Error("There is no other version to compare it with.");
  const listed = html("div");
  const change = () => showDifferences(listed, others[against.selectedIndex], version);
  const against = menu(byName(others), others[0].id, { change });
  const [players, games] = [playersMenu(chosen.players, chosen.playersInAReport), gamesField()];
  const fields = [field("With", against), field("Players", players), games.element, listed];
  jobDialog(chosen, "Compare", "Play both with bots", fields, () => ({
    kind: "compare",
    against: against.value,
    players: Number(players.value),
    games: games.value(),
  }));
  change();
}

/** @param {Chosen} chosen */
export function offerReport(chosen) {
  const [players, games] = [playersMenu(chosen.players, chosen.playersInAReport), gamesField()];
  const thorough = setting("Thorough: play for ten times as long");
  thorough.box.addEventListener("change", () => {
    games.element.hidden = thorough.box.checked;
  });
  const fields = [
    html("p", {}, "Bots play for a minute, and then say what is wrong and what would mend it."),
    field("Players", players),
    games.element,
    thorough.element,
  ];
  jobDialog(chosen, "Report on", "Make the report", fields, () => ({
    kind: "report",
    players: Number(players.value),
    games: thorough.box.checked ? null : games.value(),
    thorough: thorough.box.checked,
  }));
}

/** @param {Chosen} chosen */
export function offerKit(chosen) {
  const [players, paper] = [playersMenu(chosen.players), menu(worded(["a4", "letter"]), "a4")];
  const [lowInk, appendix] = [
    setting("Low ink"),
    setting("Add the rulings and the options, for designers"),
  ];
  const font = html("input", { placeholder: "Only if a character is missing" });
  const changes = chosen.others.map(({ id, name }) => ({ id, name: `Changes since ${name}` }));
  const since = menu([["", "Everything"], ...byName(changes)], "");
  const forPaper = html("div", {}, field("Paper", paper), lowInk.element, appendix.element);
  const change = () => forPaper.toggleAttribute("hidden", format.value !== "pdf");
  const format = menu(FORMATS, "pdf", { change });
  const fields = [
    field("Format", format),
    field("Players", players),
    field("Contents", since),
    field("Font", font),
    forPaper,
  ];
  jobDialog(chosen, "Print", "Make the kit", fields, () => ({
    kind: "print",
    format: format.value,
    players: Number(players.value),
    since: since.value || null,
    font: font.value.trim() || null,
    paper: paper.value,
    low_ink: lowInk.box.checked && !forPaper.hidden,
    appendix: appendix.box.checked,
  }));
}

/** @param {Chosen} chosen */
export function offerTable({ game, version, players }) {
  const seats = seatsSection(game, players);
  const form = seatingForm({
    above: [seats.element],
    below: [],
    rows: seats.chosen,
    route: `workshop/${gameName}/versions/${version.id}/tables`,
    token: hostKey(),
    values: () => ({}),
  });
  openDialog(`Play ${version.name}`, "setup", form);
}

/** @param {Chosen} chosen */
export async function offerPlaytest({ version }) {
  /** @type {Created} */
  const { id } = await ask(`/versions/${version.id}/playtests`, {});
  /** @type {PlaytestInfo[]} */
  const playtests = await ask("/playtests");
  const about =
    "Send this link to as many groups as you like. Each opens its own table with this save, whatever you change later.";
  const offer = () => [html("p", {}, about), sharedLink(`playtests/${id}`, "Playtest link")];
  const reopen = async () => {
    try {
      await ask(`/playtests/${id}`, { is_open: true });
      link.replaceChildren(...offer());
    } catch (error) {
      problem.textContent = messageOf(error);
    }
  };
  const problem = html("p", { class: "error", role: "alert" });
  const closed = [
    html("p", {}, "This save has a playtest already, and its link is closed."),
    html("button", { type: "button", click: reopen }, "Open the link again"),
    problem,
  ];
  const link = html(
    "div",
    {},
    playtests.some((it) => it.id === id && it.is_open) ? offer() : closed,
  );
  const href = address(`feedback/${gameName}#${id}`);
  openDialog(
    `Playtest ${version.name}`,
    "invite",
    link,
    html("p", {}, html("a", { href }, "Edit its questions, and see what players say")),
  );
}
