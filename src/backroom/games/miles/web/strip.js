/** The strip above the story, which holds what the next decision turns on. */

import { classes, html, spoken } from "../../../table/web/lib/dom.js";
import { inWords, seatName } from "../../../table/web/lib/format.js";
import { seal } from "../../../table/web/lib/seal.js";
import { clipped, isolated, organizationName, portName, statusMark } from "./names.js";
import { piles } from "./piles.js";

/** @import { GameEvent } from "../../../table/web/types.js" */
/** @import { Host, Scene, Table, View } from "./types.js" */

/**
 * @typedef {object} News What the view does not hold.
 * @property {string} ownStakes What this player has written, to call the Contest with.
 * @property {GameEvent} [change] The manoeuvre that this player may answer.
 */

/** @type {Record<string, string>} */
const HEADLINES = {
  make_sheets: "Each of you runs a band of spies, smugglers or constables.",
  introduce: "One by one, the Organizations say who they are.",
  owe_debts: "Whoever you owe can call you into a scene, to take their side.",
  vote_for_framer: "The best known Organization frames the first scene.",
  epilogue: "The war is over. What becomes of each Leader and Organization?",
  settle_debts:
    "Each supporter settles once. A double agent repays a debt or is owed one, never both.",
  pause: "The story is paused. Anyone may resume it.",
  agree_to_end: "The story ends here if everyone agrees.",
};

/**
 * @param {Table} table
 * @param {Scene | null} scene The one that is being played.
 * @param {News} news
 * @returns {[label: string, text: string]}
 */
function headline(table, scene, { ownStakes, change }) {
  const { view, decision, outcome } = table;
  if (outcome) return ["", outcome.reason];
  if (view.disputed && view.step !== "pause") return ["In doubt:", `that ${view.disputed}.`];
  if (HEADLINES[view.step ?? ""]) return ["", HEADLINES[view.step ?? ""]];
  if (view.between_scenes) {
    const { ending, next_framer: next } = view.between_scenes;
    if (next === null) return ["The last scene is over.", ending];
    return ["Between scenes.", `The next falls to ${organizationName(table, next)}.`];
  }
  if (!scene) return ["Framing the next scene:", organizationName(table, view.scene?.framer ?? 0)];
  if (change) {
    const words = change.words.map((it) =>
      typeof it === "number" ? organizationName(table, it) : it,
    );
    return ["Since the call:", words.join("")];
  }
  const call = decision?.actions.find(({ fills }) => fills === "contest");
  if (call) return ["At stake, if you call:", ownStakes || String(call.value)];
  if (scene.stakes && view.step !== "play_scene") return ["At stake:", scene.stakes];
  const { port, where, when } = scene.setting;
  if (!port) return ["", "The scene is yet to be set."];
  return [`${portName(port)}:`, [where, when].filter(Boolean).join(", ")];
}

/**
 * @param {Table} table
 * @param {number} seat
 */
function victories({ view, resigned }, seat) {
  const count = view.organizations[seat].victories ?? 0;
  const star = {
    class: classes("victories", count > 0 && "some"),
    key: count,
    "data-piece": count > 0 && `victory ${seat} ${count}`,
    "data-from": `pile ${seat}`,
  };
  return html(
    "b",
    star,
    html("span", { "aria-hidden": "true" }, "★"),
    count,
    spoken(resigned.includes(seat) ? " Victories, resigned" : " Victories"),
  );
}

/** @param {Table} table */
function standings(table) {
  const seats = table.seats.map((_, seat) =>
    html(
      "li",
      { key: seat, class: classes(table.resigned.includes(seat) && "resigned") },
      html("span", { "data-piece": `seal ${seat}` }, seal(seat)),
      spoken(organizationName(table, seat)),
      victories(table, seat),
    ),
  );
  return html("ul", { class: "standings", "aria-label": "Victories" }, seats);
}

/**
 * "big, small ×2"
 * @param {View} view
 * @param {number | null} debtor
 * @param {number | null} creditor
 */
function owed({ debts }, debtor, creditor) {
  const between = debts.filter((debt) => debt.debtor === debtor && debt.creditor === creditor);
  const sizes = ["big", "small"].flatMap((size) => {
    const { length } = between.filter(({ is_big: isBig }) => isBig === (size === "big"));
    return length === 0 ? [] : [length === 1 ? size : `${size} ×${length}`];
  });
  return sizes.join(", ");
}

