/** The form that opens a table. Its options come from the game's own declaration. */

import { address, call, messageOf } from "./api.js";
import { fill, html } from "./dom.js";
import { inWords } from "./format.js";
import { LONGEST_NAME, takeSeat, usualName } from "./held-seats.js";

/** @typedef {import("./types.js").GameInfo} GameInfo */

const HERE = "here";
const FRIEND = "friend";
const PACES = ["slow", "normal", "fast", "instant"];

/**
 * @param {[value: string, text: string][]} choices
 * @param {string} chosen
 * @param {import("./dom.js").Attributes} [attributes]
 */
function menu(choices, chosen, attributes = {}) {
  const options = choices.map(([value, text]) => html("option", { value }, text));
  const select = html("select", attributes, options);
  select.value = chosen;
  return select;
}

/** @param {string[]} values */
function worded(values) {
  return values.map((value) => /** @type {[string, string]} */ ([value, inWords(value)]));
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
function field(label, control) {
  control.id = `setup-${label.toLowerCase().replaceAll(" ", "-")}`;
  return html("div", { class: "field" }, html("label", { for: control.id }, label), control);
}

/**
 * @param {GameInfo} game
 * @param {number} seat
 */
function seatRow(game, seat) {
  const title = `Seat ${seat + 1}`;
  /** @type {[string, string][]} */
  const kinds = [
    [HERE, "Person on this device"],
    [FRIEND, "Friend, by link"],
  ];
  for (const bot of game.bots) kinds.push([bot, `Bot: ${bot}`]);
  const kind = menu(kinds, seat === 0 ? HERE : game.bots[0]);
  const name = html("input", {
    "aria-label": `Name for seat ${seat + 1}`,
    placeholder: "Name",
    maxlength: LONGEST_NAME,
    value: seat === 0 ? usualName() : "",
  });
  const showName = () => {
    name.hidden = kind.value !== HERE;
  };
  kind.addEventListener("change", showName);
  showName();
  return {
    element: html("div", { class: "seat-row" }, field(title, kind), name),
    kind: () => kind.value,
    name: () => name.value.trim() || `Player ${seat + 1}`,
  };
}

/** @param {import("./types.js").OptionInfo} option */
function optionRow(option) {
  const control = option.choices
    ? menu(worded(option.choices), String(option.default))
    : html("input", { type: "number", min: option.low, max: option.high, required: true });
  const help = html("p", { class: "hint" }, option.help);
  const element = html("div", { class: "option" }, field(inWords(option.name), control), help);
  return { option, control, element };
}

/** @param {GameInfo} game */
function seatsSection(game) {
  const rows = Array.from({ length: game.max_players }, (_, seat) => seatRow(game, seat));
  const counts = rows.map((_, seat) => String(seat + 1)).slice(game.min_players - 1);
  const players = menu(worded(counts), counts[0]);
  const list = html("div");
  const chosen = () => rows.slice(0, Number(players.value));
  const showRows = () => fill(list, ...chosen().map((row) => row.element));
  players.addEventListener("change", showRows);
  showRows();
  return { element: html("div", {}, field("Players", players), list), chosen };
}

/** @param {GameInfo} game */
function rulesSection(game) {
  const rows = game.options.map(optionRow);
  const preset = menu(
    game.presets.map(({ name, title }) => [name, title]),
    game.presets[0].name,
  );
  const help = html("p", { class: "hint" });
  const applyPreset = () => {
    const chosen = game.presets[preset.selectedIndex];
    help.textContent = chosen.help;
    for (const { option, control } of rows) {
      control.value = String(chosen.options[option.name] ?? option.default);
    }
  };
  preset.addEventListener("change", applyPreset);
  applyPreset();

  const details = html(
    "details",
    {},
    html("summary", {}, "Options"),
    rows.map((row) => row.element),
  );
  // A browser cannot point at a faulty field that is folded away.
  const showFault = () => {
    details.open = true;
    details.querySelector(":invalid")?.scrollIntoView({ block: "center" });
  };
  details.addEventListener("invalid", showFault, true);
  const ownCards = `This server uses its own sheets for: ${game.own_sheets.join(", ")}.`;
  return {
    preset: html(
      "div",
      {},
      field("Preset", preset),
      help,
      game.own_sheets.length > 0 && html("p", { class: "hint" }, ownCards),
    ),
    details,
    values: () => ({
      preset: preset.value,
      options: Object.fromEntries(rows.map((row) => [row.option.name, row.control.value])),
    }),
  };
}

/** @param {GameInfo} game */
export function setupForm(game) {
  const seats = seatsSection(game);
  const rules = rulesSection(game);
  const pace = menu(worded(PACES), "normal");
  const problem = html("p", { class: "error", role: "alert" });
  const start = html("button", { class: "primary" }, "Open the table");

  const openTable = async () => {
    const rows = seats.chosen();
    const kinds = rows.map((row) => ([HERE, FRIEND].includes(row.kind()) ? "human" : row.kind()));
    const body = { game: game.name, seats: kinds, pace: pace.value, ...rules.values() };
    /** @type {{ id: string }} */
    const { id } = await call("tables", { body });
    for (const [seat, row] of rows.entries()) {
      if (row.kind() === HERE) await takeSeat(id, seat, row.name());
    }
    location.assign(address(`tables/${id}`));
  };
  /** @param {Event} event */
  const submit = async (event) => {
    event.preventDefault();
    start.disabled = true;
    await openTable().catch((error) => {
      problem.textContent = messageOf(error).replaceAll("_", " ");
    });
    start.disabled = false;
  };
  return html(
    "form",
    { submit },
    seats.element,
    rules.preset,
    field("Pace", pace),
    html("p", { class: "hint" }, "How quickly bots move and dice are shown."),
    rules.details,
    html("div", { class: "form-end" }, problem, start),
  );
}
