/** The story: narration, with the events that matter set into it. */

import { classes, html, kept } from "../../../table/web/lib/dom.js";
import { seatName } from "../../../table/web/lib/format.js";
import { isTalk, undoneMoves } from "../../../table/web/lib/lines.js";
import { Scrollback } from "../../../table/web/lib/scrollback.js";
import { seal } from "../../../table/web/lib/seal.js";
import { clipped, isolated, organizationName } from "./names.js";
import { strait } from "./strait.js";

/** @import { GameEvent } from "../../../table/web/types.js" */
/** @import { Host, Table } from "./types.js" */

const PAGES = { perPage: 60, label: "Earlier in the story" };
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

/** @param {GameEvent} event */
function isInTheStory(event) {
  return !isTalk(event) && !ONLY_IN_THE_LOG.includes(event.kind);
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
  /** @type {Scrollback<GameEvent[]>} */
  #scrollback;
  #host;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    this.#scrollback = new Scrollback(this.element, host.earlier, PAGES);
  }

  /** @param {Table} table */
  render(table) {
    this.#scrollback.render({
      items: () => inParagraphs(eventsThatStand(this.#host).filter(isInTheStory)),
      placeOf: (events) => events[events.length - 1], // an earlier page can add to its start
      describe: (paragraphs) => paragraphs.map((events) => this.#paragraph(table, events)),
      opening: html("div", { class: "frontispiece" }, strait(), html("p", {}, OPENING)),
    });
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
