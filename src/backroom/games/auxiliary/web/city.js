/** The city: the operations on paper, the sleeper area, and the locations by night. */

import { answering } from "../../../table/web/lib/choices.js";
import { classes, html } from "../../../table/web/lib/dom.js";
import { counted, percent, seatName } from "../../../table/web/lib/format.js";
import { cardBack, locationColour } from "./cards.js";
import { cellsAt } from "./cells.js";
import { areaDetails, locationOf, sleeperDetails } from "./details.js";
import { leastLacking } from "./hand.js";
import { icon } from "./icons.js";
import { cellToken } from "./pieces.js";
import { river, skyline } from "./skyline.js";

/** @import { Child } from "../../../table/web/lib/dom.js" */
/** @import { Area, Scene } from "./types.js" */

const OPERATIONS = 5;
const MOST_IN_A_ROW = 4;

/**
 * The cells of a mission under way are drawn on the spots that they left.
 * @param {Scene} scene
 * @param {Area} area
 */
function spots(scene, area) {
  const { mission } = scene.view;
  const onMission = mission?.area === area.id ? cellsAt(scene, mission.seat, "mission") : [];
  const drawn = area.spots.map(({ spot, seat }, place) => {
    const number = area.id === "propaganda" && html("span", { class: "number" }, place + 1);
    const cell = seat === null ? onMission.shift() : cellsAt(scene, seat, `spot ${spot}`)[0];
    const isRolled = number && scene.flash?.kind === "propaganda_roll";
    const className = classes(
      "spot",
      cell && "taken",
      isRolled && scene.flash?.roll === place + 1 && "rolled",
    );
    const action = scene.actions.find((each) => each.detail.spot === spot);
    if (!action) {
      const holder = seat === null ? (cell ? "on a mission" : "free") : seatName(scene.table, seat);
      const label = `Spot ${place + 1}: ${holder}`;
      const attributes = { key: spot, class: className, role: "img", "aria-label": label };
      return html("span", attributes, cell, number);
    }
    const { chance, note = "" } = action.detail;
    const label = `${action.label}. ${chance === undefined ? "" : percent(chance)} ${note}`.trim();
    const attributes = { ...answering(action, scene.act, className), "aria-label": label };
    return html(
      "button",
      attributes,
      cell,
      number || (!cell && html("span", { class: "plus" }, "+")),
    );
  });
  return html("div", { class: "spots" }, drawn);
}

/**
 * Its button reaches over the whole area, beneath the spots.
 * @param {string} iconName
 * @param {string} title
 * @param {() => void} click
 */
function areaHeading(iconName, title, click) {
  const attributes = { type: "button", class: "about", "aria-haspopup": "dialog", click };
  return html("h2", {}, html("button", attributes, icon(iconName), title));
}

/**
 * @param {Scene} scene
 * @param {Area} area
 * @param {Child[]} content
 */
function areaBox(scene, area, ...content) {
  const { id, title, closed } = area;
  const isActing = scene.view.area === id && scene.view.phase !== "over";
  const location = locationOf(scene, id);
  const kind = location ? "location" : id;
  return html(
    "section",
    {
      key: id,
      "data-area": id,
      style: location && locationColour(location.colour),
      class: classes("area", kind, isActing && "acting", closed && "closed"),
    },
    areaHeading(location?.picture ?? id, title, () =>
      scene.explain(title, (now) => areaDetails(now, id)),
    ),
    content,
    closed && html("span", { class: "stamp lit" }, "Closed"),
  );
}

/**
 * The deck, and beside it the cards that a rival has drawn.
 * @param {Scene} scene
 * @param {string} deck
 */
function deckPile({ view }, deck) {
  const drawn = (view.area === deck ? view.drawn : []).map((_, nth) =>
    cardBack(deck, { "data-piece": `face down ${deck} ${nth}`, "data-from": `deck ${deck}` }),
  );
  return html(
    "span",
    { class: "deck", "aria-hidden": "true" },
    html("span", { class: "drawn" }, drawn),
    cardBack(deck, { "data-piece": `deck ${deck}` }),
    html("span", { class: "count" }, view.decks[deck].cards),
  );
}

/**
 * @param {Scene} scene
 * @param {Area} area
 */
function operation(scene, area) {
  return areaBox(
    scene,
    area,
    html("p", { class: "help" }, area.help),
    area.id in scene.view.decks && deckPile(scene, area.id),
    spots(scene, area),
  );
}

/**
 * @param {Scene} scene
 * @param {Area} area
 */
function markers({ view, table }, area) {
  const held = view.factions.map(({ colour, markers: { [area.id]: count } }, seat) => {
    const label = `${seatName(table, seat)} has ${counted(count, "reconnaissance marker")} here`;
    const attributes = {
      key: seat,
      class: `markers colour-${colour}`,
      role: "img",
      "aria-label": label,
    };
    return count > 0 && html("span", attributes, cellToken(colour), icon("marker"), count);
  });
  return html("div", { class: "marker-row" }, held);
}

/**
 * Whether this seat could run a mission here, or what it still lacks for one.
 * @param {Scene} scene
 * @param {Area} area
 */
function missionFlag(scene, area) {
  const lacking = leastLacking(scene, area.id);
  if (!lacking) return null;
  const isReady = lacking.length === 0;
  const label = `Your mission ${isReady ? "is ready" : `needs ${lacking.join(" and ")}`}`;
  return html(
    "p",
    { class: classes("flag", isReady && "ready"), role: "img", "aria-label": label },
    icon("mission"),
    html("span", { class: "state" }, isReady ? "Ready" : "Needs"),
    ...lacking.map((kind) => [icon(kind), html("span", { class: "kind" }, kind)]),
  );
}

/**
 * @param {Scene} scene
 * @param {Area} area
 */
function location(scene, area) {
  const { picture, text, is_only_words: isOnlyWords } = scene.content.locations[area.id];
  const hasRule = text !== "" && !isOnlyWords;
  return areaBox(
    scene,
    area,
    skyline(picture),
    spots(scene, area),
    html("div", { class: "signs" }, missionFlag(scene, area), markers(scene, area)),
    hasRule && html("span", { class: "has-rule", role: "img", "aria-label": text }, "!"),
  );
}

/** @param {Scene} scene */
function sleeperArea(scene) {
  const rows = scene.view.factions.map(({ sleepers: count }, seat) => {
    const label = `${seatName(scene.table, seat)}: ${counted(count, "sleeper")}`;
    const attributes = { key: seat, class: "cell-row", role: "img", "aria-label": label };
    return count > 0 && html("span", attributes, cellsAt(scene, seat, "sleepers"));
  });
  return html(
    "section",
    { class: "area sleepers" },
    areaHeading("sleeper", "Sleepers", () => scene.explain("The sleeper area", sleeperDetails)),
    html("div", { class: "beds" }, rows),
  );
}

/** @param {Scene} scene */
export function city(scene) {
  const { areas } = scene.view;
  const operations = areas.slice(0, OPERATIONS).map((area) => operation(scene, area));
  const locations = areas.slice(OPERATIONS).map((area) => location(scene, area));
  const className = classes("locations night", locations.length > MOST_IN_A_ROW && "many");
  return html(
    "div",
    { class: "city lit" },
    html("div", { class: "operations paper" }, operations, sleeperArea(scene)),
    html("div", { class: className, style: `--count: ${locations.length}` }, locations, river()),
  );
}
