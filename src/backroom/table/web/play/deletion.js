/** Asking to delete the table, and answering someone who has asked. */

import { formDialog } from "../lib/dialog.js";
import { html } from "../lib/dom.js";
import { isDownloading, recordLink } from "../lib/downloads.js";
import { exportLinks } from "../lib/exports.js";
import { seatName } from "../lib/format.js";
import { heldSeats } from "../lib/held-seats.js";
import { newNonce } from "./requests.js";

/** @import { DeletionProgress, DeletionRequest, Snapshot } from "../types.js" */

const NAMES = new Intl.ListFormat("en-GB");
const WHAT_GOES = "The game, its chat and its replay go for everyone. This cannot be undone.";
const FEEDBACK_GOES =
  "So do your notes and answers, which the designer may not have read yet. To let them count, keep the table.";
const WHAT_STAYS =
  "Rematches, tables that play on from this one, downloads and the server's backups stay.";
const STILL_DOWNLOADING = "Try again once your download has arrived.";

/**
 * @param {Snapshot} table
 * @param {number[]} seats
 */
function namesOf(table, seats) {
  return NAMES.format(seats.map((seat) => seatName(table, seat)));
}

export class Deletion {
  /** @type {Snapshot | undefined} The table may change while a dialog is open. */
  #latest;
  #tableId;
  #requests;
  #exports;

  /**
   * @param {string} tableId
   * @param {import("./requests.js").Requests} requests
   * @param {string[]} exports The reference's.
   */
  constructor(tableId, requests, exports) {
    this.#tableId = tableId;
    this.#requests = requests;
    this.#exports = exports;
  }

  /**
   * The seats of the people on this device who have a say.
   * @param {Snapshot} table
   */
  ownSeats(table) {
    return table.attendance.you_stand_in ? [] : [...heldSeats(this.#tableId).keys()];
  }

  /**
   * Open the dialog that asks the others, or that answers a request which is open.
   * @param {Snapshot} table
   */
  open(table) {
    const { deletion: request } = table;
    const own = this.ownSeats(table);
    if (request && !request.awaited.some((seat) => own.includes(seat))) {
      const fields = [html("p", {}, this.#standing(table, request))];
      const send = () => this.#keep(table, request);
      formDialog("Keep this table?", "confirm", { fields, label: "Keep it", send });
    } else this.#confirm(table, own);
  }

  /**
   * @param {Snapshot} table
   * @param {(request: Promise<unknown>) => unknown} showingRefusal
   */
  notice(table, showingRefusal) {
    this.#latest = table;
    const { deletion: request } = table;
    if (!request) return false;
    const own = this.ownSeats(table);
    const isAsked = request.awaited.some((seat) => own.includes(seat));
    /** @type {(label: string, click: () => unknown) => HTMLElement} */
    const button = (label, click) => html("button", { key: label, type: "button", click }, label);
    return html(
      "div",
      { key: `deletion ${request.id}`, class: "notice deletion" },
      html("p", {}, this.#standing(table, request)),
      isAsked && button("Agree…", () => this.open(table)),
      own.length > 0 && button("Keep the table", () => showingRefusal(this.#keep(table, request))),
    );
  }

  /**
   * @param {Snapshot} table
   * @param {DeletionRequest} request
   */
  #asking(table, { agreed: [asker] }) {
    return `${seatName(table, asker)} asks to delete this table.`;
  }

  /**
   * @param {Snapshot} table
   * @param {DeletionRequest} request
   */
  #standing(table, request) {
    const [asking, { awaited }] = [this.#asking(table, request), request];
    return `${asking} It goes once ${namesOf(table, awaited)} ${awaited.length > 1 ? "agree" : "agrees"}.`;
  }

  /**
   * @param {Snapshot} table
   * @param {DeletionRequest} request
   */
  #keep(table, request) {
    return this.#vote(this.ownSeats(table)[0], request, false);
  }

  /**
   * @param {number} seat
   * @param {DeletionRequest} request
   * @param {boolean} agree
   */
  #vote(seat, { id }, agree) {
    return this.#requests.post(seat, "deletion/votes", { request: id, agree });
  }

  /**
   * @param {Snapshot} table
   * @param {number[]} own
   */
  #confirm(table, own) {
    const people = [...table.seats.keys()].filter(
      (seat) => table.seats[seat].kind === "human" && table.seats[seat].name !== null,
    );
    const others = (table.deletion?.awaited ?? people).filter((seat) => !own.includes(seat));
    const nonce = newNonce();
    const send = async () => {
      if (isDownloading()) throw new Error(STILL_DOWNLOADING);
      const latest = this.#latest ?? table;
      const isAskedAnew =
        latest.deletion?.id !== table.deletion?.id &&
        latest.deletion?.awaited.some((seat) => own.includes(seat)) &&
        !own.includes(latest.deletion.agreed[0]);
      const isNowLast =
        others.length > 0 && latest.deletion?.awaited.every((seat) => own.includes(seat));
      if (isAskedAnew || isNowLast) return this.open(latest);
      const request = table.deletion ?? (await this.#ask(own[0], nonce));
      for (const seat of own)
        if (request?.awaited.includes(seat)) await this.#vote(seat, request, true);
    };
    const waiting = `It is deleted once ${namesOf(table, others)} ${others.length > 1 ? "agree" : "agrees"} too. Until then, anyone can stop it.`;
    const fields = [
      table.deletion && html("p", {}, this.#asking(table, table.deletion)),
      html("p", {}, html("b", {}, WHAT_GOES)),
      table.is_playtest && html("p", {}, FEEDBACK_GOES),
      html("p", {}, WHAT_STAYS),
      own.length > 1 && html("p", {}, `You answer for ${namesOf(table, own)}, on this device.`),
      others.length > 0 && html("p", {}, waiting),
      ...(table.outcome ? this.#keepsakes() : []),
    ];
    const labelWithOthers = table.deletion ? "Agree to delete it" : "Ask to delete it";
    const label = others.length > 0 ? labelWithOthers : "Delete it now";
    formDialog("Delete this table?", "confirm", { fields, label, send });
  }

  /**
   * Resolves to this seat's request, if that is open. One that is sent again may have been answered.
   * @param {number} seat
   * @param {string} nonce
   */
  async #ask(seat, nonce) {
    /** @type {DeletionProgress} */
    const { deletion } = await this.#requests.post(seat, "deletion", { nonce });
    return deletion?.agreed[0] === seat ? deletion : null;
  }

  #keepsakes() {
    return [
      html("p", {}, recordLink(this.#tableId, "Download the record first")),
      this.#exports.length > 0 && exportLinks(this.#tableId, this.#exports),
    ];
  }
}
