/** What every form needs: sending once, marking the faulty field, and drafts that outlast a reload. */

import { messageOf, onServerBack, Unreachable } from "./api.js";
import { fill, html, kept } from "./dom.js";
import { readStored, store } from "./storage.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field */

/** Safari ends an input method's composition before its Enter arrives. Only this code tells. */
const KEY_OF_AN_INPUT_METHOD = 229;

/** A fault that lies in one field of a form. */
export class FieldFault extends Error {
  /**
   * @param {string} message
   * @param {Element | null | undefined} field
   */
  constructor(message, field) {
    super(message);
    this.field = field;
  }
}

/** @param {KeyboardEvent} event */
export function isForInputMethod(event) {
  return event.isComposing || event.keyCode === KEY_OF_AN_INPUT_METHOD;
}

/** @param {Element} field */
function markFault(field) {
  field.setAttribute("aria-invalid", "true");
  field.closest("details")?.setAttribute("open", "");
  if (field instanceof HTMLElement) field.focus({ preventScroll: true });
  field.scrollIntoView({ block: "center" });
}

/**
 * A kept form that is sent once at a time, and says by its button why it was refused.
 * @param {object} parts
 * @param {import("./dom.js").Child[]} parts.fields
 * @param {string} parts.label Of its button.
 * @param {() => Promise<unknown>} parts.send It may reject with a `FieldFault`.
 * @param {import("./dom.js").Child[]} [parts.beside] More buttons.
 * @param {string} [parts.className]
 */
export function sendingForm({ fields, label, send, beside = [], className }) {
  const problem = html("p", { class: "error", role: "alert" });
  const clearFaults = () => {
    problem.textContent = "";
    for (const field of form.querySelectorAll("[aria-invalid]"))
      field.removeAttribute("aria-invalid");
  };
  /** @param {Event} event */
  const submit = async (event) => {
    event.preventDefault();
    if (form.hasAttribute("aria-busy")) return;
    form.setAttribute("aria-busy", "true");
    clearFaults();
    try {
      checkFields(form);
      await send();
    } catch (error) {
      problem.textContent = messageOf(error);
      problem.toggleAttribute("data-unreachable", error instanceof Unreachable);
      if (error instanceof FieldFault && error.field) markFault(error.field);
    }
    form.removeAttribute("aria-busy");
  };
  /** @param {Event} event */
  const keydown = (event) => {
    if (event instanceof KeyboardEvent && event.key === "Enter" && isForInputMethod(event))
      event.preventDefault();
  };
  const buttons = html(
    "div",
    { class: "row" },
    beside,
    html("button", { class: "primary" }, label),
  );
  const form = html(
    "form",
    { class: className, novalidate: true, submit, keydown, input: clearFaults },
    fields,
    html("div", { class: "form-end" }, problem, buttons),
  );
  return kept(form);
}

/**
 * For a `sendingForm` whose purpose can change or lapse while it is open.
 * @param {Element} form Or what holds it.
 * @param {string} label
 * @param {boolean} canSend
 */
export function showButton(form, label, canSend) {
  const button = form.querySelector(".form-end .row > :last-child");
  if (!button) return;
  fill(button, label);
  button.classList.toggle("primary", canSend);
  button.toggleAttribute("disabled", !canSend);
}

/** @param {HTMLFormElement} form */
function checkFields(form) {
  const field = /** @type {Field | null} */ (form.querySelector(":not(fieldset):invalid"));
  if (!field) return;
  const name = field.getAttribute("aria-label") ?? field.labels?.[0]?.textContent;
  throw new FieldFault(`${name}: ${field.validationMessage}`, field);
}

/**
 * The attributes of a field whose text is kept in the browser, and is the same in every tab.
 * @param {string} key
 * @param {string} [initial]
 * @returns {import("./dom.js").Attributes}
 */
export function drafted(key, initial = "") {
  return {
    "data-draft": key,
    value: readStored(key) ?? initial,
    input: ({ currentTarget }) => store(key, /** @type {Field} */ (currentTarget).value),
  };
}

/**
 * @param {string} key
 * @param {string | null} text Null forgets the draft, and empties its field.
 */
export function setDraft(key, text) {
  store(key, text);
  showDraft(key, text);
}

/**
 * Take what the server now has out of a draft. Whatever was typed meanwhile stays.
 * @param {string} key
 * @param {string} sent
 */
export function removeFromDraft(key, sent) {
  const draft = readStored(key) ?? "";
  if (draft.startsWith(sent)) setDraft(key, draft.slice(sent.length) || null);
}

/**
 * @param {string} key
 * @param {string | null} text
 */
function showDraft(key, text) {
  /** @type {NodeListOf<Field>} */
  const fields = document.querySelectorAll(`[data-draft="${CSS.escape(key)}"]`);
  for (const field of fields) field.value = text ?? "";
}

addEventListener("storage", ({ key, newValue }) => key && showDraft(key, newValue));
onServerBack(() => {
  for (const problem of document.querySelectorAll("[data-unreachable]")) problem.textContent = "";
});
