/** The designer's page of playtests. After its # is the id of the one that is shown. */

import { address, call, messageOf } from "../lib/api.js";
import { byId, fill, html, kept } from "../lib/dom.js";
import { field, menu } from "../lib/fields.js";
import { counted } from "../lib/format.js";
import { offer } from "../lib/game-page.js";
import { showProblem, showScreen } from "../lib/screens.js";
import { sharedLink } from "../lib/shared-link.js";
import { ask, downloadWithKey, gameName, showFailureToOpen } from "../workshop/client.js";
import { questionsEditor } from "./questions-editor.js";
import { results } from "./results.js";

/** @import { Feedback, Figures, GameInfo, PlaytestInfo } from "../types.js" */

/**
 * @param {string} label
 * @param {() => Promise<unknown>} act
 */
function button(label, act) {
  const click = () => {
    fill(byId("refusal"));
    act().catch((error) => fill(byId("refusal"), messageOf(error)));
  };
  return html("button", { key: label, type: "button", click }, label);
}

/**
 * People's games come first, since the bots may take some seconds over theirs.
 * @param {string} id
 */
async function showResults(id) {
  /** @type {Feedback} */
  const feedback = await ask(`/playtests/${id}/feedback`);
  /** @type {Figures[]} */
  const bots = [];
  fill(byId("results"), results(feedback, bots));
  for (const { players } of feedback.figures) {
    bots.push(await ask(`/playtests/${id}/bots?players=${players}`));
    fill(byId("results"), results(feedback, bots));
  }
}

/**
 * @param {PlaytestInfo[]} playtests
 * @param {string} id
 */
function showControls(playtests, id) {
  const isOpen = playtests.find((each) => each.id === id)?.is_open;
  /** @type {[string, string][]} */
  const choices = playtests.map((it) => [it.id, `${it.version} (${counted(it.games, "game")})`]);
  const chooser = menu(choices, id, { change: () => location.assign(`#${chooser.value}`) });
  const toggle = async () => showControls(await ask(`/playtests/${id}`, { is_open: !isOpen }), id);
  const refresh = async () => {
    showControls(await ask("/playtests"), id);
    await showResults(id);
  };
  fill(
    byId("versions"),
    kept(field("Version", chooser)),
    button("Refresh", refresh),
    button("Download a workbook", () => downloadWithKey(`/playtests/${id}/workbook`)),
    button(isOpen ? "Close the link" : "Open the link again", toggle),
  );
  const link = html(
    "details",
    { open: playtests.find((each) => each.id === id)?.games === 0 },
    html("summary", {}, "The link for groups"),
    sharedLink(`playtests/${id}`, "Playtest link"),
  );
  fill(byId("link"), isOpen ? link : html("p", {}, "Its link is closed, and opens no new tables."));
}

async function openFeedback() {
  /** @type {[GameInfo[], PlaytestInfo[]]} */
  const [games, playtests] = await Promise.all([call("games"), ask("/playtests")]);
  byId("title").textContent = games.find(({ name }) => name === gameName)?.title ?? gameName;
  offer("back", () => location.assign(address(`workshop/${gameName}`)));
  const chosen = playtests.find(({ id }) => `#${id}` === location.hash) ?? playtests[0];
  if (!chosen) {
    showProblem("There is no playtest yet. In the workshop, choose a version and then Playtest.");
    return;
  }
  showControls(playtests, chosen.id);
  fill(byId("questions"), questionsEditor(chosen));
  showScreen(null);
  await showResults(chosen.id).catch((error) => fill(byId("refusal"), messageOf(error)));
}

addEventListener("hashchange", () => location.reload());
openFeedback().catch(showFailureToOpen);
