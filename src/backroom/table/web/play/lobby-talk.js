/** The lobby's chat. */

import { fill, html, kept } from "../lib/dom.js";
import { setDraft } from "../lib/forms.js";
import { heldSeats } from "../lib/held-seats.js";
import { isStruckChat, isTalk, line, talkLine } from "../lib/lines.js";
import { PAGES_OF_LINES } from "../lib/log.js";
import { Scrollback } from "../lib/scrollback.js";
import { readStored } from "../lib/storage.js";
import { chatBox, chatDraftKey } from "./chat.js";
import { pageBefore } from "./history.js";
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
  /** @type {Scrollback<Note>} */
  #scrollback = new Scrollback(
    this.#lines,
    { exists: () => this.#notes[0]?.number > 0, fetch: () => this.#fetchEarlier(), keep() {} },
    PAGES_OF_LINES,
  );
  #box = html("div");
  /** @type {Note[]} */
  #notes = [];
  /** @type {Snapshot | undefined} The table whose seat numbers and strikes the notes have. */
  #table;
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
    const start = table.note_count - table.notes.length;
    const isAsBefore =
      table.lobby?.lineup === this.#table?.lobby?.lineup && table.strikes === this.#table?.strikes;
    const known = isAsBefore ? this.#notes.filter(({ number }) => number < start) : [];
    if (start === 0 || known.at(-1)?.number === start - 1)
      return this.#draw(table, [...known, ...table.notes]);
    // The socket's next update makes up for a failure.
    const page = await this.#pageBefore(table.note_count).catch(() => undefined);
    if (page && update === this.#updates) this.#draw(table, page.notes);
  }

  /** @param {number} note */
  #pageBefore(note) {
    return pageBefore(this.#tableId, null, { move: 0, note });
  }

  async #fetchEarlier() {
    const [first] = this.#notes;
    const page = await this.#pageBefore(first.number);
    if (first === this.#notes[0]) this.#notes = [...page.notes, ...this.#notes];
  }

  /**
   * @param {Snapshot} table
   * @param {Note[]} notes
   */
  #draw(table, notes) {
    this.#notes = notes;
    this.#table = table;
    this.#scrollback.render({
      items: () => this.#notes.filter((note) => !isStruckChat(note)),
      placeOf: (note) => note,
      describe: (shown) => shown.map((note) => this.#line(table, note)),
    });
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
