/** The Crews panel, which tells the whole position in words, and the cards that lie over the map. */

import { confirmDialog } from "../../../table/web/lib/dialog.js";
import { classes, html, spoken } from "../../../table/web/lib/dom.js";
import { percent, seatName } from "../../../table/web/lib/format.js";
import { portrait } from "./drawings.js";
import { MARKERS } from "./pieces.js";
import { counter } from "./stage.js";

/** @import { Host, Profile, Smuggler, Table, View, Watch } from "./types.js" */

/**
 * @param {Profile} profile
 * @param {Host["reference"]} reference
 * @returns {Record<string, string | number>}
 */
function numbersOf(profile, { content, options }) {
  const isWatch = profile === content.watch_profile;
  return {
    Move: isWatch ? `d${options.watch_die}` : profile.movement,
    Attack: profile.attack,
    Support: profile.support,
    Tough: `${profile.toughness}+`,
    ...(options.abilities === "on" && { Hook: profile.hook || "–" }),
  };
}

/**
 * @param {Profile[]} profiles
 * @param {Host["reference"]} reference
 */
function profileTable(profiles, reference) {
  const headings = ["Profile", ...Object.keys(numbersOf(profiles[0], reference))];
  const rows = profiles.map((profile) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, profile.name),
      Object.values(numbersOf(profile, reference)).map((number) => html("td", {}, number)),
    ),
  );
  const head = headings.map((heading) => html("th", { scope: "col" }, heading));
  return html(
    "table",
    { class: "profiles" },
    html("thead", {}, html("tr", {}, head)),
    html("tbody", {}, rows),
  );
}

/** @param {Smuggler | Watch} model */
function factsOf(model) {
  const { at, removed, engaged_with: engaged } = model;
  if (removed) return ["Removed"];
  const engagement = engaged.length > 0 && `engaged with ${engaged.join(" and ")}`;
  if (!("seat" in model)) {
    const { pursuing, heading_for: marker } = model;
    return [pursuing ? `After ${pursuing}` : `Heading for marker ${marker}`, engagement];
  }
  return [
    `${model.contraband} Contraband`,
    ...model.markers.map((marker) => MARKERS[marker].words),
    engagement,
    at ? `${percent(model.chance_spotted)} to be spotted` : "off the table",
    model.has_activated && "activated this turn",
  ];
}

/**
 * @param {Smuggler | Watch} model
 * @param {Host["reference"]} reference
 */
function entry(model, reference) {
  const { profiles, watch_profile: watchProfile } = reference.content;
  const smuggler = "seat" in model ? model : undefined;
  const profile = profiles.find(({ name }) => name === smuggler?.profile) ?? watchProfile;
  const [across, down] = model.at?.map(Math.round) ?? [];
  const numbers = Object.entries(numbersOf(profile, reference)).map(([name, number]) =>
    html("span", {}, `${name} `, html("strong", {}, number), " "),
  );
  return [
    portrait(smuggler),
    html(
      "span",
      { class: "words" },
      html("b", {}, `${model.name}, ${profile.name}`),
      html("span", { class: "numbers" }, numbers),
      html("span", {}, ` ${factsOf(model).filter(Boolean).join(", ")}.`),
      model.at && spoken(` ${across} in across and ${down} from the far bank.`),
    ),
  ];
}

/**
 * For a model that has been tapped. A tap on the card puts it away.
 * @param {Smuggler | Watch} model
 * @param {Host["reference"]} reference
 * @param {boolean} isLow Whether it lies at the foot of the map, to keep off the model.
 * @param {() => void} click
 */
export function modelCard(model, reference, isLow, click) {
  const attributes = { type: "button", class: classes("map-card entry", isLow && "low"), click };
  const close = html("span", { class: "close", "aria-hidden": "true" }, "×");
  return html("button", attributes, entry(model, reference), close, spoken("Close"));
}

/** @param {Host["reference"]} reference */
export function musterCard(reference) {
  return html("div", { class: "map-card" }, profileTable(reference.content.profiles, reference));
}

/** @param {View} view */
export function goalCard({ deliveries_needed: needed }) {
  const goal = `Get ${needed} Contraband into the Coracle, on the river at the top, before your rivals do. Throw it aboard with Stash the Goods.`;
  return html("p", { class: "map-card tip" }, goal);
}

/**
 * @param {(Smuggler | Watch)[]} models
 * @param {Host["reference"]} reference
 */
function roll(models, reference) {
  const entries = models.map((model) =>
    html("li", { class: classes("entry", model.removed && "gone") }, entry(model, reference)),
  );
  return html("ul", {}, entries);
}

/** @param {Host} host */
function offerToConcede(host) {
  confirmDialog(
    "Call the game off",
    "Every other player is asked. If all concede, the game ends and everyone loses. A sensible bot plays on while it can win.",
    "Propose it",
    () => host.send("concede", true),
  );
}

/**
 * Whoever looks finds their own crew first.
 * @param {Table} table
 * @param {Host} host
 */
export function crewsPanel(table, host) {
  const { view, side_inputs: sideInputs, resigned } = table;
  const { profiles, watch_profile: watchProfile } = host.reference.content;
  const crews = view.delivered.map((_, place) => {
    const seat = (place + (view.seat ?? 0)) % view.delivered.length;
    const score = `${view.delivered[seat]} of ${view.deliveries_needed} delivered`;
    const name = html("bdi", {}, seatName(table, seat));
    const standing = html("small", {}, resigned.includes(seat) ? `${score}, resigned` : score);
    const crew = view.smugglers.filter((smuggler) => smuggler.seat === seat);
    return html(
      "section",
      {},
      html("h2", {}, counter(seat), name, standing),
      roll(crew, host.reference),
    );
  });
  const click = () => offerToConcede(host);
  return html(
    "div",
    { class: "crews" },
    crews,
    html("section", {}, html("h2", {}, "The Watch"), roll(view.watch, host.reference)),
    profileTable([...profiles, watchProfile], host.reference),
    html("h2", {}, `In the bag, in turn ${view.turn}`),
    html("p", { class: "counters" }, view.bag.map(counter)),
    sideInputs.length > 0 && html("button", { type: "button", click }, "Call it off…"),
  );
}
