/** One table on one device: whose view it shows, and which screen is up. */

import { address, NO_SEAT, noteServerIsBack, ONLY_A_REPLAY } from "../lib/api.js";
import { closeDialogs } from "../lib/dialog.js";
import { byId, fill, html } from "../lib/dom.js";
import { seatName } from "../lib/format.js";
import { showVersion } from "../lib/game-page.js";
import { heldSeats, onSeatsChanged } from "../lib/held-seats.js";
import { showProblem, showScreen, tryAgainButton } from "../lib/screens.js";
import { findSeats } from "../lib/seats.js";
import { Playtest } from "../playtest/playtest.js";
import { Alerts } from "./alerts.js";
import { AttendanceNotices, playsSeat } from "./attendance.js";
import { Connection, watchForStrikes } from "./connection.js";
import { Deletion } from "./deletion.js";
import { joinCode } from "./links.js";
import { Lobby } from "./lobby.js";
import { carryLobbyDraft } from "./lobby-talk.js";
import { openMenu } from "./menu.js";
import { showPassScreen } from "./pass-screen.js";
import { Playback } from "./playback.js";
import { Requests, showingRefusal } from "./requests.js";
import { SeatView } from "./seat-view.js";
import { WritingsList } from "./striking.js";
import { Tutorial } from "./tutorial.js";

/** @import { Awaited, GameEvent, Note, Snapshot } from "../types.js" */

const MOST_LINES_BEFORE_PASSING = 5;

export class Session {
  /** @type {Snapshot | undefined} The table as it is drawn. */
  #table;
  /** @type {number | null} The seat whose token the connection has. */
  #lookingAs = null;
  /** @type {Connection | undefined} */
  #connection;
  /** @type {Playback | undefined} */
  #playback;
  /** @type {SeatView | undefined} */
  #view;
  /** @type {Playtest | undefined} While the device is being passed. */
  #playtest;
  /** @type {Lobby | undefined} */
  #lobby;
  /** @type {WritingsList | undefined} */
  #writings;
  /** @type {Element | undefined} */
  #joinCode;
  /** @type {number | undefined} A lobby can remove a seat. */
  #seatsAtFirst;
  /** @type {number[]} */
  #present = [];
  #tableId;
  #game;
  #requests;
  #alerts;
  #notices;
  #deletion;
  #tutorial;

  /**
   * @param {string} tableId
   * @param {import("../lib/game-page.js").LoadedGame} game
   * @param {ConstructorParameters<typeof Tutorial>[1]} [script] The lessons of a first game.
   */
  constructor(tableId, game, script) {
    this.#tableId = tableId;
    this.#game = game;
    this.#requests = new Requests(tableId);
    this.#alerts = new Alerts(game.reference.title);
    this.#notices = new AttendanceNotices(tableId, this.#post, () => this.start());
    this.#deletion = new Deletion(tableId, this.#requests, game.reference.exports);
    const guidesHost = {
      /** @type {<Reply>(decision: string) => Promise<Reply>} */
      suggest: (decision) => this.#requests.post(this.#lookingAs, "suggestions", { decision }),
      /** @param {string} action */
      play: (action) => this.#view?.act(action),
      /** @param {string | null} action */
      point: (action) => this.#view?.point(action),
    };
    this.#tutorial = script && new Tutorial(tableId, script, guidesHost);
    onSeatsChanged((id) => id === tableId && this.start());
    this.#setTable(undefined);
  }

