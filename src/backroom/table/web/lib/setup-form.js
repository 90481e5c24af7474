/** The form that opens a table. Its options come from the game's own declaration. */

import { fill, html } from "./dom.js";
import { field, menu, worded } from "./fields.js";
import { inWords } from "./format.js";
import { FieldFault } from "./forms.js";
import { seatingForm, seatRow } from "./seating-form.js";

/** @import { GameInfo, OptionInfo } from "../types.js" */

const AS_WRITTEN = "default";
const EDITIONS = [AS_WRITTEN, "revised"];

/** @param {OptionInfo} option */
export function optionRow(option) {
  const control = option.choices
    ? menu(worded(option.choices), String(option.default))
    : html("input", { type: "number", min: option.low, max: option.high, required: true });
  const help = html("p", { class: "hint" }, option.help);
  const element = html("div", { class: "option" }, field(inWords(option.name), control), help);
  return { option, control, element };
}

/**
 * @param {GameInfo} game
 * @param {number[]} [possible] The numbers of players, if not all that the game allows.
 */
export function seatsSection(game, possible) {
  const rows = Array.from({ length: game.max_players }, (_, seat) => seatRow(game, seat));
  const counts = (possible ?? rows.map((_, seat) => seat + 1).slice(game.min_players - 1)).map(
    String,
  );
  const players = menu(worded(counts), counts[0]);
  const list = html("div");
  const chosen = () => rows.slice(0, Number(players.value));
  const showRows = () => fill(list, ...chosen().map((row) => row.element));
  players.addEventListener("change", showRows);
  showRows();
  return { element: html("div", {}, field("Players", players), list), chosen };
}

/**
 * The rules as written and our own edition side by side, and a menu of the variants of the first.
 * Both follow `control`, which holds the one preset that is chosen, and both set it.
 * @param {GameInfo["presets"]} presets
 * @param {HTMLSelectElement} control
 */
function editionsAndVariants(presets, control) {
  /** @param {string} name */
  const choose = (name) => {
    control.value = name;
    control.dispatchEvent(new Event("change"));
  };
  const editions = presets.filter(({ name }) => EDITIONS.includes(name));
  const radios = editions.map(({ name }) =>
    html("input", { type: "radio", name: "edition", change: () => choose(name) }),
  );
  const others = presets.filter(({ name }) => !EDITIONS.includes(name));
  /** @type {[string, string][]} */
  const choices = others.map(({ name, title }) => [name, title]);
  const variants = menu([["", "Standard"], ...choices], "", {
    change: () => choose(variants.value || AS_WRITTEN),
  });
  const follow = () => {
    const isEdition = EDITIONS.includes(control.value);
    variants.value = isEdition ? "" : control.value;
    for (const [at, { name }] of editions.entries())
      radios[at].checked = name === (isEdition ? control.value : AS_WRITTEN);
  };
  control.addEventListener("change", follow);
  follow();
  const cards = editions.map(({ title, help }, at) =>
    html("label", {}, html("b", {}, radios[at], title), html("small", {}, help)),
  );
  return [
    html("div", { class: "editions", role: "radiogroup", "aria-label": "Edition" }, cards),
    ...(others.length > 0 ? [field("Preset", variants)] : []),
  ];
}

/**
 * The menu for one group of presets. A named group's menu starts with none of them.
 * @param {GameInfo} game
 * @param {string} group
 */
function presetMenu(game, group) {
  const presets = game.presets.filter((preset) => preset.group === group);
  /** @type {[string, string][]} */
  const choices = presets.map(({ name, title }) => [name, title]);
  if (group) choices.unshift(["", "Standard"]);
  const control = menu(choices, choices[0][0]);
  const chosen = () => presets.find(({ name }) => name === control.value);
  const help = html("p", { class: "hint" });
  const hasEditions = EDITIONS.every((edition) => presets.some(({ name }) => name === edition));
  const showHelp = () => {
    const isOnACard = hasEditions && EDITIONS.includes(control.value);
    help.textContent = isOnACard ? "" : (chosen()?.help ?? "");
    help.hidden = !help.textContent;
  };
  control.addEventListener("change", showHelp);
  showHelp();
  const fields = hasEditions
    ? editionsAndVariants(presets, control)
    : [field(group || "Preset", control)];
  return { control, chosen, elements: [...fields, help] };
}

/**
 * A menu changes only the options that its old or its new preset sets. The rest stay as they are.
 * @param {GameInfo} game
 * @param {ReturnType<typeof optionRow>[]} rows
 */
function presetsSection(game, rows) {
  const groups = new Set(game.presets.map(({ group }) => group));
  const menus = [...groups].map((group) => presetMenu(game, group));
  const chosen = () => menus.flatMap((each) => each.chosen() ?? []);
  /** @param {(name: string) => boolean} isToChange */
  const setOptions = (isToChange) => {
    const options = Object.assign({}, ...chosen().map((preset) => preset.options));
    for (const { option, control } of rows) {
      if (isToChange(option.name)) control.value = String(options[option.name] ?? option.default);
    }
  };
  setOptions(() => true);
  for (const each of menus) {
    let before = each.chosen();
    each.control.addEventListener("change", () => {
      const touched = { ...before?.options, ...each.chosen()?.options };
      setOptions((name) => name in touched);
      before = each.chosen();
    });
  }
  return {
    elements: menus.flatMap(({ elements }) => elements),
    name: () =>
      chosen()
        .map(({ name }) => name)
        .join("+"),
  };
}

/** @param {GameInfo} game */
function rulesSection(game) {
  const rows = game.options.map(optionRow);
  const presets = presetsSection(game, rows);
  const details = html(
    "details",
    {},
    html("summary", {}, "Options"),
    rows.map((row) => row.element),
  );
  /** @param {string} refusal The option that it names first is the one at fault. */
  const findFault = (refusal) => {
    const [row] = refusal
      .split(/\W+/)
      .flatMap((word) => rows.filter(({ option }) => option.name === word));
    return row && new FieldFault(inWords(refusal), row.control);
  };
  const ownCards = `This server uses its own sheets for: ${game.own_sheets.join(", ")}.`;
  return {
    preset: html(
      "div",
      {},
      presets.elements,
      game.own_sheets.length > 0 && html("p", { class: "hint" }, ownCards),
    ),
    details,
    findFault,
    values: () => ({
      preset: presets.name(),
      options: Object.fromEntries(rows.map((row) => [row.option.name, row.control.value])),
    }),
  };
}

/** @param {GameInfo} game */
export function setupForm(game) {
  const seats = seatsSection(game);
  const rules = rulesSection(game);
  return seatingForm({
    above: [seats.element],
    between: [rules.preset],
    below: [rules.details],
    rows: seats.chosen,
    route: "tables",
    values: () => ({ game: game.name, ...rules.values() }),
    findFault: rules.findFault,
  });
}
