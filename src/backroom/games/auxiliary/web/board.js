/** The Auxiliary Units' board, as the shell sees it. */

import { fillDialog, openDialog } from "../../../table/web/lib/dialog.js";
import { classes, fill, html } from "../../../table/web/lib/dom.js";
import { city } from "./city.js";
import { controls } from "./controls.js";
import { factions } from "./factions.js";
import { flash } from "./flash.js";
import { hands, viewsWithHands } from "./hand.js";
import { cellToken } from "./pieces.js";
import { sceneAfter, sceneOf } from "./scene.js";
import { stage } from "./stage.js";
import { track } from "./track.js";

export { prepare } from "./art.js";

/** @import { BoardHost, GameEvent, Panel, Snapshot } from "../../../table/web/types.js" */
/** @import { Content, Scene, View } from "./types.js" */

const ROUTINE_EVENTS = [
  "place",
  "idle",
  "decline",
  "draw",
  "see",
  "keep",
  "kept",
  "recruit",
  "no_recruit",
  "wake",
  "propaganda",
  "prerequisite",
];

class AuxiliaryBoard {
  /** @type {Scene | undefined} */
  #scene;
  /** @type {Panel | undefined} */
  #handPanel;
  /** @type {{ dialog: HTMLDialogElement, describe: Parameters<Scene["explain"]>[1] } | undefined} */
  #explained;
  /** The player has put aside the cards or the mission that would take the city's place. */
  #isLookingAtCity = false;
  #eventsShown = 0;
  #host;

  /** @param {BoardHost<Content>} host */
  constructor(host) {
    this.#host = host;
  }

  /** @param {Snapshot<View>} table */
  render(table) {
    if (table.decision?.id !== this.#scene?.table.decision?.id) this.#isLookingAtCity = false;
    this.#scene = sceneOf(table, this.#scene, {
      content: this.#host.reference.content,
      cards: this.#host.reference.content.cards,
      act: (id) => this.#host.act(id),
      explain: (title, describe) => this.#explain(title, describe),
    });
    this.#draw(this.#scene);
    this.#drawHands(this.#scene);
  }

  /**
   * @param {GameEvent} event
   * @param {boolean} isStillAsked
   */
  show({ kind, data }, isStillAsked) {
    if (!this.#scene || isStillAsked) return;
    this.#eventsShown += 1;
    this.#scene = sceneAfter(this.#scene, { ...data, kind, key: this.#eventsShown });
    this.#draw(this.#scene);
  }

  /**
   * @param {Snapshot<View>} table
   * @param {number} seat
   */
  badge(table, seat) {
    return cellToken(table.view.factions[seat].colour);
  }

  /** @param {GameEvent} event */
  isRoutine({ kind }) {
    return ROUTINE_EVENTS.includes(kind);
  }

  /** @param {Snapshot<View>} table */
  scores({ view }) {
    return [
      { title: "Influence", values: view.factions.map((faction) => faction.influence) },
      { title: "Missions", values: view.factions.map((faction) => faction.missions_completed) },
      {
        title: "From propaganda",
        values: view.factions.map((faction) => faction.propaganda_influence),
      },
    ];
  }

  /** @param {Scene} scene */
  #draw(scene) {
    const staged = stage(scene);
    if (!staged) this.#isLookingAtCity = false;
    const corner = staged
      ? this.#citySwitch(scene)
      : html("p", { class: "turn" }, "Turn ", html("b", {}, scene.view.turn));
    const middle = staged && !this.#isLookingAtCity ? staged : city(scene);
    const parts = [factions(scene), track(scene), corner, middle, flash(scene)];
    fill(this.#host.board, html("div", { class: "auxiliary" }, parts));
    fill(this.#host.controls, controls(scene));
    if (this.#explained?.dialog.open)
      fillDialog(this.#explained.dialog, ...this.#explained.describe(scene));
  }

  /** @param {Scene} scene */
  #citySwitch(scene) {
    const click = () => {
      this.#isLookingAtCity = !this.#isLookingAtCity;
      this.#draw(scene);
    };
    const staged = scene.view.mission ? "mission" : "cards";
    const className = classes("city-switch", this.#isLookingAtCity && "primary");
    const label = `See the ${this.#isLookingAtCity ? staged : "city"}`;
    return html("button", { type: "button", class: className, click }, label);
  }

  /** @param {Scene} scene */
  #drawHands(scene) {
    const views = viewsWithHands(scene);
    if (views.length === 0) return;
    this.#handPanel ??= this.#host.panel(views.length > 1 ? "Hands" : "Hand", "below");
    fill(this.#handPanel.element, hands(scene));
    this.#handPanel.note(JSON.stringify(views.map(({ hand }) => hand)));
  }

  /** @type {Scene["explain"]} */
  #explain(title, describe) {
    if (!this.#scene) return;
    this.#explained = { dialog: openDialog(title, "details", ...describe(this.#scene)), describe };
  }
}

/**
 * @param {BoardHost<Content>} host
 * @returns {import("../../../table/web/types.js").Board<View>}
 */
export function createBoard(host) {
  return new AuxiliaryBoard(host);
}
