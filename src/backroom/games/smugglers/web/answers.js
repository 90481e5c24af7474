/** The controls for a decision that is answered with one tap. */

import { answering, choiceButton } from "../../../table/web/lib/choices.js";
import { html, spoken } from "../../../table/web/lib/dom.js";
import { percent } from "../../../table/web/lib/format.js";
import { portrait } from "./drawings.js";
import { detailOf } from "./scene.js";
import { stones } from "./stage.js";

/** @import { Child } from "../../../table/web/lib/dom.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Action, Decision } from "./types.js" */
/** @typedef {(id: string) => void} Act */
/** @typedef {{ name: string | undefined, choose(name: string): void }} Listener */

/** The answers that are seldom wanted. */
const QUIET = ["pass", "stay_spotted"];
const MOST_STONES_PICTURED = 3;
/** With more in the mix, the columns are too narrow for that. */
const MOST_STONES_IN_A_WIDE_COLUMN = 4;

/**
 * A button that has no room for all its words still gives them to a screen reader.
 * @param {Action} action
 * @param {Act} act
 * @param {string} className
 * @param {Child[]} parts
 */
function tile(action, act, className, ...parts) {
  const { chance, note } = action.detail;
  const words = [`${action.label}.`, chance !== undefined && percent(chance), note];
  const label = words.filter(Boolean).join(" ");
  const attributes = answering(action, act, `choice ${className}`);
  const face = html("span", { class: "face", "aria-hidden": "true" }, parts);
  return html("button", { ...attributes, title: label }, face, spoken(label));
}

/**
 * @param {Scene} scene
 * @param {Action} action
 * @param {Act} act
 */
function smugglerTile({ view, content }, action, act) {
  const { model, models = [], brings } = detailOf(action);
  const smuggler = view.smugglers.find(({ name }) => name === model);
  if (action.id === "pass") return choiceButton(action, act, true);
  if (!smuggler) {
    const everyone = html("b", {}, models.length === 2 ? "Both" : `All ${models.length}`);
    return tile(
      action,
      act,
      "smuggler-tile",
      html("span", {}, everyone, html("small", {}, "in a chain")),
    );
  }
  return tile(
    action,
    act,
    "smuggler-tile",
    portrait(smuggler),
    html(
      "span",
      {},
      html("b", {}, smuggler.name),
      Boolean(brings) && html("small", {}, `brings ${brings}`),
    ),
    content.profiles.length > 1 && html("small", { class: "profile" }, smuggler.profile),
  );
}

/**
 * @param {Action} action
 * @param {Act} act
 */
function mixTile(action, act) {
  const detail = detailOf(action);
  const [erac, oran] = detail.mix ?? [0, 0];
  /** @type {(count: number, draw: (count: number) => HTMLElement) => HTMLElement} */
  const row = (count, draw) =>
    count > (erac + oran > MOST_STONES_IN_A_WIDE_COLUMN ? 0 : MOST_STONES_PICTURED)
      ? html("span", {}, count, draw(1))
      : html("span", {}, count > 0 ? draw(count) : "–");
  return tile(
    action,
    act,
    "mix",
    row(erac, (count) => stones(count, 0)),
    row(oran, (count) => stones(0, count)),
    html("b", {}, percent(detail.chance ?? 0)),
    html("span", {}, percent(detail.chance_no_trouble ?? detail.chance_to_remove ?? 0)),
  );
}

/**
 * A table in which each column is a mix of stones, with its odds.
 * @param {Action[]} mixes
 * @param {string[]} odds What the two chances are of.
 * @param {Act} act
 */
function mixTable(mixes, odds, act) {
  const headings = ["Erac", "Oran", ...odds].map((words) => html("span", {}, words));
  return html(
    "div",
    { class: "mixes" },
    html("div", { class: "headings", "aria-hidden": "true" }, headings),
    mixes.map((action) => mixTile(action, act)),
  );
}

/**
 * A smuggler whom two of the Watch have stopped also chooses which to talk to.
 * @param {Action[]} actions
 * @param {Act} act
 * @param {Listener} listener
 */
function talking(actions, act, listener) {
  /** @param {Action} action */
  const listenerOf = (action) => detailOf(action).watch ?? "";
  const mixes = actions.filter(({ detail }) => detail.mix);
  const names = [...new Set(mixes.map(listenerOf))];
  const chosen = names.find((name) => name === listener.name) ?? names[0];
  const toggles = names.map((name) => {
    const click = () => listener.choose(name);
    const attributes = {
      key: name,
      type: "button",
      "aria-pressed": String(name === chosen),
      click,
    };
    return html("button", attributes, `To ${name}`);
  });
  const others = actions.filter(({ detail }) => !detail.mix);
  const toChosen = mixes.filter((action) => listenerOf(action) === chosen);
  return [
    mixTable(toChosen, ["Let go", "Unspotted"], act),
    html(
      "div",
      { class: "answers" },
      names.length > 1 && toggles,
      others.map((action) => choiceButton(action, act, true)),
    ),
  ];
}

/**
 * @param {Scene} scene
 * @param {Action[]} actions
 * @param {Act} act
 */
function fighting({ view }, actions, act) {
  const isRival = (/** @type {string} */ model) =>
    !view.smugglers.some(({ name, seat }) => name === model && seat === view.seat);
  const enemy = view.fight.map(({ model }) => model).find(isRival);
  const isGuess = view.smugglers.some(({ name }) => name === enemy);
  return [
    mixTable(actions, ["Survive", `Remove ${enemy}`], act),
    isGuess && html("p", { class: "hint" }, "The odds are against a random mix."),
  ];
}

/**
 * The profiles are shown in full over the map.
 * @param {Scene} scene
 * @param {Action} action
 * @param {Act} act
 */
function profileTile({ content }, action, act) {
  const profile = content.profiles.find(({ name }) => name === action.label);
  if (!profile) return choiceButton(action, act, true);
  const cost = html("small", {}, `${profile.points} points`);
  return tile(action, act, "profile-tile", html("b", {}, profile.name), cost);
}

/**
 * What a Hook would do is set under its name.
 * @param {Action} action
 * @param {Act} act
 */
function plainAnswer(action, act) {
  const { heading, result } = detailOf(action);
  const shown = heading ? { ...action, label: heading, detail: { note: result } } : action;
  return choiceButton(shown, act, QUIET.includes(action.id));
}

/**
 * @param {Scene} scene
 * @param {Decision} decision
 * @param {Act} act
 * @param {Listener} listener
 */
export function answers(scene, { id, actions }, act, listener) {
  /** @type {(className: string, children: Child[]) => HTMLElement} */
  const group = (className, children) => html("div", { key: id, class: className }, children);
  /** @type {(verb: string) => boolean} */
  const offers = (verb) => actions.some((action) => action.id.startsWith(`${verb}:`));
  if (offers("talk")) return group("stack", talking(actions, act, listener));
  if (offers("stones")) return group("stack", fighting(scene, actions, act));
  if (offers("activate"))
    return group(
      "answers",
      actions.map((action) => smugglerTile(scene, action, act)),
    );
  if (offers("enlist"))
    return group(
      "answers",
      actions.map((action) => profileTile(scene, action, act)),
    );
  return group(
    "answers",
    actions.map((action) => plainAnswer(action, act)),
  );
}
