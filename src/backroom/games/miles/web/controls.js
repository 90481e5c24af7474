/** The answers under the prompt, laid out for each step. */

import { choiceButton } from "../../../table/web/lib/choices.js";
import { openDialog } from "../../../table/web/lib/dialog.js";
import { html } from "../../../table/web/lib/dom.js";
import { AttributePicker } from "./attribute-picker.js";
import { epilogueClock } from "./epilogue-clock.js";
import { FILLS_IN } from "./form-dialogs.js";
import { bringsInAStatus, manoeuvreTiles, STATUS_WARNING, standingOfPiles } from "./manoeuvres.js";
import { loser } from "./names.js";
import { isOffered } from "./offers.js";
import { plainTile, tile } from "./tiles.js";

/** @import { Child } from "../../../table/web/lib/dom.js" */
/** @import { Action, Decision } from "../../../table/web/types.js" */
/** @import { Asides } from "./asides.js" */
/** @import { FormDialogs } from "./form-dialogs.js" */
/** @import { Host, Table } from "./types.js" */
/** @import { Writer } from "./writer.js" */

const MOST_WIDE_TILES = 6;

/** @type {Record<string, string>} */
const HINTS = {
  introduce: "Say aloud who you are, or narrate it. Then go on.",
  reveal_side: "Tell what your character does, then reveal whom it helps.",
  give_status: "Give a Status if you like. It is never death.",
  raise_attribute: "Your character grows by this win.",
  judge_objection: "Does what is in doubt make sense in the story?",
  between_scenes: "Take your time. The story waits for everyone.",
  pause: "Take as long as you need.",
};
const LAST_STATUS = "It would leave only one Leader free of Statuses.";
const BOUND_ALLY = "Your debt was called in, so you must back the Framer.";

/** @type {Record<string, string>} By free input. */
const OPENERS = {
  sheet: "Write your own sheets",
  debts: "Choose your own debts",
  setting: "Write your own scene",
  contest: "Own stakes",
  status: "Write your own",
};

/** @type {Record<string, string>} By step, where telling is all that there is to do. */
const INVITATIONS = {
  introduce: "Write your introduction",
  reveal_side: "Write what you do",
  epilogue: "Write your epilogue",
};

/** @type {(className: string, ...content: (Child | Child[])[]) => Child} */
const group = (className, ...content) =>
  content.flat().some(Boolean) && html("div", { class: className }, ...content);

/**
 * It changes whenever answers that were listed may no longer mean the same.
 * @param {Table} table
 */
function questionOf({ decision, view }) {
  return `${view.step} ${decision?.id}`;
}

export class Controls {
  /** @type {HTMLElement | undefined} */
  #clock;
  /** @type {{ decision: string, action: string } | undefined} What a hint last suggested. */
  #suggested;
  /** @type {{ dialog: HTMLDialogElement, question: string } | undefined} A list of answers. */
  #list;
  #host;
  #writer;
  #forms;
  #asides;
  #picker;

  /**
   * @param {Host} host
   * @param {{ writer: Writer, forms: FormDialogs, asides: Asides }} parts
   * @param {() => void} redraw
   */
  constructor(host, { writer, forms, asides }, redraw) {
    this.#host = host;
    this.#writer = writer;
    this.#forms = forms;
    this.#asides = asides;
    this.#picker = new AttributePicker(host, redraw);
  }

  /**
   * Brings a suggested action to the front, once, so that the player can still choose another.
   * @param {Decision} decision
   * @param {Action} action
   */
  point(decision, action) {
    if (this.#isSuggested(decision, action)) return;
    this.#suggested = { decision: decision.id, action: action.id };
    if (action.id.startsWith("attributes:")) this.#picker.pick(decision, action);
  }

  /**
   * @param {Decision} decision
   * @param {Action} action
   */
  #isSuggested(decision, action) {
    return this.#suggested?.decision === decision.id && this.#suggested.action === action.id;
  }

