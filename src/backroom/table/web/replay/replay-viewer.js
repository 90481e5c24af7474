/** Draws any move of a game through chosen eyes, with the same board that it was played on. */

import { call, messageOf, Unreachable } from "../lib/api.js";
import { byId, fill, html } from "../lib/dom.js";
import { verdict } from "../lib/format.js";
import { line } from "../lib/lines.js";
import { Log } from "../lib/log.js";
import { withMotion } from "../lib/motion.js";
import { Panels } from "../lib/panels.js";
import { NOTHING_EARLIER } from "../lib/scrollback.js";

/** @import { GameEvent, ReplayFrame, ReplayLog, Snapshot } from "../types.js" */
/** @import { LoadedGame } from "../lib/game-page.js" */
/** @typedef {{ eyes: string, token: string | undefined, move: number }} Request */

const UNSHOWN = "The board cannot be drawn here, but the log is whole.";
const NO_BOARD = { badge: () => html("span") };

/**
 * A table at which nothing can be done.
 * @param {ReplayLog} log
 * @param {number} move
 * @returns {Snapshot}
 */
function stillTable(log, move) {
  const attendance = {
    absence: "",
    absent: [],
    open_to_newcomers: [],
    stand_ins: [],
    proposal: null,
    you_are_replaced: false,
    you_stand_in: false,
  };
  const struck = new Set(log.struck);
  return {
    ...log,
    is_replay: true,
    started: true,
    lobby: null,
    deletion: null,
    version: "",
    is_playtest: false,
    new_game: "",
    pace: "instant",
    seconds_per_beat: 0,
    hints: false,
    moves: move,
    view: null,
    events: log.events.filter((event) => event.move <= move && !struck.has(event.move)),
    outcome: move === log.moves ? log.outcome : null,
    waiting_for: [],
    decision: null,
    side_inputs: [],
    rematch: null,
    resigned: [],
    undo: null,
    last_move: null,
    notes: [],
    note_count: 0,
    attendance,
  };
}

/** @param {string} problem Empty if there is none. */
export function showReplayProblem(problem) {
  const words = html("p", { class: "error" }, problem);
  fill(byId("refusal"), problem !== "" && html("div", { class: "notice" }, words));
}

/** The board and the log as one pair of eyes saw them. */
class Sight {
  /** @type {GameEvent[]} */
  #events = [];
  #hasBoard = false;
  #board;
  #logPanel;
  #log;

  /** @param {LoadedGame | null} game */
  constructor(game) {
    this.panels = new Panels();
    const refuse = () => Promise.reject(new Error("Nothing can be done in a replay."));
    this.#board = game?.createBoard({
      panel: (title, dock) => this.panels.add(title, dock),
      history: () => this.#events,
      earlier: NOTHING_EARLIER,
      act: async () => false,
      send: refuse,
      ask() {},
      say: refuse,
      preview: refuse,
      offerToStrike() {},
      draftKey: (name) => `backroom.replay.${name}`,
    });
    this.#logPanel = this.panels.add("Log");
    this.#log = new Log(
      this.#logPanel,
      {
        badge: (table, seat) => this.#badges().badge(table, seat),
        isForLog: (event) => !this.#hasBoard || this.#board?.isForLog?.(event) !== false,
        isRoutine: (event) => Boolean(this.#board?.isRoutine?.(event)),
      },
      NOTHING_EARLIER,
    );
  }

  #badges() {
    return (this.#hasBoard && this.#board) || NO_BOARD;
  }

  /** @param {Snapshot} table */
  draw(table) {
    this.#events = table.events;
    this.#hasBoard = table.view !== null && this.#board !== undefined;
    byId("play").classList.toggle("log-only", !this.#hasBoard);
    if (this.#hasBoard) withMotion(() => this.#board?.render(table));
    else this.#logPanel.open();
    this.#log.render(table, () => table.events);
    const latest = table.events.filter(({ move }) => move === table.moves);
    const { outcome } = table;
    fill(
      byId("this-move"),
      outcome && html("p", {}, html("b", {}, `${verdict(table, outcome)}.`)),
      latest.map((event) => line(this.#badges(), table, event)),
      !outcome && latest.length === 0 && html("p", {}, "This move added nothing to the log."),
    );
  }
}

export class ReplayViewer {
  /** @type {Map<string, ReplayLog>} */
  #logs = new Map();
  /** @type {Request | undefined} */
  #wanted;
  /** @type {{ eyes: string, sight: Sight } | undefined} */
  #shown;
  #isFetching = false;
  #tableId;
  #game;

  /**
   * @param {string} tableId
   * @param {LoadedGame | null} game None, if today's rules cannot play it.
   */
  constructor(tableId, game) {
    this.#tableId = tableId;
    this.#game = game;
  }

  /**
   * While the slider is dragged, only the latest request is worth fetching.
   * @param {Request} request
   */
  async show(request) {
    this.#wanted = request;
    if (this.#isFetching) return;
    this.#isFetching = true;
    for (let shown; shown !== this.#wanted; ) {
      shown = this.#wanted;
      await this.#fetchAndDraw(shown).catch((error) => showReplayProblem(messageOf(error)));
    }
    this.#isFetching = false;
  }

  /**
   * The whole log, which is fetched once for each pair of eyes.
   * @param {string} eyes
   * @param {string | undefined} token
   * @returns {Promise<ReplayLog>}
   */
  async log(eyes, token) {
    const path = `tables/${this.#tableId}/replay?eyes=${eyes}`;
    /** @type {ReplayLog} */
    const log = this.#logs.get(eyes) ?? (await call(path, { token }));
    this.#logs.set(eyes, log);
    return log;
  }

  /** @param {Request} request */
  async #fetchAndDraw({ eyes, token, move }) {
    const path = `tables/${this.#tableId}/replay`;
    const log = await this.log(eyes, token);
    const table = stillTable(log, move);
    let problem = "";
    try {
      /** @type {ReplayFrame} */
      const { views, ...position } = await call(`${path}/${move}?eyes=${eyes}`, { token });
      Object.assign(table, position, { views });
    } catch (error) {
      if (error instanceof Unreachable) throw error;
      problem = `${messageOf(error)} ${UNSHOWN}`;
    }
    if (this.#shown?.eyes !== eyes) {
      this.#shown?.sight.panels.remove();
      this.#shown = { eyes, sight: new Sight(this.#game) };
    }
    showReplayProblem(problem);
    this.#shown.sight.draw(table);
    byId("play").dataset.moves = String(move);
  }
}
