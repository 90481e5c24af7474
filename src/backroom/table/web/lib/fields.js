/** Labelled menus and fields for forms. */

import { isRefusal, messageOf } from "./api.js";
import { html } from "./dom.js";
import { inWords } from "./format.js";
import { FieldFault } from "./forms.js";
import { LONGEST_NAME } from "./held-seats.js";

const MALFORMED = 422;

/**
 * @param {[value: string, text: string][]} choices
 * @param {string} chosen
 * @param {import("./dom.js").Attributes} [attributes]
 */
export function menu(choices, chosen, attributes = {}) {
  const options = choices.map(([value, text]) => html("option", { key: value, value }, text));
  const select = html("select", attributes, options);
  select.value = chosen;
  return select;
}

/** @param {string[]} values */
export function worded(values) {
  return values.map((value) => /** @type {[string, string]} */ ([value, inWords(value)]));
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  control.id = `setup-${label.toLowerCase().replaceAll(" ", "-")}`;
  return html("div", { class: "field" }, html("label", { for: control.id }, label), control);
}

/** @param {import("./dom.js").Attributes} attributes */
export function nameField(attributes) {
  const usual = { maxlength: LONGEST_NAME, dir: "auto", autocomplete: "nickname" };
  return html("input", { ...usual, ...attributes });
}

/** @param {string} name At an old table, a name and its number may be longer than a new name. */
export function shortened(name) {
  return [...name].slice(0, LONGEST_NAME).join("");
}

/**
 * A refusal of a malformed request, without the name that the request has for the value.
 * @param {unknown} error
 */
export function withoutPlace(error) {
  return inWords(messageOf(error).replace(/^Check [\w.]+: /, ""));
}

/**
 * For a request that sends one field: if it is malformed, that field is marked.
 * @param {Element} control
 * @returns {(error: unknown) => never}
 */
export function blaming(control) {
  return (error) => {
    throw isRefusal(error, MALFORMED) ? new FieldFault(withoutPlace(error), control) : error;
  };
}

/**
 * A listener that takes a double click as one, for a button whose place another then takes.
 * @param {() => void} act
 * @returns {EventListener}
 */
export function once(act) {
  return (event) => {
    if (/** @type {MouseEvent} */ (event).detail <= 1) act();
  };
}
