/** The review page: winning chances, luck and choice, and the decisions that cost most. */

import { address, call, messageOf } from "../lib/api.js";
import { watchForDeletion } from "../lib/deleted-tables.js";
import { byId, fill, html, kept } from "../lib/dom.js";
import { percent, seatName, verdict, withNames } from "../lib/format.js";
import { offer, tableId } from "../lib/game-page.js";
import { showProblem, showScreen } from "../lib/screens.js";
import { watchForStrikes } from "../play/connection.js";
import { luckAndChoice } from "./review-causes.js";
import { chancesChart } from "./review-chart.js";
import { fetchReview } from "./review-data.js";
import { player, points, section } from "./review-parts.js";

/** @import { Review, TableSummary } from "../types.js" */

/** @param {TableSummary} table */
function result(table) {
  const { outcome } = table;
  return html(
    "p",
    { class: "verdict" },
    html("b", {}, outcome ? `${verdict(table, outcome)}.` : "The record stops before the end."),
    " ",
    outcome?.reason,
  );
}

/**
 * @param {TableSummary} table
 * @param {Review} review
 */
function chances(table, review) {
  const frame = kept(html("div", { class: "chart-frame" }));
  new ResizeObserver(() => fill(frame, chancesChart(review, frame))).observe(frame);
  const legend = table.seats.map((_, seat) =>
    html(
      "li",
      {},
      player(table, seat),
      review.resignations?.some((each) => each.seat === seat) && html("small", {}, "resigned"),
    ),
  );
  return section("chances", "Winning chances", html("ul", { class: "legend" }, legend), frame);
}

/**
 * @param {TableSummary} table
 * @param {Review} review
 */
function costlyDecisions(table, { costly }) {
  const items = costly.map(({ move, seat, played, better, cost, margin }, place) => {
    const href = address(`replays/${tableId}#move=${move - 1}&eyes=${seat}&review`);
    const price = `${points(cost)}\u00a0±\u00a0${Math.max(1, points(margin))} points`;
    return html(
      "li",
      { class: `seat-${seat}` },
      html("span", { class: "place" }, place + 1),
      html("p", {}, html("b", {}, html("bdi", {}, seatName(table, seat))), ` gave up ${price}`),
      html("a", { class: "button", href }, `See move ${move}`),
      html(
        "dl",
        {},
        html("dt", {}, "Played"),
        html("dd", {}, withNames(table, played)),
        html("dt", {}, "Better"),
        html("dd", { class: "better" }, withNames(table, better.label)),
      ),
    );
  });
  return section(
    "costly",
    "The decisions that cost most",
    items.length > 0
      ? html("ol", {}, items)
      : html("p", {}, "No decision was clearly worse than another that was open."),
    html(
      "p",
      { class: "hint" },
      "Judged by what the player knew then, not by how it turned out. The ± allows for the dice of the trials, but not for what the bots misjudge.",
    ),
  );
}

/**
 * @param {TableSummary} table
 * @param {Review} review
 */
function aboutTheChart(table, { chart }) {
  const headings = ["Move", ...table.seats.map((_, seat) => seatName(table, seat))];
  const head = headings.map((heading) => html("th", { scope: "col" }, heading));
  const rows = chart.map(({ move, chances, margins }) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, move),
      chances.map((chance, seat) =>
        html("td", {}, percent(chance), " ", html("small", {}, `± ${points(margins[seat])}`)),
      ),
    ),
  );
  return section(
    "about",
    "About the chart",
    html(
      "p",
      { class: "hint" },
      "These are estimates, made with every secret shown and as if steady bots played on. The truth should lie in the shaded band about 19 times in 20. The numbered dots are the decisions that cost most.",
    ),
    html(
      "details",
      {},
      html("summary", {}, "The figures"),
      html(
        "table",
        { class: "scores" },
        html("thead", {}, html("tr", {}, head)),
        html("tbody", {}, rows),
      ),
    ),
  );
}

/** @param {number} progress From 0 to 1. */
function showProgress(progress) {
  showScreen(
    html(
      "section",
      { class: "screen-panel" },
      html("h2", {}, "Going over the game…"),
      html("p", {}, "Bots are trying other moves at each decision. It can take a minute or two."),
      html("progress", { value: progress, "aria-label": "Reviewing" }),
    ),
  );
}

async function showReview() {
  /** @type {TableSummary} */
  const table = await call(`tables/${tableId}/summary`);
  watchForStrikes(tableId, table, () => location.reload());
  document.title = `Review · ${table.title} · Backroom`;
  byId("title").textContent = table.title;
  showProgress(0);
  const review = await fetchReview(tableId, showProgress);
  fill(
    byId("review"),
    html("div", { id: "overview" }, result(table), chances(table, review)),
    costlyDecisions(table, review),
    luckAndChoice(table, review),
    aboutTheChart(table, review),
  );
  showScreen(null);
}

function openReview() {
  showReview().catch((error) => {
    const retry = html("button", { type: "button", click: openReview }, "Try again");
    showProblem(messageOf(error), retry);
  });
}

offer("back", () => location.assign(address(`replays/${tableId}`)));
watchForDeletion(tableId);
openReview();
