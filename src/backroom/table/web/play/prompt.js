/** The prompt, which always says who must do what. */

import { byId, fill, html, spoken } from "../lib/dom.js";
import { verdict } from "../lib/format.js";
import { nameTag, sentence } from "../lib/lines.js";

/** @import { Board, GameEvent, Snapshot } from "../types.js" */

/**
 * @param {Board} board
 * @param {Snapshot} table
 * @param {boolean} isWatching
 * @param {import("../lib/dom.js").Child[]} buttons To set beside it.
 */
export function showPrompt(board, table, isWatching, buttons) {
  const { decision, outcome, seat } = table;
  byId("prompt-panel").classList.toggle("your-move", decision !== null);
  fill(byId("prompt-buttons"), buttons);
  const awaited = table.waiting_for.filter((each) => each.seat !== seat || !decision);
  const others = [...new Set(awaited.map(({ task }) => task))].map((task) => {
    const seats = awaited.filter((each) => each.task === task).map((each) => each.seat);
    const names = seats.flatMap((other, at) => (at > 0 ? [" and ", other] : [other]));
    return html("p", { class: "awaited" }, sentence(board, table, [...names, ` must ${task}.`]));
  });
  const own = decision &&
    seat !== null && [
      html("p", { class: "kicker" }, "Your move, ", nameTag(board, table, seat), spoken(". ")),
      html(
        "p",
        { class: "question" },
        board.badge(table, seat),
        html("span", { id: "question" }, decision.prompt),
      ),
    ];
  const watching = isWatching && html("p", { class: "kicker" }, "You are watching");
  fill(
    byId("prompt"),
    watching,
    outcome && html("p", {}, `${verdict(table, outcome)}.`),
    own,
    others,
  );
}

/** @param {string | undefined} words In place of the open decision's, if that is on show. */
export function showQuestion(words) {
  const question = document.getElementById("question");
  if (question && words) fill(question, words);
}

/**
 * While an event is being shown, the prompt tells it.
 * @param {Board} board
 * @param {Snapshot} table
 * @param {GameEvent} event
 * @param {() => void} hurry
 */
export function showCaption(board, table, event, hurry) {
  byId("prompt-panel").classList.remove("your-move");
  fill(
    byId("prompt-buttons"),
    html("button", { type: "button", class: "skip", click: hurry }, "Hurry"),
  );
  fill(byId("prompt"), html("p", {}, sentence(board, table, event.words)));
}
