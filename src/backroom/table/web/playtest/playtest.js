/** A playtest, at the table: the way to pin a note, and the way to the designer's questions. */

import { call } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { byId, html } from "../lib/dom.js";
import { seatName } from "../lib/format.js";
import { heldSeats } from "../lib/held-seats.js";
import { openNotes } from "./notes.js";
import { openQuestions } from "./questions.js";

/** @import { GameEvent, OwnFeedback, Snapshot } from "../types.js" */

/**
 * @typedef {object} Author One seat's line to the designer.
 * @property {(path?: string, body?: object, method?: string) => Promise<OwnFeedback>} send
 * @property {string} sharer Their name, if others play on this device too.
 * @property {(name: string) => string} draftKey
 */

export class Playtest {
  #tableId;
  #events;

  /**
   * @param {string} tableId
   * @param {() => GameEvent[]} events Those that the viewer has been told.
   */
  constructor(tableId, events) {
    this.#tableId = tableId;
    this.#events = events;
  }

  /** @param {Snapshot} table */
  render(table) {
    const { seat } = table;
    const isShared = heldSeats(this.#tableId).size > 1;
    if (!table.is_playtest || (seat === null && !isShared)) return;
    const mayBeAnyone = seat === null || (isShared && table.outcome !== null);
    byId("note").hidden = false;
    byId("note").onclick = () => (mayBeAnyone ? this.#askWho(table) : this.#openNotes(table, seat));
  }

  /**
   * @param {Snapshot} table
   * @param {number} seat
   */
  #openNotes(table, seat) {
    openNotes(this.#author(table, seat), table, this.#events());
  }

  /** @param {Snapshot} table */
  #askWho(table) {
    const buttons = [...heldSeats(this.#tableId).keys()].map((seat) => {
      const click = () => {
        dialog.close();
        this.#openNotes(table, seat);
      };
      return html("button", { type: "button", click }, `I am ${seatName(table, seat)}`);
    });
    const dialog = openDialog("Whose note?", "playtest", html("div", { class: "row" }, buttons));
  }

  remove() {
    byId("note").hidden = true;
    byId("note").onclick = null;
  }

  /**
   * One for each seat on this device whose game is over.
   * @param {Snapshot} table
   */
  questionButtons(table) {
    const held = table.is_playtest ? [...heldSeats(this.#tableId).keys()] : [];
    const finished = held.filter((seat) => table.outcome || table.resigned.includes(seat));
    return finished.map((seat) => {
      const click = () => openQuestions(this.#author(table, seat), table.outcome !== null);
      const label =
        held.length > 1
          ? `I am ${seatName(table, seat)}: answer the questions`
          : "Answer the designer's questions";
      return html(
        "button",
        { key: `questions ${seat}`, type: "button", class: "primary", click },
        label,
      );
    });
  }

  /**
   * @param {Snapshot} table
   * @param {number} seat
   * @returns {Author}
   */
  #author(table, seat) {
    const tableId = this.#tableId;
    return {
      sharer: heldSeats(tableId).size > 1 ? seatName(table, seat) : "",
      send: (path = "", body = undefined, method = undefined) => {
        const token = heldSeats(tableId).get(seat);
        return call(`tables/${tableId}/feedback${path}`, { body, method, token });
      },
      draftKey: (name) => `backroom.draft.${tableId}.${seat}.${name}`,
    };
  }
}
