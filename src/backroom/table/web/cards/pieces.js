/** Draws each kind of piece: large on the table, or small beside a player's name. */

import { openDialog } from "../lib/dialog.js";
import { classes, html, spoken } from "../lib/dom.js";
import { counted, inWords, seatName } from "../lib/format.js";
import { seal } from "../lib/seal.js";
import { cardBack, cardChip, cardFace } from "./face.js";
import { keyOf, slotsAt, titleOf } from "./places.js";

/** @import { Attributes, Child } from "../lib/dom.js" */
/** @import { Content, Face, Piece, Slot, SpacesSeen, Table, TokensSeen } from "./types.js" */

const MOST_BACKS_FANNED = 5;

/** @param {Face} face */
export function enlarge(face) {
  const text = face.is_token && html("p", { dir: "auto" }, face.text);
  openDialog(face.name, "one-card", cardFace(face), text);
}

/** @param {string} key The unseen point from which a pile's cards glide. */
const origin = (key) => html("i", { class: "origin", "data-piece": `pile ${key}` });

/** It lasts for one drawing of the table. */
export class Pieces {
  /** @type {Map<string, number>} How many cards of each name have been drawn so far. */
  #drawn = new Map();
  #content;
  #faces;
  #table;
  #choosing;
  #origins;

  /**
   * @param {Content} content
   * @param {Table} table
   * @param {import("./choosing.js").Choosing} choosing
   * @param {Map<string, string>} origins The pile that each card came from last, by its name.
   */
  constructor(content, table, choosing, origins) {
    this.#content = content;
    this.#faces = new Map(content.cards.map((face) => [face.name, face]));
    this.#table = table;
    this.#choosing = choosing;
    this.#origins = origins;
  }

  /**
   * @param {Piece} piece
   * @param {number | null} seat
   * @param {boolean} isSmall
   * @returns {Child}
   */
  draw(piece, seat, isSmall) {
    const { view } = this.#table;
    const seen = (seat === null ? view.table : view.players[seat])[piece.name];
    const key = keyOf(piece, seat);
    if (piece.kind === "spaces") return this.#spaces(piece, key, /** @type {SpacesSeen} */ (seen));
    if (piece.kind === "tokens")
      return tokens(`${piece.title} left`, /** @type {TokensSeen} */ (seen).supply);
    if (piece.kind !== "pile" && piece.kind !== "hand") return counter(piece, seen);
    const slots = /** @type {Slot[]} */ (seen);
    return isSmall ? this.#smallPile(piece, key, slots) : this.#pile(piece, seat, key, slots);
  }

