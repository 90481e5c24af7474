/** Sends what a player has written: from its form, or with the move that it belongs to. */

import { isRefusal, Refusal } from "../../../table/web/lib/api.js";
import { FieldFault } from "../../../table/web/lib/forms.js";
import { readStored, store } from "../../../table/web/lib/storage.js";
import { ANSWERS, Drafts, everyDraft, occasionOf } from "./drafts.js";
import { firstBlank } from "./fields.js";
import { FORMS, STAKES } from "./forms.js";
import { canBeSent } from "./offers.js";
import { Passage, takesPassage } from "./passage.js";
import { fieldAt, fillFrom, labelWithOwnWords, ownFields, valueToSend } from "./shapes.js";

/** @import { Action, Post } from "../../../table/web/types.js" */
/** @import { Field, Form, Host, Table } from "./types.js" */

const BAD_VALUE = 400;

export class Writer {
  #host;
  #table;
  #onChange;

  /**
   * @param {Host} host
   * @param {() => Table} table The latest.
   * @param {() => void} onChange A draft may have changed.
   */
  constructor(host, table, onChange) {
    this.#host = host;
    this.#table = table;
    this.#onChange = onChange;
    this.passage = new Passage(host, table);
  }

  /** @param {string} input */
  formFor(input) {
    const table = this.#table();
    return FORMS[input](this.#host.reference, table, Number(table.seat));
  }

  /** @param {string} input */
  draftsFor(input) {
    return new Drafts(this.#host, input, occasionOf(this.#table().view));
  }

  /** @param {string} input */
  hasOwnWords(input) {
    return ownFields(this.formFor(input), this.draftsFor(input)).length > 0;
  }

  /** @param {Action} action A ready-made answer. */
  labelOf(action) {
    const input = String(action.fills);
    return labelWithOwnWords(this.formFor(input), this.draftsFor(input), action);
  }

  /** Those that the player has put in the form, if any. */
  stakes() {
    return this.draftsFor("contest").read(STAKES).trim();
  }

  /** Whether a new character has been typed in full, and not saved. */
  isCharacterWaiting() {
    const input = "add_character";
    if (!canBeSent(this.#table(), input) || !this.hasOwnWords(input)) return false;
    return !firstBlank(this.formFor(input), this.draftsFor(input));
  }

  /**
   * Words that were sent are kept for an Undo: until their form is asked for on a later occasion,
   * or anything is struck, which may have been these.
   */
  tidy() {
    const { decision, view, strikes } = this.#table();
    const strikesKey = this.#host.draftKey("strikes seen");
    if (strikes > Number(readStored(strikesKey))) {
      for (const drafts of ANSWERS.flatMap((input) => everyDraft(this.#host, input)))
        if (drafts.answered() !== null && drafts.answered() !== decision?.id) drafts.discard();
      store(strikesKey, String(strikes));
    }
    for (const drafts of decision?.inputs.flatMap(({ id }) => everyDraft(this.#host, id)) ?? []) {
      if (drafts.answered() === null || drafts.answered() === decision?.id) continue;
      if (drafts.occasion === occasionOf(view)) drafts.noteAnswered(null);
      else drafts.discard();
    }
  }

  /**
   * @param {Form} form
   * @param {Drafts} drafts
   * @param {HTMLElement} place Where its fields are.
   */
  async send(form, drafts, place) {
    /** @type {(field: Field, message: string) => FieldFault} */
    const fault = ({ name }, message) =>
      new FieldFault(message, place.querySelector(`[name="${name}"]`));
    const blank = firstBlank(form, drafts);
    if (blank) throw fault(blank.field, blank.message);
    try {
      await (drafts.input === "narrate" ? this.passage.send() : this.#sendValue(form, drafts));
    } catch (error) {
      if (!isRefusal(error, BAD_VALUE)) throw error;
      const { field: path, message } = /** @type {Refusal} */ (error);
      const field = fieldAt(form, drafts, path);
      throw field ? fault(field, message) : error;
    } finally {
      this.#onChange();
    }
  }

  /**
   * @param {Form} form
   * @param {Drafts} drafts
   */
  async #sendValue(form, drafts) {
    const [table, { input }] = [this.#table(), drafts];
    if (!canBeSent(table, input)) throw new Error("That cannot be sent just now.");
    const send = async () => {
      if (!form.hasArrived?.(table.view, drafts))
        await this.#host.send(input, valueToSend(form, drafts));
    };
    const decision = ANSWERS.includes(input) && table.decision;
    await (decision ? drafts.answer(decision.id, send) : drafts.spend(send));
  }

  /**
   * The waiting passage goes first, since the move may end the story.
   * @param {string} id
   * @param {unknown} value
   * @param {Post} post
   */
  async carry(id, value, post) {
    const table = this.#table();
    const { decision } = table;
    const action = decision?.actions.find((each) => each.id === id);
    const own = action && this.#withOwnWords(action);
    if (id === "go_ahead" && this.isCharacterWaiting())
      await this.#sendValue(this.formFor("add_character"), this.draftsFor("add_character"));
    if (takesPassage(table, id)) await this.#sendPassageFirst();
    if (!decision || !own) return post(id, value);
    return own.drafts.answer(decision.id, () => post(own.drafts.input, own.value));
  }

  async #sendPassageFirst() {
    if (!this.passage.waiting()) return;
    try {
      await this.passage.send();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      throw new Error(`Your passage was not sent, so the story waits. ${error.message}`);
    } finally {
      this.#onChange();
    }
  }

  /**
   * A ready-made answer only fills in around what was written. To tap a Status is to prefer it.
   * @param {Action} action
   */
  #withOwnWords({ fills: input, value }) {
    if (!input || input === "status") return undefined;
    const [form, drafts] = [this.formFor(input), this.draftsFor(input)];
    if (input === "contest") return this.stakes() ? { drafts, value: this.stakes() } : undefined;
    if (!this.hasOwnWords(input)) return undefined;
    fillFrom(form, drafts, value);
    return { drafts, value: valueToSend(form, drafts) };
  }
}
