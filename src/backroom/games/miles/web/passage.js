/** The passage that a player is writing. It waits until it is sent, or a move takes it along. */

import { Refusal } from "../../../table/web/lib/api.js";
import { readStored, store } from "../../../table/web/lib/storage.js";
import { Drafts } from "./drafts.js";
import { PASSAGE } from "./forms.js";
import { isOffered } from "./offers.js";

/** @import { Host, Table } from "./types.js" */

const ASIDES_THAT_MOVE_ON = ["step_in", "propose_ending", "go_on"];

/**
 * Whether a move takes the passage with it. A side is secret, and its passage is for the reveal.
 * @param {Table} table
 * @param {string} id Of an action or a free input.
 */
export function takesPassage({ side_inputs: asides, view }, id) {
  const isAside = asides.some((aside) => aside.id === id);
  return isAside ? ASIDES_THAT_MOVE_ON.includes(id) : view.step !== "choose_side";
}

export class Passage {
  /** The latest sending. Each waits for the one before, so that no words go twice. */
  #sending = Promise.resolve();
  /** Holds words that were sent without a reply, and so may or may not have arrived. */
  #unconfirmedKey;
  #host;
  #table;

  /**
   * @param {Host} host
   * @param {() => Table} table The latest.
   */
  constructor(host, table) {
    this.#host = host;
    this.#table = table;
    this.#unconfirmedKey = host.draftKey("unconfirmed passage");
    this.drafts = new Drafts(host, "narrate");
  }

  waiting() {
    return this.drafts.read(PASSAGE).trim();
  }

  /** @param {string} text It becomes a paragraph after what is there. */
  add(text) {
    this.drafts.put(PASSAGE, [this.waiting(), text].filter(Boolean).join("\n"));
  }

  /** What its button says. Talk is still open when the story is not. */
  label() {
    return isOffered(this.#table(), "narrate") ? "Send" : "Say it in Talk";
  }

  /** Resolves once nothing is waiting, but for what is typed meanwhile. */
  send() {
    const next = () => this.#sendWhatWaits();
    this.#sending = this.#sending.then(next, next);
    return this.#sending;
  }

  /** Unconfirmed words go again just as they were, since the table then knows if it has them. */
  async #sendWhatWaits() {
    const text = this.drafts.read(PASSAGE);
    const unconfirmed = readStored(this.#unconfirmedKey) ?? "";
    const first = text.startsWith(unconfirmed) ? unconfirmed : "";
    for (const part of [first, text.slice(first.length)]) if (part.trim()) await this.#post(part);
  }

  /** @param {string} text */
  async #post(text) {
    const host = this.#host;
    store(this.#unconfirmedKey, text);
    try {
      await (isOffered(this.#table(), "narrate") ? host.send("narrate", text) : host.say(text));
    } catch (error) {
      if (error instanceof Refusal && error.isFinal()) store(this.#unconfirmedKey, null);
      throw error;
    }
    store(this.#unconfirmedKey, null);
    this.drafts.remove(PASSAGE, text);
  }
}
