/** What a tap on an area, a faction or the track tells. */

import { explanation } from "../../../table/web/lib/choices.js";
import { html } from "../../../table/web/lib/dom.js";
import { counted, seatName } from "../../../table/web/lib/format.js";
import { chipRow, factionFace } from "./cards.js";
import { missionsFor } from "./hand.js";
import { icon } from "./icons.js";
import { cellToken } from "./pieces.js";

/** @import { Child } from "../../../table/web/lib/dom.js" */
/** @import { Rule, Scene, View } from "./types.js" */

/** @type {Record<string, string>} The view's own line of help gives the numbers. */
const PURPOSES = {
  recruitment:
    "Each active cell is one more action a turn. A new cell starts asleep, and your next " +
    "visit wakes it.",
  procurement: "Most missions need an item or two. Items also help with a failed roll.",
  intelligence: "A mission names its location, its enemies, the items that it needs and its pay.",
  training: "Tactics help on missions: they save a failed roll, or show the enemies ahead.",
  propaganda: "One die is rolled for all the cells here. You may hold several numbers.",
};
const LOCATION_PURPOSE =
  "A cell here can go on a mission for this place, if you hold one and the items that it needs. " +
  "Or it can reconnoitre, for a marker that lowers a later roll here.";

/** @param {string} name */
export const withArticle = (name) => `the ${name.replace(/^the /i, "")}`;

/**
 * @param {string} iconName
 * @param {string} words
 */
function fact(iconName, words) {
  return html("p", { class: "fact" }, icon(iconName), words);
}

/**
 * @param {Scene} scene
 * @param {number} seat
 * @param {string} words
 */
function seatFact({ view, table }, seat, words) {
  const name = html("bdi", {}, seatName(table, seat));
  const token = cellToken(view.factions[seat].colour);
  return html("p", { class: "fact" }, token, html("span", {}, name, ` ${words}`));
}

/**
 * @param {Scene} scene
 * @param {string} title
 * @param {string[]} names
 */
function cardList({ cards }, title, names) {
  return names.length > 0 ? [html("h3", {}, title), chipRow(cards, names)] : [];
}

/**
 * @param {Scene} scene
 * @param {string} deck
 */
function deckDetails(scene, deck) {
  const { cards: left, discards, seen_discards: seen } = scene.view.decks[deck];
  return [
    fact("cards", `The ${deck} deck has ${counted(left, "card")}, and ${discards} discarded.`),
    ...cardList(scene, "Discards that you have seen", seen),
  ];
}

/**
 * @param {Scene} scene
 * @param {string} id
 */
export function locationOf({ content: { locations } }, id) {
  return Object.hasOwn(locations, id) ? locations[id] : undefined;
}

/**
 * @param {string} title
 * @param {Rule | undefined} rule
 */
function ruleLine(title, rule) {
  if (!rule?.text) return null;
  const leftOut = rule.is_only_words && " That is only words, so this table leaves it out.";
  return html("p", {}, html("b", {}, `${title}: `), rule.text, leftOut);
}

/**
 * @param {Scene} scene
 * @param {string} id
 * @returns {Child[]}
 */
export function areaDetails(scene, id) {
  const { view, actions } = scene;
  const area = view.areas.find((each) => each.id === id);
  if (!area) return [];
  const location = locationOf(scene, id);
  const placing = actions.find((action) => action.id.split(":", 2).join(":") === `place:${id}`);
  const odds = placing && explanation(placing);
  const holders = area.spots.map(
    ({ seat }, place) => seat !== null && seatFact(scene, seat, `is on spot ${place + 1}.`),
  );
  const markers = view.factions.map(
    ({ markers: { [id]: count } }, seat) =>
      count > 0 && seatFact(scene, seat, `has ${counted(count, "reconnaissance marker")} here.`),
  );
  return [
    area.closed && fact("crackdown", "A crackdown or another card has closed it."),
    ruleLine("Its own rule", location),
    html("p", {}, html("b", {}, area.help), " ", location ? LOCATION_PURPOSE : PURPOSES[id]),
    odds && html("p", {}, "A cell here: ", odds),
    ...holders,
    ...markers,
    ...cardList(scene, "Your missions for here", missionsFor(scene, id)),
    ...(Object.hasOwn(view.decks, id) ? deckDetails(scene, id) : []),
  ];
}

/**
 * @param {Scene} scene
 * @returns {Child[]}
 */
export function sleeperDetails(scene) {
  const sleepers = scene.view.factions.map(({ sleepers: count }, seat) =>
    seatFact(scene, seat, `has ${counted(count, "sleeper")}.`),
  );
  return [
    html("p", {}, "New and wounded cells wait here until Recruitment wakes them."),
    ...sleepers,
  ];
}

/**
 * @param {Scene} scene
 * @param {number} seat
 * @returns {Child[]}
 */
export function factionDetails(scene, seat) {
  const { view, table } = scene;
  const faction = view.factions[seat];
  const { influence, ready, sleepers, spare } = faction;
  const sheet = scene.content.factions[faction.name];
  const held = Object.entries(faction.cards).map(([deck, count]) =>
    fact(deck, `Holds ${counted(count, `${deck} card`)}.`),
  );
  const markers = view.areas.map(({ id, title }) => {
    const count = faction.markers[id];
    return count > 0 && fact("marker", `${counted(count, "reconnaissance marker")}: ${title}.`);
  });
  const goesFirst = seat === view.start_player ? ", and goes first this turn" : "";
  return [
    seatFact(scene, seat, `leads ${withArticle(faction.name)}${goesFirst}.`),
    ruleLine("Its power", sheet),
    table.resigned.includes(seat) && fact("crackdown", "Resigned, and cannot win."),
    fact("influence", `${influence} influence, ${faction.propaganda_influence} from propaganda.`),
    fact("mission", `${counted(faction.missions_completed, "mission")} completed.`),
    fact(
      "recruitment",
      `${counted(ready, "active cell")} in hand, ${sleepers} asleep and ${spare} still to recruit.`,
    ),
    ...held,
    ...markers,
    ...cardList(scene, "In hand, and seen by all", faction.shown),
    sheet.image && factionFace(sheet),
  ];
}

/**
 * A card that is in force, or a crackdown that is being complied with.
 * @param {Scene} scene
 * @param {Partial<View["conditions"][number]> & { card: string }} condition
 */
export function conditionLine({ cards, table }, { card, last_turn: lastTurn, seat }) {
  const { text } = cards[card];
  const words = lastTurn === undefined ? text : text.replaceAll("next turn", `turn ${lastTurn}`);
  const title = seat === undefined ? card : `${card}, played by ${seatName(table, seat)}`;
  const sentence = html("span", {}, html("b", {}, `${title}. `), words);
  return html("p", { class: "condition" }, icon("crackdown"), sentence);
}

/**
 * @param {Scene} scene
 * @returns {Child[]}
 */
export function regimeDetails(scene) {
  const { turn, track, conditions, next_enemies: next } = scene.view;
  const inForce = conditions.map(({ card }) => card);
  return [
    html(
      "p",
      {},
      html("b", {}, `Turn ${turn}: ${counted(track.space, "step")} to the rising.`),
      " At 0 the game ends, and the most influence wins. Each red line brings a crackdown.",
    ),
    ...conditions.map((condition) => conditionLine(scene, condition)),
    ...cardList(scene, "In force", inForce),
    ...cardList(
      scene,
      "Enemies that you have seen coming",
      next.filter((name) => name !== null),
    ),
    ...deckDetails(scene, "enemy"),
    ...deckDetails(scene, "crackdown"),
  ];
}
