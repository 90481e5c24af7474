/** The panel of sheets and debts. */

import { classes, html, svg } from "../../../table/web/lib/dom.js";
import { counted, inWords, seatName } from "../../../table/web/lib/format.js";
import { seal } from "../../../table/web/lib/seal.js";
import { isolated, organizationName, statusMark } from "./names.js";
import { strait } from "./strait.js";

/** @import { Character, Content, Table, View } from "./types.js" */

const WEB = { width: 200, height: 120, acrossRadius: 70, downRadius: 46 };
const SEAL_RADIUS = 11;
const ARROW_GAP = SEAL_RADIUS + 4;
/** How far an arrow bows out, so that a big debt and a small one do not hide each other. */
const BOW = { big: 7, small: 17 };

/**
 * @param {number[]} from
 * @param {number[]} to
 * @param {number} bow
 */
function arrowPath([x1, y1], [x2, y2], bow) {
  const length = Math.hypot(x2 - x1, y2 - y1);
  const [dx, dy] = [(x2 - x1) / length, (y2 - y1) / length];
  const bend = [(x1 + x2) / 2 - dy * bow, (y1 + y2) / 2 + dx * bow];
  const end = [x2 - dx * ARROW_GAP - (dy * bow) / 3, y2 - dy * ARROW_GAP + (dx * bow) / 3];
  return `M${x1} ${y1}Q${bend} ${end}`;
}

/** @param {View} view */
function debtWeb({ organizations, debts }) {
  const places = organizations.map((_, seat) => {
    const angle = (2 * Math.PI * seat) / organizations.length;
    return [
      WEB.width / 2 + WEB.acrossRadius * Math.sin(angle),
      WEB.height / 2 - WEB.downRadius * Math.cos(angle),
    ];
  });
  const arrows = debts.map(({ debtor, creditor, is_big: isBig }) => {
    const d = arrowPath(places[debtor], places[creditor], isBig ? BOW.big : BOW.small);
    const className = classes("owes", isBig && "big");
    return svg("path", { class: className, key: d, d, pathLength: 1, "marker-end": "url(#owed)" });
  });
  const seals = places.map(([x, y], seat) =>
    svg(
      "g",
      { class: `seat-${seat}` },
      svg("circle", { cx: x, cy: y, r: SEAL_RADIUS }),
      svg("text", { x, y, dy: "0.35em" }, seat + 1),
    ),
  );
  const head = svg(
    "marker",
    {
      id: "owed",
      viewBox: "0 0 6 6",
      refX: 4,
      refY: 3,
      markerWidth: 8,
      markerHeight: 8,
      markerUnits: "userSpaceOnUse",
      orient: "auto",
    },
    svg("path", { d: "M0 0l6 3l-6 3z" }),
  );
  const viewBox = `0 0 ${WEB.width} ${WEB.height}`;
  return svg("svg", { class: "debt-web", viewBox, "aria-hidden": "true" }, head, arrows, seals);
}

/** @param {Table} table */
function debtsPaper(table) {
  const { debts } = table.view;
  if (debts.length === 0) return false;
  /** @param {number} seat */
  const named = (seat) => [seal(seat), html("bdi", {}, organizationName(table, seat))];
  const list = debts.map(({ debtor, creditor, is_big: isBig, reason }) =>
    html(
      "li",
      {},
      named(debtor),
      ` owes a ${isBig ? "big" : "small"} debt to `,
      named(creditor),
      html("small", { dir: "auto" }, reason),
    ),
  );
  return html(
    "section",
    { class: "paper debts", key: "debts" },
    html("h3", {}, "Who owes whom"),
    debtWeb(table.view),
    html(
      "details",
      {},
      html("summary", {}, "Thick arrows are big debts. See all"),
      html("ul", {}, list),
    ),
  );
}

/**
 * @param {Character} character
 * @param {Content} content
 */
function characterCard({ name, title, descriptors, attributes, statuses }, content) {
  const scores = attributes.map((score, at) =>
    html("li", {}, inWords(content.attributes[at]), " ", html("b", {}, score)),
  );
  return html(
    "div",
    { class: "character" },
    html("b", {}, html("bdi", {}, name)),
    statusMark(statuses),
    html("small", { dir: "auto" }, [title, ...descriptors].filter(Boolean).join(", ")),
    html("ul", { class: "scores-of" }, scores),
  );
}

/**
 * @param {Table} table
 * @param {Content} content
 * @param {number} seat
 */
function sheetPaper(table, content, seat) {
  const { name, assets, characters, victories = 0 } = table.view.organizations[seat];
  if (characters.length === 0) return false;
  const standing = table.resigned.includes(seat)
    ? "resigned"
    : counted(victories, "Victory", "Victories");
  const assetLines = assets.map((asset) =>
    html(
      "li",
      {},
      "Asset: ",
      html("bdi", {}, asset.name),
      ` (${inWords(asset.port)})`,
      asset.tagged && html("mark", {}, "tagged"),
    ),
  );
  return html(
    "details",
    { class: `paper sheet seat-${seat}`, key: seat, open: table.seats.length === 2 },
    html(
      "summary",
      {},
      seal(seat),
      html("bdi", {}, name),
      html("small", {}, isolated(seatName(table, seat)), ` · ${standing}`),
    ),
    html("ul", {}, assetLines),
    characters.map((character) => characterCard(character, content)),
  );
}

/**
 * @param {Table} table
 * @param {Content} content
 * @param {Node | false} foot
 */
export function papers(table, content, foot) {
  const { view, seats } = table;
  const victories = counted(view.end_condition, "Victory", "Victories");
  const goal = `The story can end when somebody has ${victories}, or when no more than one Leader is free of Statuses.`;
  return html(
    "div",
    { class: "papers" },
    seats.map((_, seat) => sheetPaper(table, content, seat)),
    debtsPaper(table),
    strait(view.scene?.setting.port),
    html("p", {}, goal),
    foot,
  );
}

/**
 * It changes when a character, a Status or a debt comes or goes.
 * @param {View} view
 */
export function newsOfPapers({ organizations, debts }) {
  const statuses = organizations.map(({ characters }) =>
    characters.map((character) => character.statuses?.length),
  );
  return `${statuses} ${debts.map(({ debtor, creditor }) => `${debtor}${creditor}`)}`;
}
