/** Requests to one game's workshop, with the host's key if this browser has been given it. */

import { address, call, isRefusal, messageOf, NO_SEAT } from "../lib/api.js";
import { html } from "../lib/dom.js";
import { download } from "../lib/downloads.js";
import { field } from "../lib/fields.js";
import { showProblem, tryAgainButton } from "../lib/screens.js";
import { readStored, store } from "../lib/storage.js";

const KEY = "backroom.workshop.key";

export const gameName = location.pathname.split("/").at(-1) ?? "";

export function hostKey() {
  return readStored(KEY);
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

/**
 * @param {string} path
 * @param {object} [body] It makes the request a POST.
 */
export function downloadWithKey(path, body) {
  const headers = hostKey() ? { Authorization: `Bearer ${hostKey()}` } : undefined;
  const sending = body && { method: "POST", body: JSON.stringify(body) };
  return download(address(`api/workshop/${gameName}${path}`), { headers, ...sending });
}

/**
 * For a page that could not be opened. If it lacks the key, it asks for that.
 * @param {unknown} error
 */
export function showFailureToOpen(error) {
  const key = html("input", { type: "password", required: true, autocomplete: "off" });
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    store(KEY, key.value.trim().replaceAll(/[^!-~]/g, "?"));
    location.reload();
  };
  const open = html("button", { class: "primary" }, "Open");
  const form = html("form", { class: "row", submit }, field("Key", key), open);
  showProblem(messageOf(error), isRefusal(error, NO_SEAT) ? form : tryAgainButton());
}
