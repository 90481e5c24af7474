/** Draws a form's fields from its drafts, fills them from the prompts, and finds a blank one. */

import { classes, html } from "../../../table/web/lib/dom.js";
import { isForInputMethod } from "../../../table/web/lib/forms.js";
import { clipped } from "./names.js";
import { fillFrom, isAsDealt, sectionsToSend, spreadOver } from "./shapes.js";

/** @import { Drafts } from "./drafts.js" */
/** @import { Field, Form, Section } from "./types.js" */

/** @param {number} count */
function randomBelow(count) {
  return Math.floor(Math.random() * count);
}

/** @param {Form} form */
function fieldsOf(form) {
  return form.sections.flatMap(({ fields }) => fields);
}

/**
 * A prompt that the form does not hold yet, while there are any.
 * @param {Form} form
 * @param {Drafts} drafts
 * @param {Field} field
 */
function suggest(form, drafts, field) {
  const used = fieldsOf(form).map((each) => drafts.read(each));
  const { prompts = [], firstPrompts = [] } = field;
  const lists = drafts.hasWords([field]) ? [prompts] : [firstPrompts, prompts];
  const fresh = lists.map((list) => list.filter((prompt) => !used.includes(prompt)));
  const offered = fresh.find((list) => list.length > 0) ?? prompts;
  drafts.write(field, offered[randomBelow(offered.length)]);
}

/**
 * The one of which the form holds most already.
 * @param {Form} form
 * @param {Drafts} drafts
 * @param {unknown[]} wholes
 */
function nearestWhole(form, drafts, wholes) {
  /** @param {unknown} whole */
  const likeness = (whole) =>
    spreadOver(form, whole).filter(([field, text]) => !field.choices && drafts.read(field) === text)
      .length;
  return [...wholes].sort((a, b) => likeness(b) - likeness(a))[0];
}

/**
 * Fill in every blank. A character of whom nothing was written also gets Attributes at random.
 * @param {Form} form
 * @param {Drafts} drafts
 */
export function suggestTheRest(form, drafts) {
  if (form.wholes) fillFrom(form, drafts, nearestWhole(form, drafts, form.wholes));
  for (const { fields, spread = [] } of form.sections) {
    if (isAsDealt(drafts, spread) && !drafts.hasWords(fields))
      for (const field of spread)
        drafts.write(field, drafts.read(spread[randomBelow(spread.length)]));
    for (const field of fields)
      if (field.prompts && !drafts.hasWords([field])) suggest(form, drafts, field);
  }
}

/**
 * A suggestion counts as typing: its form is redrawn, and drops any refusal.
 * @param {EventTarget | null} within
 */
export function announceInput(within) {
  within?.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {Event} event */
export function goOnAtEnter(event) {
  if (!(event instanceof KeyboardEvent) || event.key !== "Enter") return;
  const isNewLine = event.shiftKey && event.currentTarget instanceof HTMLTextAreaElement;
  if (isNewLine || isForInputMethod(event)) return;
  event.preventDefault();
  const field = /** @type {HTMLInputElement} */ (event.currentTarget);
  const all = /** @type {HTMLElement[]} */ ([
    ...(field.form?.querySelectorAll("input, textarea") ?? []),
  ]);
  const next = all[all.indexOf(field) + 1];
  next?.closest("details")?.setAttribute("open", "");
  if (next) next.focus();
  else if (!event.repeat) field.form?.requestSubmit();
}

/**
 * @param {Form} form
 * @param {Drafts} drafts
 * @param {Field} field
 */
function control(form, drafts, field) {
  const attributes = {
    ...drafts.attributes(field),
    name: field.name,
    "aria-label": field.label ?? field.name,
    autocomplete: "off", // or the browser would offer one player's words to the next
    /** @param {Event} event */
    input: ({ currentTarget }) =>
      drafts.write(field, /** @type {HTMLInputElement} */ (currentTarget).value),
  };
  if (field.choices) {
    const options = field.choices.map(([value, text]) => html("option", { value }, text));
    return html("select", attributes, options);
  }
  const isLast = field === fieldsOf(form).at(-1);
  return html(field.rows ? "textarea" : "input", {
    ...attributes,
    dir: "auto",
    autocapitalize: field.isPhrase && "none",
    rows: field.rows,
    autofocus: field.hasParagraphs,
    placeholder: field.label,
    enterkeyhint: !field.hasParagraphs && (isLast ? "send" : "next"),
    keydown: !field.hasParagraphs && goOnAtEnter,
  });
}

/**
 * "Suggest" never replaces words that are the player's own.
 * @param {Form} form
 * @param {Drafts} drafts
 * @param {Field} field
 */
function fieldRow(form, drafts, field) {
  const { name, prompts, hasParagraphs } = field;
  const button =
    prompts &&
    html(
      "button",
      {
        type: "button",
        "aria-label": `Suggest: ${name}`,
        "data-repeats": true,
        disabled: drafts.isOwn(field),
        click: ({ currentTarget }) => {
          suggest(form, drafts, field);
          announceInput(currentTarget);
        },
      },
      "Suggest",
    );
  const label = !hasParagraphs && html("span", {}, name.split(": ").at(-1));
  return html(
    "div",
    { class: classes("form-field", hasParagraphs && "is-page"), key: name },
    html("label", {}, label, control(form, drafts, field)),
    button,
  );
}

/**
 * @param {Form} form
 * @param {Drafts} drafts
 * @param {Section} section
 */
export function sectionOf(form, drafts, { legend, hint, fields, spread, isFolded }) {
  /** @param {Field} field */
  const row = (field) => fieldRow(form, drafts, field);
  const content = [
    hint !== undefined && html("p", { class: "hint", dir: "auto" }, hint),
    ...fields.map(row),
    spread && html("div", { class: "spread" }, spread.map(row)),
  ];
  if (!legend) return html("div", { class: "section" }, content);
  if (!isFolded) return html("fieldset", { key: legend }, html("legend", {}, legend), content);
  const firstWords = fields.map((field) => drafts.read(field)).find(Boolean);
  const summary = html("summary", {}, legend, " ", firstWords && clipped(firstWords));
  return html("details", { key: legend }, summary, content);
}

/**
 * The first field that must have words, and has none. The browser's `required` would not do: it
 * takes spaces for words, and would hold back a ready-made answer too.
 * @param {Form} form
 * @param {Drafts} drafts
 */
export function firstBlank(form, drafts) {
  for (const { legend, fields, shape } of sectionsToSend(form, drafts)) {
    const field = fields.find((each) => each.requiredAs && !drafts.hasWords([each]));
    const whose = shape ? `${drafts.read(fields[0]).trim() || legend}: ` : "";
    if (field) return { field, message: `${whose}${field.requiredAs} cannot be blank.` };
  }
  return undefined;
}
