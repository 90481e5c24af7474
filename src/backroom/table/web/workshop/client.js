/** Requests to one game's workshop, with the host's key if this browser has been given it. */

import { address, call } from "../lib/api.js";
import { download } from "../lib/downloads.js";
import { readStored, store } from "../lib/storage.js";

const KEY = "backroom.workshop.key";

export const gameName = location.pathname.split("/").at(-1) ?? "";

export function hostKey() {
  return readStored(KEY);
}

/** @param {string} key */
export function keepHostKey(key) {
  store(KEY, key.trim().replaceAll(/[^!-~]/g, ""));
}

/**
 * @template Reply
 * @param {string} path
 * @param {object} [body]
 * @param {string} [method]
 * @returns {Promise<Reply>}
 */
export function ask(path, body, method) {
  return call(`workshop/${gameName}${path}`, { body, method, token: hostKey() });
}

/** @param {string} path */
export function downloadWithKey(path) {
  const headers = { Authorization: `Bearer ${hostKey()}` };
  return download(address(`api/workshop/${gameName}${path}`), headers);
}
