/** What has been typed into one form, kept in the browser for as long as it may be wanted. */

import { drafted, removeFromDraft, setDraft } from "../../../table/web/lib/forms.js";
import { readStored, store, storedKeys } from "../../../table/web/lib/storage.js";

/** @import { Field, Host, View } from "./types.js" */

/** The free inputs that answer a decision. Their drafts belong to one occasion. */
export const ANSWERS = ["sheet", "debts", "setting", "contest", "status"];

/**
 * Which Contest of which scene it is. No decision's form is answered twice in one, but for an Undo
 * or an objection.
 * @param {View} view
 */
export function occasionOf({ scenes_played: scenes, scene }) {
  return `${scenes}.${scene?.contests.length ?? 0}`;
}

export class Drafts {
  #prefix;
  /** Holds the id of the decision that these words answered. */
  #answeredKey;

  /**
   * @param {Host} host
   * @param {string} input The free input that the form is for.
   * @param {string} [occasion] It counts only for one of the `ANSWERS`.
   */
  constructor(host, input, occasion) {
    const name = ANSWERS.includes(input) ? `${input}@${occasion}/` : `${input}.`;
    this.input = input;
    this.occasion = occasion;
    this.#prefix = host.draftKey(name);
    this.#answeredKey = host.draftKey(`answered.${name}`);
  }

  /** @param {Field} field */
  read({ name, initial = "" }) {
    return readStored(this.#prefix + name) ?? initial;
  }

  /**
   * @param {Field} field
   * @param {string} value
   */
  put({ name }, value) {
    setDraft(this.#prefix + name, value);
  }

  /**
   * The same, and other fields follow.
   * @param {Field} field
   * @param {string} value
   */
  write(field, value) {
    this.put(field, value);
    field.changed?.(this, value);
  }

  /** @param {Field} field */
  attributes({ name, initial }) {
    return drafted(this.#prefix + name, initial);
  }

  /** @param {Field[]} fields */
  hasWords(fields) {
    return fields.some((field) => this.read(field).trim() !== "");
  }

  /**
   * Whether it holds words that were typed, and not suggested.
   * @param {Field} field
   */
  isOwn(field) {
    const { choices, prompts = [], firstPrompts = [] } = field;
    const isSuggested = [...prompts, ...firstPrompts].includes(this.read(field));
    return !choices && !isSuggested && this.hasWords([field]);
  }

  isBegun() {
    return storedKeys(this.#prefix).some((key) => readStored(key));
  }

  /**
   * Take out what the table now has. Whatever was typed meanwhile stays.
   * @param {Field} field
   * @param {string} sent
   */
  remove({ name }, sent) {
    removeFromDraft(this.#prefix + name, sent);
  }

  discard() {
    for (const key of storedKeys(this.#prefix)) setDraft(key, null);
    this.noteAnswered(null);
  }

  /**
   * For an aside, which cannot be undone. Forget what was sent, once it has been taken.
   * @param {() => Promise<void>} send
   */
  async spend(send) {
    const sent = storedKeys(this.#prefix).map((key) => [key, readStored(key) ?? ""]);
    await send();
    for (const [key, text] of sent) removeFromDraft(key, text);
  }

  /**
   * For a decision. The words stay, since the move may be undone. They are marked before they go,
   * since the page may be gone before the reply.
   * @param {string} decision
   * @param {() => Promise<void>} send
   */
  async answer(decision, send) {
    this.noteAnswered(decision);
    try {
      await send();
    } catch (error) {
      this.noteAnswered(null);
      throw error;
    }
  }

  answered() {
    return readStored(this.#answeredKey);
  }

  /** @param {string | null} decision */
  noteAnswered(decision) {
    store(this.#answeredKey, decision);
  }
}

/**
 * One for each occasion on which this form was begun.
 * @param {Host} host
 * @param {string} input One of the `ANSWERS`.
 */
export function everyDraft(host, input) {
  const prefix = host.draftKey(`${input}@`);
  const occasions = storedKeys(prefix).map((key) => key.slice(prefix.length).split("/")[0]);
  return [...new Set(occasions)].sort().map((occasion) => new Drafts(host, input, occasion));
}
