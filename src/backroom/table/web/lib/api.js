/** Requests to the server. */

const ROOT = new URL("../../../../", import.meta.url);
const FIRST_FAULT_OF_THE_SERVER = 500;

/** @param {string} path From the server's root. */
export function address(path) {
  return new URL(path, ROOT).href;
}

/** The server's answer was a refusal, and its message is fit to show. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status
   * @param {(string | number)[]} [field] Leads to the faulty part of the value that was sent.
   * @param {boolean} [isDeleted] Whether the table that was asked for has been deleted.
   */
  constructor(message, status, field = [], isDeleted = false) {
    super(message);
    this.isDeleted = isDeleted;
    this.status = status;
    this.field = field;
  }

  /** Whether the request surely did nothing. After a fault of the server or a proxy, it may have. */
  isFinal() {
    return this.status < FIRST_FAULT_OF_THE_SERVER;
  }
}

/** The request got no answer, so it may or may not have arrived. */
export class Unreachable extends Error {
  constructor() {
    super("The server cannot be reached. Try again in a moment.");
  }
}

const news = new EventTarget();

/** @param {() => void} listener Called when an `Unreachable` that is on show has ceased to be true. */
export function onServerBack(listener) {
  news.addEventListener("back", listener);
}

export function noteServerIsBack() {
  news.dispatchEvent(new Event("back"));
}

addEventListener("online", noteServerIsBack);

/**
 * @param {string} tableId
 * @param {(reason: string) => void} listener Called whenever a refusal says that it was deleted.
 */
export function onDeleted(tableId, listener) {
  news.addEventListener(`deleted ${tableId}`, (event) =>
    listener(/** @type {CustomEvent<string>} */ (event).detail),
  );
}

/** @param {Partial<import("../types.js").Refusal>} refusal From a request or a socket. */
export function noteRefusal({ deleted, detail }) {
  if (deleted) news.dispatchEvent(new CustomEvent(`deleted ${deleted}`, { detail }));
}

export const NO_SEAT = 401;
export const NO_TABLE = 404;
export const ONLY_A_REPLAY = 410;
const TIMEOUT_MS = 100_000;

export const CONFLICT = 409;

/**
 * @param {unknown} error
 * @param {number} status
 */
export function isRefusal(error, status) {
  return error instanceof Refusal && error.status === status;
}

/**
 * Resolves to the reply's JSON, or rejects with a message that is fit to show.
 * @template Reply
 * @param {string} path
 * @param {{ body?: object, token?: string | null, method?: string }} [request] A body makes it a POST, and a
 * file is sent as it is.
 * @returns {Promise<Reply>}
 */
export async function call(path, { body, token, method } = {}) {
  const headers = new Headers();
  if (body) headers.set("Content-Type", "application/json");
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const response = await fetch(address(`api/${path}`), {
    method: method ?? (body ? "POST" : "GET"),
    headers,
    body: body instanceof Blob ? body : body && JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => {
    throw new Unreachable();
  });
  await throwIfRefused(response);
  const text = await response.text().catch(() => {
    throw new Unreachable();
  });
  return JSON.parse(text || "{}");
}

/** @param {Response} response */
export async function throwIfRefused(response) {
  if (response.ok) return;
  /** @type {Partial<import("../types.js").Refusal>} */
  const refusal = await response.json().catch(() => ({}));
  noteRefusal(refusal);
  const { detail = `The server answered ${response.status}.`, field, deleted } = refusal;
  throw new Refusal(detail, response.status, field, deleted !== undefined);
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
