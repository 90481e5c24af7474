/** What the map shows: the last view, moved on event by event ahead of the view that ends them all. */

import { boxRound, isSamePlace } from "./points.js";

/** @import { Action, Box, Content, Detail, Encounter, EventData, GameEvent } from "./types.js" */
/** @import { Point, Smuggler, View } from "./types.js" */
/** @typedef {{ name: string, at: Point, radius: number, height: number }} Piece */
/** @typedef {"marker" | "coracle" | "token"} FlatKind */

/** Crews wait in rows below the table. These are inches. */
const WAITING = { closest: 1.35, loosest: 1.9, rowDepth: 2.7 };
const MARGIN = 1.2;
const FIGURE_HEIGHT = 1.8;
/** @type {Record<string, number>} */
const CONTRABAND_CHANGE = { pick_up: 1, hand_over: -1 };
const BEGINS_A_FIGHT = ["attack", "arrest", "fight"];
const ENDS_AN_ENCOUNTER = ["turn", "counter", "move", "watch_move", "pass"];

/** @type {(kind: FlatKind, place: number) => string} */
export const pieceName = (kind, place) => `${kind}-${place}`;

/** @param {Action} action */
export const detailOf = ({ detail }) => /** @type {Detail} */ (detail);

/**
 * The models that an event's words name, in order.
 * @param {GameEvent} event
 * @returns {string[]}
 */
function namedIn({ words }) {
  return words.join(" ").match(/\b[A-FW]\d+\b/g) ?? [];
}

/**
 * The name of the piece that an action is aimed at.
 * @param {Action} action
 */
export function targetOf(action) {
  const { token, coracle, model } = detailOf(action);
  if (action.id.startsWith("whistle")) return undefined;
  if (token !== undefined) return pieceName("token", token);
  return coracle === undefined ? model : pieceName("coracle", coracle);
}

/**
 * The name of the piece that goes along an event's path. A throw has none.
 * @param {GameEvent} event
 */
export function moverIn({ kind, data: { model, number = 0 } }) {
  if (kind === "coracle") return pieceName("coracle", number);
  if (kind === "diversion") return pieceName("marker", number);
  return kind === "throw" ? undefined : model;
}

/**
 * @param {View} view
 * @param {Action[]} actions
 * @returns {Encounter | undefined}
 */
function encounterIn({ fight, talker, talk, smugglers, watch }, actions) {
  if (fight.length > 0) {
    const supporters = fight.flatMap((side) => side.supporters);
    return { kind: "fight", models: fight.map((side) => side.model), supporters };
  }
  if (talker) {
    const enemies = smugglers.find(({ name }) => name === talker)?.engaged_with ?? [];
    const listeners = watch.map(({ name }) => name).filter((name) => enemies.includes(name));
    return { kind: "talk", models: talk?.models ?? [talker, ...listeners], supporters: [] };
  }
  const models = actions.flatMap((action) => detailOf(action).fighters ?? []);
  return models.length > 0 ? { kind: "fight", models, supporters: [] } : undefined;
}

export class Scene {
  /** @type {Action[]} Those that are open to whoever looks. */
  actions;
  /** @type {Encounter | undefined} */
  encounter;
  /** @type {string[]} The models that the event on show is about. */
  inTheNews = [];
  /** @type {Map<string, Point>} Where the models that were seen to fall last stood. */
  #fallen = new Map();
  /** Puts down the crate that is in the air. */
  #land = () => {};

  /**
   * @param {View} view
   * @param {Content} content
   * @param {Action[]} actions
   * @param {Scene} [before]
   */
  constructor(view, content, actions, before) {
    this.view = structuredClone(view);
    this.content = content;
    this.actions = actions;
    this.encounter = encounterIn(view, actions);
    for (const { name, removed } of this.models()) {
      const last = removed && before?.placeOf(name);
      if (last) this.#fallen.set(name, last);
    }
  }

  models() {
    return [...this.view.smugglers, ...this.view.watch];
  }

  /** The smuggler that the open step is about. */
  modelInHand() {
    const { talker, step, activated, smugglers } = this.view;
    const name = talker ?? (step === "name_friend" ? activated.at(-1) : activated[0]);
    return smugglers.find((smuggler) => smuggler.name === name);
  }

  /** @param {Smuggler} smuggler */
  profileOf({ profile }) {
    return this.content.profiles.find(({ name }) => name === profile) ?? this.content.profiles[0];
  }

  /** @returns {Piece[]} Everything that can move, with the fallen. */
  pieces() {
    const { markers, coracles, contraband } = this.view;
    const { token_radius: tokenRadius, coracle_radius: coracleRadius } = this.content;
    /** @type {(kind: FlatKind, places: Point[], radius: number) => Piece[]} */
    const flat = (kind, places, radius) =>
      places.map((at, place) => ({ name: pieceName(kind, place), at, radius, height: 0 }));
    const boats = coracles.map(({ at }) => at);
    const models = this.models().flatMap(({ name, radius }) => {
      const at = this.placeOf(name);
      return at ? { name, at, radius, height: FIGURE_HEIGHT } : [];
    });
    return [
      ...flat("marker", markers, tokenRadius),
      ...flat("coracle", boats, coracleRadius),
      ...flat("token", contraband, tokenRadius),
      ...models,
    ];
  }

  /**
   * What a plan can be aimed at. `target` is the server's name for it.
   * @returns {(Piece & { target: string })[]}
   */
  targets() {
    const { coracles, contraband } = this.view;
    const others = this.models().filter((model) => model.at && model !== this.modelInHand());
    const names = new Map(others.map(({ name }) => [name, name]));
    for (const place of coracles.keys())
      names.set(pieceName("coracle", place), `coracle:${place + 1}`);
    for (const place of contraband.keys())
      names.set(pieceName("token", place), `contraband:${place + 1}`);
    return this.pieces().flatMap((piece) => {
      const target = names.get(piece.name);
      return target ? { ...piece, target } : [];
    });
  }

