/** One table on one device: whose eyes it is seen through, and which screen is up. */

import { call, messageOf } from "./api.js";
import { Connection } from "./connection.js";
import { showCaption, showPrompt } from "./desk.js";
import { byId, fill, html } from "./dom.js";
import { openEnding, rematchButton } from "./ending.js";
import { keepingFocus } from "./focus.js";
import { seatName } from "./format.js";
import { heldSeats } from "./held-seats.js";
import { Lobby } from "./lobby.js";
import { Log, nameTag, sentence } from "./log.js";
import { Playback } from "./playback.js";

/** @typedef {import("./types.js").Snapshot} Snapshot */
/** @typedef {import("./types.js").Board} Board */

/** The next question waits this long, so that a double tap cannot answer it. */
const DOUBLE_TAP_MS = 350;
const MOST_LINES_BEFORE_PASSING = 5;

/** @param {Element | null} screen What to show in place of the board; null shows the board. */
export function showScreen(screen) {
  if (byId("screen").firstChild !== screen) fill(byId("screen"), screen);
  byId("play").hidden = screen !== null;
}

/** @param {string} reason */
export function showProblem(reason) {
  const home = html("a", { href: "../" }, "Go to the home page");
  showScreen(html("section", { class: "sheet" }, html("h2", {}, reason), home));
}

export class Sitting {
  /** @type {Snapshot | undefined} The table as it is drawn. */
  #table;
  /** @type {Connection | undefined} */
  #connection;
  /** @type {Playback | undefined} */
  #playback;
  /** @type {Lobby | undefined} */
  #lobby;
  /** @type {import("./types.js").GameEvent[]} */
  #latestPublic = [];
  #answeredDecision = "";
  #hasShownEnding = false;
  #tableId;
  #board;
  #log;

