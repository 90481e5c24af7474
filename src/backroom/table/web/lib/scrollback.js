/** A scrolling list of what has been told. It draws its end, and earlier parts when asked. */

import { messageOf } from "./api.js";
import { fill, html, kept } from "./dom.js";

/** @import { Earlier, Place } from "../types.js" */

const FOLLOW_WITHIN_PX = 60;
const FAR_BACK_PX = 2000;

/** @type {Earlier} For a list that is given everything. */
export const NOTHING_EARLIER = { exists: () => false, fetch: async () => {}, keep() {} };

/**
 * @template Item
 * @typedef {object} Contents
 * @property {() => Item[]} items All that the page holds, oldest first.
 * @property {(item: Item) => Place} placeOf
 * @property {(items: Item[]) => Node[]} describe Each needs a key, to stay where it is read.
 * @property {Node | false} [opening] Shown above the very first item.
 */

/**
 * @param {Place} place
 * @param {Place} other
 */
function isBefore(place, other) {
  if (place.move !== other.move) return place.move < other.move;
  return (place.number ?? -1) < (other.number ?? -1);
}

/** @template Item */
export class Scrollback {
  /** @type {Place | undefined} The items before this one are left out. */
  #first;
  /** @type {Contents<Item> | undefined} */
  #contents;
  #isAtEnd = true;
  #isFetching = false;
  #problem = "";
  #wayBack = kept(
    html(
      "div",
      { class: "way-back" },
      html("button", { type: "button", click: () => this.#goToEnd() }, "To the latest"),
    ),
  );
  #element;
  #earlier;
  #perPage;
  #label;

  /**
   * @param {HTMLElement} element It keeps to its end, unless the reader has scrolled back.
   * @param {Earlier} earlier
   * @param {{ perPage: number, label: string }} paging How many items the button adds, and its words.
   */
  constructor(element, earlier, { perPage, label }) {
    this.#element = element;
    this.#earlier = earlier;
    this.#perPage = perPage;
    this.#label = label;
    earlier.keep(() => (this.#isAtEnd ? undefined : this.#first));
    let lastTop = 0;
    element.addEventListener("scroll", () => {
      if (this.#pixelsFromEnd() < FOLLOW_WITHIN_PX) this.#isAtEnd = true;
      else if (element.scrollTop < lastTop) this.#isAtEnd = false;
      lastTop = element.scrollTop;
      this.#offerWayBack();
    });
    new ResizeObserver(() => this.#follow()).observe(element);
  }

  /** @param {Contents<Item>} contents */
  render(contents) {
    this.#contents = contents;
    this.#draw(0);
  }

  /** @param {number} more How many items to add above those that are drawn. */
  #draw(more) {
    if (!this.#contents) return;
    const { describe, placeOf, opening = false } = this.#contents;
    const items = this.#contents.items();
    let start = this.#countLeftOut(items, placeOf);
    const drawn = items.length - start;
    const isOddLength = drawn < this.#perPage || drawn > 2 * this.#perPage;
    if (more > 0) start -= more;
    else if (drawn === 0 || (this.#isAtEnd && isOddLength)) start = items.length - this.#perPage;
    this.#first = items.length > 0 ? placeOf(items[Math.max(start, 0)]) : undefined;
    start = this.#countLeftOut(items, placeOf);
    const top = start > 0 || this.#earlier.exists() ? this.#button() : opening;
    const bottom = this.#wayBack.isConnected && this.#wayBack;
    this.#keepingPlace(() => fill(this.#element, top, describe(items.slice(start)), bottom));
    this.#follow();
    this.#offerWayBack();
  }

  #pixelsFromEnd() {
    const { scrollHeight, scrollTop, clientHeight } = this.#element;
    return scrollHeight - scrollTop - clientHeight;
  }

  #offerWayBack() {
    if (this.#isAtEnd || this.#pixelsFromEnd() < FAR_BACK_PX) this.#wayBack.remove();
    else if (!this.#wayBack.isConnected) this.#element.append(this.#wayBack);
  }

  #goToEnd() {
    this.#isAtEnd = true;
    this.#element.focus({ preventScroll: true });
    this.#draw(0);
  }

  /**
   * @param {Item[]} items
   * @param {(item: Item) => Place} placeOf
   */
  #countLeftOut(items, placeOf) {
    const first = this.#first;
    return items.findLastIndex((item) => !first || isBefore(placeOf(item), first)) + 1;
  }

  #button() {
    const click = () => this.#showEarlier();
    const attributes = { type: "button", "aria-disabled": this.#isFetching && "true", click };
    return html(
      "div",
      { class: "earlier" },
      html("button", attributes, this.#isFetching ? "Fetching…" : this.#label),
      this.#problem !== "" && html("p", { class: "error", role: "alert" }, this.#problem),
    );
  }

  async #showEarlier() {
    if (this.#isFetching || !this.#contents) return;
    const { items, placeOf } = this.#contents;
    const hadFocus = this.#element.contains(document.activeElement);
    const hasMore = this.#countLeftOut(items(), placeOf) > 0;
    this.#problem = hasMore ? "" : await this.#fetchMoreOf(items);
    this.#draw(this.#perPage);
    if (this.#problem !== "") this.#element.scrollTop = 0;
    const hasLostFocus = hadFocus && document.activeElement === document.body;
    if (hasLostFocus) this.#element.focus({ preventScroll: true });
  }

  /**
   * Resolves to what went wrong, or to "".
   * @param {() => Item[]} items A page of the log may have none of them.
   */
  async #fetchMoreOf(items) {
    const held = items().length;
    this.#isFetching = true;
    this.#draw(0);
    try {
      while (this.#earlier.exists() && items().length === held) await this.#earlier.fetch();
      return "";
    } catch (error) {
      return messageOf(error);
    } finally {
      this.#isFetching = false;
    }
  }

  /** @param {() => void} change What is being read stays where it is. */
  #keepingPlace(change) {
    const element = this.#element;
    if (this.#isAtEnd) return change();
    const { top } = element.getBoundingClientRect();
    const marks = [...element.querySelectorAll(":scope > :not(.earlier, .way-back)")]
      .map((row) => ({ row, box: row.getBoundingClientRect() }))
      .filter(({ box }) => box.bottom > top);
    change();
    const mark = marks.find(({ row }) => row.isConnected);
    const shift = mark ? mark.row.getBoundingClientRect().top - mark.box.top : 0;
    if (shift !== 0) element.scrollTop += shift;
  }

  #follow() {
    if (this.#isAtEnd) this.#element.scrollTop = this.#element.scrollHeight;
  }
}
