/** Takes updates in order, and lets each one's events be seen before the table is redrawn. */

import { DOUBLE_TAP_MS } from "../lib/double-tap.js";

/** @import { GameEvent, Snapshot } from "../types.js" */

const MOST_BEATS_BEHIND = 45;

/**
 * @typedef {object} Screen
 * @property {(table: Snapshot, events: GameEvent[], notes: Snapshot["notes"]) => void} tell
 * @property {(table: Snapshot) => Promise<void> | void} retell Its log replaces all that was told.
 * @property {(table: Snapshot, event: GameEvent) => void} show
 * @property {(table: Snapshot) => void} settle
 */

export class Playback {
  /** @type {Snapshot[]} */
  #queue = [];
  #hasShownTable = false;
  #isRunning = false;
  #isSkipping = false;
  #isStopped = false;
  #notBefore = 0;
  #strikes = 0;
  /** @type {Snapshot | undefined} */
  #retelling;
  #endWait = () => {};
  #screen;

  /** @param {Screen} screen */
  constructor(screen) {
    this.#screen = screen;
  }

  /** @param {Snapshot} table After a strike or a long absence it tells the log afresh. */
  add(table) {
    if (table.strikes !== this.#strikes || table.earlier) {
      this.#retelling = table;
      this.#strikes = table.strikes;
      this.#queue = [];
      this.skip();
    }
    this.#queue.push(table);
    if (!this.#isRunning) this.#run();
  }

  /** Leave the table as it is for a moment, so that a double tap cannot answer the next question. */
  hold() {
    this.#notBefore = performance.now() + DOUBLE_TAP_MS;
  }

  /** Go straight to the latest state of the table. */
  skip() {
    this.#isSkipping = true;
    this.#endWait();
  }

  stop() {
    this.#isStopped = true;
    this.#endWait();
  }

  async #run() {
    this.#isRunning = true;
    for (let table = this.#queue.shift(); table; table = this.#queue.shift()) {
      await this.#play(table);
    }
    this.#isRunning = false;
    this.#isSkipping = false;
  }

  /** @param {Snapshot} table */
  async #play(table) {
    const isRetelling = table === this.#retelling;
    const isPaced = this.#isPaced([table, ...this.#queue]);
    const events = [...table.events];
    await this.#wait(this.#notBefore - performance.now());
    while (isPaced && !this.#isSkipping && !this.#isStopped) {
      const event = events.shift();
      if (!event) break;
      this.#screen.tell(table, [event], []);
      this.#screen.show(table, event);
      await this.#wait(event.beats * table.seconds_per_beat * 1000);
    }
    if (this.#isStopped) return;
    if (isRetelling) await this.#screen.retell(table);
    else this.#screen.tell(table, events, table.notes);
    if (this.#isStopped) return;
    const isOvertaken = this.#queue.length > 0 && !this.#isPaced(this.#queue);
    if (!isOvertaken || !this.#hasShownTable) await this.#draw(table);
  }

  /**
   * Whether the first of these updates is shown event by event.
   * @param {Snapshot[]} updates
   */
  #isPaced(updates) {
    const unseen = updates.flatMap((update) => update.events);
    const beats = unseen.reduce((total, event) => total + event.beats, 0);
    const isWatched = this.#hasShownTable && !document.hidden && !this.#isSkipping;
    return isWatched && updates[0].seconds_per_beat > 0 && beats <= MOST_BEATS_BEHIND;
  }

  /**
   * It then rests for as long as it took, so that a slow device draws only the latest of the updates
   * that came meanwhile. A hidden page does not, since its timers may run a minute late.
   * @param {Snapshot} table
   */
  async #draw(table) {
    const start = performance.now();
    this.#screen.settle(table);
    this.#hasShownTable = true;
    if (!document.hidden) await this.#wait(performance.now() - start);
  }

  /** @param {number} milliseconds */
  async #wait(milliseconds) {
    if (milliseconds <= 0) return;
    await new Promise((resolve) => {
      this.#endWait = () => resolve(undefined);
      setTimeout(resolve, milliseconds);
    });
  }
}
