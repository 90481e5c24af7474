/** The table as one person sees it. Another is made for whoever looks next, so no secret lingers. */

import { Unreachable } from "../lib/api.js";
import { byId, fill } from "../lib/dom.js";
import { drawBoard } from "../lib/game-page.js";
import { heldSeats } from "../lib/held-seats.js";
import { nameTag, TABLE_TALK } from "../lib/lines.js";
import { Log } from "../lib/log.js";
import { withMotion } from "../lib/motion.js";
import { Panels } from "../lib/panels.js";
import { pullSheet } from "../lib/sheet.js";
import { Playtest } from "../playtest/playtest.js";
import { focusFirstAnswer, markAnswers } from "./answers.js";
import { chatBox, chatDraftKey } from "./chat.js";
import { Ending } from "./ending.js";
import { Hints } from "./hint.js";
import { History, pageBefore } from "./history.js";
import { showCaption, showPrompt, showQuestion } from "./prompt.js";
import { Recap } from "./recap.js";
import { dropWordOfUnreachableServer, showingRefusal, showRefusal } from "./requests.js";
import { offerToStrike } from "./striking.js";
import { Talk } from "./talk.js";

/** @import { GameEvent, Note, Post, Snapshot } from "../types.js" */

/**
 * @typedef {object} Surroundings
 * @property {string} tableId
 * @property {import("../lib/game-page.js").LoadedGame} game
 * @property {import("./requests.js").Requests} requests
 * @property {import("./playback.js").Playback} playback
 * @property {import("./tutorial.js").Tutorial | undefined} tutorial
 * @property {(table: Snapshot) => Node | false} undoButton
 * @property {() => void} listWritings
 */

const WAIT_FOR_SOCKET_MS = 700;
const PRIVATE_PLACES = [
  "board-place",
  "controls-place",
  "prompt",
  "prompt-buttons",
  "viewer",
  "recap",
];

export class SeatView {
  /** @type {number[]} */
  #present = [];
  /** @type {string | null} */
  #suggested = null;
  /** @type {string | undefined} The decision whose answer has been sent, or is no longer wanted. */
  #closedDecision;
  /** It runs ahead of the table that is drawn. */
  #latest;
  #hasDrawn = false;
  #table;
  #around;
  #history;
  #told = () => this.#history.told();
  #panels;
  #log;
  #talk;
  #hints;
  #ending;
  #playtest;