  /**
   * @param {Table} table
   * @param {boolean} hasChanged Somebody has answered the call of the Contest with a manoeuvre.
   */
  describe(table, hasChanged) {
    const { decision, view } = table;
    if (this.#list?.question !== questionOf(table)) this.#list?.dialog.close();
    const isFree = !decision || view.step === "between_scenes" || view.step === "pause";
    const between = isFree && group("main-row", this.#asides.betweenScenes(table));
    if (!decision) return group("answers", this.#waysToStepIn(table), between);
    const step = view.step ?? "";
    const isBound = step === "choose_side" && decision.actions.length === 1;
    const usual = view.status_warning ? LAST_STATUS : HINTS[step];
    const words = isBound ? BOUND_ALLY : usual;
    const hint = words !== undefined && html("p", { class: "hint" }, words);
    return group(`answers ${step}`, hint, between, this.#answers(table, decision, hasChanged));
  }

  /**
   * @param {Table} table
   * @returns {Child[]}
   */
  #waysToStepIn(table) {
    if (!isOffered(table, "step_in")) return [];
    const ways = table.view.ways_to_step_in;
    /** @param {string} id */
    const act = (id) => this.#host.act("step_in", id);
    const tiles = manoeuvreTiles(ways, table, this.#host, {
      tile: (action) => plainTile(action, table, this.#host, () => act(action.id)),
      act,
      opened: (dialog) => this.#closeWhenOutdated(dialog, table),
    });
    const hasStatus = ways.some((action) => bringsInAStatus(table, action));
    const words = hasStatus ? STATUS_WARNING : "You may still step in.";
    return [html("p", { class: "hint" }, words), group("tiles", tiles)];
  }

  /**
   * @param {Table} table
   * @param {Decision} decision
   * @param {boolean} hasChanged
   * @returns {Child[]}
   */
  #answers(table, decision, hasChanged) {
    const { actions, inputs } = decision;
    const step = table.view.step ?? "";
    /** @type {(list: Action[], isQuiet?: boolean) => HTMLElement[]} */
    const tiles = (list, isQuiet) => list.map((action) => tile(action, table, this.#host, isQuiet));
    const ready = actions.filter(({ fills }) => fills);
    const pass = actions.filter(({ id }) => id === "pass");
    const others = actions.filter(({ id, fills }) => !fills && id !== "pass");
    const write = (ready.length > 0 || step === "give_status") && this.#opener(inputs[0].id);
    switch (step) {
      case "make_sheets":
      case "owe_debts":
      case "set_scene": {
        const shown = ready.find((action) => this.#isSuggested(decision, action)) ?? ready[0];
        const suggest = step === "set_scene" && this.#scenesOpener(table);
        return [
          group("main-row", write, suggest),
          group("main-row", this.#readyMade(table, shown)),
        ];
      }
      case "choose_target": {
        const aims = actions.filter(({ id }) => id.startsWith("aim"));
        const targets = actions.filter((action) => !aims.includes(action));
        const haveRoom = actions.length <= MOST_WIDE_TILES;
        const more = haveRoom ? tiles(aims) : this.#aimOpener(table, aims);
        return [group("tiles", tiles(targets), more)];
      }
      case "choose_attributes":
        return this.#picker.describe(table, decision);
      case "play_scene": {
        const call = ready.map((action) => ({ ...action, label: "Call the Contest", detail: {} }));
        return [
          group("main-row", tiles(call), write),
          group("tiles", this.#manoeuvres(table, others), tiles(pass, call.length > 0)),
        ];
      }
      case "last_chance": {
        const note = `You may answer. ${standingOfPiles(table)}`;
        const go = hasChanged ? pass.map((action) => ({ ...action, detail: { note } })) : pass;
        return [group("main-row", tiles(go)), group("tiles", this.#manoeuvres(table, others))];
      }
      case "give_status": {
        const label = loser(table)?.statuses?.length ? "No new Status" : "Let them go";
        const mercy = pass.map((action) => ({ ...action, label }));
        return [group("tiles", tiles(ready)), group("main-row", write, tiles(mercy, true))];
      }
      case "between_scenes": {
        const note = "Adds the character that you have written";
        const [go] = actions;
        const shown = this.#writer.isCharacterWaiting() ? { ...go, detail: { note } } : go;
        return [group("main-row", tiles([shown]))];
      }
      case "introduce":
      case "reveal_side":
        return this.#telling(table, actions[0]);
      case "epilogue":
        this.#clock ??= epilogueClock(this.#host);
        return [this.#clock, ...this.#telling(table, actions[0])];
      default:
        return [group("tiles", tiles(others), tiles(pass, true))];
    }
  }

  /**
   * @param {Table} table
   * @param {Action[]} actions
   */
  #manoeuvres(table, actions) {
    const isCurrent = this.#suggested?.decision === table.decision?.id;
    return manoeuvreTiles(actions, table, this.#host, {
      tile: (action) => tile(action, table, this.#host, true),
      act: this.#host.act,
      opened: (dialog) => this.#closeWhenOutdated(dialog, table),
      suggested: isCurrent ? this.#suggested?.action : undefined,
    });
  }

  /**
   * @param {Table} table
   * @param {Action} action
   */
  #telling(table, action) {
    const isWritten = this.#writer.passage.waiting() !== "";
    const click = () => this.#forms.open("narrate");
    const label = isWritten ? "Go on writing" : INVITATIONS[table.view.step ?? ""];
    const detail = isWritten ? { note: "Sends what you have written" } : action.detail;
    return [
      group("main-row", html("button", { type: "button", class: "tell", click }, label)),
      group("main-row", tile({ ...action, detail }, table, this.#host)),
    ];
  }

  /**
   * @param {Table} table
   * @param {Action} action
   */
  #readyMade(table, action) {
    const isMixed = this.#writer.hasOwnWords(String(action.fills));
    const note = isMixed
      ? FILLS_IN
      : (action.detail.note ?? "Ready made: one tap, and play goes on");
    const label = this.#writer.labelOf(action);
    return tile({ ...action, label, detail: { note } }, table, this.#host);
  }

  /**
   * @param {HTMLDialogElement} dialog
   * @param {Table} table
   */
  #closeWhenOutdated(dialog, table) {
    this.#list = { dialog, question: questionOf(table) };
  }

  /** @param {Table} table */
  #scenesOpener(table) {
    const click = () => this.#closeWhenOutdated(this.#forms.suggestScenes(), table);
    return html("button", { type: "button", class: "suggest", click }, "Suggest a scene…");
  }

  /**
   * @param {Table} table
   * @param {Action[]} aims
   */
  #aimOpener(table, aims) {
    const title = "Aim at a Status";
    const click = () => {
      /** @param {string} id */
      const aim = (id) => {
        dialog.close();
        this.#host.act(id);
      };
      const dialog = openDialog(title, "button-list", ...aims.map((it) => choiceButton(it, aim)));
      this.#closeWhenOutdated(dialog, table);
    };
    return html("button", { type: "button", click }, `${title}…`);
  }

  /** @param {string} input */
  #opener(input) {
    const click = () => this.#forms.open(input);
    const label = this.#writer.draftsFor(input).isBegun() ? "Go on writing" : OPENERS[input];
    return html("button", { type: "button", class: "write", click }, `${label}…`);
  }
}
