/** The WebSocket. It notices when it has died, reconnects, and asks for what it missed. */

import { address, noteRefusal } from "../lib/api.js";

const FIRST_RETRY_MS = 300;
const LONGEST_RETRY_MS = 3000;
const PING_EVERY_MS = 10_000;
const ANSWER_WITHIN_MS = 8000;
const CLOSE_CODE_BASE = 4000;
const FINAL_STATUSES = [400, 401, 404, 410, 423];

/**
 * @typedef {object} Listener
 * @property {(table: import("../types.js").Snapshot) => void} update
 * @property {(seats: number[]) => void} present
 * @property {(isConnected: boolean) => void} connected
 * @property {() => void} rewound The table has been put back to an earlier state.
 * @property {(reason: string, status: number) => void} refused The server will never accept this socket.
 */

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  #after = -1;
  #notes = 0;
  #strikes = 0;
  #retryMs = FIRST_RETRY_MS;
  #retryTimer = 0;
  #answerTimer = 0;
  #pingTimer = setInterval(() => this.#ping(), PING_EVERY_MS);
  #closing = new AbortController();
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
    const { signal } = this.#closing;
    addEventListener("offline", () => this.#ping(), { signal });
    document.addEventListener("visibilitychange", () => this.#ping(), { signal });
    this.#open();
  }

  close() {
    this.#closing.abort();
    clearInterval(this.#pingTimer);
    this.#abandonSocket();
  }

  #abandonSocket() {
    clearTimeout(this.#retryTimer);
    clearTimeout(this.#answerTimer);
    this.#answerTimer = 0;
    this.#socket?.close();
    this.#socket = undefined;
  }

  #open() {
    const url = address(`api/tables/${this.#tableId}/updates`).replace(/^http/, "ws");
    const socket = new WebSocket(url);
    /** @type {import("../types.js").Subscription} */
    const subscription = {
      token: this.#token,
      after: this.#after,
      notes: this.#notes,
      presence: true,
      recent: true,
      strikes: this.#strikes,
    };
    let refusal = "";
    socket.onopen = () => socket.send(JSON.stringify(subscription));
    socket.onmessage = ({ data }) => {
      if (socket !== this.#socket) return;
      /** @type {import("../types.js").SocketMessage} */
      const message = JSON.parse(data);
      if ("detail" in message) {
        refusal = message.detail;
        noteRefusal(message);
      } else this.#receive(message);
    };
    socket.onclose = ({ code }) => {
      if (socket !== this.#socket) return;
      if (FINAL_STATUSES.includes(code - CLOSE_CODE_BASE)) {
        this.close();
        this.#listener.refused(refusal, code - CLOSE_CODE_BASE);
      } else this.#retry();
    };
    this.#socket = socket;
    this.#expectAnswer(PING_EVERY_MS + ANSWER_WITHIN_MS);
  }

  #ping() {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send("ping");
    this.#expectAnswer(ANSWER_WITHIN_MS);
  }

  /** @param {number} milliseconds */
  #expectAnswer(milliseconds) {
    this.#answerTimer ||= setTimeout(() => this.#retry(), milliseconds);
  }

  /** @param {import("../types.js").Snapshot | import("../types.js").Presence} message */
  #receive(message) {
    clearTimeout(this.#answerTimer);
    this.#answerTimer = 0;
    this.#retryMs = FIRST_RETRY_MS;
    this.#listener.connected(true);
    if ("present" in message) this.#listener.present(message.present);
    else if (message.moves < this.#after || message.note_count < this.#notes)
      this.#listener.rewound();
    else {
      this.#after = message.moves;
      this.#notes = message.note_count;
      this.#strikes = message.strikes;
      this.#listener.update(message);
    }
  }

  #retry() {
    this.#abandonSocket();
    this.#listener.connected(false);
    this.#retryTimer = setTimeout(() => this.#open(), this.#retryMs);
    this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
  }
}

/**
 * For a screen that shows a table's words, and does not otherwise follow it.
 * @param {string} tableId
 * @param {{ strikes: number }} shown
 * @param {() => void} onStrike
 */
export function watchForStrikes(tableId, shown, onStrike) {
  const ignore = () => {};
  return new Connection(tableId, null, {
    update: ({ strikes }) => strikes !== shown.strikes && onStrike(),
    present: ignore,
    connected: ignore,
    rewound: ignore,
    refused: ignore,
  });
}
