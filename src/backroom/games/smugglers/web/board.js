/** Smugglers' board, as the shell sees it. */

import { fill, html } from "../../../table/web/lib/dom.js";
import { answers } from "./answers.js";
import { crewsPanel, goalCard, modelCard, musterCard } from "./crews.js";
import { Draft, pathOf } from "./draft.js";
import { crewSubject, decisionSubject, eventSubject, onlookerSubject } from "./framing.js";
import { Hands } from "./hands.js";
import { DocksMap } from "./map.js";
import { orders } from "./orders.js";
import { isSamePlace } from "./points.js";
import { Scene } from "./scene.js";
import { castStage, chosenStones, counter, eventStage } from "./stage.js";
import { status } from "./status.js";

export { prepare } from "./art.js";

/** @import { Board, Panel } from "../../../table/web/types.js" */
/** @import { Piece } from "./scene.js" */
/** @import { Decision, FollowUp, GameEvent, Host, Table, View } from "./types.js" */

const MS_MOVING_PER_SECOND_OF_BEAT = 900;
const ROUTINE = ["counter", "activate", "watch_move", "wait", "pass", "chosen", "enlist"];

/**
 * What a plan is for. It outlasts a decision that only interrupts, such as whether to concede.
 * @param {View} view
 */
function situationOf({ turn, drawn, step, activated, talker }) {
  return JSON.stringify([turn, drawn.length, step, activated, talker]);
}

/** The board for a table that has been rendered once. */
class SmugglersBoard {
  /** @type {Decision | null} The one that can still be answered. */
  #decision = null;
  /** @type {{ situation: string, draft: Draft } | undefined} */
  #plan;
  /** @type {{ name: string, isHigh: boolean } | undefined} The model whose card is on show. */
  #inspected;
  /** @type {FollowUp | undefined} The throw that was confirmed together with the move before it. */
  #followUp;
  /** @type {string | undefined} The Watch that is chosen to be talked to. */
  #listener;
  /** @type {GameEvent | undefined} The last to bring out counters, dice or stones. */
  #staged;
  /** The decision or move that the camera was last sent to. */
  #framed = "";
  /** @type {string | null} */
  #suggested = null;
  #isShowingEvents = false;
  #host;
  #table;
  #scene;
  /** @type {DocksMap} */
  #map;
  /** @type {Panel} */
  #panel;

