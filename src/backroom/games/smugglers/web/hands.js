/** What a tap or a drag on the map means. */

import { DOUBLE_TAP_MS } from "../../../table/web/lib/double-tap.js";
import { pieceAimedAt, pieceAt } from "./pointing.js";
import { distance } from "./points.js";
import { pieceName, targetOf } from "./scene.js";

/** @import { Draft } from "./draft.js" */
/** @import { Piece, Scene } from "./scene.js" */
/** @import { Point } from "./types.js" */

/**
 * @typedef {object} Board
 * @property {() => Scene} scene
 * @property {() => Draft | undefined} draft
 * @property {() => number} growth How many times life size the figures are drawn.
 * @property {(id: string) => void} act
 * @property {(model: Piece | undefined) => void} inspect Shows a model's card, or none.
 */

/** In each method, `reach` is a fingertip, in inches. */
export class Hands {
  /** @type {number | undefined} The marker that a drag would move. */
  #markerPressed;
  #deafUntil = 0;
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  /**
   * Where the piece is that a drag from here would move: the end of the plan, the model that
   * makes it, or a marker. If there is none, the drag pans.
   * @param {Point} point
   * @param {number} reach
   */
  grab(point, reach) {
    const [scene, draft] = [this.#board.scene(), this.#board.draft()];
    this.#markerPressed = undefined;
    if (!draft) return undefined;
    const end = draft.answer.path?.at(-1);
    if (end && distance(end, point) < Math.max(reach, draft.model.radius)) return end;
    this.#markerPressed = this.#markerAt(point, reach);
    if (this.#markerPressed) return scene.view.markers[this.#markerPressed - 1];
    if (draft.input === "diversion") return undefined;
    return this.#pieceAt((name) => name === draft.model.name, point, reach)?.at;
  }

  /**
   * @param {Point} base Where the piece has been dragged to.
   * @param {Point} finger
   * @param {number} reach
   */
  drag(base, finger, reach) {
    const draft = this.#board.draft();
    if (!draft) return;
    this.#board.inspect(undefined);
    if (this.#markerPressed && this.#markerPressed !== draft.marker)
      draft.chooseMarker(this.#markerPressed);
    const piece = pieceAimedAt(this.#targets(draft), { finger, base }, reach, this.#board.growth());
    draft.aim(piece?.at ?? base, piece?.target);
  }

  /**
   * A tap on a piece that is lit takes its action. Any other aims the plan, and shows a model's card.
   * @param {Point} finger
   * @param {number} reach
   * @param {string} [labelled] The piece whose label is there. A figure may stand in front of it.
   */
  tap(finger, reach, labelled) {
    if (performance.now() < this.#deafUntil) return;
    const [scene, draft] = [this.#board.scene(), this.#board.draft()];
    const isOnFigure = this.#pieceAt((name) => this.#isStanding(name), finger, 0);
    const [point = finger] =
      isOnFigure || draft?.input === "haul" ? [] : scene.placesOf([labelled]);
    /** @param {string | undefined} name */
    const actionOn = (name) => name && scene.actions.find((action) => targetOf(action) === name);
    const lit = this.#pieceAt(actionOn, point, reach);
    const nearest = this.#pieceAt((name) => actionOn(name) || this.#isStanding(name), point, reach);
    // A figure may be standing in front of a lit Coracle or token.
    const piece = lit?.height === 0 ? lit : nearest;
    const [action, marker] = [actionOn(piece?.name), this.#markerAt(point, reach)];
    if (action) {
      this.#deafUntil = performance.now() + DOUBLE_TAP_MS;
      this.#board.act(action.id);
    } else if (marker) {
      this.#board.inspect(undefined);
      draft?.chooseMarker(marker);
    } else if (draft) this.#tapWhilePlanning(draft, point, reach);
    else this.#board.inspect(piece);
  }

  /**
   * The model's own figure means staying put. One that is off the table is only looked at.
   * @param {Draft} draft
   * @param {Point} point
   * @param {number} reach
   */
  #tapWhilePlanning(draft, point, reach) {
    const [scene, targets] = [this.#board.scene(), this.#targets(draft)];
    const figures = scene.pieces().filter(({ name }) => this.#isStanding(name));
    const places = { finger: point, base: point };
    const piece = pieceAimedAt([...figures, ...targets], places, reach, this.#board.growth());
    const target = targets.find(({ name }) => name === piece?.name);
    const model = scene.models().find(({ name }) => name === piece?.name);
    this.#board.inspect(model && piece);
    if (target) draft.aim(target.at, target.target);
    else if (!model || (model.at && draft.input === "step_away")) draft.aim(point);
    else if (model.at && draft.isPath()) draft.aim(model.at);
  }

  /**
   * A step away is so short that figures hide most of the places where it could end.
   * @param {Draft} draft
   */
  #targets(draft) {
    const all = draft.isPath() || draft.input === "throw" ? this.#board.scene().targets() : [];
    return draft.input === "step_away" ? all.filter(({ height }) => height === 0) : all;
  }

  /** @param {string} name */
  #isStanding(name) {
    const models = this.#board.scene().models();
    return models.some((model) => model.name === name && !model.removed);
  }

  /**
   * @param {(name: string) => unknown} isWanted
   * @param {Point} point
   * @param {number} reach
   */
  #pieceAt(isWanted, point, reach) {
    const pieces = this.#board.scene().pieces();
    const wanted = pieces.filter(({ name }) => isWanted(name));
    return pieceAt(wanted, point, reach, this.#board.growth());
  }

  /**
   * Its number, in a Diversion.
   * @param {Point} point
   * @param {number} reach
   */
  #markerAt(point, reach) {
    if (this.#board.draft()?.input !== "diversion") return undefined;
    const names = this.#board.scene().view.markers.map((_, place) => pieceName("marker", place));
    const piece = this.#pieceAt((name) => names.includes(name), point, reach);
    return piece && names.indexOf(piece.name) + 1;
  }
}
