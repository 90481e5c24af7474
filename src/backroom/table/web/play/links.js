/** A table's links for other devices. */

import { confirmDialog, fillDialog, openDialog } from "../lib/dialog.js";
import { fill, html, kept } from "../lib/dom.js";
import { heldSeats } from "../lib/held-seats.js";
import { revokeLinks } from "../lib/seats.js";
import { LOOPBACK_NOTE, qrCode, sharedAddress, sharedLink } from "../lib/shared-link.js";

/** @param {string} tableId */
export function invitation(tableId) {
  return sharedLink(`tables/${tableId}`, "Table link");
}

/** @param {string} tableId */
export function openInvitation(tableId) {
  const purpose = html("p", {}, "Whoever opens this link can take a free seat, or watch.");
  openDialog("Invite", "invite", purpose, invitation(tableId));
}

/**
 * @param {string} tableId
 * @param {number} seat
 * @param {() => void} onRevoked
 */
export function openSeatLink(tableId, seat, onRevoked) {
  const purpose =
    "Open this on your other device, and your seat works on both. Keep it private: " +
    "whoever has it sees your secrets and plays as you.";
  const warning =
    "This device keeps the seat, and gets a new link. " +
    "Every other device loses it, here and at any rematch, until it opens the new one.";
  const dialog = openDialog("Your seat", "invite");
  const revoke = async () => {
    await revokeLinks(tableId, seat);
    draw("The old link no longer works. This is the new one.");
    onRevoked();
  };
  const click = () => confirmDialog("Revoke this link?", warning, "Revoke it", revoke);
  /** @param {string} news */
  const draw = (news) =>
    fillDialog(
      dialog,
      html("p", { class: "link-news", role: "status" }, news),
      html("p", {}, purpose),
      sharedLink(
        `tables/${tableId}#seat=${heldSeats(tableId).get(seat)}`,
        "Private link to your seat",
      ),
      html("button", { type: "button", class: "revoke", click }, "Revoke this link…"),
    );
  draw("");
}

/**
 * For a screen that everyone can see: the table's QR code, and its address in short.
 * @param {string} tableId
 */
export function joinCode(tableId) {
  const element = html("figure", { class: "join-code" });
  const draw = async () => {
    const shared = await sharedAddress(`tables/${tableId}`);
    if (!shared) return fill(element, html("figcaption", {}, LOOPBACK_NOTE));
    const short = shared.replace(/^https?:\/\//, "");
    const caption = html("figcaption", {}, html("b", {}, "Scan to join"), short);
    fill(element, await qrCode(shared), caption);
  };
  draw().catch(() => {}); // the game can be watched without it
  return kept(element);
}
