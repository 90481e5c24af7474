/** Opens a form, and keeps it up to date with the table behind it. */

import { choiceButton } from "../../../table/web/lib/choices.js";
import { formDialog } from "../../../table/web/lib/dialog.js";
import { fill, html, kept } from "../../../table/web/lib/dom.js";
import { showButton } from "../../../table/web/lib/forms.js";
import { announceInput, sectionOf, suggestTheRest } from "./fields.js";
import { canBeSent, isOffered, readyMadeFor } from "./offers.js";
import { offerScenes } from "./scene-cards.js";
import { fillFrom, labelWithOwnWords, ownFields } from "./shapes.js";

/** @import { Action } from "../../../table/web/types.js" */
/** @import { Drafts } from "./drafts.js" */
/** @import { Form, Host, Table } from "./types.js" */
/** @import { Writer } from "./writer.js" */

export const FILLS_IN = "Keeps your words, and fills in the rest";

/**
 * Why a form cannot be sent.
 * @param {Table} table
 * @param {string} input
 */
function hindrance(table, input) {
  const { outcome, view } = table;
  if (outcome) return "The story is over";
  if (view.step === "pause") return "The story is paused";
  if (view.disputed) return "An objection is being settled";
  return isOffered(table, input) ? "You have no Scene Point to call with" : "The game has moved on";
}

/**
 * What somebody who cannot see the table behind a form needs to know of it.
 * @param {Table} table
 * @param {string} input
 * @param {string} [known] The decision that was open when the form was.
 */
function newsFor(table, input, known) {
  const { decision } = table;
  const isAskedElse = decision && decision.id !== known && decision.inputs[0]?.id !== input;
  const turn = isAskedElse ? `Your move: ${decision.prompt}` : "";
  return canBeSent(table, input)
    ? turn
    : `${hindrance(table, input)}. Your words are kept. ${turn}`;
}

export class FormDialogs {
  /** Redraws the open form. */
  refresh = () => {};
  #host;
  #writer;
  #table;
  #onChange;

  /**
   * @param {Host} host
   * @param {Writer} writer
   * @param {() => Table} table The latest.
   * @param {() => void} onChange A draft may have changed.
   */
  constructor(host, writer, table, onChange) {
    this.#host = host;
    this.#writer = writer;
    this.#table = table;
    this.#onChange = onChange;
  }

  /** @param {string} input */
  open(input) {
    const writer = this.#writer;
    const drafts = writer.draftsFor(input);
    let form = writer.formFor(input);
    const known = this.#table().decision?.id;
    const body = kept(html("div", { class: "fields", input: () => draw() }));
    const news = kept(html("p", { class: "news", role: "status" }));
    /** @type {string | undefined} */
    let readyMade;
    /** @param {Action} action It is sent as the form is, so a refusal is shown in the same place. */
    const take = (action) => {
      if (ownFields(form, drafts).length > 0) fillFrom(form, drafts, action.value);
      else readyMade = action.id;
      body.closest("form")?.requestSubmit();
      readyMade = undefined;
    };
    const draw = () => {
      const table = this.#table();
      if (input === "reword") form = writer.formFor(input); // the sheets' words may have been struck
      fill(
        body,
        input === "narrate" && this.#latestPassage(),
        input === "setting" && this.#scenesButton(form, drafts, body),
        form.sections.map((section) => sectionOf(form, drafts, section)),
        input !== "setting" && this.#readyMade(form, drafts, take),
      );
      fill(news, newsFor(table, input, known) || null);
      if (input === "narrate") showButton(dialog, writer.passage.label(), true);
      else showButton(dialog, form.button, canBeSent(table, input));
    };
    const click = () => {
      suggestTheRest(form, drafts);
      announceInput(body);
    };
    const hasBlanks = form.sections[0].fields.length > 1 && input !== "reword";
    const dialog = formDialog(form.title, "writing whole", {
      fields: [body],
      label: form.button,
      beside: [news, hasBlanks && html("button", { type: "button", click }, "Suggest the rest")],
      send: () =>
        readyMade ? this.#host.send(readyMade, undefined) : writer.send(form, drafts, body),
    });
    draw();
    /** @type {HTMLElement | null} */ (body.querySelector("[autofocus]"))?.focus();
    this.refresh = draw;
    dialog.addEventListener("close", () => {
      if (this.refresh === draw) this.refresh = () => {};
      this.#onChange();
    });
  }

  /** The three scenes by themselves. One can be opened as it is, or taken into the form. */
  suggestScenes() {
    const [form, drafts] = [this.#writer.formFor("setting"), this.#writer.draftsFor("setting")];
    const scenes = readyMadeFor(this.#table(), "setting");
    return offerScenes(scenes, form, drafts, () => this.open("setting"), this.#host.act);
  }

  /**
   * @param {Form} form
   * @param {Drafts} drafts
   * @param {HTMLElement} body
   */
  #scenesButton(form, drafts, body) {
    const scenes = readyMadeFor(this.#table(), "setting");
    const click = () => offerScenes(scenes, form, drafts, () => announceInput(body));
    const attributes = { type: "button", class: "scenes-button", disabled: !scenes.length, click };
    return html("button", attributes, "Suggest a scene…");
  }

  /**
   * A form of one field has no blanks left for them, once it has words.
   * @param {Form} form
   * @param {Drafts} drafts
   * @param {(action: Action) => void} take
   */
  #readyMade(form, drafts, take) {
    const { fields } = form.sections[0];
    if (fields.length === 1 && drafts.hasWords(fields)) return false;
    const isMixed = ownFields(form, drafts).length > 0;
    const buttons = readyMadeFor(this.#table(), drafts.input)
      .filter((action) => form.suits?.(action, drafts) !== false)
      .map((action) => ({ ...action, label: labelWithOwnWords(form, drafts, action) }))
      .map((action) => (isMixed ? { ...action, detail: { note: FILLS_IN } } : action))
      .map((action) => choiceButton(action, () => take(action), true));
    const heading = html("h3", {}, "Or, ready made");
    return buttons.length > 0 && html("div", { class: "ready-made" }, heading, buttons);
  }

  /** The others write on while the story is out of sight. */
  #latestPassage() {
    const latest = this.#host.history().findLast(({ kind }) => kind === "narrate");
    const attributes = { class: "latest-passage", dir: "auto", tabindex: 0 };
    const nothing = `Nothing has been narrated ${this.#host.earlier.exists() ? "lately" : "yet"}.`;
    return html("blockquote", attributes, latest?.words.at(-1) ?? nothing);
  }
}
