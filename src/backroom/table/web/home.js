/** The home page: the games. */

import { address, call, messageOf } from "./api.js";
import { openDialog, openRules } from "./dialog.js";
import { byId, fill, html } from "./dom.js";
import { setupForm } from "./setup-form.js";

/** @typedef {import("./types.js").GameInfo} GameInfo */

/** @param {GameInfo} game */
function gameCard(game) {
  const problem = html("p", { class: "error", role: "alert" });
  const setUp = () => openDialog(`Set up ${game.title}`, "setup", setupForm(game));
  const readRules = async () => {
    try {
      /** @type {{ html: string }} */
      const rules = await call(`games/${game.name}/rules`);
      openRules(game.title, rules.html);
    } catch (error) {
      problem.textContent = messageOf(error);
    }
  };
  return html(
    "article",
    { class: "game", "aria-label": game.title },
    html("img", { src: address(`static/games/${game.name}/web/cover.svg`), alt: "" }),
    html(
      "div",
      {},
      html("h2", {}, game.title),
      html("p", { class: "players" }, `${game.min_players} to ${game.max_players} players`),
      html("p", {}, game.summary),
      html(
        "div",
        { class: "row" },
        html("button", { type: "button", class: "primary", click: setUp }, "Set up a game"),
        html("button", { type: "button", click: readRules }, "Rules"),
      ),
      problem,
      html("p", { class: "hint" }, game.credit),
    ),
  );
}

try {
  /** @type {GameInfo[]} */
  const games = await call("games");
  fill(byId("games"), games.map(gameCard));
} catch (error) {
  fill(byId("games"), html("p", { class: "error" }, messageOf(error)));
}
