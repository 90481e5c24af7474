/** A value that is being chosen for a free input. The server says what it comes to. */

import { messageOf } from "../../../table/web/lib/api.js";

/** @import { Action, Answer, Host, Order, Point, Smuggler } from "./types.js" */
/** @typedef {{ pick_up?: boolean, drop?: number, give_to?: string[] }} Handling */
/** @typedef {Handling & { path?: Point[], to?: Point, marker?: number }} ReadyValue */

const NOT_PATHS = ["throw", "diversion", "haul"];
/** These do more than move, so they are planned on the spot until a place is pointed at. */
const WORTH_DOING_ON_THE_SPOT = ["hide", "walk", "noise", "stash"];

/**
 * The path of a ready-made action, if it has one.
 * @param {Action | undefined} action
 * @returns {Point[]}
 */
export function pathOf(action) {
  return /** @type {ReadyValue | undefined} */ (action?.value)?.path ?? [];
}

export class Draft {
  input = "";
  /** @type {Answer} */
  answer = {};
  /** @type {Answer} What can be pointed at, with this input. */
  region = {};
  /** @type {Point[]} */
  waypoints = [];
  /** @type {Handling} */
  handling = {};
  /** @type {number | undefined} The marker that a Diversion moves, from 1. */
  marker;
  /** @type {Action | undefined} The ready-made move that was taken up, until it is changed. */
  adopted;
  /** True until the answer is for what was last asked. */
  #isPending = false;
  /** @type {Point | undefined} */
  #destination;
  /** @type {string | undefined} The piece at the destination, by the server's name for it. */
  #target;
  /** @type {string | undefined} The input that `region` is for. */
  #regionInput;
  #isAsking = false;
  #changes = 0;
  #host;
  #listener;

  /**
   * @param {Host} host
   * @param {Smuggler} model
   * @param {{ changed(): void, widened(): void }} listener The second is told when there is
   * more to look at: a new region, or a ready-made move.
   */
  constructor(host, model, listener) {
    this.#host = host;
    this.model = model;
    this.#listener = listener;
  }

  isPath() {
    return !NOT_PATHS.includes(this.input);
  }

