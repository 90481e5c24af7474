/** The lobby's chat. */

import { call } from "../lib/api.js";
import { fill, html, kept } from "../lib/dom.js";
import { setDraft } from "../lib/forms.js";
import { heldSeats } from "../lib/held-seats.js";
import { isStruckChat, isTalk, line, talkLine } from "../lib/lines.js";
import { keepToEnd } from "../lib/log.js";
import { readStored } from "../lib/storage.js";
import { chatBox, chatDraftKey } from "./chat.js";
import { seatNumber } from "./lobby-seats.js";
import { Requests } from "./requests.js";
import { offerToStrike } from "./striking.js";

/** @import { Note, Snapshot } from "../types.js" */

const BADGES = {
  /** @type {(table: Snapshot, seat: number) => Element} */
  badge: (_, seat) => seatNumber(seat),
};

/** @param {string} tableId It names no seat, since a lobby may renumber them. */
function lobbyDraftKey(tableId) {
  return `backroom.lobby-chat.${tableId}`;
}

/** @param {string} tableId What was half typed in its lobby goes on in the game's chat. */
export function carryLobbyDraft(tableId) {
  const draft = readStored(lobbyDraftKey(tableId));
  const [seat] = heldSeats(tableId).keys();
  if (!draft || seat === undefined) return;
  const key = chatDraftKey(tableId, seat);
  setDraft(key, draft + (readStored(key) ?? ""));
  setDraft(lobbyDraftKey(tableId), null);
}

export class LobbyTalk {
  #lines = html("div", { class: "lobby-lines", role: "log", "aria-label": "Chat", tabindex: 0 });
  #follow = keepToEnd(this.#lines);
  #box = html("div");
  /** @type {Note[]} */
  #notes = [];
  /** @type {number | undefined} The lineup whose seat numbers the notes use. */
  #lineup;
  /** @type {number | undefined} */
  #speaker;
  #updates = 0;
  #tableId;
  #requests;

  /** @param {string} tableId */
  constructor(tableId) {
    this.#tableId = tableId;
    this.#requests = new Requests(tableId);
    const title = html("h2", {}, "Chat");
    this.element = kept(html("section", { class: "lobby-talk" }, title, this.#lines, this.#box));
  }

  /** @param {number | undefined} seat */
  speakAs(seat) {
    if (seat === this.#speaker) return;
    this.#speaker = seat;
    const draftKey = lobbyDraftKey(this.#tableId);
    fill(
      this.#box,
      seat !== undefined &&
        chatBox(draftKey, (text) => this.#requests.postOnce(seat, "chat", { text }, text)),
    );
  }

  /**
   * After a change of seats, earlier notes name people by other numbers, and are fetched again.
   * @param {Snapshot} table
   */
  async update(table) {
    const update = ++this.#updates;
    const known = table.lobby?.lineup === this.#lineup ? this.#notes : [];
    const notes = [...known.slice(0, table.note_count - table.notes.length), ...table.notes];
    if (notes.length === table.note_count) return this.#draw(table, notes);
    /** @type {Snapshot | undefined} The socket's next update makes up for a failure. */
    const whole = await call(`tables/${this.#tableId}?notes=0`).catch(() => undefined);
    if (whole && update === this.#updates) this.#draw(whole, whole.notes);
  }

  /**
   * @param {Snapshot} table
   * @param {Note[]} notes
   */
  #draw(table, notes) {
    this.#notes = notes;
    this.#lineup = table.lobby?.lineup;
    fill(
      this.#lines,
      notes.filter((note) => !isStruckChat(note)).map((note) => this.#line(table, note)),
    );
    this.#follow();
  }

  /**
   * @param {Snapshot} table
   * @param {Note} note
   */
  #line(table, note) {
    if (!isTalk(note) || heldSeats(this.#tableId).size === 0) return line(BADGES, table, note);
    const click = () => offerToStrike(this.#requests, this.#speaker ?? null, { note: note.number });
    return talkLine(BADGES, table, note, html("button", { type: "button", click }, "Strike"));
  }
}
