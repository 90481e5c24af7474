/** What the table's page and the replay's share: the game's own board, its title and its rules. */

import { address, call, messageOf } from "./api.js";
import { openRules } from "./dialog.js";
import { byId, fill, html, kept } from "./dom.js";
import { withMotion } from "./motion.js";

/** @import { Board, BoardHost, Reference } from "../types.js" */
/** @typedef {Omit<BoardHost, "board" | "controls" | "reference" | "exportAddress">} Services */
/** @typedef {Awaited<ReturnType<typeof loadGame>>} LoadedGame */

export const tableId = location.pathname.split("/").at(-1) ?? "";

/** @param {string} href */
export function loadStyles(href) {
  return new Promise((resolve) => {
    document.head.append(html("link", { rel: "stylesheet", href, load: resolve, error: resolve }));
  });
}

/**
 * A game's own, which may have something to fetch before it can draw.
 * @param {string} file
 */
export async function loadModule(file) {
  const module = await import(file);
  await module.prepare?.();
  return module;
}

/**
 * Show a button of the bar.
 * @param {string} id
 * @param {() => void} onClick
 */
export function offer(id, onClick) {
  byId(id).addEventListener("click", onClick);
  byId(id).hidden = false;
}

/** @param {string} name That of the workshop's version, or "". */
export function showVersion(name) {
  const title = byId("title");
  if (name && !title.querySelector("small")) title.append(html("small", {}, name));
}

/** An earlier board may still be at work, but only on places that are no longer on the page. */
function newPlaces() {
  const [board, controls] = [html("div", { id: "board" }), html("div", { id: "controls" })];
  fill(byId("board-place"), kept(board));
  fill(byId("controls-place"), kept(controls));
  return { board, controls };
}

/**
 * An author's own board may have a fault, and the rest of the page must go on.
 * @param {Board} board
 * @param {import("../types.js").Snapshot} table
 */
export function drawBoard(board, table) {
  try {
    withMotion(() => board.render(table));
  } catch (error) {
    const words = `This game's board.js has a fault: ${messageOf(error)}`;
    fill(byId("board"), html("p", { class: "notice", role: "alert" }, words));
    reportError(error);
  }
}

export async function loadGame() {
  /** @type {Reference} */
  const reference = await call(`tables/${tableId}/reference`);
  const usual = `static/table/web/${reference.has_pieces ? "cards" : "plain"}/`;
  const folder = address(reference.has_board ? `static/games/${reference.game}/web/` : usual);
  const [module] = await Promise.all([
    loadModule(`${folder}board.js`),
    reference.has_board && reference.has_pieces && loadStyles(address(`${usual}board.css`)),
    loadStyles(`${folder}board.css`),
  ]);
  document.title = `${reference.title} · Backroom`;
  byId("title").textContent = reference.title;
  const showRules = () => openRules(reference.title, reference.rules);
  offer("rules", showRules);
  /** @param {string} name */
  const exportAddress = (name) => address(`api/tables/${tableId}/exports/${name}`);
  return {
    reference,
    showRules,
    /** @type {(services: Services) => Board} */
    createBoard: (services) =>
      module.createBoard({ ...newPlaces(), ...services, reference, exportAddress }),
  };
}
