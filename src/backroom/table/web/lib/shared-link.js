/** A link for other devices, with its QR code. */

import { address, call } from "./api.js";
import { html, kept, svg } from "./dom.js";

const LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"];
const QUIET_ZONE = 4;
export const LOOPBACK_NOTE =
  "This address works only on this computer. For other devices, start Backroom with " +
  "“serve --host 0.0.0.0”.";

/**
 * An address as another device would reach it, or null if none can.
 * @param {string} path From the server's root.
 */
export async function sharedAddress(path) {
  if (!LOOPBACK_HOSTS.includes(location.hostname)) return address(path);
  /** @type {import("../types.js").ServerInfo} */
  const server = await call("server");
  return server.address && server.address + path;
}

/** @param {string} url */
export async function qrCode(url) {
  /** @type {import("../types.js").QrCode} */
  const { rows } = await call("qr", { body: { url } });
  const squares = rows.flatMap((row, y) =>
    [...row].map((module, x) => (module === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const side = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  return svg(
    "svg",
    { class: "qr", viewBox, role: "img", "aria-label": "The link as a QR code" },
    svg("path", { d: squares.join("") }),
  );
}

/**
 * A page that is served over plain HTTP has no `navigator.clipboard`, but has the older way.
 * @param {HTMLInputElement} field
 */
async function copyFrom(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

/**
 * @param {string} path From the server's root.
 * @param {string} label
 */
export function sharedLink(path, label) {
  const link = html("input", { readonly: true, value: address(path), "aria-label": label });
  const status = html("p", { class: "hint", role: "status" });
  const copy = async () => {
    const isCopied = await copyFrom(link);
    status.textContent = isCopied ? "Copied." : "The link is selected: copy it from there.";
  };
  const share = () => navigator.share({ url: link.value }).catch(() => {}); // it was called off
  const row = html(
    "div",
    { class: "row" },
    link,
    html("button", { type: "button", click: copy }, "Copy link"),
    "share" in navigator && html("button", { type: "button", click: share }, "Share"),
  );
  const element = html("div", { class: "invitation" }, row, status);
  const addCode = async () => {
    const shared = await sharedAddress(path);
    if (shared) link.value = shared;
    element.append(shared ? await qrCode(shared) : html("p", { class: "hint" }, LOOPBACK_NOTE));
  };
  addCode().catch(() => {}); // the link is of use without it
  return kept(element);
}
