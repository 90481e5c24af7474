/** A seat's requests to its table, and the notice that says why one was refused. */

import { call, messageOf, onServerBack, Refusal, Unreachable } from "../lib/api.js";
import { byId, fill, html } from "../lib/dom.js";
import { heldSeats } from "../lib/held-seats.js";
import { readStored, store, storedKeys } from "../lib/storage.js";

/** @typedef {{ request: string, nonce: string, words: string | null }} Unconfirmed */

const NONCE_WORDS = 3;
const UNCONFIRMED = "backroom.unconfirmed.";

/** @type {unknown} */
let refusalOnShow;

/**
 * It stays until the player does something else, whatever the others do meanwhile.
 * @param {unknown} error Undefined takes it away.
 */
export function showRefusal(error) {
  refusalOnShow = error;
  const dismiss = html("button", { type: "button", click: () => showRefusal(undefined) }, "OK");
  const words = html("p", { class: "error" }, messageOf(error));
  fill(byId("refusal"), error !== undefined && html("div", { class: "notice" }, words, dismiss));
}

export function dropWordOfUnreachableServer() {
  if (refusalOnShow instanceof Unreachable) showRefusal(undefined);
}

onServerBack(dropWordOfUnreachableServer);

/**
 * Resolves to the request's success, and shows any refusal.
 * @param {Promise<unknown>} request
 */
export async function showingRefusal(request) {
  showRefusal(undefined);
  try {
    await request;
    return true;
  } catch (error) {
    showRefusal(error);
    return false;
  }
}

export class Requests {
  /** @type {Map<string, Promise<unknown>>} */
  #inFlight = new Map();
  #tableId;

  /** @param {string} tableId */
  constructor(tableId) {
    this.#tableId = tableId;
    document.addEventListener("input", () => this.#forgetDeletedWords());
  }

  /** @param {number | null} seat */
  tokenOf(seat) {
    return seat === null ? null : (heldSeats(this.#tableId).get(seat) ?? null);
  }

  /**
   * @template Reply
   * @param {number | null} seat
   * @param {string} route
   * @param {object} [body]
   * @returns {Promise<Reply>}
   */
  post(seat, route, body = {}) {
    return call(`tables/${this.#tableId}/${route}`, { body, token: this.tokenOf(seat) });
  }

  /**
   * For a request that names no decision. It applies once, however often it is tapped, and also if
   * its reply is lost and it is sent again after a reload.
   * @param {number | null} seat
   * @param {string} route
   * @param {object} body
   * @param {string | number} occasion What makes it the same request: the typed words, for as long
   * as they are in their field, or else the number of moves made.
   */
  postOnce(seat, route, body, occasion) {
    const request = JSON.stringify([seat, body, occasion]);
    const words = typeof occasion === "string" ? occasion : null;
    const send = async () => {
      const key = `${UNCONFIRMED}${this.#tableId}.${seat}.${"action" in body ? body.action : route}`;
      const earlier = unconfirmedAt(key);
      const nonce = earlier?.request === request ? earlier.nonce : newNonce();
      store(key, JSON.stringify({ request, nonce, words }));
      try {
        await this.post(seat, route, { ...body, nonce });
        store(key, null);
      } catch (error) {
        if (error instanceof Refusal && error.isFinal()) store(key, null);
        throw error;
      } finally {
        this.#inFlight.delete(request);
      }
    };
    const reply = this.#inFlight.get(request) ?? send();
    this.#inFlight.set(request, reply);
    return reply;
  }

  /** The same words, typed afresh, are meant to be said again. */
  #forgetDeletedWords() {
    /** @type {HTMLInputElement[]} */
    const fields = Array.from(document.querySelectorAll("input, textarea"));
    for (const key of storedKeys(UNCONFIRMED + this.#tableId)) {
      const words = unconfirmedAt(key)?.words;
      if (words && !fields.some(({ value }) => value.includes(words))) store(key, null);
    }
  }
}

/**
 * @param {string} key
 * @returns {Unconfirmed | null} A seat's last request of one kind, if it may or may not have arrived.
 */
function unconfirmedAt(key) {
  return JSON.parse(readStored(key) ?? "null");
}

export function newNonce() {
  return crypto.getRandomValues(new Uint32Array(NONCE_WORDS)).join("-");
}
