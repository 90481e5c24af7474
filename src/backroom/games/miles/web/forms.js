/** The form of each free input that takes the player's own words. */

import { loser } from "./names.js";
import { readyMadeFor } from "./offers.js";
import { characterForm, portMenu, sheetForm } from "./sheet-form.js";

/** @import { Field, Form, Host, Sheet, Table } from "./types.js" */
/** @typedef {(reference: Host["reference"], table: Table, seat: number) => Form} Builder */

/** @type {Field} */
export const PASSAGE = {
  name: "text",
  label: "Narrate, in character",
  requiredAs: "A passage",
  rows: 2,
  hasParagraphs: true,
};

/** @type {Field} */
export const STAKES = { name: "At stake", rows: 3, isPhrase: true };

/**
 * What "Suggest" draws from: first what suits the scene, and then the stock.
 * @param {Table} table
 * @param {string} input
 * @param {string[]} stock
 */
function suggestions(table, input, stock) {
  const firstPrompts = readyMadeFor(table, input).map(({ value }) => String(value));
  return { firstPrompts, prompts: [...firstPrompts, ...stock] };
}

/** @type {Builder} */
function debtsForm({ content }, { view }, seat) {
  /** @type {[string, string][]} */
  const choices = view.organizations.map(({ name }, other) => [String(other), name]);
  choices.splice(seat, 1);
  const debts = ["small", "big"].map((size) => ({
    size,
    to: { name: `A ${size} debt to`, choices, initial: choices[0][0], isNumber: true },
    why: {
      name: `Why the ${size} debt`,
      requiredAs: "A reason",
      prompts: content.prompts.reason,
      rows: 2,
    },
  }));
  return {
    title: "Your debts",
    button: "Owe these debts",
    sections: [{ fields: debts.flatMap(({ to, why }) => [to, why]) }],
    shape: Object.fromEntries(debts.map(({ size, to, why }) => [size, { to, reason: why }])),
    suits: ({ value }, drafts) =>
      debts.every(({ size, to }) => Object(value)[size].to === Number(drafts.read(to))),
  };
}

/** @type {Builder} */
function settingForm(_, table) {
  const scenes = readyMadeFor(table, "setting").map(({ value }) => Object(value));
  /** @type {(key: string, name: string) => Field} */
  const phrase = (key, name) => ({
    name,
    rows: 2,
    isPhrase: true,
    prompts: scenes.map((scene) => scene[key]),
  });
  const where = phrase("where", "Where");
  const port = { ...portMenu("Port"), follows: where };
  where.changed = (drafts, text) => {
    const scene = scenes.find((each) => each.where === text);
    if (scene) drafts.write(port, scene.port);
  };
  const shape = {
    port,
    where,
    when: phrase("when", "When"),
    what: { ...phrase("what", "What is happening"), rows: 5, isPhrase: false },
    goal: phrase("goal", "Your goal"),
  };
  return {
    title: "The scene",
    button: "Open the scene",
    sections: [{ hint: "Fill in what you like, or say it aloud.", fields: Object.values(shape) }],
    shape,
    wholes: scenes,
    naming: { fields: [where, shape.when], joint: ", " },
  };
}

/**
 * @param {string} title
 * @param {string} button
 * @param {Field} field
 * @param {string} [hint]
 * @returns {Form}
 */
function oneField(title, button, field, hint) {
  const sections = [{ hint, fields: [field] }];
  return { title, button, sections, shape: field };
}

/** @type {Builder} */
function statusForm({ content }, table) {
  const field = {
    name: "The loser is now",
    requiredAs: "A Status",
    isPhrase: true,
    ...suggestions(table, "status", content.prompts.status),
  };
  const hint = `You may leave ${loser(table)?.name} captive, wanted or the like. A Status is never death.`;
  const warning = table.view.status_warning;
  const button = warning ? "Give it, and end the story" : "Give this Status";
  return oneField("A Status", button, field, `${warning} ${hint}`.trim());
}

/** @type {Record<string, Builder>} */
export const FORMS = {
  sheet: (reference, table) =>
    sheetForm(
      reference,
      readyMadeFor(table, "sheet").map(({ value }) => /** @type {Sheet} */ (value)),
    ),
  reword: (reference, { view }, seat) => sheetForm(reference, [], view.organizations[seat]),
  add_character: ({ content }, { view }, seat) => characterForm(content, view.organizations, seat),
  debts: debtsForm,
  setting: settingForm,
  contest: ({ content }, table) =>
    oneField("The stakes", "Call the Contest", {
      ...STAKES,
      ...suggestions(table, "contest", content.prompts.stakes),
    }),
  status: statusForm,
  narrate: () => oneField("Narrate", "Send", PASSAGE),
};
