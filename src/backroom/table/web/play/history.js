/** The events and notes that one pair of eyes holds: the end of the log, and pages fetched since. */

import { call } from "../lib/api.js";
import { inOrder, isStruckChat } from "../lib/lines.js";

/** @import { Earlier, GameEvent, LogPage, LogPlace, Note, Place, Snapshot } from "../types.js" */
/** @typedef {{ events: GameEvent[], notes: Note[], earlier?: LogPlace }} Held */

/** For so long, play may wait for the pages that someone is reading. */
const LONGEST_REFETCH_MS = 8000;

/**
 * @param {string} tableId
 * @param {string | null} token
 * @param {LogPlace} place
 * @returns {Promise<LogPage>}
 */
export function pageBefore(tableId, token, { move, note }) {
  return call(`tables/${tableId}/log?move=${move}&note=${note}`, { token });
}

/**
 * @param {Held} page
 * @param {Held} later
 * @returns {Held}
 */
function joined(page, later) {
  return {
    events: [...page.events, ...later.events],
    notes: [...page.notes, ...later.notes],
    earlier: page.earlier,
  };
}

/** @implements {Earlier} */
export class History {
  /** @type {Held} */
  #held;
  /** @type {Set<number>} */
  #struck = new Set();
  /** @type {(() => Place | undefined)[]} */
  #readers = [];
  #pageBefore;

  /**
   * @param {LogPlace | undefined} start Where the events and notes that will be added begin.
   * @param {(place: LogPlace) => Promise<LogPage>} fetchPage
   */
  constructor(start, fetchPage) {
    this.#held = { events: [], notes: [], earlier: start };
    this.#pageBefore = fetchPage;
  }

  get events() {
    return this.#held.events;
  }

  /** The first move whose events are held. */
  get firstMove() {
    return this.#held.earlier?.move ?? 0;
  }

  /** Notes from further back than the events wait until those have been fetched. */
  told() {
    const notes = this.#held.notes.filter(({ move }) => move + 1 >= this.firstMove);
    return inOrder(this.events, notes);
  }

  /**
   * @param {Snapshot} table
   * @param {GameEvent[]} events
   * @param {Note[]} notes
   */
  add(table, events, notes) {
    this.#struck = new Set(table.struck);
    this.#hold(joined(this.#held, { events, notes }));
  }

  /**
   * Hold this update's log in place of the last, as far back as someone is reading.
   * @param {Snapshot} table
   */
  async replace(table) {
    /** @type {Promise<undefined>} */
    const tooLate = new Promise((resolve) => setTimeout(resolve, LONGEST_REFETCH_MS));
    /** @type {Held} */
    let fresh = { events: table.events, notes: table.notes, earlier: table.earlier };
    while (fresh.earlier && this.#isReadBefore(fresh.earlier)) {
      const fetching = this.#pageBefore(fresh.earlier).catch(() => undefined);
      const page = await Promise.race([fetching, tooLate]);
      if (!page) break; // the reader can ask again
      fresh = joined(page, fresh);
    }
    this.#struck = new Set(table.struck);
    this.#hold(fresh);
  }

  exists() {
    return this.#held.earlier !== undefined;
  }

  /** A page is dropped if another list's came first, or the log has been replaced meanwhile. */
  async fetch() {
    const start = this.#held.earlier;
    const page = start && (await this.#pageBefore(start));
    if (page && start === this.#held.earlier) this.#hold(joined(page, this.#held));
  }

  /** @param {() => Place | undefined} placeBeingRead */
  keep(placeBeingRead) {
    this.#readers.push(placeBeingRead);
  }

  /** @param {LogPlace} start */
  #isReadBefore(start) {
    return this.#readers
      .flatMap((placeBeingRead) => placeBeingRead() ?? [])
      .some(({ move, number = start.note }) => move < start.move || number < start.note);
  }

  /** @param {Held} held */
  #hold({ events, notes, earlier }) {
    this.#held = {
      events: events.filter(({ move }) => !this.#struck.has(move)),
      notes: notes.filter((note) => !isStruckChat(note)),
      earlier,
    };
  }
}
