/** The Hint button, and the hint that it brings. */

import { messageOf } from "../lib/api.js";
import { byId, fill, html } from "../lib/dom.js";
import { withNames } from "../lib/format.js";

/** @import { Hint, Snapshot } from "../types.js" */

export class Hints {
  /** @type {string | undefined} The decision that is open. */
  #decision;
  /** @type {Promise<Hint> | undefined} */
  #asked;
  #host;

  /**
   * @param {object} host
   * @param {(decision: string) => Promise<Hint>} host.ask
   * @param {(action: string) => unknown} host.play
   * @param {(action: string) => void} host.point
   */
  constructor(host) {
    this.#host = host;
  }

  /** @param {string | undefined} decision A hint stays until its decision is answered. */
  follow(decision) {
    if (decision === this.#decision) return;
    this.#decision = decision;
    this.#asked = undefined;
    fill(byId("advice"));
  }

  /** @param {Snapshot} table */
  buttonFor(table) {
    const { hints, decision } = table;
    if (!hints || !decision || decision.actions.length < 2) return false;
    const title = "Suggest a move. The table is told that you asked.";
    const click = () => this.#fetch(table, decision.id);
    return html("button", { type: "button", class: "ask-hint", title, click }, "Hint");
  }

  /**
   * @param {Snapshot} table
   * @param {string} decision
   */
  async #fetch(table, decision) {
    this.#show(decision, html("p", {}, "Thinking…"));
    try {
      this.#asked ??= this.#host.ask(decision);
      const { action, label, reason } = await this.#asked;
      if (decision === this.#decision) this.#host.point(action);
      const play = () => this.#host.play(action);
      const move = html("b", {}, withNames(table, label));
      this.#show(
        decision,
        html("p", {}, "Try: ", move, html("br"), withNames(table, reason)),
        html("button", { type: "button", class: "primary", click: play }, "Play it"),
      );
    } catch (error) {
      this.#asked = undefined;
      this.#show(decision, html("p", { class: "error" }, messageOf(error)));
    }
  }

  /**
   * @param {string} decision
   * @param {Node[]} content
   */
  #show(decision, ...content) {
    if (decision !== this.#decision) return;
    const hide = html("button", { type: "button", click: () => fill(byId("advice")) }, "Hide");
    fill(byId("advice"), html("div", { class: "notice" }, content, hide));
  }
}
