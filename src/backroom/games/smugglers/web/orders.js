/**
 * The controls for a decision that is planned on the map: the way of acting, the ready-made moves,
 * and the plan's summary beside Confirm.
 */

import { answering } from "../../../table/web/lib/choices.js";
import { classes, html, spoken, svg } from "../../../table/web/lib/dom.js";
import { percent } from "../../../table/web/lib/format.js";
import { pathOf } from "./draft.js";
import { distance } from "./points.js";
import { detailOf } from "./scene.js";

/** @import { Draft } from "./draft.js" */
/** @import { Action, Decision, FollowUp } from "./types.js" */
/** @typedef {(id: string, value?: unknown, followUp?: FollowUp) => void} Act */

/** @type {Record<string, { short: string, hint: string }>} By the id of the free input. */
const WAYS = {
  move: {
    short: "Move",
    hint: "Drag the figure, or tap a place, a friend, Contraband or the Coracle.",
  },
  cautious: { short: "Cautious", hint: "Half speed, and the way out of an engagement." },
  stash: { short: "Stash", hint: "Move, then throw one Contraband." },
  hide: { short: "Hide", hint: "The Watch rolls fewer dice." },
  walk: { short: "Walk", hint: "One more stone if you must talk." },
  noise: { short: "Noise", hint: "It draws the Watch after you." },
  diversion: { short: "Diversion", hint: "Drag a lit marker, or tap it and then a place." },
  haul: { short: "Haul", hint: "Tap along the bank." },
  throw: { short: "Throw", hint: "Tap something lit to throw to it, or aim at open ground." },
  step_away: { short: "Step away", hint: "Tap a place clear of the Watch." },
};
/** @type {Record<string, string>} What passing is called, where there is room for one word. */
const PASSING = { throw: "Keep", step_away: "Stay" };
/** A summary with more letters is set in a narrower type, to fit a phone. */
const MOST_BOLD_LETTERS = 52;
const EYE = "M1 8Q8 0 15 8Q8 16 1 8zM8 7a1 1 0 1 0 .01 0";

/**
 * @param {Decision} decision
 * @param {Draft} draft
 */
function ways({ inputs }, draft) {
  const buttons = inputs.map(({ id, label }) =>
    html(
      "button",
      {
        key: id,
        type: "button",
        "aria-pressed": String(id === draft.way()),
        "data-repeats": true,
        click: () => draft.choose(id),
      },
      html("span", { class: "short", "aria-hidden": "true" }, WAYS[id].short),
      html("span", { class: "long" }, label),
    ),
  );
  return html("div", { class: "ways", role: "group", "aria-label": "Action" }, buttons);
}

/** @param {number | undefined} chance Of being spotted. */
function risk(chance) {
  if (chance === undefined) return null;
  const eye = svg("svg", { viewBox: "0 0 16 16" }, svg("path", { d: EYE }));
  const attributes = { class: classes("risk", chance > 1 / 2 && "high"), "aria-hidden": "true" };
  return html("span", attributes, eye, percent(chance));
}

/**
 * @param {Action} action
 * @param {Draft} draft
 */
function readyMove(action, draft) {
  const { heading = action.label, result, chance_spotted: chance } = detailOf(action);
  /** @param {Event} event */
  const click = (event) => {
    const { currentTarget: button, detail: taps } = /** @type {MouseEvent} */ (event);
    draft.adopt(action);
    if (taps > 0 || !(button instanceof Element)) return;
    // By keyboard, Enter plans the move and a second Enter confirms it.
    /** @type {HTMLElement | null | undefined} */
    const confirm = button.closest(".orders")?.querySelector(".primary");
    confirm?.focus();
  };
  const isAdopted = draft.adopted?.id === action.id;
  return html(
    "button",
    { ...answering(action, () => {}, "ready-move"), "aria-pressed": String(isAdopted), click },
    html(
      "span",
      { style: `--letters: ${heading.length}` },
      html("b", {}, heading),
      result && html("span", { class: "result" }, `: ${result}`),
    ),
    risk(chance),
  );
}

/**
 * A phone shows two at a time: the most direct, and the one that is least likely to be spotted.
 * @param {Action[]} moves
 */
