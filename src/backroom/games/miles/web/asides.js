/** The bar under the story: narration, and whatever else may be done out of turn. */

import { confirmDialog, formDialog, openDialog } from "../../../table/web/lib/dialog.js";
import { classes, fill, html, kept, spoken } from "../../../table/web/lib/dom.js";
import { FieldFault, sendingForm, showButton } from "../../../table/web/lib/forms.js";
import { goOnAtEnter } from "./fields.js";
import { PASSAGE } from "./forms.js";
import { clipped, isolated } from "./names.js";
import { isOffered } from "./offers.js";
import { takesPassage } from "./passage.js";

/** @import { FormDialogs } from "./form-dialogs.js" */
/** @import { Host, Table } from "./types.js" */
/** @import { Writer } from "./writer.js" */

/** In the order of the menu. */
const IN_THE_MENU = ["object", "add_character", "reword", "propose_ending"];
export const STRIKE_WORDS = "Strike words…";
const BETWEEN_SCENES = {
  object: "Object to the Status",
  add_character: "Add a character",
  propose_ending: "Propose the ending",
};

/**
 * What will become of a passage that is left waiting.
 * @param {Table} table
 */
function fateOfPassage(table) {
  if (!isOffered(table, "narrate")) return "Not sent";
  const [answer] = table.decision?.actions ?? [];
  const isHeldBack = answer && !takesPassage(table, answer.id);
  return isHeldBack ? "Waits until you reveal your side" : "Goes with your next move";
}

/**
 * Nobody need propose an ending that is coming anyway.
 * @param {Table} table
 * @param {string} input
 */
function isWorthOffering(table, input) {
  const isNeedless = input === "propose_ending" && table.view.between_scenes?.ending;
  return isOffered(table, input) && !isNeedless;
}

export class Asides {
  #boxPlace = kept(html("div", { class: "box-place" }));
  #host;
  #writer;
  #passage;
  #forms;
  #composer;

  /**
   * @param {Host} host
   * @param {Writer} writer
   * @param {FormDialogs} forms
   */
  constructor(host, writer, forms) {
    const { passage } = writer;
    this.#host = host;
    this.#writer = writer;
    this.#passage = passage;
    this.#forms = forms;
    const send = async () => {
      if (passage.waiting())
        await writer.send(writer.formFor("narrate"), passage.drafts, this.#composer);
    };
    const parts = {
      className: "composer",
      fields: [],
      beside: [this.#boxPlace],
      label: "Send",
      send,
    };
    /** @type {HTMLFormElement} */
    const composer = sendingForm(parts);
    this.#composer = composer;
  }

  /**
   * The styles show either the box to narrate in, or the button that gives it the whole screen.
   * @param {Table} table
   * @returns {HTMLElement | false}
   */
  bar(table) {
    const draft = this.#passage.waiting();
    if (!isOffered(table, "narrate") && !draft) return false;
    fill(this.#boxPlace, this.#box());
    showButton(this.#composer, this.#passage.label(), true);
    const pause = isOffered(table, "go_on") ? "go_on" : "pause";
    return html(
      "div",
      { class: "asides" },
      draft !== "" && html("small", { class: "fate" }, fateOfPassage(table)),
      html(
        "button",
        {
          type: "button",
          key: "menu",
          click: () => this.#openMenu(table),
        },
        "Out of turn…",
      ),
      html(
        "button",
        {
          type: "button",
          key: "pause",
          disabled: !isOffered(table, pause),
          click: () => this.#host.act(pause, true),
        },
        pause === "pause" ? "Pause" : "Resume",
      ),
      html(
        "button",
        {
          type: "button",
          class: classes("narrate", draft && "begun"),
          click: () => this.#forms.open("narrate"),
        },
        draft !== "" && spoken("Narrate: "),
        clipped(draft || "Narrate…"),
      ),
      this.#composer,
    );
  }

  #box() {
    return html("textarea", {
      ...this.#passage.drafts.attributes(PASSAGE),
      name: PASSAGE.name,
      rows: PASSAGE.rows,
      dir: "auto",
      autocomplete: "off",
      placeholder: PASSAGE.label,
      "aria-label": PASSAGE.label,
      keydown: goOnAtEnter,
    });
  }

  /**
   * The buttons for what can be done only now.
   * @param {Table} table
   */
  betweenScenes(table) {
    if (!table.view.between_scenes && table.view.step !== "choose_target") return [];
    const isBegun = this.#writer.draftsFor("add_character").isBegun();
    const labels = { ...BETWEEN_SCENES, ...(isBegun && { add_character: "Finish the character" }) };
    return Object.entries(labels)
      .filter(([id]) => isWorthOffering(table, id))
      .map(([id, label]) =>
        html("button", { type: "button", key: id, click: () => this.#begin(id, table) }, label),
      );
  }

  /** @param {Table} table */
  #openMenu(table) {
    const offered = IN_THE_MENU.filter((input) => isWorthOffering(table, input)).flatMap((input) =>
      table.side_inputs.filter(({ id }) => id === input),
    );
    /** @type {(label: string, begin: () => void) => HTMLElement} */
    const button = (label, begin) => {
      const click = () => {
        dialog.close();
        begin();
      };
      return html("button", { type: "button", click }, label);
    };
    const dialog = openDialog(
      "Out of turn",
      "button-list",
      ...offered.map(({ id, label }) => button(label, () => this.#begin(id, table))),
      button(STRIKE_WORDS, () => this.#host.offerToStrike()),
    );
  }

  /**
   * @param {string} input
   * @param {Table} table
   */
  #begin(input, table) {
    if (input === "object") this.#object(table);
    else if (input === "propose_ending") this.#proposeEnding();
    else this.#forms.open(input);
  }

  /** @param {Table} table */
  #object({ view: { claims }, seats }) {
    const list = kept(html("fieldset", { class: "claims" }));
    const radios = claims.map(({ id, text }) =>
      html(
        "label",
        { class: "setting" },
        html("input", { type: "radio", name: "claim", value: id, checked: claims.length === 1 }),
        html("span", {}, isolated(`That ${text}`)),
      ),
    );
    fill(list, html("legend", {}, "What do you doubt?"), radios);
    const judge = seats.length === 2 ? "a coin is tossed" : "the table decides";
    const hint = `Whoever said so takes it back, or ${judge}. A bot gives way.`;
    const send = async () => {
      const chosen = list.querySelector(":checked")?.getAttribute("value");
      if (!chosen) throw new FieldFault("Choose what you doubt.", list.querySelector("input"));
      await this.#host.send("object", chosen);
    };
    const fields = [list, html("p", { class: "hint" }, hint)];
    formDialog("An objection", "writing whole", { fields, label: "Object", send });
  }

  #proposeEnding() {
    const text = "If everyone agrees, the epilogues begin.";
    confirmDialog("End the story here?", text, "Propose it", () =>
      this.#host.send("propose_ending", true),
    );
  }
}
