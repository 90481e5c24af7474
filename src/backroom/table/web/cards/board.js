/** The board of a `CardGame`: rivals at the top, shared pieces in the middle, your hand below. */

import { classes, fill, html } from "../lib/dom.js";
import { nameTag } from "../lib/lines.js";
import { seal } from "../lib/seal.js";
import { cardList } from "./card-list.js";
import { Choosing } from "./choosing.js";
import { counter, Pieces, tokens } from "./pieces.js";
import { fullestView, viewAfter } from "./places.js";

/** @import { Board, BoardHost } from "../types.js" */
/** @import { Content, Piece, Table, TokensSeen, View } from "./types.js" */

/** @type {Board["badge"]} */
const badge = (_, seat) => seal(seat);
/** @param {Piece} piece */
const holdsCards = ({ kind }) => ["pile", "hand", "spaces"].includes(kind);

/**
 * @param {BoardHost<Content>} host
 * @returns {Board<View>}
 */
export function createBoard(host) {
  const { content } = host.reference;
  const shared = content.pieces.filter((it) => !it.is_per_seat);
  const inTheMiddle = content.pieces.filter((it) => it.is_per_seat && it.is_in_the_middle);
  const ofSeats = content.pieces.filter((it) => it.is_per_seat && !it.is_in_the_middle);
  const hands = ofSeats.filter(({ kind }) => kind === "hand");
  const list = content.cards.length > 0 && host.panel("Cards", "beside");
  const choosing = new Choosing(host, draw);
  /** @type {Map<string, string>} */
  const origins = new Map();
  /** @type {Table | undefined} */
  let shown;

  /** @param {Table} table @param {Pieces} pieces @param {number} seat */
  function player(table, pieces, seat) {
    const isOwn = seat === table.seat;
    const isAwaited = table.waiting_for.some((each) => each.seat === seat);
    const held = shared
      .filter(({ kind }) => kind === "tokens")
      .map((it) =>
        tokens(it.title, /** @type {TokensSeen} */ (table.view.table[it.name]).held[seat]),
      );
    const own = ofSeats.filter(({ kind }) => !isOwn || !["hand", "spaces"].includes(kind));
    return html(
      "section",
      { key: seat, class: classes("player", isOwn && "own", isAwaited && "awaited") },
      html("h2", {}, nameTag({ badge }, table, seat)),
      own.filter((it) => !holdsCards(it)).map((it) => pieces.draw(it, seat, true)),
      held,
      own.filter(holdsCards).map((it) => pieces.draw(it, seat, true)),
    );
  }

  /** @param {Table} table @param {Pieces} pieces @param {number[]} seats */
  function middle(table, pieces, seats) {
    const facts = Object.entries(table.view.facts).map(([title, it]) => counter({ title }, it));
    const counters = shared
      .filter((it) => !holdsCards(it))
      .map((it) => pieces.draw(it, null, true));
    return html(
      "section",
      { class: "middle", "aria-label": "The middle of the table" },
      shared.filter(holdsCards).map((it) => pieces.draw(it, null, false)),
      inTheMiddle.flatMap((it) => seats.map((seat) => pieces.draw(it, seat, false))),
      html("div", { class: "counters" }, counters, facts),
    );
  }

  function draw() {
    const table = shown;
    if (!table) return;
    choosing.follow(table);
    const { seat, view } = table;
    const pieces = new Pieces(content, table, choosing, origins);
    const seats = view.players.map((_, at, all) => ((seat ?? -1) + 1 + at) % all.length);
    const rivals = seats.filter((each) => each !== seat).map((each) => player(table, pieces, each));
    const ownSpaces = ofSeats.filter(({ kind }) => kind === "spaces");
    fill(
      host.board,
      html(
        "div",
        { class: classes("card-table", table.decision && "asked") },
        html(
          "div",
          { class: "beyond", role: "group", "aria-label": "The table", tabindex: 0 },
          html("div", { class: "rivals" }, rivals),
          middle(table, pieces, seats),
          seat !== null &&
            html(
              "div",
              { class: "own-spaces" },
              ownSpaces.map((it) => pieces.draw(it, seat, false)),
            ),
        ),
        seat !== null &&
          html(
            "div",
            { class: "near", role: "group", "aria-label": "Yours", tabindex: 0 },
            player(table, pieces, seat),
            hands.map((it) => pieces.hand(it, seat, it !== hands[0])),
          ),
      ),
    );
    fill(host.controls, choosing.controls());
    host.ask(choosing.laterQuestion());
    if (list) fill(list.element, cardList(content, table));
  }

  return {
    badge,
    scores: (table) => [{ title: "Score", values: table.outcome?.scores ?? [] }],
    render(table) {
      const isNewDecision = table.decision && table.decision.id !== shown?.decision?.id;
      shown = { ...table, view: fullestView(table) };
      draw();
      if (isNewDecision) choosing.bringIntoView();
    },
    show(event, isStillAsked) {
      if (!shown) return;
      const moves = /** @type {{ from: string, cards: string[] }[]} */ (event.data.moves ?? []);
      for (const { from, cards } of moves) for (const name of cards) origins.set(name, from);
      const decision = isStillAsked ? shown.decision : null;
      shown = { ...shown, decision, view: viewAfter(content, shown.view, event) };
      draw();
    },
    point(action) {
      if (action) choosing.steps.chooseAllOf(action);
      draw();
      choosing.bringIntoView();
    },
  };
}
