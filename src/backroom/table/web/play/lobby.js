/** The screen before play: who is seated, the link that invites the rest, and chat. */

import { call, messageOf, onServerBack, Unreachable } from "../lib/api.js";
import { confirmDialog, formDialog } from "../lib/dialog.js";
import { classes, fill, html, kept } from "../lib/dom.js";
import { blaming, nameField, shortened } from "../lib/fields.js";
import { counted, seatName } from "../lib/format.js";
import { drafted, sendingForm } from "../lib/forms.js";
import { heldSeats, rememberName, usualName } from "../lib/held-seats.js";
import { defaultName } from "../lib/opening.js";
import {
  anotherSeat,
  comeToSeat,
  findSeats,
  prepareToSit,
  sitDown,
  updateSeats,
} from "../lib/seats.js";
import { store } from "../lib/storage.js";
import { whatTheDesignerSees } from "../playtest/notice.js";
import { absenceRule } from "./attendance.js";
import { invitation } from "./links.js";
import { postAsHost, seatList } from "./lobby-seats.js";
import { LobbyTalk } from "./lobby-talk.js";

/** @import { Snapshot } from "../types.js" */
/** @import { LobbyView } from "./lobby-seats.js" */

const NAMES = new Intl.ListFormat("en-GB");

/** @param {Snapshot} table */
function freeSeats(table) {
  return [...table.seats.keys()].filter((seat) => table.seats[seat].name === null);
}

/** @param {LobbyView} view */
function countMissing({ table, lobby }) {
  return freeSeats(table).length + lobby.awaited.length;
}

/** @param {LobbyView} view */
function heading({ table, lobby, isHost }) {
  const free = freeSeats(table).length;
  const missing = lobby.awaited.map((seat) => seatName(table, seat));
  if (free > 0) missing.push(counted(free, "more player"));
  if (missing.length > 0) return `Waiting for ${NAMES.format(missing)}`;
  if (isHost || lobby.host === null) return "Everyone is here";
  return `Waiting for ${seatName(table, lobby.host)} to start`;
}

export class Lobby {
  #seats = html("section", { class: "lobby-table" });
  #footer = html("div", { class: "lobby-footer" });
  /** @type {unknown} An error, or the reason why a seat was lost. */
  #problem = "";
  /** @type {Snapshot | undefined} */
  #table;
  /** @type {number | undefined} The lineup for which this device's seats were last checked. */
  #checkedLineup;
  #seatsOfConnection;
  #tableId;
  #onSeatsChanged;
  #talk;
  #sitForm;
  #deletion;