  /**
   * @param {Snapshot} table
   * @param {Surroundings} around
   */
  constructor(table, around) {
    const { tableId, game, requests, tutorial } = around;
    const { seat } = table;
    this.#table = table;
    this.#latest = table;
    this.#around = around;
    this.#history = new History(table.earlier, (place) =>
      pageBefore(tableId, requests.tokenOf(seat), place),
    );
    this.#panels = new Panels(`backroom.seen.${tableId}.${seat}`);
    this.board = game.createBoard({
      panel: (title, dock) => this.#panels.add(title, dock),
      history: () => this.#history.events,
      earlier: this.#history,
      act: (id, value) => this.act(id, value),
      send: (id, value) => this.#send(id, value),
      ask: (question) => showQuestion(question ?? this.#table.decision?.prompt),
      say: (text) => this.#say(text),
      offerToStrike: (move) =>
        move === undefined ? around.listWritings() : offerToStrike(requests, seat, { move }),
      preview: (input, draft) => requests.post(seat, "preview", { input, draft }),
      draftKey: (name) => `backroom.draft.${tableId}.${seat}.${name}`,
    });
    this.#log = new Log(this.#panels.add("Log"), this.board, this.#history);
    const box =
      seat !== null &&
      chatBox(
        chatDraftKey(tableId, seat),
        (text) => this.#say(text),
        game.reference.chat_characters,
      );
    this.#talk = new Talk(
      this.#panels.add("Talk"),
      this.board,
      box,
      (target) => offerToStrike(requests, seat, target),
      this.#history,
    );
    this.#hints = new Hints({
      ask: (decision) => requests.post(seat, "hints", { decision }),
      play: (action) => this.act(action),
      point: (action) => this.point(action),
    });
    this.recap = new Recap(this.board, `backroom.last-seen.${tableId}.${seat}`);
    this.#playtest = new Playtest(tableId, () => this.#history.events);
    this.#ending = new Ending(
      tableId,
      this.board,
      (latest) => tutorial?.farewell(latest),
      game.reference.exports,
      (latest) => this.#playtest.questionButtons(latest),
    );
  }

  remove() {
    this.#panels.remove();
    this.#talk.remove();
    this.#hints.follow(undefined);
    showRefusal(undefined);
    this.#ending.remove();
    this.#playtest.remove();
    for (const id of PRIVATE_PLACES) fill(byId(id));
  }

  /** What all may know of the latest moves. */
  publicEvents() {
    return this.#history.events.filter(({ audience }) => audience === null);
  }

  /**
   * @param {Snapshot} table
   * @param {GameEvent[]} events
   * @param {Note[]} notes
   */
  tell(table, events, notes) {
    this.#history.add(table, events, notes);
    this.#latest = table;
    this.#around.tutorial?.notice(events);
  }

  /** @param {Snapshot} table Whatever may quote words that have been struck goes at once. */
  async retell(table) {
    const { moves, strikes } = this.#latest;
    this.#latest = table;
    this.#around.tutorial?.notice(table.events.filter(({ move }) => move > moves));
    if (table.strikes !== strikes) {
      this.#talk.remove();
      this.#hints.follow(undefined);
      showRefusal(undefined);
    }
    await this.#history.replace(table);
  }

  /** @param {number[]} present */
  showPresence(present) {
    this.#present = present;
    if (this.#hasDrawn) this.#talk.render(this.#table, this.#told, present);
  }

  /**
   * @param {Snapshot} coming The table that the event leads to.
   * @param {GameEvent} event
   */
  show(coming, event) {
    const { decision } = this.#table;
    const isStillAsked = decision !== null && decision.id === coming.decision?.id;
    if (!isStillAsked) this.#closedDecision = decision?.id;
    withMotion(() => this.board.show(event, isStillAsked));
    this.#log.render(coming, this.#told);
    if (event.beats > 0 && !isStillAsked)
      showCaption(this.board, coming, event, () => this.#around.playback.skip());
    this.#markAnswers();
  }

  /**
   * Whether this seat's last move showed it hidden cards, which it needs time to take in.
   * @param {Snapshot} table
   */
  hasJustPeeked({ last_move: lastMove }) {
    return this.#history.events.some(
      ({ move, kind, audience, data }) =>
        move === lastMove && kind === "seen" && audience && !data.from,
    );
  }

  /**
   * @param {Snapshot} table
   * @param {import("../lib/dom.js").Child} [passOn] A button that passes a shared device on.
   */
  draw(table, passOn) {
    const { tableId, tutorial, undoButton } = this.#around;
    const isNewDecision = !this.#hasDrawn || table.decision?.id !== this.#table.decision?.id;
    this.#table = table;
    this.#hasDrawn = true;
    if (isNewDecision) {
      this.#suggested = null;
      this.#closedDecision = undefined;
      pullSheet(false);
      dropWordOfUnreachableServer();
    }
    const isShared = heldSeats(tableId).size > 1;
    const watching = !isShared && "Watching";
    fill(byId("viewer"), table.seat === null ? watching : nameTag(this.board, table, table.seat));
    byId("play").dataset.moves = String(table.moves);
    this.#hints.follow(table.decision?.id);
    if (!isShared) this.recap.render(table, this.#history); // the screen between players has told it
    showPrompt(this.board, table, table.seat === null && !isShared, [
      this.recap.button(),
      this.#hints.buttonFor(table),
      undoButton(table),
      passOn,
      ...(table.outcome ? [] : this.#playtest.questionButtons(table)),
    ]);
    this.#playtest.render(table);
    drawBoard(this.board, table);
    this.#log.render(table, this.#told);
    this.#talk.render(table, this.#told, this.#present);
    tutorial?.update(table);
    this.#ending.render(table);
    this.#markAnswers();
    if (isNewDecision) focusFirstAnswer();
  }

  /** @param {string | null} action */
  point(action) {
    this.#suggested = action;
    this.board.point?.(action);
    this.#markAnswers();
  }

  /**
   * @param {string} action
   * @param {unknown} [value]
   */
  async act(action, value) {
    if (!this.#isSideInput(action) && !this.#isAsked()) return false;
    return showingRefusal(this.#send(action, value));
  }

  #isAsked() {
    const { decision } = this.#table;
    return decision !== null && decision.id !== this.#closedDecision;
  }

  /** @param {string} action */
  #isSideInput(action) {
    return this.#table.side_inputs.some(({ id }) => id === action);
  }

  #markAnswers() {
    markAnswers(this.#isAsked(), this.#suggested);
  }

  /**
   * @param {string} action
   * @param {unknown} value
   */
  async #send(action, value) {
    const { requests, playback, tutorial } = this.#around;
    const { seat, moves, decision, side_inputs: sideInputs, seconds_per_beat: beat } = this.#table;
    /** @param {Post} post */
    const carry = (post) => this.board.carry?.(action, value, post) ?? post(action, value);
    if (this.#isSideInput(action)) {
      const isText = sideInputs.some(({ id, kind }) => id === action && kind === "text");
      return carry(async (id, given) => {
        const occasion = isText ? String(given) : moves;
        await requests.postOnce(seat, "moves", { action: id, value: given }, occasion);
      });
    }
    if (!decision || !this.#isAsked())
      throw new Error("The game has moved on, so that was not sent.");
    this.#closedDecision = decision.id;
    this.#markAnswers();
    if (beat > 0) playback.hold();
    tutorial?.answered();
    try {
      await carry((id, given) => this.#postAnswer(decision.id, id, given));
    } catch (error) {
      if (this.#closedDecision === decision.id) this.#closedDecision = undefined;
      tutorial?.update(this.#table);
      this.#markAnswers();
      throw error;
    }
  }

  /**
   * A move's reply can be lost while the socket still brings the move.
   * @param {string} decision
   * @param {string} action
   * @param {unknown} value
   */
  async #postAnswer(decision, action, value) {
    const { seat, moves } = this.#table;
    const hasArrived = () =>
      (this.#latest.last_move ?? 0) > moves && this.#latest.decision?.id !== decision;
    try {
      await this.#around.requests.post(seat, "moves", { decision, action, value });
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error;
      if (!hasArrived()) await new Promise((resolve) => setTimeout(resolve, WAIT_FOR_SOCKET_MS));
      if (!hasArrived()) throw error;
    }
  }

  /** @param {string} text */
  #say(text) {
    if (this.#isSideInput(TABLE_TALK)) return this.#send(TABLE_TALK, text);
    return this.#around.requests.postOnce(this.#table.seat, "chat", { text }, text);
  }
}
