/** Names, and sentences that hold players' own words. */

import { html, spoken } from "../../../table/web/lib/dom.js";
import { inWords, seatName } from "../../../table/web/lib/format.js";

/** @import { Table } from "./types.js" */

const LATIN_PHRASE = /([A-Za-z]+(?: [A-Za-z]+)+)/;
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Nko}\p{sc=Syriac}\p{sc=Thaana}]/u;

/**
 * @param {Table} table
 * @param {number} seat
 */
export function organizationName(table, seat) {
  return table.view.organizations[seat].name || seatName(table, seat);
}

/**
 * @param {Table} table
 * @param {number} seat
 */
export function activeCharacter({ view }, seat) {
  const place = view.scene?.parts[seat].present[0];
  return place === undefined ? undefined : view.organizations[seat].characters[place];
}

/**
 * The character whom this seat has beaten.
 * @param {Table} table
 */
export function loser(table) {
  const { scene } = table.view;
  if (!scene || scene.target < 0) return undefined;
  return activeCharacter(table, table.seat === scene.framer ? scene.target : scene.framer);
}

/** @param {string} port */
export function portName(port) {
  return port === "both" ? "The Strait" : inWords(port);
}

/**
 * An English sentence, in which any stretch of right-to-left words keeps its own order and stops.
 * @param {string} sentence
 */
export function isolated(sentence) {
  if (!RIGHT_TO_LEFT.test(sentence)) return [sentence];
  return sentence.split(LATIN_PHRASE).flatMap((piece) => {
    const [start, end] = [piece.search(RIGHT_TO_LEFT), piece.trimEnd().length];
    if (start < 0) return [piece];
    return [piece.slice(0, start), html("bdi", {}, piece.slice(start, end)), piece.slice(end)];
  });
}

/**
 * A player's words on one line, cut short if they must be.
 * @param {string} text
 */
export function clipped(text) {
  return html("bdi", { class: "clipped", title: text }, text);
}

/** @param {string[]} [statuses] */
export function statusMark(statuses = []) {
  const text = statuses.join(", ");
  return text !== "" && html("mark", { dir: "auto", title: text }, text);
}

/**
 * Where there is no room to say which.
 * @param {string[]} [statuses]
 */
export function briefStatusMark(statuses = []) {
  const text = statuses.join(", ");
  return (
    text !== "" && html("mark", { class: "brief", title: text }, "Status", spoken(`: ${text}`))
  );
}
