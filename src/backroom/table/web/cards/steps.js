/** A move that is chosen one answer at a time. Nothing is sent until it is whole. */

/** @import { Action, Decision } from "../types.js" */
/** @import { Step } from "./types.js" */

/** @param {Action} action */
const stepsOf = (action) => /** @type {Step[]} */ (action.detail.steps ?? []);

export class Steps {
  /** @type {Step[]} */
  chosen = [];
  /** @type {Decision | null} */
  #decision = null;

  /** @param {Decision | null} decision What is chosen stays for as long as it can still be played. */
  follow(decision) {
    const isSame = decision?.id === this.#decision?.id;
    this.#decision = decision;
    if (!isSame || this.#open(this.chosen.length).length === 0) this.chosen = [];
  }

  /** Those of a game that asks no questions. */
  plainActions() {
    return this.#decision?.actions.filter((action) => stepsOf(action).length === 0) ?? [];
  }

  /**
   * The answers to the question that follows the first so many of those that are chosen.
   * @param {number} [depth]
   */
  answers(depth = this.chosen.length) {
    const next = this.#open(depth).flatMap((action) => stepsOf(action)[depth] ?? []);
    return [...new Map(next.map((step) => [step.id, step])).values()];
  }

  /**
   * The move that these answers make, if it is whole.
   * @param {Step[]} [steps]
   */
  wholeMove(steps = this.chosen) {
    const isIt = (/** @type {Step[]} */ own) =>
      own.length === steps.length && own.every((step, at) => step.id === steps[at].id);
    return steps.length > 0 ? this.#decision?.actions.find((it) => isIt(stepsOf(it))) : undefined;
  }

  /** @param {string} id An action's. */
  chooseAllOf(id) {
    const action = this.#decision?.actions.find((each) => each.id === id);
    this.chosen = action ? stepsOf(action) : [];
  }

  /** @param {number} depth */
  #open(depth) {
    const soFar = this.chosen.slice(0, depth);
    const leadsOn = (/** @type {Action} */ action) =>
      soFar.every((step, at) => stepsOf(action)[at]?.id === step.id);
    return this.#decision?.actions.filter(leadsOn) ?? [];
  }
}