  /**
   * @param {Piece} piece
   * @param {number} seat
   * @param {boolean} isNamed A second hand has its name beside it.
   */
  hand(piece, seat, isNamed) {
    const key = keyOf(piece, seat);
    const slots = slotsAt(this.#content, this.#table.view, key);
    if (slots.length === 0 && !this.#choosing.attributesOf(key)) return null;
    const label = titleOf(this.#content, this.#table, key);
    const attributes = {
      key,
      class: classes("hand", isNamed && "second"),
      role: "group",
      "aria-label": label,
    };
    return html(
      "div",
      { ...attributes, style: `--count: ${slots.length}` },
      origin(key),
      isNamed && html("span", { class: "hand-name", dir: "auto" }, inWords(piece.title)),
      this.#cards(key, slots, false),
      this.#wholePile(key),
    );
  }

  /**
   * A shared pile that began full and is used up, as after a deal, is in nobody's way.
   * @param {Piece} piece
   * @param {number | null} seat
   * @param {string} key
   * @param {Slot[]} slots
   */
  #pile(piece, seat, key, slots) {
    const isUnused = slots.length === 0 && !piece.is_face_up && seat === null;
    if (isUnused && !this.#choosing.attributesOf(key)) return null;
    const name = seat === null ? inWords(piece.title) : seatName(this.#table, seat);
    const isSpread = piece.is_spread && slots.length > 0;
    return html(
      "figure",
      { key, class: classes("pile", isSpread && "spread") },
      origin(key),
      isSpread
        ? html(
            "div",
            { class: "row-of-cards" },
            this.#cards(key, slots, false),
            this.#wholePile(key),
          )
        : this.#stack(key, slots),
      html("figcaption", { dir: "auto" }, seat !== null && seal(seat), name),
    );
  }

  /**
   * @param {Piece} piece
   * @param {string} key
   * @param {Slot[]} slots
   */
  #smallPile(piece, key, slots) {
    if (slots.length === 0 && !this.#choosing.attributesOf(key)) return null;
    const unknown = slots.filter((slot) => slot.name === null);
    const top = slots.at(-1);
    const backs = (piece.is_spread ? unknown : piece.is_face_up ? [] : slots).slice(
      piece.is_spread ? -MOST_BACKS_FANNED : -1,
    );
    const summary = this.#pileButton(
      key,
      slots,
      "summary",
      backs.length > 0 && html("span", { class: "fan" }, ...backs.map((it) => this.#back(it))),
      html("span", {}, `${inWords(piece.title)} `, html("b", {}, slots.length)),
      piece.is_face_up && !piece.is_spread && top && this.#look(top, true),
    );
    const known = piece.is_spread ? slots.filter((slot) => slot.name !== null) : [];
    const cards = this.#cards(key, known, true);
    return html("div", { key, class: "small-pile" }, origin(key), summary, cards);
  }

  /**
   * @param {Piece} piece
   * @param {string} key
   * @param {SpacesSeen} seen
   */
  #spaces({ spaces = [], columns, title }, key, { piles, pawns }) {
    const drawn = spaces.map((name, index) => {
      const standing = pawns.flatMap((at, seat) =>
        at === index
          ? html(
              "span",
              { key: seat, "data-piece": `pawn ${key} ${seat}` },
              seal(seat),
              spoken(seatName(this.#table, seat)),
            )
          : [],
      );
      return this.#stack(
        `${key}.${index}`,
        piles[index],
        piles[index].length === 0 && html("span", { class: "space-name", dir: "auto" }, name),
        html("span", { class: "pawns" }, standing),
      );
    });
    const isLow = pawns.length > 0 && piles.every((slots) => slots.length === 0);
    return html(
      "figure",
      { key, class: classes("spaces", isLow && "low"), style: `--across: ${columns}` },
      html("div", { class: "grid" }, drawn),
      html("figcaption", {}, inWords(title)),
    );
  }

  /**
   * @param {string} key
   * @param {Slot[]} slots
   * @param {Child[]} more
   */
  #stack(key, slots, ...more) {
    const top = slots.at(-1);
    return this.#pileButton(
      key,
      slots,
      classes("stack", slots.length === 0 && "empty"),
      top && html("span", { class: "top", ...this.#gliding(top) }, this.#look(top, false)),
      slots.length > 1 && html("b", { class: "count" }, slots.length),
      top && this.#watchers(top),
      ...more,
    );
  }

  /**
   * @param {string} key
   * @param {Slot[]} slots
   * @param {string} className
   * @param {Child[]} inside
   */
  #pileButton(key, slots, className, ...inside) {
    const title = titleOf(this.#content, this.#table, key);
    const look = { "aria-haspopup": "dialog", click: () => this.#lookThrough(title, slots) };
    const attributes = withClass(className, this.#choosing.attributesOf(key) ?? look);
    const said = spoken(`${title}, ${counted(slots.length, "card")}: `);
    return html("button", { key, type: "button", ...attributes }, said, inside);
  }

  /** @param {string} key A pile that shows each card needs a button to be an answer itself. */
  #wholePile(key) {
    const answer = this.#choosing.attributesOf(key);
    return answer && html("button", { type: "button", ...withClass("here", answer) }, "Here");
  }

  /**
   * @param {string} key
   * @param {Slot[]} slots
   * @param {boolean} areChips
   */
  #cards(key, slots, areChips) {
    return slots.map((slot, at) => {
      const face = this.#faces.get(slot.name ?? "");
      const copy = slots.slice(0, at).filter(({ name }) => name === slot.name).length;
      const identity = { key: `${slot.name} ${copy}`, ...this.#gliding(slot) };
      const inside = [this.#look(slot, areChips), !areChips && this.#watchers(slot)];
      if (!face) return html("span", { ...identity, class: "in-pile" }, inside);
      const look = { "aria-haspopup": "dialog", click: () => enlarge(face) };
      const action = this.#choosing.attributesOf(key, face.name, copy) ?? look;
      const attributes = withClass(classes("in-pile", areChips && "as-chip"), action);
      return html("button", { type: "button", ...identity, ...attributes }, inside);
    });
  }

  /**
   * @param {Slot} slot
   * @param {boolean} isChip
   */
  #look(slot, isChip) {
    const face = this.#faces.get(slot.name ?? "");
    return face ? (isChip ? cardChip : cardFace)(face) : this.#back(slot);
  }

  /** @param {Slot} slot */
  #back({ back, name }) {
    return cardBack(this.#content.backs[back ?? this.#faces.get(name ?? "")?.sheet ?? ""]);
  }

  /** @param {Slot} slot */
  #watchers({ seen_by: seats = [] }) {
    if (seats.length === 0) return null;
    const words = `Seen by ${seats.map((seat) => seatName(this.#table, seat)).join(", ")}`;
    const eye = html("i", { class: "eye" });
    return html("span", { class: "watchers", title: words }, eye, seats.map(seal), spoken(words));
  }

  /** @param {Slot} slot */
  #gliding({ name }) {
    if (name === null) return {};
    const copy = this.#drawn.get(name) ?? 0;
    this.#drawn.set(name, copy + 1);
    return { "data-piece": `card ${name} ${copy}`, "data-from": `pile ${this.#origins.get(name)}` };
  }

  /**
   * @param {string} title
   * @param {Slot[]} slots
   */
  #lookThrough(title, slots) {
    const known = slots.filter((slot) => slot.name !== null).reverse();
    const unknown = slots.length - known.length;
    const others = `${counted(unknown, known.length > 0 ? "other card" : "card")} that you have not seen.`;
    openDialog(
      title,
      "many-cards",
      html("div", { class: "row-of-cards" }, ...known.map((slot) => this.#look(slot, false))),
      html("p", {}, slots.length === 0 ? "It is empty." : unknown > 0 && others),
    );
  }
}

/**
 * @param {string} className
 * @param {Attributes} attributes
 */
function withClass(className, attributes) {
  return { ...attributes, class: classes(className, String(attributes.class ?? "")) };
}

/**
 * @param {string} title
 * @param {number} count
 */
export function tokens(title, count) {
  const coin = html("i", { class: "coin" });
  return html(
    "p",
    { key: title, class: "counter" },
    coin,
    `${inWords(title)} `,
    html("b", {}, count),
  );
}

/**
 * A track, a marker or a sealed choice.
 * @param {Pick<Piece, "title" | "high"> & { kind?: string }} piece
 * @param {unknown} seen
 */
export function counter({ kind, title, high }, seen) {
  if (seen === null || seen === "" || seen === false) return null;
  const held = kind === "sealed" ? (Object(seen).value ?? "sealed") : seen;
  const isPlain = typeof held !== "object";
  const words = held === true ? "yes" : held === false ? "no" : held;
  const value = seen !== true && html("b", { dir: "auto" }, isPlain ? words : JSON.stringify(held));
  const share = high && Math.min(1, Math.max(0, Number(seen) / high));
  return html(
    "p",
    { key: title, class: classes("counter", kind), style: Boolean(high) && `--share: ${share}` },
    `${inWords(title)} `,
    value,
    Boolean(high) && [` of ${high}`, html("i", { class: "gauge" })],
  );
}
