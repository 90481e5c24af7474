/** The story: narration, with the events that matter set into it. */

import { classes, fill, html, kept } from "../../../table/web/lib/dom.js";
import { seatName } from "../../../table/web/lib/format.js";
import { isTalk, undoneMoves } from "../../../table/web/lib/lines.js";
import { keepToEnd } from "../../../table/web/lib/log.js";
import { seal } from "../../../table/web/lib/seal.js";
import { clipped, isolated, organizationName } from "./names.js";
import { strait } from "./strait.js";

/** @import { GameEvent } from "../../../table/web/types.js" */
/** @import { Host, Table } from "./types.js" */

const PARAGRAPHS_PER_PAGE = 60;
const ONLY_IN_THE_LOG = ["sheet", "vote", "chosen", "undo"];
/** Any other event is bookkeeping, which runs on in small print. */
const TURNS_OF_THE_STORY = [
  ...["turn", "setting", "narrate", "contest", "reveal", "result", "status", "spared"],
  ...["objection", "ruling", "proposal", "pause", "waterloo", "epilogue", "end"],
];
const NAMED_AS_A_BOT = /\bbot\b/i;
const OPENING = "Napoleon holds France, and each of you has business on the Strait.";

/** @param {Host} host */
export function eventsThatStand(host) {
  const history = host.history();
  const undone = undoneMoves(history);
  return history.filter(({ move }) => !undone.has(move));
}

/** @param {GameEvent | undefined} event */
function isBookkeeping(event) {
  return event !== undefined && !TURNS_OF_THE_STORY.includes(event.kind);
}

/**
 * Each run of bookkeeping is one paragraph, and so is each other event.
 * @param {GameEvent[]} events
 */
function inParagraphs(events) {
  /** @type {GameEvent[][]} */
  const paragraphs = [];
  for (const [at, event] of events.entries())
    if (isBookkeeping(event) && isBookkeeping(events[at - 1])) paragraphs.at(-1)?.push(event);
    else paragraphs.push([event]);
  return paragraphs;
}

/**
 * @param {Table} table
 * @param {"h2" | "p" | "span"} tag
 * @param {GameEvent} event
 */
function deed(table, tag, { kind, words, move, data, audience }) {
  const parts = words.flatMap((word) =>
    typeof word === "number" ? html("bdi", {}, organizationName(table, word)) : isolated(word),
  );
  const className = classes(
    "deed",
    `is-${kind}`,
    Boolean(data.is_betrayal) && "betrayal",
    audience && "secret",
  );
  return html(tag, { class: className, key: `${move} ${kind}` }, parts);
}

export class Story {
  element = kept(
    html("div", { class: "story", role: "log", "aria-label": "The story", tabindex: 0 }),
  );
  #follow = keepToEnd(this.element);
  /** The paragraphs before this one are left out, until they are asked for. */
  #first = 0;
  #isReadingBack = false;
  #host;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
  }

  /** @param {Table} table */
  render(table) {
    const told = inParagraphs(
      eventsThatStand(this.#host).filter(
        (event) => !isTalk(event) && !ONLY_IN_THE_LOG.includes(event.kind),
      ),
    );
    const isTooLong = told.length - this.#first > 2 * PARAGRAPHS_PER_PAGE && !this.#isReadingBack;
    if (isTooLong || this.#first >= told.length)
      this.#first = Math.max(0, told.length - PARAGRAPHS_PER_PAGE);
    const click = () => this.#showEarlier(table);
    fill(
      this.element,
      this.#first > 0
        ? html("button", { type: "button", class: "earlier", click }, "Earlier in the story")
        : html("div", { class: "frontispiece" }, strait(), html("p", {}, OPENING)),
      told.slice(this.#first).map((events) => this.#paragraph(table, events)),
    );
    this.#isReadingBack = !this.#follow();
  }

  /**
   * What was being read stays where it is.
   * @param {Table} table
   */
  #showEarlier(table) {
    const { element } = this;
    const fromEnd = element.scrollHeight - element.scrollTop;
    this.#first = Math.max(0, this.#first - PARAGRAPHS_PER_PAGE);
    this.#isReadingBack = true;
    this.render(table);
    element.scrollTop = element.scrollHeight - fromEnd;
  }

  /**
   * @param {Table} table
   * @param {GameEvent[]} events
   */
  #paragraph(table, events) {
    const [first] = events;
    if (first.kind === "narrate") return this.#passage(table, first);
    if (!isBookkeeping(first)) return deed(table, first.kind === "turn" ? "h2" : "p", first);
    const entries = events.flatMap((event) => [deed(table, "span", event), " "]);
    return html("p", { class: "ledger", key: `${first.move} ledger` }, entries);
  }

  /**
   * @param {Table} table
   * @param {GameEvent} event
   */
  #passage(table, { words, move, data }) {
    const seat = Number(data.seat);
    const name = seatName(table, seat);
    const isUnnamedBot = table.seats[seat].kind !== "human" && !NAMED_AS_A_BOT.test(name);
    const organization = table.view.organizations[seat].name;
    const click = () => this.#host.offerToStrike(move);
    const mayStrike = table.seat !== null && !table.is_replay;
    return html(
      "div",
      { class: `passage seat-${seat}`, key: move },
      html(
        "div",
        { class: "byline" },
        seal(seat),
        organization !== "" && html("b", { class: "clipped", dir: "auto" }, organization),
        clipped(isUnnamedBot ? `${name} (a bot)` : name),
        mayStrike && html("button", { type: "button", click }, "Strike"),
      ),
      html("p", { dir: "auto" }, words.at(-1)),
    );
  }
}
