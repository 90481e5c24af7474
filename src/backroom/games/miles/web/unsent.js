/** Words that were typed for a moment that has passed. Only their writer sees them. */

import { openDialog } from "../../../table/web/lib/dialog.js";
import { fill, html, kept } from "../../../table/web/lib/dom.js";
import { ANSWERS, everyDraft, occasionOf } from "./drafts.js";
import { clipped } from "./names.js";
import { ownFields } from "./shapes.js";

/** @import { Drafts } from "./drafts.js" */
/** @import { FormDialogs } from "./form-dialogs.js" */
/** @import { Host, Table } from "./types.js" */
/** @import { Writer } from "./writer.js" */
/** @typedef {{ drafts: Drafts, title: string, text: string }} Leftover */

const CHANGES_TO_SHEETS = ["add_character", "reword"];

/**
 * @param {string} label
 * @param {string} text
 * @param {() => void} click
 */
function offer(label, text, click) {
  const attributes = { type: "button", class: "unsent", click };
  return html("button", attributes, html("b", {}, `${label}: `), clipped(text));
}

export class Unsent {
  /** All of them, for the end screen, which hides the story. */
  list = kept(html("div", { class: "all-unsent" }));
  #host;
  #writer;
  #forms;
  #redraw;

  /**
   * @param {Host} host
   * @param {Writer} writer
   * @param {FormDialogs} forms
   * @param {() => void} redraw
   */
  constructor(host, writer, forms, redraw) {
    this.#host = host;
    this.#writer = writer;
    this.#forms = forms;
    this.#redraw = redraw;
  }

  /**
   * A line under the story, for the first of them. The end screen's list is brought up to date too.
   * @param {Table} table
   * @returns {HTMLElement | false}
   */
  reminder(table) {
    const leftovers = this.#leftovers(table);
    if (table.outcome) this.#listAll(leftovers);
    const [first] = leftovers;
    if (!first) return false;
    const label = leftovers.length > 1 ? `Not sent, 1 of ${leftovers.length}` : "Not sent";
    return offer(label, first.text, () => this.#open(first));
  }

  /** @param {Leftover[]} leftovers */
  #listAll(leftovers) {
    const passage = this.#writer.passage.waiting();
    const buttons = leftovers.map((it) => offer(it.title, it.text, () => this.#open(it)));
    if (passage) buttons.unshift(offer("A passage", passage, () => this.#forms.open("narrate")));
    fill(this.list, buttons.length > 0 && html("h3", {}, "Your unsent words"), buttons);
  }

  /**
   * @param {Table} table
   * @returns {Leftover[]}
   */
  #leftovers({ view, outcome, seat, is_replay: isReplay }) {
    if (seat === null || isReplay) return [];
    const passed = ANSWERS.flatMap((input) => everyDraft(this.#host, input)).filter(
      (drafts) => drafts.answered() === null && (outcome || drafts.occasion !== occasionOf(view)),
    );
    if (outcome) passed.push(...CHANGES_TO_SHEETS.map((input) => this.#writer.draftsFor(input)));
    return passed.flatMap((drafts) => {
      if (!drafts.isBegun()) return [];
      const form = this.#writer.formFor(drafts.input);
      const lines = ownFields(form, drafts)
        .filter((field) => drafts.read(field) !== field.initial)
        .map((field) => drafts.read(field).trim());
      return lines.length > 0 ? { drafts, title: form.title, text: lines.join("\n") } : [];
    });
  }

  /** @param {Leftover} leftover */
  #open({ drafts, title, text }) {
    const discard = () => {
      drafts.discard();
      dialog.close();
      this.#redraw();
    };
    const narrate = () => {
      if (drafts.isBegun()) this.#writer.passage.add(text); // unless another tab has done so
      discard();
      this.#forms.open("narrate");
    };
    const dialog = openDialog(
      `${title}, not sent`,
      "leftover",
      html("p", { class: "hint" }, "The story moved on while you wrote. Only you can see this."),
      html("blockquote", { dir: "auto" }, text),
      html(
        "div",
        { class: "row" },
        html("button", { type: "button", click: discard }, "Throw it away"),
        html("button", { type: "button", class: "primary", click: narrate }, "Make it a passage…"),
      ),
    );
  }
}