  /** Whether the player has pointed at a place. */
  isByHand() {
    return !this.adopted && (this.#destination !== undefined || this.waypoints.length > 0);
  }

  isOnTheSpot() {
    return this.isPath() && this.answer.length === 0;
  }

  /** The way of acting that the plan comes to. Pointing at the Coracle makes a move a Stash. */
  way() {
    return this.answer.input ?? this.input;
  }

  /** Those who are handed Contraband: as ticked, or else the friend who was pointed at. */
  receivers() {
    const planned = /** @type {Handling | undefined} */ (this.answer.value);
    return this.handling.give_to ?? planned?.give_to ?? [];
  }

  /** @returns {Order | undefined} What Confirm would send, if anything. */
  order() {
    const { action, value, path, followed_by: next } = this.answer;
    const end = path?.at(-1);
    if (this.adopted && !this.adopted.fills) return { id: this.adopted.id };
    if (this.adopted) return { id: this.input, value: this.adopted.value };
    if (this.#isPending) return undefined;
    if (action) return { id: action };
    const followUp = next && end ? { id: next, from: end } : undefined;
    return value === undefined ? undefined : { id: this.way(), value, followUp };
  }

  /** @returns {Point[]} */
  readyPlaces() {
    if (!this.adopted) return [];
    return this.#destination ? [this.#destination] : pathOf(this.adopted);
  }

  /**
   * Another way of moving keeps the places that were pointed at.
   * @param {string} input
   */
  choose(input) {
    if (this.isPath() && !NOT_PATHS.includes(input)) {
      if (pathOf(this.adopted).length > 1) this.#destination = pathOf(this.adopted).at(-1);
      if (this.#destination && this.adopted) this.#target = this.handling.give_to?.[0];
      if (input === this.input && input !== this.way()) this.#target = undefined;
      this.handling.give_to = undefined;
    } else this.#forget();
    this.adopted = undefined;
    this.#setInput(input);
    this.#ask();
  }

  /** @param {number} marker */
  chooseMarker(marker) {
    this.#forget();
    this.marker = marker;
    this.#ask();
  }

  /**
   * @param {Point} point
   * @param {string} [target] The piece that is there.
   */
  aim(point, target) {
    if (this.input === "diversion" && this.marker === undefined) return;
    const isGiftPinned = this.waypoints.length > 0 && this.handling.give_to?.length;
    if (!isGiftPinned) this.handling.give_to = undefined;
    [this.#destination, this.#target] = [point, target];
    this.adopted = undefined;
    this.#ask();
  }

  /** Make the destination a waypoint, so that the next one is reached through it. */
  pin() {
    const end = this.answer.path?.at(-1);
    if (end && this.#destination) this.waypoints.push(end);
    this.handling.give_to = this.receivers();
    [this.#destination, this.#target] = [undefined, undefined];
    this.#ask();
  }

  takeBack() {
    if (!this.#destination) this.waypoints.pop();
    [this.#destination, this.#target] = [undefined, undefined];
    this.adopted = undefined;
    this.handling = {};
    this.#ask();
  }

  /** @param {Handling} change */
  handle(change) {
    if (this.adopted) {
      this.waypoints = pathOf(this.adopted).slice(1, -1);
      this.#destination = pathOf(this.adopted).at(-1);
      this.adopted = undefined;
    }
    Object.assign(this.handling, change);
    this.#ask();
  }

  /**
   * Take up a ready-made action, to be confirmed like any other.
   * @param {Action} action
   */
  adopt(action) {
    const { fills = this.input, value = {} } = action;
    const [x, y] = this.model.at ?? [0, 0];
    this.#forget();
    this.#setInput(fills);
    this.adopted = action;
    this.answer = {};
    if (typeof value === "number") this.#destination = [x + value, y];
    else if (Array.isArray(value)) this.#destination = [value[0], value[1]];
    else {
      const { path: _, to, marker, ...handling } = /** @type {ReadyValue} */ (value);
      [this.#destination, this.marker, this.handling] = [to, marker, handling];
    }
    this.#ask();
    this.#listener.widened();
  }

  /** @param {string} input */
  #setInput(input) {
    if (input === this.input) return;
    this.input = input;
    this.region = {};
    this.#regionInput = undefined;
  }

  #forget() {
    this.waypoints = [];
    this.handling = {};
    this.answer = {};
    this.marker = undefined;
    this.adopted = undefined;
    [this.#destination, this.#target] = [undefined, undefined];
  }

  /**
   * @param {object} question
   * @returns {Promise<Answer>}
   */
  async #preview(question) {
    try {
      return /** @type {Answer} */ (await this.#host.preview(this.input, question));
    } catch (error) {
      return { problem: messageOf(error) };
    }
  }

  /** One question is out at a time, so a drag costs the server no more than it can answer. */
  async #ask() {
    this.#changes += 1;
    this.#isPending = true;
    this.#listener.changed();
    if (this.#isAsking) return;
    this.#isAsking = true;
    while (this.#isPending) {
      const asked = this.#changes;
      const question = this.#question();
      const [answer] = await Promise.all([question && this.#preview(question), this.#askRegion()]);
      this.answer = answer ?? {};
      this.#isPending = asked !== this.#changes;
      this.#listener.changed();
    }
    this.#isAsking = false;
  }

  /** If it cannot be had, it is asked for again with the next change. */
  async #askRegion() {
    const { input } = this;
    if (this.#regionInput === input) return;
    const region = await this.#preview({});
    if (this.input !== input || region.problem) return;
    this.region = region;
    this.#regionInput = input;
    this.#listener.widened();
  }

  #question() {
    const { marker, handling, model } = this;
    if (this.adopted && !this.adopted.fills) return undefined;
    if (pathOf(this.adopted).length > 0) return { path: pathOf(this.adopted), ...handling };
    const through = this.#destination ? [...this.waypoints, this.#destination] : this.waypoints;
    if (through.length > 0) return { through, target: this.#target, marker, ...handling };
    // The server says why a marker that is not lit cannot be moved.
    if (marker && !this.region.markers?.includes(marker)) return { through: [model.at], marker };
    const isOnTheSpot = model.at && WORTH_DOING_ON_THE_SPOT.includes(this.input);
    return isOnTheSpot ? { path: [model.at], ...handling } : undefined;
  }
}
