/** Requests to the server. */

const ROOT = new URL("../../../", import.meta.url);

/** @param {string} path From the server's root. */
export function address(path) {
  return new URL(path, ROOT).href;
}

/**
 * Resolves to the reply's JSON, or rejects with a message that is fit to show.
 * @template Reply
 * @param {string} path
 * @param {{ body?: object, token?: string | null }} [request] A body makes it a POST.
 * @returns {Promise<Reply>}
 */
export async function call(path, { body, token } = {}) {
  const headers = new Headers();
  if (body) headers.set("Content-Type", "application/json");
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const response = await fetch(address(`api/${path}`), {
    method: body ? "POST" : "GET",
    headers,
    body: body && JSON.stringify(body),
  }).catch(() => {
    throw new Error("The server cannot be reached. Try again in a moment.");
  });
  const reply = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(reply.detail ?? `The server answered ${response.status}.`);
  return reply;
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