  /** @param {(string | undefined)[]} names */
  placesOf(names) {
    return this.pieces().flatMap(({ name, at }) => (names.includes(name) ? [at] : []));
  }

  /**
   * Where a model is drawn: on the table, where it fell, or waiting with its crew.
   * @param {string} name
   * @returns {Point | undefined}
   */
  placeOf(name) {
    const model = this.models().find((each) => each.name === name);
    if (model?.at) return model.at;
    return model && "seat" in model && !model.removed
      ? this.#waitingPlace(model)
      : this.#fallen.get(name);
  }

  /** @returns {Box} */
  bounds() {
    const { width, depth } = this.content.docks;
    const waiting = this.view.smugglers.map((smuggler) => this.#waitingPlace(smuggler));
    const { bottom } = boxRound([[0, depth + WAITING.rowDepth], ...waiting]);
    return { left: -MARGIN, top: -MARGIN, right: width + MARGIN, bottom: bottom + MARGIN };
  }

  /**
   * @param {Smuggler} smuggler
   * @returns {Point}
   */
  #waitingPlace(smuggler) {
    const { width, depth } = this.content.docks;
    const crew = this.view.smugglers.filter(({ seat }) => seat === smuggler.seat);
    const share = width / this.view.delivered.length;
    const abreast = Math.min(crew.length, Math.floor(share / WAITING.closest));
    const spacing = Math.min(WAITING.loosest, share / abreast);
    const place = crew.indexOf(smuggler);
    const across = ((place % abreast) - (abreast - 1) / 2) * spacing;
    const row = Math.floor(place / abreast) + 1;
    return [(smuggler.seat + 0.5) * share + across, depth + row * WAITING.rowDepth];
  }

  /**
   * Change the picture as far as an event tells.
   * @param {GameEvent} event
   */
  apply(event) {
    const { kind, data } = event;
    const end = data.path?.at(-1);
    this.inTheNews = namedIn(event);
    this.#land();
    if (end && kind === "throw") this.#throw(event, end);
    else if (end) this.#move(event, end);
    this.#changeModel(event);
    this.#moveCounters(data);
    this.#followEncounter(event);
    if (data.models && kind === "activate") this.view.activated = data.models;
  }

  /**
   * @param {GameEvent} event
   * @param {Point} end
   */
  #move({ kind, data: { model, number = 0, heading_for: headingFor } }, end) {
    const { view } = this;
    const mover = this.models().find(({ name }) => name === model);
    if (kind === "coracle") view.coracles[number] = { at: end, beached: false };
    else if (kind === "diversion") view.markers[number] = end;
    else if (mover) {
      Object.assign(mover, { at: end, removed: false });
      if ("route" in mover)
        Object.assign(mover, { route: [], heading_for: headingFor ?? mover.heading_for });
      for (const smuggler of view.smugglers) smuggler.seen_by = [];
    }
  }

  /**
   * A crate leaves its thrower at once, and has landed by the next event. One that is hooked comes
   * from the ground.
   * @param {GameEvent} event
   * @param {Point} end
   */
  #throw(event, end) {
    const { smugglers, coracles, contraband } = this.view;
    const [thrower, catcher] = namedIn(event).map((name) =>
      smugglers.find((it) => it.name === name),
    );
    const start = event.data.path?.[0] ?? end;
    if (!thrower?.at || !isSamePlace(thrower.at, start)) return;
    thrower.contraband -= 1;
    this.#land = () => {
      if (catcher) catcher.contraband += 1;
      else if (!coracles.some(({ at }) => isSamePlace(at, end))) contraband.push(end);
      this.#land = () => {};
    };
  }

  /** @param {GameEvent} event */
  #changeModel({ kind, data: { model: name, survives, spotted } }) {
    const model = this.models().find((each) => each.name === name);
    if (model?.at && survives === false) {
      this.#fallen.set(model.name, model.at);
      Object.assign(model, { at: null, removed: true });
    }
    if (!model || !("seat" in model)) return;
    if (spotted !== undefined) {
      model.markers = model.markers.filter((marker) => marker !== "spotted");
      if (spotted) model.markers.push("spotted");
      if (kind === "given_away") model.markers = model.markers.filter((it) => it !== "hidden");
    }
    model.contraband = Math.max(0, model.contraband + (CONTRABAND_CHANGE[kind] ?? 0));
    if (kind === "deliver") this.view.delivered[model.seat] += 1;
  }

  /** @param {EventData} data */
  #moveCounters({ turn, counter }) {
    const { view } = this;
    if (turn) {
      Object.assign(view, { turn, bag: [...view.bag, ...view.drawn].sort(), drawn: [] });
      for (const smuggler of view.smugglers) smuggler.has_activated = false;
    }
    if (counter === undefined) return;
    view.bag.splice(view.bag.indexOf(counter), 1);
    Object.assign(view, { drawn: [...view.drawn, counter], activated: [], talker: null });
  }

  /** @param {GameEvent} event */
  #followEncounter(event) {
    const { kind } = event;
    const models = Array.from(new Set(namedIn(event)));
    const supporters = kind === "fight" ? (this.encounter?.supporters ?? []) : [];
    if (kind === "talk") this.encounter = { kind: "talk", models, supporters };
    else if (BEGINS_A_FIGHT.includes(kind)) this.encounter = { kind: "fight", models, supporters };
    else if (kind === "support") this.encounter?.supporters.push(models[0]);
    else if (ENDS_AN_ENCOUNTER.includes(kind)) this.encounter = undefined;
  }
}
