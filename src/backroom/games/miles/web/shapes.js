/** A form's `shape` is the value that it sends, with a field in place of each word or number. */

/** @import { Action } from "../../../table/web/types.js" */
/** @import { Drafts } from "./drafts.js" */
/** @import { Field, Form, Shape } from "./types.js" */

/**
 * @param {Form} form
 * @param {Shape | undefined} part
 * @returns {part is Field}
 */
function isField({ sections }, part) {
  return sections.some(({ fields, spread = [] }) =>
    [...fields, ...spread].some((it) => it === part),
  );
}

/**
 * @param {Form} form
 * @param {Drafts} drafts
 */
export function sectionsToSend({ sections }, drafts) {
  return sections.filter(({ isOptional, fields }) => !isOptional || drafts.hasWords(fields));
}

/**
 * @param {Form} form
 * @param {Drafts} drafts
 * @param {Shape[]} list
 */
function withoutBlankSections(form, drafts, list) {
  const sent = sectionsToSend(form, drafts);
  const blank = form.sections.filter((section) => !sent.includes(section));
  return list.filter((part) => !blank.some(({ shape }) => shape === part));
}

/**
 * @param {Form} form
 * @param {Drafts} drafts
 * @param {Shape} [part]
 * @returns {unknown}
 */
export function valueToSend(form, drafts, part = form.shape) {
  if (isField(form, part)) return part.isNumber ? Number(drafts.read(part)) : drafts.read(part);
  if (Array.isArray(part))
    return withoutBlankSections(form, drafts, part).map((each) => valueToSend(form, drafts, each));
  const entries = Object.entries(part).map(([key, each]) => [key, valueToSend(form, drafts, each)]);
  return Object.fromEntries(entries);
}

/**
 * @param {Form} form
 * @param {Drafts} drafts
 * @param {(string | number)[]} path Into the value that was sent, as a refusal gives it.
 */
export function fieldAt(form, drafts, path) {
  /** @type {Shape | undefined} */
  let part = form.shape;
  for (const key of path)
    part = Object(Array.isArray(part) ? withoutBlankSections(form, drafts, part) : part)[key];
  return isField(form, part) ? part : undefined;
}

/**
 * What a ready-made value would put in each field.
 * @param {Form} form
 * @param {unknown} value
 * @param {Shape} [part]
 * @returns {[Field, string][]}
 */
export function spreadOver(form, value, part = form.shape) {
  if (value === undefined) return [];
  if (isField(form, part)) return [[part, String(value)]];
  return Object.entries(part).flatMap(([key, each]) => spreadOver(form, Object(value)[key], each));
}

/**
 * The fields that hold typed words.
 * @param {Form} form
 * @param {Drafts} drafts
 */
export function ownFields({ sections }, drafts) {
  return sections.flatMap(({ fields }) => fields.filter((field) => drafts.isOwn(field)));
}

/**
 * @param {Drafts} drafts
 * @param {Field[]} spread
 */
export function isAsDealt(drafts, spread) {
  return spread.every((field) => drafts.read(field) === field.initial);
}

/**
 * Fill the form from a ready-made value. Typed words stay, and so do Attributes that were placed.
 * @param {Form} form
 * @param {Drafts} drafts
 * @param {unknown} value
 */
export function fillFrom(form, drafts, value) {
  const placed = form.sections.flatMap(({ spread = [] }) =>
    isAsDealt(drafts, spread) ? [] : spread,
  );
  const staying = [...ownFields(form, drafts), ...placed];
  for (const [field, text] of spreadOver(form, value))
    if (!staying.includes(field.follows ?? field)) drafts.put(field, text);
}

/**
 * The label of a ready-made answer, with the typed words that would stay in place of its own.
 * @param {Form} form
 * @param {Drafts} drafts
 * @param {Action} action
 */
export function labelWithOwnWords(form, drafts, { label, value }) {
  const { fields = [], joint } = form.naming ?? {};
  if (!fields.some((field) => drafts.isOwn(field))) return label;
  const ready = new Map(spreadOver(form, value));
  const words = fields.map((field) =>
    drafts.isOwn(field) ? drafts.read(field) : ready.get(field),
  );
  return words
    .map((text = "") => text.trim().replace(/[.,;:]+$/, ""))
    .filter(Boolean)
    .join(joint);
}