  /** Start afresh, once it is known which seats this device has now. */
  async checkSeatsAndStart() {
    this.#stopLooking();
    const loss = await findSeats(this.#tableId);
    if (loss) this.#showLoss(loss);
    else this.start();
  }

  /** A shared device is a spectator until it is passed to someone, except in the lobby. */
  start() {
    const seats = [...heldSeats(this.#tableId).keys()];
    this.#lookAs(seats.length === 1 ? seats[0] : null);
  }

  openMenu() {
    if (!this.#table) return;
    openMenu(this.#tableId, this.#table, {
      requests: this.#requests,
      showRules: this.#game.showRules,
      resumeTutorial: this.#tutorial?.wayBack(),
      onSeatsChanged: () => this.start(),
      listWritings: () => this.#listWritings(),
      deletion: this.#deletion,
    });
  }

  /** @param {Snapshot | undefined} table Without one there is no menu, but its button keeps the focus. */
  #setTable(table) {
    this.#table = table;
    byId("menu").setAttribute("aria-disabled", String(!table));
  }

  #listWritings() {
    if (this.#table) this.#writings = new WritingsList(this.#tableId, this.#table, this.#requests);
  }

  #stopLooking() {
    this.#connection?.close();
    this.#playback?.stop();
    this.#view?.remove();
    this.#view = undefined;
    this.#playtest?.remove();
    this.#playtest = undefined;
  }

  /** @param {number | null} seat */
  #lookAs(seat) {
    this.#stopLooking();
    const playback = new Playback({
      tell: (table, events, notes) => this.#tell(table, events, notes, playback),
      retell: (table) =>
        this.#view
          ? this.#view.retell(table)
          : this.#tell(table, table.events, table.notes, playback),
      show: (table, event) => this.#view?.show(table, event),
      settle: (table) => this.#settle(table),
    });
    this.#lookingAs = seat;
    this.#playback = playback;
    this.#setTable(undefined);
    const token = this.#requests.tokenOf(seat);
    this.#connection = new Connection(this.#tableId, token, {
      update: (table) => {
        this.#alerts.noteNews();
        playback.add(table);
      },
      present: (seats) => {
        this.#present = seats;
        this.#view?.showPresence(seats);
      },
      connected: (isConnected) => this.#showConnection(isConnected),
      rewound: () => this.start(),
      refused: (reason, status) => this.#refused(reason, status, token),
    });
  }

  /** @param {boolean} isConnected */
  #showConnection(isConnected) {
    const banner = byId("connection");
    if (isConnected && !banner.hidden) noteServerIsBack();
    if (!isConnected) this.#view?.recap.noteAbsence();
    banner.hidden = isConnected;
  }

  /**
   * @param {string} reason
   * @param {number} status
   * @param {string | null} token
   */
  async #refused(reason, status, token) {
    this.#stopLooking();
    this.#alerts.update(undefined);
    if (status === ONLY_A_REPLAY) location.replace(address(`replays/${this.#tableId}#stopped`));
    else if (status === NO_SEAT) {
      // Another tab may have just given the seat a new token.
      const connection = this.#connection;
      const loss = await findSeats(this.#tableId);
      if (this.#connection !== connection) return;
      const tokens = [...heldSeats(this.#tableId).values()];
      if (!loss && tokens.length > 0 && !tokens.includes(token ?? "")) this.start();
      else this.#showLoss(loss || reason);
    } else this.#showRefusal(reason);
  }

  /** @param {string} reason It may pass, as when the host restores a damaged table. */
  #showRefusal(reason) {
    closeDialogs();
    byId("menu").hidden = true;
    byId("connection").hidden = true;
    showProblem(reason, tryAgainButton());
  }

  /** @param {string} reason Why this device no longer has its seat. */
  #showLoss(reason) {
    closeDialogs();
    const back = html("button", { type: "button", click: () => this.start() }, "Back to the table");
    showProblem(reason, back);
  }

  /**
   * @param {Snapshot} table
   * @param {GameEvent[]} events
   * @param {Note[]} notes
   * @param {Playback} playback
   */
  #tell(table, events, notes, playback) {
    if (!table.started || this.#table?.started === false) return;
    if (!this.#view) {
      carryLobbyDraft(this.#tableId);
      this.#view = new SeatView(table, {
        tableId: this.#tableId,
        game: this.#game,
        requests: this.#requests,
        playback,
        tutorial: this.#tutorial,
        undoButton: (latest) => this.#undoButton(latest),
        listWritings: () => this.#listWritings(),
      });
      this.#view.showPresence(this.#present);
    }
    this.#view.tell(table, events, notes);
  }

  /** @param {Snapshot} table */
  #settle(table) {
    const [before, view] = [this.#table, this.#view];
    this.#setTable(table);
    showVersion(table.version);
    this.#writings?.follow(table);
    this.#seatsAtFirst ??= table.seats.length;
    const held = heldSeats(this.#tableId);
    const next = table.waiting_for.find(({ seat }) => playsSeat(table, held, seat));
    this.#alerts.update(next?.task);
    const hasNewEyes = before !== undefined && before.seat !== table.seat;
    const hasUnusedSeat = held.size === 1 && this.#lookingAs === null;
    if (!table.started) this.#showLobby(table, held);
    else if (table.seats.length !== this.#seatsAtFirst)
      location.reload(); // the rules may differ
    else if (!view) this.#leaveLobby();
    else if (hasNewEyes || hasUnusedSeat) this.start();
    else if (next && !table.decision && !view.hasJustPeeked(table))
      this.#passDevice(view, table, next);
    else {
      const passOn = next && !table.decision && (() => this.#passDevice(view, table, next));
      showScreen(null);
      view.draw(
        table,
        passOn && html("button", { type: "button", class: "primary", click: passOn }, "Pass it on"),
      );
      this.#notices.render(table, this.#deletion.notice(table, showingRefusal));
      this.#offerJoining(held.size === 0);
    }
  }

  /** @param {boolean} isSharedBoard A screen with no seat may be the one that people sit round. */
  #offerJoining(isSharedBoard) {
    if (isSharedBoard) this.#joinCode ??= joinCode(this.#tableId);
    fill(byId("join"), isSharedBoard && this.#joinCode);
  }

  #leaveLobby() {
    closeDialogs();
    this.checkSeatsAndStart();
  }

  /**
   * @param {Snapshot} table
   * @param {Map<number, string>} held
   */
  #showLobby(table, held) {
    if (held.size > 1 && this.#lookingAs === null) {
      const host = table.lobby?.host ?? -1;
      this.#lookAs(held.has(host) ? host : [...held.keys()][0]);
      return;
    }
    this.#lobby ??= new Lobby(this.#tableId, () => this.start(), this.#deletion);
    this.#lobby.render(table);
    showScreen(this.#lobby.element);
  }

  /** @param {Snapshot} table */
  #undoButton(table) {
    const { seat, undo: move } = table;
    if (seat === null || move === null) return false;
    const hasPassed = this.#view === undefined;
    const label = hasPassed ? `Undo ${seatName(table, seat)}'s move` : "Undo";
    const click = async () => {
      this.#playback?.hold();
      if ((await this.#post(seat, "undo", { move })) && hasPassed) this.start();
    };
    return html("button", { type: "button", class: "undo", click }, label);
  }

  /**
   * @param {SeatView} view
   * @param {Snapshot} table
   * @param {Awaited} next
   */
  #passDevice(view, table, next) {
    this.#stopLooking();
    closeDialogs();
    this.#table = { ...table, seat: null }; // so that the menu offers nothing of the last player's
    showPassScreen(view.board, table, next, {
      lately: view.publicEvents().slice(-MOST_LINES_BEFORE_PASSING),
      undo: this.#undoButton(table),
      onReady: () => this.#lookAs(next.seat),
    });
    this.#playtest = new Playtest(this.#tableId, () => view.publicEvents());
    this.#playtest.render(this.#table);
    this.#connection = watchForStrikes(this.#tableId, table, () => this.start());
  }

  /** @type {(seat: number | null, route: string, body?: object) => Promise<boolean>} */
  #post = (seat, route, body) => showingRefusal(this.#requests.post(seat, route, body));
}