function safestSecond(moves) {
  const chance = (/** @type {Action} */ move) => detailOf(move).chance_spotted ?? 1;
  const others = moves.slice(1);
  const safest = others.find((move) => others.every((other) => chance(move) <= chance(other)));
  if (!safest || chance(safest) >= chance(moves[0])) return moves;
  return [moves[0], safest, ...others.filter((move) => move !== safest)];
}

/**
 * A throw to a friend or the Coracle is made at once, and so is gold.
 * @param {Action} action
 * @param {Act} act
 */
function plainAction(action, act) {
  const { heading = action.label, result } = detailOf(action);
  const note = result && html("span", { class: "note" }, spoken(": "), result);
  const words = html("span", {}, html("b", {}, heading), note);
  return html("button", answering(action, act, "choice"), words);
}

/**
 * Two purposes can come to the same move. It is listed once, as the one that a hint suggests.
 * @param {Action[]} moves
 * @param {string | null} suggested
 */
function distinct(moves, suggested) {
  /** @type {Map<string, Action>} */
  const byResult = new Map();
  for (const move of moves) {
    const result = JSON.stringify([move.fills ?? move.id, move.value]);
    if (!byResult.has(result) || move.id === suggested) byResult.set(result, move);
  }
  return [...byResult.values()];
}

/**
 * To the nearest inch.
 * @param {Action} move
 */
function lengthOf(move) {
  const path = pathOf(move);
  const legs = path.slice(1).map((point, place) => distance(path[place], point));
  return Math.round(legs.reduce((sum, leg) => sum + leg, 0));
}

/**
 * Of two moves that read alike, one is no use if the other goes as far at no more risk.
 * @param {Action} move
 * @param {Action} other
 * @param {Action[]} moves Of two that are as good, the earlier stays.
 */
function isOutdone(move, other, moves) {
  const [own, rival] = [detailOf(move), detailOf(other)];
  const isAsSafe = (rival.chance_spotted ?? 0) <= (own.chance_spotted ?? 0);
  if (own.heading !== rival.heading || !isAsSafe) return false;
  return (lengthOf(other) - lengthOf(move) || moves.indexOf(move) - moves.indexOf(other)) > 0;
}

/**
 * Those that change nothing are shown only if there are no others. A hint's is always shown.
 * @param {Action[]} moves
 * @param {string | null} suggested
 */
function worthShowing(moves, suggested) {
  const useful = moves.filter((move) => !detailOf(move).is_idle);
  const candidates = useful.length > 0 ? useful : moves;
  const best = candidates.filter(
    (move) => !candidates.some((other) => isOutdone(move, other, moves)),
  );
  return [...new Set([...best, ...moves.filter(({ id }) => id === suggested)])];
}

/**
 * Those that deliver come first.
 * @param {Decision} decision
 * @param {Draft} draft
 * @param {Act} act
 * @param {string | null} suggested
 */
function readyMoves({ actions }, draft, act, suggested) {
  const offered = actions.filter(({ id }) => id !== "pass");
  const atOnce = offered.filter(({ fills }) => !fills && draft.input === "throw");
  const moves = distinct(
    offered.filter((action) => !atOnce.includes(action)),
    suggested,
  );
  const shown = worthShowing(moves, suggested);
  const delivering = shown.filter((move) => detailOf(move).delivers);
  const useful = safestSecond([...new Set([...delivering, ...shown])]);
  // A Whistle cannot be planned on the map, so it is put where it will be seen.
  const whistles = useful.filter(({ fills }) => !fills);
  const ordered = new Set([...delivering, ...useful.slice(0, 1), ...whistles, ...useful]);
  const ready = [...ordered].map((action) => readyMove(action, draft));
  const throws = atOnce.map((action) => plainAction(action, act));
  const attributes = { class: "ready-moves", role: "group", "aria-label": "Ready-made moves" };
  return html("div", attributes, throws, ready);
}

/**
 * @param {string} label
 * @param {boolean} isTicked
 * @param {(isTicked: boolean) => void} onChange
 */
function tickBox(label, isTicked, onChange) {
  const change = () => onChange(!isTicked);
  const box = html("input", { type: "checkbox", checked: isTicked, change });
  return html("label", { key: label }, box, label);
}

/**
 * What may be done with Contraband on this path.
 * @param {Draft} draft
 */