  /**
   * @param {string} tableId
   * @param {() => void} onSeatsChanged Connects again, with the seats that are now held.
   * @param {import("./deletion.js").Deletion} deletion
   */
  constructor(tableId, onSeatsChanged, deletion) {
    this.#deletion = deletion;
    this.#tableId = tableId;
    this.#onSeatsChanged = onSeatsChanged;
    this.#seatsOfConnection = JSON.stringify([...heldSeats(tableId)]);
    this.#talk = new LobbyTalk(tableId);
    this.#sitForm = this.#newSitForm();
    const invite = html(
      "section",
      { class: "lobby-invite" },
      html("h2", {}, "Send this link to your friends"),
      invitation(tableId),
    );
    const main = html("div", { class: "lobby-main" }, this.#seats, this.#footer);
    this.element = kept(html("div", { class: "lobby" }, main, invite, this.#talk.element));
    onServerBack(() => {
      if (this.#problem instanceof Unreachable) this.#problem = "";
      this.#draw();
    });
  }

  /** @param {Snapshot} table */
  render(table) {
    this.#table = table;
    this.#talk.update(table);
    this.#draw();
    if (table.lobby?.lineup !== this.#checkedLineup) this.#checkSeats(table);
  }

  /**
   * If the server cannot be reached, the next update tries again.
   * @param {Snapshot} table
   */
  async #checkSeats(table) {
    this.#checkedLineup = table.lobby?.lineup;
    try {
      this.#problem = (await updateSeats(this.#tableId)) || this.#problem;
      for (const [seat, token] of heldSeats(this.#tableId)) {
        if (table.lobby?.awaited.includes(seat))
          await comeToSeat(this.#tableId, seat, shortened(seatName(table, seat)), token);
      }
    } catch {
      this.#checkedLineup = undefined;
    }
    this.#followSeats();
  }

  #followSeats() {
    const seats = JSON.stringify([...heldSeats(this.#tableId)]);
    const haveChanged = seats !== this.#seatsOfConnection;
    this.#seatsOfConnection = seats;
    this.#draw();
    if (haveChanged) this.#onSeatsChanged();
  }

  #draw() {
    const table = this.#table;
    if (!table?.lobby) return;
    const { lobby } = table;
    const held = heldSeats(this.#tableId);
    const isHost = lobby.host !== null && held.has(lobby.host);
    /** @type {LobbyView["post"]} */
    const post = (seat, route, body) =>
      this.#post(seat === null ? undefined : held.get(seat), route, body);
    const view = { table, lobby, held, isHost, post };
    const maySit = held.size === 0 && freeSeats(table).length > 0;
    if (maySit) prepareToSit(this.#tableId);
    this.#talk.speakAs([...held.keys()][0]);
    fill(
      this.#seats,
      html("h2", { "aria-live": "polite" }, heading(view)),
      this.#deletion.notice(table, (request) => request.catch((error) => this.#show(error))),
      table.is_playtest && whatTheDesignerSees(),
      maySit && this.#sitForm,
      seatList(view),
      this.#startButton(view),
      html("p", { class: "error", role: "alert" }, messageOf(this.#problem)),
    );
    fill(
      this.#footer,
      html("div", { class: "lobby-more" }, this.#moreButtons(view)),
      html("p", { class: "hint" }, this.#whatHappensNext(view)),
    );
  }

  /** @param {LobbyView} view */
  #whatHappensNext({ table, lobby, held }) {
    if (held.size === 0 && freeSeats(table).length === 0)
      return "No seat is free. Stay here to watch the game.";
    const start = lobby.waits_for_host
      ? "The host starts the game."
      : "Play starts once all are here.";
    return `${start} ${absenceRule(table)}`;
  }

  /**
   * @param {string | undefined} token
   * @param {string} route
   * @param {object} [body]
   */
  async #post(token, route, body = {}) {
    await call(`tables/${this.#tableId}/${route}`, { body, token });
    await findSeats(this.#tableId);
    this.#problem = "";
    this.#followSeats();
  }

  /** @param {unknown} problem */
  #show(problem) {
    this.#problem = problem;
    this.#draw();
  }

  /**
   * @param {string} label
   * @param {string} className
   * @param {() => unknown} act
   */
  #button(label, className, act) {
    const click = async () => {
      try {
        await act();
      } catch (error) {
        this.#show(error);
      }
    };
    return html("button", { key: label, type: "button", class: className, click }, label);
  }

  /** @param {LobbyView} view */
  #startButton(view) {
    const { lobby, held, isHost, post } = view;
    const missing = countMissing(view);
    if (missing === 0) {
      const [seat] = isHost ? [lobby.host] : held.keys();
      const mayStart = isHost || (held.size > 0 && !lobby.host_is_present);
      const label = isHost ? "Start the game" : "Start without waiting";
      const start = () => post(seat, "start", { lineup: lobby.lineup });
      return mayStart && this.#button(label, classes("start", isHost && "primary"), start);
    }
    const label = `Start with ${missing === 1 ? "a bot" : `${missing} bots`}`;
    const warning = `${missing === 1 ? "A bot takes the empty seat" : "Bots take the empty seats"}. Anyone who comes later can only watch.`;
    const ask = () => confirmDialog("Start now?", warning, label, () => postAsHost(view, "start"));
    return isHost && this.#button(`${label}…`, "start", ask);
  }

  /** @param {LobbyView} view */
  #moreButtons(view) {
    const { table, lobby, held, isHost } = view;
    return [
      isHost &&
        table.seats.length < lobby.most_seats &&
        this.#button("Add a seat", "", () => postAsHost(view, "extra-seat")),
      held.size > 0 &&
        freeSeats(table).length > 0 &&
        this.#button("Share this device…", "", () => this.#openSharing()),
    ];
  }

  #newSitForm() {
    const draftKey = `backroom.draft.${this.#tableId}.name`;
    const name = nameField({ id: "player-name", ...drafted(draftKey, usualName()) });
    const send = async () => {
      const typed = name.value.trim();
      const [seat = 0] = this.#table ? freeSeats(this.#table) : [];
      await sitDown(this.#tableId, typed || defaultName(seat)).catch(blaming(name));
      if (typed) rememberName(typed);
      store(draftKey, null);
      this.#problem = "";
      this.#followSeats();
    };
    const fields = [html("label", { for: name.id }, "Your name")];
    return sendingForm({ className: "sit", fields, beside: [name], label: "Take a seat", send });
  }

  #openSharing() {
    const about =
      "A second person plays on this device, which you pass between you. " +
      "They take a free seat, so a friend with the link cannot.";
    const name = nameField({ required: true, autocomplete: "off" });
    const seatThem = anotherSeat(this.#tableId);
    const send = async () => {
      await seatThem(name.value).catch(blaming(name));
      this.#followSeats();
    };
    const fields = [html("p", {}, about), html("label", { class: "labelled" }, "Their name", name)];
    formDialog("Share this device", "sharing", { fields, label: "Seat them here", send });
  }
}
