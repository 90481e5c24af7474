/** Where each answer is offered: on a card or a pile that can be tapped, or else as a button. */

import { answering, choiceButton } from "../lib/choices.js";
import { classes, html } from "../lib/dom.js";
import { DOUBLE_TAP_MS } from "../lib/double-tap.js";
import { withNames } from "../lib/format.js";
import { nameTag } from "../lib/lines.js";
import { seal } from "../lib/seal.js";
import { pullSheet } from "../lib/sheet.js";
import { keyOf, placeOf, slotsAt } from "./places.js";
import { Steps } from "./steps.js";

/** @import { BoardHost } from "../types.js" */
/** @import { Content, Step, Table } from "./types.js" */
/** @typedef {{ step: Step, depth: number, pile: string }} Offer */

const BUTTONS_IN_A_ROW = 3;
const SHORT_LABEL = 2;

export class Choosing {
  steps = new Steps();
  /** @type {Map<string, number>} Which copy of a card was tapped, by the step's depth and id. */
  #tapped = new Map();
  #tappedAt = 0;
  /** @type {Offer[]} A later question's come first. */
  #offers = [];
  /** @type {Table | undefined} */
  #table;
  #host;
  #redraw;

  /**
   * @param {BoardHost<Content>} host
   * @param {() => void} redraw
   */
  constructor(host, redraw) {
    this.#host = host;
    this.#redraw = redraw;
  }

  /** @param {Table} table */
  follow(table) {
    this.#table = table;
    this.steps.follow(table.decision);
    const depths = [...Array(this.steps.chosen.length + 1).keys()].reverse();
    this.#offers = depths.flatMap((depth) => this.#offersAt(table, depth));
  }

