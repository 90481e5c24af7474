/** The WebSocket. It reconnects by itself, and asks for the events that it missed. */

import { address } from "./api.js";

const FIRST_RETRY_MS = 300;
const LONGEST_RETRY_MS = 3000;
const REFUSED_CODES = [4400, 4401, 4404];

/**
 * @typedef {object} Listener
 * @property {(table: import("./types.js").Snapshot) => void} update
 * @property {(isConnected: boolean) => void} connected
 * @property {(reason: string) => void} refused The server will never accept this socket.
 */

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  #after = -1;
  #retryMs = FIRST_RETRY_MS;
  #isClosed = false;
  #tableId;
  #token;
  #listener;

  /**
   * @param {string} tableId
   * @param {string | null} token
   * @param {Listener} listener
   */
  constructor(tableId, token, listener) {
    this.#tableId = tableId;
    this.#token = token;
    this.#listener = listener;
    this.#open();
  }

  close() {
    this.#isClosed = true;
    this.#socket?.close();
  }

  #open() {
    if (this.#isClosed) return;
    const url = address(`api/tables/${this.#tableId}/updates`).replace(/^http/, "ws");
    const socket = new WebSocket(url);
    let refusal = "";
    socket.onopen = () => socket.send(JSON.stringify({ token: this.#token, after: this.#after }));
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if ("detail" in message) refusal = message.detail;
      else if (!this.#isClosed) this.#receive(message);
    };
    socket.onclose = ({ code }) => {
      if (this.#isClosed) return;
      if (REFUSED_CODES.includes(code)) this.#listener.refused(refusal);
      else this.#retry();
    };
    this.#socket = socket;
  }

  /** @param {import("./types.js").Snapshot} table */
  #receive(table) {
    this.#after = table.moves;
    this.#retryMs = FIRST_RETRY_MS;
    this.#listener.connected(true);
    this.#listener.update(table);
  }

  #retry() {
    this.#listener.connected(false);
    setTimeout(() => this.#open(), this.#retryMs);
    this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
  }
}
