/** Absent players, proposals for stand-ins, and taking a seat back. */

import { formDialog } from "../lib/dialog.js";
import { byId, fill, html } from "../lib/dom.js";
import { blaming, nameField } from "../lib/fields.js";
import { seatName } from "../lib/format.js";
import { heldSeats, rememberName, usualName } from "../lib/held-seats.js";
import { offerToStandIn } from "../lib/seats.js";
import { whatTheDesignerSees } from "../playtest/notice.js";

/** @import { Snapshot } from "../types.js" */
/** @typedef {(seat: number, route: string, body?: object) => Promise<boolean>} Post */

/** @param {Snapshot} table */
export function absenceRule({ attendance }) {
  return `If a player keeps the table waiting for ${attendance.absence}, the others may agree on a stand-in. The player can take the seat back at any time.`;
}

/**
 * Whether this device makes a seat's moves now.
 * @param {Snapshot} table
 * @param {Map<number, string>} held
 * @param {number} seat
 */
export function playsSeat({ attendance, resigned, seat: own }, held, seat) {
  if (!held.has(seat) || resigned.includes(seat)) return false;
  if (held.size === 1) return seat === own && !attendance.you_are_replaced;
  return !attendance.stand_ins.some((standIn) => standIn.seat === seat);
}

/**
 * @param {string} text
 * @param {[label: string, click: () => unknown][]} buttons
 */
function notice(text, ...buttons) {
  const row = buttons.map(([label, click]) => html("button", { type: "button", click }, label));
  return html("div", { key: text, class: "notice" }, html("p", {}, text), row);
}

export class AttendanceNotices {
  #tableId;
  #post;
  #onOffered;

  /**
   * @param {string} tableId
   * @param {Post} post
   * @param {() => void} onOffered
   */
  constructor(tableId, post, onOffered) {
    this.#tableId = tableId;
    this.#post = post;
    this.#onOffered = onOffered;
  }

  /**
   * @param {Snapshot} table
   * @param {Node | false} deletion The notice of a request to delete the table.
   */
  render(table, deletion) {
    const held = heldSeats(this.#tableId);
    const mine = [...held.keys()].filter((seat) => playsSeat(table, held, seat));
    const { stand_ins: standIns, absent, proposal } = table.attendance;
    const notices = table.outcome
      ? []
      : [
          ...table.resigned.map((seat) =>
            notice(`${seatName(table, seat)} has resigned. A bot plays that seat, and cannot win.`),
          ),
          ...standIns.map((standIn) => this.#standIn(table, standIn, held)),
          ...(proposal
            ? [this.#proposal(table, proposal, mine)]
            : absent
                .filter((seat) => !held.has(seat))
                .map((seat) => this.#absence(table, seat, mine))),
        ];
    fill(byId("attendance"), deletion, notices);
  }

  /**
   * @param {Snapshot} table
   * @param {Snapshot["attendance"]["stand_ins"][number]} standIn
   * @param {Map<number, string>} held
   */
  #standIn(table, { seat, kind, name }, held) {
    const owner = seatName(table, seat);
    const who = kind === "human" ? name : "A bot";
    const { you_stand_in: isMe, you_are_replaced: isReplaced } = table.attendance;
    if (seat === table.seat && isMe) return notice(`You are standing in for ${owner}.`);
    if (held.has(seat) && (isReplaced || held.size > 1)) {
      const text = `${who} has been playing for you, ${owner}.`;
      return notice(text, ["Take my seat back", () => this.#post(seat, "reclaim")]);
    }
    return notice(`${who} is standing in for ${owner}.`, ...this.#offerButtons(table, seat));
  }

  /**
   * @param {Snapshot} table
   * @param {number} seat
   * @param {number[]} mine
   */
  #absence(table, seat, mine) {
    const text = `${seatName(table, seat)} has not moved for ${table.attendance.absence}.`;
    if (mine.length === 0) return notice(text, ...this.#offerButtons(table, seat));
    const isOpen = table.attendance.open_to_newcomers.includes(seat);
    const friend = isOpen ? ", or a friend can offer to by the table's link" : "";
    return notice(`${text} A bot can stand in${friend}.`, [
      "Propose a bot",
      () => this.#post(mine[0], `seats/${seat}/bot`),
    ]);
  }

  /**
   * @param {Snapshot} table
   * @param {NonNullable<Snapshot["attendance"]["proposal"]>} proposal
   * @param {number[]} mine
   */
  #proposal(table, { id, seat, kind, name, awaited, seconds_to_answer: secondsLeft }, mine) {
    const owner = seatName(table, seat);
    const isAgreed = secondsLeft !== null;
    if (mine.includes(seat)) {
      const text = isAgreed
        ? `Are you there, ${owner}? Unless you say so or move within a minute, ${name} stands in for you.`
        : `The others are thinking of a stand-in for you, ${owner}.`;
      return notice(text, ["I am here", () => this.#post(seat, "reclaim")]);
    }
    if (isAgreed)
      return notice(
        `${owner} has the table open, and has a minute to answer before ${name} stands in.`,
      );
    const voters = awaited.filter((voter) => mine.includes(voter));
    if (voters.length === 0) {
      const names = awaited.map((voter) => seatName(table, voter)).join(" and ") || "the table";
      return notice(`Waiting for ${names} to agree that ${name} stands in for ${owner}.`);
    }
    const agree = async () => {
      for (const voter of voters) await this.#post(voter, "votes", { proposal: id, agree: true });
    };
    const caution =
      kind === "human"
        ? " They will see that seat's secrets, so agree only if you know who it is."
        : "";
    return notice(
      `Shall ${name} stand in for ${owner}?${caution}`,
      ["Agree", agree],
      ["Keep waiting", () => this.#post(voters[0], "votes", { proposal: id, agree: false })],
    );
  }

  /**
   * @param {Snapshot} table
   * @param {number} seat
   * @returns {[string, () => void][]}
   */
  #offerButtons(table, seat) {
    const { open_to_newcomers: open, proposal } = table.attendance;
    const mayOffer = heldSeats(this.#tableId).size === 0 && open.includes(seat) && !proposal;
    return mayOffer ? [["Offer to stand in", () => this.#openOffer(table, seat)]] : [];
  }

  /**
   * @param {Snapshot} table
   * @param {number} seat
   */
  #openOffer(table, seat) {
    const about = "The other players must agree. The seat goes back to its owner when they return.";
    const name = nameField({ required: true, value: usualName() });
    const send = async () => {
      await offerToStandIn(this.#tableId, seat, name.value).catch(blaming(name));
      rememberName(name.value.trim());
      this.#onOffered();
    };
    const fields = [
      html("p", {}, about),
      table.is_playtest && whatTheDesignerSees(),
      html("label", { class: "labelled" }, "Your name", name),
    ];
    formDialog(`Stand in for ${seatName(table, seat)}`, "offer", { fields, label: "Offer", send });
  }
}
