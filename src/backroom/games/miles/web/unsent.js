/** Words that were typed for a moment that has passed. Only their writer sees them. */

import { openDialog } from "../../../table/web/lib/dialog.js";
import { html } from "../../../table/web/lib/dom.js";
import { ANSWERS, everyDraft, occasionOf } from "./drafts.js";
import { clipped } from "./names.js";
import { ownFields } from "./shapes.js";

/** @import { Drafts } from "./drafts.js" */
/** @import { FormDialogs } from "./form-dialogs.js" */
/** @import { Host, Table } from "./types.js" */
/** @import { Writer } from "./writer.js" */
/** @typedef {{ drafts: Drafts, title: string, text: string }} Leftover */

export class Unsent {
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
   * A line under the story, for the first of them.
   * @param {Table} table
   * @returns {HTMLElement | false}
   */
  reminder(table) {
    const [leftover] = this.#leftovers(table);
    if (!leftover) return false;
    const attributes = { type: "button", class: "unsent", click: () => this.#open(leftover) };
    return html("button", attributes, html("b", {}, "Not sent: "), clipped(leftover.text));
  }

  /** For the end screen, which hides the box that holds the passage. */
  endButton() {
    if (!this.#writer.passage.waiting()) return [];
    const click = () => this.#forms.open("narrate");
    return [html("button", { type: "button", click }, "Your unsent words…")];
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
    if (outcome) passed.push(this.#writer.draftsFor("add_character"));
    return passed.flatMap((drafts) => {
      const form = this.#writer.formFor(drafts.input);
      const lines = ownFields(form, drafts).map((field) => drafts.read(field).trim());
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