  /**
   * @param {string} tableId
   * @param {(host: Pick<import("./types.js").BoardHost, "act" | "preview" | "strike">) => Board} createBoard
   */
  constructor(tableId, createBoard) {
    this.#tableId = tableId;
    this.#board = createBoard({
      act: (id, value) => this.#act(id, value),
      strike: (move) => this.#post("strikes", { move }),
      preview: (input, draft) => this.#post("preview", { input, draft }),
    });
    this.#log = new Log(byId("log"), this.#board);
  }

  /** A device that several people share starts as a spectator, until it is passed to one. */
  start() {
    const seats = [...heldSeats(this.#tableId).keys()];
    this.#lookAs(seats.length === 1 ? seats[0] : null);
  }

  /** @param {number | null} seat */
  #tokenOf(seat) {
    return seat === null ? null : (heldSeats(this.#tableId).get(seat) ?? null);
  }

  /** Leave nothing of the last viewer's on the page. */
  #clear() {
    this.#connection?.close();
    this.#playback?.stop();
    this.#log.clear();
    for (const id of ["board", "controls", "prompt", "refusal", "viewer"]) fill(byId(id));
  }

  /** @param {number | null} seat */
  #lookAs(seat) {
    this.#clear();
    const playback = new Playback({
      log: (table, events) => this.#addToLog(table, events),
      show: (table, event) => this.#show(table, event),
      settle: (table) => this.#settle(table),
    });
    this.#playback = playback;
    this.#connection = new Connection(this.#tableId, this.#tokenOf(seat), {
      update: (table) => playback.add(table),
      connected: (isConnected) => {
        byId("connection").hidden = isConnected;
      },
      refused: showProblem,
    });
  }

  /**
   * @param {Snapshot} table
   * @param {import("./types.js").GameEvent[]} events
   */
  #addToLog(table, events) {
    // The set-up's events wait for the start, when every seat has a name.
    if (!table.started) return;
    this.#log.add(table, events);
    const told = [...this.#latestPublic, ...events.filter((event) => event.audience === null)];
    this.#latestPublic = told.slice(-MOST_LINES_BEFORE_PASSING);
  }

  /**
   * @param {Snapshot} table
   * @param {import("./types.js").GameEvent} event
   */
  #show(table, event) {
    if (!this.#table?.started) return;
    this.#board.show(event);
    if (event.beats > 0) showCaption(this.#board, table, event, () => this.#playback?.skip());
  }

  /** @param {Snapshot} table */
  #settle(table) {
    const wasInLobby = this.#table?.started === false;
    if (this.#table?.moves !== table.moves) fill(byId("refusal"));
    this.#table = table;
    if (!table.started) {
      this.#lobby ??= new Lobby(this.#tableId, () => this.start());
      this.#lobby.render(table);
      showScreen(this.#lobby.element);
      return;
    }
    const held = heldSeats(this.#tableId);
    const next = table.waiting_for.find(({ seat }) => held.has(seat));
    if (wasInLobby || (held.size === 1 && table.seat === null)) this.start();
    else if (next && !table.decision) this.#passDevice(table, next.seat, next.task);
    else this.#draw(table);
  }

  /** @param {Snapshot} table */
  #draw(table) {
    showScreen(null);
    this.#log.erase(table.struck);
    const watching = heldSeats(this.#tableId).size === 0 && "Watching";
    fill(byId("viewer"), table.seat === null ? watching : nameTag(this.#board, table, table.seat));
    byId("play").dataset.moves = String(table.moves);
    keepingFocus(() => {
      showPrompt(this.#board, table);
      this.#board.render(table);
    });
    const outcome = table.outcome;
    if (!outcome) return;
    const showScores = () => openEnding(this.#tableId, this.#board, table, outcome);
    const scores = html("button", { type: "button", click: showScores }, "Scores");
    fill(
      byId("controls"),
      html("div", { class: "row" }, rematchButton(this.#tableId, table), scores),
    );
    const stale = document.querySelector("dialog.ending");
    stale?.remove();
    if (stale || !this.#hasShownEnding) showScores();
    this.#hasShownEnding = true;
  }

  /**
   * @param {Snapshot} table
   * @param {number} seat
   * @param {string} task
   */
  #passDevice(table, seat, task) {
    this.#clear();
    const name = seatName(table, seat);
    const click = () => this.#lookAs(seat);
    const ready = html("button", { type: "button", class: "primary", click }, `I am ${name}`);
    const lately = this.#latestPublic
      .filter((event) => !table.struck.includes(event.move))
      .map((event) => html("p", {}, sentence(this.#board, table, event.words)));
    this.#latestPublic = [];
    showScreen(
      html(
        "section",
        { class: "sheet pass" },
        html("h2", {}, "Pass the device to ", nameTag(this.#board, table, seat)),
        html("p", {}, `${name} must ${task}. Everyone else, look away.`),
        ready,
        html("div", { class: "lately" }, lately),
      ),
    );
    ready.focus();
  }

  /**
   * @param {string} action
   * @param {unknown} value
   */
  async #act(action, value) {
    const table = this.#table;
    if (!table) return false;
    const isSide = table.side_inputs.some((input) => input.id === action);
    const decision = isSide ? undefined : table.decision?.id;
    if (decision === this.#answeredDecision) return false;
    if (decision) this.#answeredDecision = decision;
    if (table.seconds_per_beat > 0) this.#playback?.hold(DOUBLE_TAP_MS);
    fill(byId("refusal"));
    const marked = isSide ? [] : [...document.querySelectorAll(".legal")];
    for (const answer of marked) answer.ariaDisabled = "true";
    try {
      await this.#post("moves", { decision, action, value });
      return true;
    } catch (error) {
      this.#answeredDecision = "";
      for (const answer of marked) answer.ariaDisabled = null;
      fill(byId("refusal"), messageOf(error));
      return false;
    }
  }

  /**
   * @param {string} route
   * @param {object} body
   */
  #post(route, body) {
    const token = this.#tokenOf(this.#table?.seat ?? null);
    return call(`tables/${this.#tableId}/${route}`, { body, token });
  }
}