  /**
   * @param {Host} host
   * @param {Table} table
   */
  constructor(host, table) {
    this.#host = host;
    this.#table = table;
    this.#scene = new Scene(table.view, host.reference.content, []);
    this.#panel = host.panel("Crews");
    const hands = new Hands({
      scene: () => this.#scene,
      draft: () => this.#draft(),
      growth: () => this.#map.camera.growth(),
      act: (id) => this.#act(id),
      inspect: (model) => this.#inspect(model),
    });
    this.#map = new DocksMap(host.reference, () => this.#scene.bounds(), hands);
    host.controls.addEventListener("click", () => this.#inspect(undefined));
    this.#map.camera.follow(crewSubject(this.#scene, table.view.seat ?? undefined));
  }

  /** @param {Table} table */
  render(table) {
    const { view, decision, moves } = table;
    const isNewDecision = decision !== null && decision.id !== this.#table.decision?.id;
    const history = /** @type {GameEvent[]} */ (this.#host.history());
    const latest = history.filter(({ move }) => move === history.at(-1)?.move);
    this.#table = table;
    this.#decision = decision;
    this.#isShowingEvents = false;
    this.#scene = new Scene(
      view,
      this.#host.reference.content,
      decision?.actions ?? [],
      this.#scene,
    );
    this.#staged = latest.findLast((event) => eventStage(event));
    if (isNewDecision) [this.#inspected, this.#suggested] = [undefined, null];
    this.#beginPlan();
    this.#drawFrame();
    this.#map.drawPieces(
      this.#scene,
      latest.filter(({ kind }) => kind.endsWith("move")),
    );
    this.#drawPlan();

    fill(this.#panel.element, crewsPanel(table, this.#host));
    if (isNewDecision) this.#followThrough(decision);

    const framing = decision ? decision.id : `after ${moves}`;
    if (framing === this.#framed) return;
    this.#framed = framing;
    const subject = decision ? this.#decisionSubject() : onlookerSubject(this.#scene, latest);
    if (subject) this.#map.camera.follow(subject);
    if (isNewDecision) this.#map.camera.resume();
  }

  /**
   * @param {GameEvent} event
   * @param {boolean} isStillAsked
   */
  show(event, isStillAsked) {
    const scene = this.#scene;
    if (!isStillAsked) {
      this.#decision = null;
      this.#framed = "";
      scene.actions = [];
    }
    this.#isShowingEvents = true;
    scene.apply(event);
    if (eventStage(event)) this.#staged = event;
    const duration = event.beats * this.#table.seconds_per_beat * MS_MOVING_PER_SECOND_OF_BEAT;
    this.#drawFrame();
    this.#map.drawPieces(scene, [event], duration);
    this.#drawPlan();
    const subject = !isStillAsked && eventSubject(scene, event);
    if (subject) this.#map.camera.follow(subject);
  }

  /** @param {string | null} id Of the action that a hint or the guide suggests. */
  point(id) {
    if (id === this.#suggested) return;
    this.#suggested = id;
    this.#drawPlan();
    const button = this.#host.controls.querySelector(`.ready-moves [data-action="${id}"]`);
    button?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /**
   * The move may have been lost, and another made in its place. Then the player is asked as usual.
   * @param {Decision} decision
   */
  #followThrough({ actions }) {
    const [next, at] = [this.#followUp, this.#scene.modelInHand()?.at];
    this.#followUp = undefined;
    if (next && at && isSamePlace(at, next.from) && actions.some(({ id }) => id === next.id))
      queueMicrotask(() => this.#act(next.id));
  }

  #draft() {
    return this.#decision?.inputs.length ? this.#plan?.draft : undefined;
  }

  #beginPlan() {
    const situation = situationOf(this.#table.view);
    const [model, input] = [this.#scene.modelInHand(), this.#decision?.inputs[0]];
    if (situation !== this.#plan?.situation) this.#plan = undefined;
    if (this.#plan || !model || !input) return;
    const draft = new Draft(this.#host, model, {
      changed: () => draft === this.#draft() && this.#drawPlan(),
      widened: () => draft === this.#draft() && this.#frameDraft(draft),
    });
    draft.choose(input.id);
    this.#plan = { situation, draft };
  }

  /**
   * A plan that the player made by hand is already where they can see it.
   * @param {Draft} draft
   */
  #frameDraft(draft) {
    if (draft.isByHand()) return;
    this.#map.camera.follow(this.#decisionSubject());
    if (draft.adopted) this.#map.camera.resume();
  }

  #decisionSubject() {
    const { view } = this.#table;
    const subject = decisionSubject(this.#scene, this.#draft(), this.#host.reference.options);
    return subject.points.length > 0 ? subject : crewSubject(this.#scene, view.seat ?? undefined);
  }

  #drawFrame() {
    const parts = [
      status(this.#table, this.#scene.view),
      this.#map.element,
      this.#map.tools,
      this.#card(),
    ];
    fill(this.#host.board, html("div", { class: "smugglers" }, parts));
  }

  #card() {
    const { reference } = this.#host;
    const { view } = this.#scene;
    const inspected = this.#inspected;
    const model = this.#scene.models().find(({ name }) => name === inspected?.name);
    if (inspected && model)
      return modelCard(model, reference, inspected.isHigh, () => this.#inspect(undefined));
    if (view.step === "enlist") return musterCard(reference);
    const hasBegun = view.smugglers.some(({ seat, at }) => seat === view.seat && at);
    return (
      this.#decision && view.turn === 1 && view.step === "activate" && !hasBegun && goalCard(view)
    );
  }

  #drawPlan() {
    this.#map.drawPlan(this.#scene, this.#draft());
    this.#map.drawSuggestion(pathOf(this.#scene.actions.find(({ id }) => id === this.#suggested)));
    fill(this.#host.controls, this.#controls());
  }

  #controls() {
    const [decision, draft, { view }] = [this.#decision, this.#draft(), this.#table];
    /** @type {import("./orders.js").Act} */
    const act = (id, value, followUp) => this.#act(id, value, followUp);
    if (!decision) return this.#meanwhile();
    if (draft) return [orders(decision, draft, act, this.#suggested)];
    /** @param {string} name */
    const choose = (name) => {
      this.#listener = name;
      this.#drawPlan();
    };
    return [
      view.talk && castStage(view.talk.models, view.talk.casts),
      answers(this.#scene, decision, act, { name: this.#listener, choose }),
    ];
  }

  /** What someone who is not asked sees in place of the controls. */
  #meanwhile() {
    const { view } = this.#scene;
    const crew = view.smugglers.filter(({ seat }) => seat === view.seat);
    const isOut = crew.length > 0 && crew.every(({ removed }) => removed) && !this.#table.outcome;
    const isChoosing = !this.#isShowingEvents && view.fight.length > 0;
    if (this.#table.outcome && !this.#table.is_replay) return [];
    return [
      isOut && html("p", { class: "out" }, "Your last smuggler has fallen. You can still watch."),
      isChoosing ? chosenStones(this.#table) : this.#staged && eventStage(this.#staged),
    ];
  }

  /**
   * @param {string} id
   * @param {unknown} [value]
   * @param {FollowUp} [followUp]
   */
  #act(id, value, followUp) {
    this.#followUp = followUp;
    this.#inspect(undefined);
    this.#host.act(id, value);
    this.#map.camera.resume();
  }

  /** @param {Piece | undefined} model The one whose card is to be shown. */
  #inspect(model) {
    if (!model && !this.#inspected) return;
    this.#inspected = model && { name: model.name, isHigh: this.#map.camera.isHigh(model.at) };
    this.#drawFrame();
    if (!this.#inspected || !this.#isCardInTheWay()) return;
    this.#inspected.isHigh = !this.#inspected.isHigh;
    this.#drawFrame();
  }

  /** Whether it covers any of the figure that is being moved. */
  #isCardInTheWay() {
    const { board } = this.#host;
    const card = board.querySelector(".map-card")?.getBoundingClientRect();
    const parts = board.querySelectorAll(`[data-name="${this.#draft()?.model.name}"]`);
    return [...parts].some((part) => {
      const { left, top, right, bottom } = part.getBoundingClientRect();
      return (
        card && left < card.right && right > card.left && top < card.bottom && bottom > card.top
      );
    });
  }
}

/**
 * @param {Host} host
 * @returns {Board<View>}
 */
export function createBoard(host) {
  /** @type {SmugglersBoard | undefined} */
  let board;
  return {
    render(table) {
      board ??= new SmugglersBoard(host, table);
      board.render(table);
    },
    show: (event, isStillAsked) => board?.show(event, isStillAsked),
    point: (action) => board?.point(action),
    badge: (_, seat) => counter(seat),
    isRoutine: ({ kind, data }) => ROUTINE.includes(kind) || (kind === "check" && !data.spotted),
    scores({ view }) {
      const left = view.delivered.map(
        (_, seat) => view.smugglers.filter((each) => each.seat === seat && !each.removed).length,
      );
      return [
        { title: "Delivered", values: view.delivered },
        { title: "Smugglers left", values: left },
      ];
    },
  };
}
