/** Small buttons for actions, many of which fit under the prompt at once. */

import { answering } from "../../../table/web/lib/choices.js";
import { classes, html, spoken } from "../../../table/web/lib/dom.js";
import { seal } from "../../../table/web/lib/seal.js";
import { briefStatusMark, clipped, isolated, organizationName, statusMark } from "./names.js";

/** @import { Child } from "../../../table/web/lib/dom.js" */
/** @import { Action } from "../../../table/web/types.js" */
/** @import { Host, Table } from "./types.js" */

const LEADER = 0;
const EITHER_DEBT = "small debt to them, or erase your big debt";

/** @param {(Child | Child[])[]} content */
const heading = (...content) => html("b", { class: "line" }, ...content);
/** @param {(Child | Child[])[]} content */
const footnote = (...content) => html("small", { class: "line" }, ...content);
/** @param {string} text */
const wrapped = (text) => html("b", { class: "wrapped" }, isolated(text));

/**
 * A sentence about debts, with "them" for the Organization that the button names already.
 * @param {string} sentence
 * @param {string} name
 */
function withPronoun(sentence, name) {
  return sentence.replaceAll(` to ${name}`, " to them").replaceAll(` by ${name}`, " by them");
}

/**
 * What an action's tile shows. An id is a verb and its objects, such as "call:2:big".
 * @param {Action} action
 * @param {Table} table
 * @param {Host["reference"]} reference
 * @returns {Child[]}
 */
function face({ id, label, detail, value, fills }, table, { options }) {
  const { view } = table;
  const [verb, first, second] = id.split(":");
  const which = Number(first);
  const { characters, assets } = view.organizations[Number(table.seat)];
  const { framer = 0, target = 0, attributes = [], parts = [] } = view.scene ?? {};
  const note = detail.note ?? "";
  if (fills === "status")
    return [
      wrapped(String(value)),
      view.status_warning !== "" && html("small", {}, "Ends the story"),
    ];
  if (fills === "debts")
    return ["small", "big"].map((size) => {
      const creditor = Object(value)[size].to;
      return heading(
        `Owe a ${size} debt to `,
        seal(creditor),
        clipped(organizationName(table, creditor)),
      );
    });
  switch (verb) {
    case "vote":
    case "target":
      return [
        html("span", { class: "line" }, seal(which), wrapped(organizationName(table, which))),
      ];
    case "aim": {
      const { name, statuses } = view.organizations[which].characters[Number(second)];
      return [heading(seal(which), "Aim at ", clipped(name)), footnote(statusMark(statuses))];
    }
    case "character":
    case "active": {
      const { name, statuses } = characters[which];
      if (attributes.length === 0 || view.step === "send_character")
        return [
          heading(clipped(name)),
          footnote(clipped(note.split(".")[0])),
          statuses?.length ? footnote("if the scene fits ", statusMark(statuses)) : false,
        ];
      const { present } = parts[Number(table.seat)];
      const leads = verb === "active" || which === LEADER || present.length === 0;
      const worth = leads ? `worth ${view.worth_of_characters[which]}` : "+0";
      return [
        heading(present.includes(which) ? "To lead " : "Bring in ", html("small", {}, worth)),
        footnote(clipped(name), briefStatusMark(statuses)),
      ];
    }
    case "tag": {
      const worth = html("small", {}, `+${options.asset_points}`);
      return [heading("Tag ", worth), footnote(clipped(assets[which].name))];
    }
    case "call": {
      const isTorn = view.debts.some((debt) => debt.debtor === which && debt.creditor === target);
      const price = options.points_per_ally ? `; Target +${options.points_per_ally}` : "";
      const aside = (isTorn ? "owes the Target" : "must back you") + price;
      return [
        heading(seal(which), `${second} debt`),
        footnote(spoken(`${organizationName(table, which)} `), aside),
      ];
    }
    case "side": {
      const side = first === "framer" ? framer : target;
      const name = organizationName(table, side);
      return [
        heading(seal(side), "Support ", clipped(name)),
        html("small", {}, withPronoun(note, name).replace(EITHER_DEBT, "small or big debt")),
      ];
    }
    case "erase":
    case "accrue": {
      const side = parts[Number(table.seat)].side ?? framer;
      const name = organizationName(table, side);
      return [html("span", { class: "line" }, seal(side), wrapped(withPronoun(label, name)))];
    }
    case "bid":
      return [html("b", {}, spoken("Bid "), first)];
    default:
      return [wrapped(label), note !== "" && html("small", { class: "wrapped" }, isolated(note))];
  }
}

/**
 * @param {Action} action
 * @param {Table} table
 * @param {Host} host
 * @param {boolean} [isQuiet] For the way out that is seldom wanted.
 */
export function tile(action, table, host, isQuiet = false) {
  const attributes = answering(action, host.act, classes("choice tile", isQuiet && "quiet"));
  return html(
    "button",
    { ...attributes, title: inFull(action) },
    face(action, table, host.reference),
  );
}

/**
 * The same for a button that does not itself answer a decision.
 * @param {Action} action
 * @param {Table} table
 * @param {Host} host
 * @param {() => void} click
 */
export function plainTile(action, table, host, click) {
  const attributes = { type: "button", class: "tile", key: action.id, click };
  return html(
    "button",
    { ...attributes, title: inFull(action) },
    face(action, table, host.reference),
  );
}

/** @param {Action} action */
function inFull({ label, detail: { note } }) {
  return note ? `${label.replace(/\.+$/, "")}. ${note}` : label;
}
