/** The table page: loads the game's own board, and starts the session. */

import { address, isRefusal, messageOf, NO_SEAT, ONLY_A_REPLAY } from "../lib/api.js";
import { watchForDeletion } from "../lib/deleted-tables.js";
import { html } from "../lib/dom.js";
import { loadGame, offer, tableId } from "../lib/game-page.js";
import { loadSeats, takeSeatFromLink } from "../lib/held-seats.js";
import { showProblem, tryAgainButton } from "../lib/screens.js";
import { setUpSheet } from "../lib/sheet.js";
import { watchKeyboard } from "./answers.js";
import { watchBackButton } from "./back-button.js";
import { watchSeatNews } from "./seat-news.js";
import { Session } from "./session.js";
import { loadScript } from "./tutorial.js";

async function openTable() {
  await loadSeats();
  await takeSeatFromLink(tableId);
  const game = await loadGame();
  const session = new Session(tableId, game, await loadScript(tableId, game.reference.game));
  offer("menu", () => session.openMenu());
  watchKeyboard();
  watchBackButton();
  setUpSheet();
  watchSeatNews(tableId);
  await session.checkSeatsAndStart();
}

/** @param {unknown} error */
function explain(error) {
  const again = html("a", { href: location.pathname }, "Open the table");
  if (isRefusal(error, ONLY_A_REPLAY)) location.replace(address(`replays/${tableId}#stopped`));
  else if (isRefusal(error, NO_SEAT)) showProblem("This private link holds no seat.", again);
  else showProblem(messageOf(error), tryAgainButton());
}

addEventListener("hashchange", () => location.reload());
watchForDeletion(tableId);
openTable().catch(explain);