  /**
   * What makes a card, or with no `card` a whole pile, an answer. Undefined if it is none.
   * @param {string} pile
   * @param {string | null} [card]
   * @param {number} [copy] Which of the pile's cards of that name it is.
   */
  attributesOf(pile, card, copy = 0) {
    const { chosen } = this.steps;
    const offers = this.#offers.filter((it) => it.pile === pile && it.step.card === card);
    const isChosen = (/** @type {Offer} */ { step, depth }) =>
      chosen[depth]?.id === step.id && (this.#tapped.get(`${depth} ${step.id}`) ?? 0) === copy;
    const raised = offers.find(isChosen);
    const isAskedAgain = offers.length > 1 && offers[0].depth === chosen.length;
    const offer = raised && !isAskedAgain ? raised : offers[0];
    if (!offer) return undefined;
    const asked = this.steps.wholeMove() ? chosen.length - 1 : chosen.length;
    return {
      class: classes(offer.depth === asked && "legal", raised && "chosen"),
      "aria-pressed": String(Boolean(raised)),
      click: () => (offer === raised ? this.#tapAgain(offer) : this.#tap(offer, copy)),
    };
  }

  /** The sheet rises for a later step's buttons, and the table scrolls to what can be tapped. */
  bringIntoView() {
    const { board, controls } = this.#host;
    const lit = board.querySelector(".chosen.legal") ?? board.querySelector(".legal");
    const buttons = controls.querySelectorAll(".legal").length;
    pullSheet(!lit && this.steps.chosen.length > 0 && buttons > BUTTONS_IN_A_ROW);
    lit?.scrollIntoView({ block: "nearest" });
  }

  /** The question that is open, if it is not the first. */
  laterQuestion() {
    const { chosen } = this.steps;
    return chosen.length > 0 ? (this.steps.answers()[0] ?? chosen.at(-1)).prompt : undefined;
  }

  controls() {
    const { act, reference } = this.#host;
    const { chosen } = this.steps;
    const move = this.steps.wholeMove();
    const isOnTheBoard = (/** @type {Step} */ step) =>
      this.#offers.some((it) => it.depth === chosen.length && it.step.id === step.id);
    const answers = this.steps.answers();
    const buttons = [
      ...this.steps.plainActions().map((action) => choiceButton(action, act)),
      ...answers.filter((step) => !isOnTheBoard(step)).map((step) => this.#button(step)),
      ...(move ? [html("button", answering(move, act, "choice confirm"), "Confirm")] : []),
    ];
    const tapped = chosen.map(
      (step, depth) => (depth === 0 || step.pile) && (step.card ?? step.top),
    );
    const card = reference.content.cards.find(({ name }) => name === tapped.find(Boolean));
    const soFar = chosen.flatMap((step, at) => [at > 0 && ", ", this.#label(step)]);
    const facts = card && [card.text, ...card.facts.map((it) => `${it.join(": ")}.`)].join(" ");
    const back = () => this.#choose(chosen.slice(0, -1));
    const areShort =
      answers.length > BUTTONS_IN_A_ROW &&
      answers.every(({ label }) => label.length <= SHORT_LABEL);
    const tip = answers.some((step) => step.card) ? "a card" : "a place";
    return [
      chosen.length > 0 &&
        html(
          "div",
          { class: "so-far" },
          html("button", { type: "button", click: back }, "Back"),
          html("p", { dir: "auto" }, html("b", {}, soFar), facts?.trim() && `: ${facts}`),
        ),
      answers.some(isOnTheBoard) && html("p", { class: "tap-one" }, `Tap ${tip} that is lit.`),
      buttons.length > 0 &&
        html("div", { class: classes("answers", areShort && "short") }, buttons),
    ];
  }

  /**
   * Cards are tapped where they lie, if they all lie in one pile that shows each of its cards.
   * @param {Table} table
   * @param {number} depth
   * @returns {Offer[]}
   */
  #offersAt(table, depth) {
    const { content } = this.#host.reference;
    const answers = this.steps.answers(depth);
    const cards = answers.filter((step) => step.card !== undefined);
    const own = content.pieces.filter((it) => it.is_per_seat).map((it) => keyOf(it, table.seat));
    const shared = content.pieces.filter((it) => !it.is_per_seat).map((it) => it.name);
    const given = cards[0]?.pile;
    const candidates = given ? [given] : depth === 0 && cards.length > 0 ? [...own, ...shared] : [];
    const pile = candidates.find(
      (key) =>
        placeOf(content, key).piece.is_spread &&
        cards.every(({ card }) => slotsAt(content, table.view, key).some((it) => it.name === card)),
    );
    return answers.flatMap((step) => {
      const where = step.card === undefined ? step.pile : pile;
      return where ? [{ step, depth, pile: where }] : [];
    });
  }

  /** @param {Step} step */
  #label({ seat, label }) {
    const badges = { badge: (/** @type {unknown} */ _, /** @type {number} */ at) => seal(at) };
    if (!this.#table) return label;
    return seat === undefined ? withNames(this.#table, label) : nameTag(badges, this.#table, seat);
  }

  /** @param {Step} step A button that makes the move whole also makes it. */
  #button(step) {
    const steps = [...this.steps.chosen, step];
    const move = this.steps.wholeMove(steps);
    const onward = { type: "button", class: "legal choice", click: () => this.#choose(steps) };
    return html(
      "button",
      {
        key: `${steps.length} ${step.id}`,
        ...(move ? answering(move, this.#host.act, "choice") : onward),
      },
      html("span", { class: "label", dir: "auto" }, this.#label(step)),
    );
  }

  /**
   * A card is small and lies beside others, so a tap only chooses it.
   * @param {Offer} offer
   * @param {number} copy
   */
  #tap({ step, depth }, copy) {
    this.#tappedAt = performance.now();
    this.#tapped.set(`${depth} ${step.id}`, copy);
    this.#choose([...this.steps.chosen.slice(0, depth), step]);
  }

  /** @param {Offer} offer */
  #tapAgain({ depth }) {
    if (performance.now() - this.#tappedAt < DOUBLE_TAP_MS) return;
    const move = this.steps.wholeMove();
    if (move && depth === this.steps.chosen.length - 1) this.#host.act(move.id);
    else this.#choose(this.steps.chosen.slice(0, depth));
  }

  /** @param {Step[]} steps */
  #choose(steps) {
    const { board, controls } = this.#host;
    const isByKeyboard = document.activeElement?.matches(":focus-visible");
    this.steps.chosen = steps;
    this.#redraw();
    this.bringIntoView();
    const next = controls.querySelector(".legal") ?? board.querySelector(".legal");
    if (isByKeyboard && next instanceof HTMLElement) next.focus();
  }
}