/**
 * The debts that can sway this scene: what the others owe its Framer and its Target. One's own
 * come first.
 * @param {Table} table
 * @param {Scene} scene
 */
function debtsInPlay(table, { framer, target }) {
  const debtors = [...table.seats.keys()]
    .filter((seat) => seat !== framer && seat !== target)
    .sort((a, b) => Number(b === table.seat) - Number(a === table.seat));
  /** @param {number} seat */
  const named = (seat) =>
    seat === table.seat ? ["you"] : [seal(seat), spoken(organizationName(table, seat))];
  const lines = debtors.flatMap((debtor) => {
    const creditors = [framer, target].filter((creditor) => owed(table.view, debtor, creditor));
    const sums = creditors.map((creditor, at) => [
      at > 0 && " and ",
      ...named(creditor),
      ` ${owed(table.view, debtor, creditor)}`,
    ]);
    const subject = debtor === table.seat ? ["You owe "] : [...named(debtor), " owes "];
    return sums.length > 0 ? html("span", { key: debtor }, subject, ...sums) : [];
  });
  return lines.length > 0 ? lines : ["No onlooker owes either side."];
}

/**
 * @param {Table} table
 * @param {Scene} scene
 * @param {boolean} decideTheScene Otherwise each Contest has its own reward.
 */
function contestsWon(table, { contests }, decideTheScene) {
  if (contests.length === 0) return ["Higher bid wins; a coin breaks a tie. Both bids are spent."];
  const wins = table.seats.map((_, seat) => contests.filter((it) => it.at(-1) === seat).length);
  const results = wins.map((count, seat) =>
    html("span", {}, seal(seat), spoken(organizationName(table, seat)), ` ${count}`),
  );
  const isLevel = decideTheScene && wins[0] === wins[1];
  return [html("span", {}, "Contests won:"), ...results, isLevel && "Level: the latest win leads."];
}

/**
 * Everyone, between scenes.
 * @param {Table} table
 */
function cast(table) {
  const { view, seat: own, outcome } = table;
  const rows = view.organizations.map(({ characters: [leader] }, seat) => {
    const [theirs, mine] = [owed(view, seat, own), owed(view, own, seat)];
    const debts = [theirs && `owes you ${theirs}`, mine && `you owe ${mine}`].filter(Boolean);
    const standing =
      (table.resigned.includes(seat) && "resigned") ||
      (outcome?.winners.includes(seat) && "winner") ||
      (!leader && "is writing…") ||
      (seat === own ? "you" : !outcome && debts.join("; "));
    return html(
      "li",
      { key: seat, class: classes(outcome?.winners.includes(seat) && "has-won") },
      html("span", { "data-piece": `seal ${seat}` }, seal(seat)),
      html("b", { class: "clipped", dir: "auto" }, organizationName(table, seat)),
      statusMark(leader?.statuses),
      html("span", { class: "standing" }, clipped(standing || seatName(table, seat))),
      view.scene && victories(table, seat),
    );
  });
  return html("ul", { class: "cast", "aria-label": "The Organizations" }, rows);
}

/**
 * @param {Table} table
 * @param {Host["reference"]} reference
 * @param {News} news
 */
export function strip(table, { content, options }, news) {
  const { view, outcome } = table;
  const isPlaying = view.step !== "epilogue" && !view.between_scenes && !outcome;
  const scene = isPlaying && view.scene && view.scene.target >= 0 ? view.scene : null;
  const [label, text] = headline(table, scene, news);
  const words = html(
    "p",
    { class: "headline", title: text },
    label && html("b", {}, `${label} `),
    isolated(text),
  );
  const attributes = { class: "strip", "aria-label": "This scene" };
  if (!scene) return html("section", attributes, words, cast(table));
  const tested = scene.attributes.map((at) => inWords(content.attributes[at])).join(" + ");
  const isDuel = view.organizations.length === 2;
  return html(
    "section",
    attributes,
    html(
      "div",
      { class: "top-line" },
      html("b", { class: "clipped" }, tested || `Scene ${view.scenes_played + 1}`),
      standings(table),
    ),
    words,
    piles(table, scene),
    html(
      "p",
      { class: "footing" },
      isDuel
        ? contestsWon(table, scene, options.duel_rewards === "per_scene")
        : debtsInPlay(table, scene),
    ),
  );
}
