/** The table page: loads the game's own board, and starts the sitting. */

import { address, call, messageOf } from "./api.js";
import { trackDeskHeight } from "./desk.js";
import { openDialog, openRules } from "./dialog.js";
import { byId, html } from "./dom.js";
import { watchKeyboard } from "./focus.js";
import { invitation } from "./lobby.js";
import { Sitting, showProblem } from "./sitting.js";

/** @param {string} href */
function loadStyles(href) {
  return new Promise((resolve) => {
    document.head.append(html("link", { rel: "stylesheet", href, load: resolve, error: resolve }));
  });
}

/**
 * @param {string} id
 * @param {() => void} onClick
 */
function offer(id, onClick) {
  byId(id).addEventListener("click", onClick);
  byId(id).hidden = false;
}

async function openTable() {
  const tableId = location.pathname.split("/").at(-1) ?? "";
  /** @type {import("./types.js").Reference} */
  const reference = await call(`tables/${tableId}/reference`);
  const folder = address(`static/games/${reference.game}/web/`);
  const [module] = await Promise.all([
    import(`${folder}board.js`),
    loadStyles(`${folder}board.css`),
  ]);

  document.title = `${reference.title} · Backroom`;
  byId("title").textContent = reference.title;
  offer("rules", () => openRules(reference.title, reference.rules));
  offer("invite", () => {
    const purpose = "Whoever opens this link can take a free seat, or watch.";
    openDialog("Invite", "invite", invitation(purpose));
  });
  watchKeyboard();
  trackDeskHeight();
  const places = { board: byId("board"), controls: byId("controls") };
  new Sitting(tableId, (host) => module.createBoard({ ...places, ...host, reference })).start();
}

openTable().catch((error) => showProblem(messageOf(error)));
