/** What a playtest's players are told before they sit down. */

import { html } from "../lib/dom.js";

const WHEN =
  "While you play, the designer sees only who is playing and how far you have got. If the game stands still for a day or more, they can watch it as a spectator and see which moves you marked. Your own words stay sealed until it is over, or you say that you have stopped, or it has stood still for a month. If your rivals are all bots, a day is enough.";

export function whatTheDesignerSees() {
  return html(
    "div",
    { class: "playtest-notice" },
    html(
      "p",
      {},
      html("b", {}, "This is a playtest. "),
      "After the game, its designer sees your names, the whole replay with its secrets, the table talk, how long each move took, and any notes and answers that you send. Other players never see your notes.",
    ),
    html("details", {}, html("summary", {}, "And before it ends?"), html("p", {}, WHEN)),
  );
}