function handlingBoxes(draft) {
  const { at, contraband } = draft.model;
  const { friends_touched: friends, tokens_touched: tokens = 0 } = draft.answer;
  const { pick_up: picksUp = true, drop = 0 } = draft.handling;
  const givingTo = draft.receivers();
  if (!friends) return [];
  const gifts = (contraband + tokens > 0 ? friends : []).map((name) =>
    tickBox(`Hand to ${name}`, givingTo.includes(name), (isTicked) =>
      draft.handle({
        give_to: [...givingTo.filter((other) => other !== name), ...(isTicked ? [name] : [])],
      }),
    ),
  );
  return [
    tokens > 0 && tickBox("Pick up", picksUp, (isTicked) => draft.handle({ pick_up: isTicked })),
    ...gifts,
    at !== null &&
      contraband > 0 &&
      tickBox("Drop first", drop > 0, (isTicked) =>
        draft.handle({ drop: isTicked ? contraband : 0 }),
      ),
  ];
}

/** @param {Draft} draft */
function planTools(draft) {
  /** @type {(label: string, isOpen: boolean, click: () => void) => HTMLElement} */
  const button = (label, isOpen, click) =>
    html("button", { key: label, type: "button", disabled: !isOpen, click }, label);
  const isByHand = draft.isByHand();
  return html(
    "div",
    { class: "plan-tools" },
    button("Take back", isByHand || draft.adopted !== undefined, () => draft.takeBack()),
    draft.isPath() && button("Waypoint", isByHand, () => draft.pin()),
    handlingBoxes(draft),
  );
}

/** @param {string} words */
const sentence = (words) => `${words[0].toUpperCase()}${words.slice(1)}.`;

/**
 * @param {Decision} decision
 * @param {Draft} draft
 */
function planInWords({ inputs }, draft) {
  const { summary, effects, problem, followed_by: followedBy } = draft.answer;
  const { short, hint } = WAYS[draft.way()];
  const title = inputs.find(({ id }) => id === draft.input)?.label;
  if (draft.adopted && !draft.adopted.fills) return html("b", {}, sentence(draft.adopted.label));
  if (problem) return html("span", { class: "error" }, problem);
  if (summary && draft.isOnTheSpot()) {
    const isExplained = !draft.isByHand() && !draft.adopted && draft.input !== "stash";
    return [html("b", {}, `${short} on the spot: ${effects}. `), isExplained && hint];
  }
  if (summary) return html("b", {}, sentence(followedBy ? `${short}: ${summary}` : summary));
  if (draft.marker) return `Tap where marker ${draft.marker} should go, or drag it there.`;
  const { allowance } = draft.answer;
  const reach = draft.input === "noise" && allowance ? ` Up to ${allowance} inches.` : "";
  return inputs.length > 1 && draft.input !== "move" ? `${title}. ${hint}${reach}` : hint;
}

/**
 * @param {Decision} decision
 * @param {Draft} draft
 * @param {Act} act
 * @param {string | null} suggested The id of the action that a hint points at.
 */
export function orders(decision, draft, act, suggested) {
  const pass = decision.actions.find(({ id }) => id === "pass");
  const order = draft.order();
  const confirm = {
    type: "button",
    class: classes("primary", order && "legal"),
    "data-action": "confirm",
    disabled: !order,
    click: () => order && act(order.id, order.value, order.followUp),
  };
  const passing = PASSING[draft.input] ?? "Wait";
  const isWordy = (draft.answer.summary?.length ?? 0) > MOST_BOLD_LETTERS;
  const hasWays = decision.inputs.length > 1;
  return html(
    "div",
    {
      key: decision.id,
      class: classes("orders", draft.isByHand() && "by-hand", hasWays && "with-ways"),
    },
    hasWays && ways(decision, draft),
    readyMoves(decision, draft, act, suggested),
    planTools(draft),
    html(
      "div",
      { class: "confirming" },
      html(
        "p",
        { class: classes("summary", isWordy && "wordy"), role: "status" },
        planInWords(decision, draft),
      ),
      html("button", confirm, "Confirm"),
      pass &&
        html(
          "button",
          { ...answering(pass, act), title: pass.detail.note ?? pass.label },
          passing,
          passing !== pass.label && spoken(`: ${pass.label}`),
        ),
    ),
  );
}
