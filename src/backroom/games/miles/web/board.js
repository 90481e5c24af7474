/** 20.6 Miles' table, as the shell sees it: the story, under a strip that shows the scene. */

import { fill, html } from "../../../table/web/lib/dom.js";
import { seal } from "../../../table/web/lib/seal.js";
import { Asides, STRIKE_WORDS } from "./asides.js";
import { Controls } from "./controls.js";
import { FormDialogs } from "./form-dialogs.js";
import { changeSinceTheCall } from "./manoeuvres.js";
import { adoptOldDrafts } from "./old-drafts.js";
import { newsOfPapers, papers } from "./papers.js";
import { eventsThatStand, Story } from "./story.js";
import { strip } from "./strip.js";
import { Unsent } from "./unsent.js";
import { Writer } from "./writer.js";

/** @import { Board, GameEvent, Post } from "../../../table/web/types.js" */
/** @import { Host, Table, View } from "./types.js" */

const ROUTINE = ["sheet", "vote", "chosen", "enter", "pass", "active"];

/**
 * The view with a side, a result or a Victory that has just been told, ahead of the next table.
 * @param {View} before
 * @param {GameEvent} event
 */
function withEvent(before, { kind, data }) {
  const view = structuredClone(before);
  const { scene } = view;
  const seat = Number(data.seat);
  if (scene && kind === "reveal") {
    Object.assign(scene.parts[seat], { side: data.side, is_revealed: true });
    scene.piles[data.side === scene.framer ? 0 : 1] += Number(data.points);
  } else if (scene && kind === "result") {
    scene.contests.push([data.framer, data.target, data.winner].map(Number));
    view.step = null;
  } else if (kind === "victory") {
    view.organizations[seat].victories = (view.organizations[seat].victories ?? 0) + 1;
  }
  return view;
}

class MilesBoard {
  /** @type {Table | undefined} As it was last rendered. */
  #table;
  /** @type {View | undefined} With the events that have been shown since. */
  #shown;
  #host;
  #panel;
  #story;
  #writer;
  #forms;
  #unsent;
  #asides;
  #controls;

  /** @param {Host} host */
  constructor(host) {
    const redraw = () => this.#draw();
    this.#host = host;
    this.#panel = host.panel("Sheets", "beside");
    this.#story = new Story(host);
    const table = () => /** @type {Table} */ (this.#table);
    this.#writer = new Writer(host, table, redraw);
    this.#forms = new FormDialogs(host, this.#writer, table, redraw);
    this.#unsent = new Unsent(host, this.#writer, this.#forms, redraw);
    this.#asides = new Asides(host, this.#writer, this.#forms);
    const parts = { writer: this.#writer, forms: this.#forms, asides: this.#asides };
    this.#controls = new Controls(host, parts, redraw);
    host.board.addEventListener("input", redraw);
    addEventListener("storage", redraw); // a draft has changed in another tab
  }

  /** @param {Table} table */
  render(table) {
    const isSeated = table.seat !== null && !table.is_replay;
    if (!this.#table && isSeated) adoptOldDrafts(this.#host, table);
    this.#table = table;
    this.#shown = table.view;
    if (isSeated) this.#writer.tidy();
    this.#draw();
    this.#story.render(table);
    const click = () => this.#host.offerToStrike();
    const strike = isSeated && html("button", { type: "button", click }, STRIKE_WORDS);
    fill(this.#panel.element, papers(table, this.#host.reference.content, strike));
    this.#panel.note(newsOfPapers(table.view));
  }

  /** @param {GameEvent} event */
  show(event) {
    if (!this.#table || !this.#shown) return;
    this.#shown = withEvent(this.#shown, event);
    this.#draw();
    this.#story.render(this.#table);
  }

  /**
   * @param {string} id
   * @param {unknown} value
   * @param {Post} post
   */
  carry(id, value, post) {
    return this.#writer.carry(id, value, post);
  }

  /** @param {string | null} action */
  point(action) {
    const decision = this.#table?.decision;
    const suggested = decision?.actions.find(({ id }) => id === action);
    if (decision && suggested) this.#controls.point(decision, suggested);
    this.#draw();
  }

  #draw() {
    const [table, view] = [this.#table, this.#shown];
    if (!table || !view) return;
    const { board, controls, reference } = this.#host;
    const change = changeSinceTheCall(table, eventsThatStand(this.#host));
    const scene = strip({ ...table, view }, reference, {
      ownStakes: this.#writer.stakes(),
      change,
    });
    const [unsent, bar] = [this.#unsent.reminder(table), this.#asides.bar(table)];
    fill(board, html("div", { class: "miles" }, scene, this.#story.element, unsent, bar));
    fill(controls, this.#controls.describe(table, change !== undefined));
    this.#forms.refresh();
  }

  /** @param {GameEvent} event */
  isForLog(event) {
    return event.kind !== "narrate";
  }

  /** @param {GameEvent} event */
  isRoutine(event) {
    return ROUTINE.includes(event.kind);
  }

  endNotice() {
    return this.#unsent.list;
  }

  /** @type {Board["badge"]} */
  badge(_, seat) {
    return seal(seat);
  }

  /** @param {Table} table */
  scores({ view }) {
    return [
      { title: "Organization", values: view.organizations.map((sheet) => sheet.name) },
      { title: "Victories", values: view.organizations.map((sheet) => sheet.victories ?? 0) },
    ];
  }
}

/**
 * @param {Host} host
 * @returns {Board<View>}
 */
export function createBoard(host) {
  return new MilesBoard(host);
}
