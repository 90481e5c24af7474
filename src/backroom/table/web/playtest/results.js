/** What a playtest has shown: its notes and answers, its games, and where people were slow. */

import { address } from "../lib/api.js";
import { html } from "../lib/dom.js";
import { counted, inWords, timeInWords } from "../lib/format.js";
import { MARKS, SCALE } from "./marks.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { AnsweredQuestion, Feedback, Figures, Moment, PlayedGame, ReadNote, Stop } from "../types.js" */

const SECONDS_IN_A_MINUTE = 60;
const MINUTES_IN_AN_HOUR = 60;
const MOST_HESITATIONS = 8;
const STATES = { playing: "Being played", left: "Left unfinished", finished: "Finished" };

/** @param {number} seconds */
function duration(seconds) {
  const minutes = seconds / SECONDS_IN_A_MINUTE;
  if (minutes < 2) return `${Math.round(seconds)} s`;
  if (minutes < 2 * MINUTES_IN_AN_HOUR) return `${Math.round(minutes)} min`;
  return `${(minutes / MINUTES_IN_AN_HOUR).toFixed(1)} hours`;
}

/** @param {number[]} numbers */
function median(numbers) {
  const sorted = [...numbers].sort((one, other) => one - other);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

/**
 * @param {Moment} moment
 * @param {string} [note] For the replay to show at that move.
 */
function replayLink({ game, table, move, seat }, note) {
  const place = new URLSearchParams({
    move: String(move),
    eyes: String(seat),
    ...(note && { note }),
  });
  return html("a", { href: address(`replays/${table}#${place}`) }, `Game ${game}, move ${move}`);
}

/**
 * @param {string} title
 * @param {(Child | Child[])[]} content
 */
const section = (title, ...content) =>
  html("section", { key: title, "aria-label": title }, html("h2", {}, title), ...content);

/** @param {string} words */
const hint = (words) => html("p", { class: "hint" }, words);

/**
 * @param {string[]} headings
 * @param {(Child | Child[])[][]} rows
 */
function grid(headings, rows) {
  const head = html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text)));
  const lines = rows.map(([first, ...rest]) =>
    html("tr", {}, html("th", { scope: "row" }, first), ...rest.map((it) => html("td", {}, it))),
  );
  const table = html(
    "table",
    { class: "differences" },
    html("thead", {}, head),
    html("tbody", {}, lines),
  );
  return html("div", { class: "wide", tabindex: 0 }, table);
}

/** @param {Feedback} feedback */
function gamesSection({ games, stops }) {
  const finished = games.filter(({ state }) => state === "finished");
  const whole = finished.filter(({ number }) => !stops.some(({ game }) => game === number));
  const minutes = whole.flatMap((game) => game.minutes ?? []);
  const length =
    minutes.length > 0 &&
    ` One that nobody resigned usually took ${duration(median(minutes) * SECONDS_IN_A_MINUTE)}.`;
  const rows = games.map(({ number, table, state, players, bots, moves, ...game }) => [
    [
      table ? html("a", { href: address(`replays/${table}`) }, `Game ${number}`) : `Game ${number}`,
      html("small", {}, game.began_at !== null && timeInWords(game.began_at)),
    ],
    [...players, ...(bots > 0 ? [counted(bots, "bot")] : [])].join(", "),
    [
      STATES[state],
      html("small", {}, game.winners.length > 0 && `Won by ${game.winners.join(", ")}`),
    ],
    [
      game.minutes !== null && duration(game.minutes * SECONDS_IN_A_MINUTE),
      html("small", {}, counted(moves, "move")),
    ],
  ]);
  return section(
    "Games",
    html(
      "p",
      {},
      `${counted(games.length, "game")} begun, and ${finished.length} finished.`,
      length,
    ),
    grid(["Game", "Players", "State", "Length"], rows),
  );
}

/** @param {ReadNote} note */
function noteLine(note) {
  const { mark, words, who, about } = note;
  const sealed = words === null && html("i", {}, "Its words are sealed until the game is over.");
  return html(
    "li",
    { class: `note ${mark}` },
    html("p", {}, html("b", {}, `${MARKS[mark]}. `), sealed || html("bdi", {}, words)),
    html(
      "p",
      { class: "hint" },
      replayLink(note, `${who}: ${MARKS[mark]}. ${words ?? ""}`),
      " · ",
      html("bdi", {}, who),
      about && [" · ", html("q", { dir: "auto" }, about)],
    ),
  );
}

/** @param {Feedback} feedback */
function notesSection({ notes, sealed }) {
  const counts = Object.entries(MARKS).flatMap(([mark, words]) => {
    const count = notes.filter((note) => note.mark === mark).length;
    return count > 0 ? `${mark === "other" ? "Only words" : words}: ${count}` : [];
  });
  return section(
    "Notes",
    html("p", {}, counts.join(" · ") || "There are none to read yet."),
    sealed > 0 &&
      hint(
        `Games that are being played have sent ${counted(sealed, "note or set of answers", "notes or sets of answers")}, which you will see when they end.`,
      ),
    notes.length > 0 && html("ul", { class: "notes" }, notes.map(noteLine)),
  );
}

/** @param {AnsweredQuestion} question */
function answered({ text, kind, answers, is_asked: isAsked }) {
  const heading = html(
    "h3",
    { dir: "auto" },
    text,
    !isAsked && html("small", {}, " (no longer asked)"),
  );
  if (kind === "words") {
    const lines = answers.map(({ answer, who, game }) =>
      html(
        "li",
        {},
        html("bdi", {}, answer),
        " ",
        html("small", {}, html("bdi", {}, who), `, game ${game}`),
      ),
    );
    return [heading, html("ul", { class: "answers" }, lines)];
  }
  const points = answers.map(({ answer }) => Number(answer));
  const average = points.reduce((sum, point) => sum + point) / points.length;
  const bars = SCALE.map((point) => {
    const value = points.filter((each) => each === point).length;
    return html("label", {}, point, html("meter", { value, max: points.length }), value);
  });
  const gist = `${average.toFixed(1)} out of 5, from ${counted(points.length, "answer")}.`;
  return [heading, html("p", {}, gist), html("div", { class: "spread" }, bars)];
}

/** @param {Stop} stop */
function stopLine(stop) {
  const deed = stop.how === "resigned" ? " resigned" : " never came back";
  const when = stop.task && `, when asked to ${stop.task}`;
  return html("li", {}, html("bdi", {}, stop.who), `${deed}${when}. `, replayLink(stop));
}

/** @param {Feedback} feedback */
function slowSection({ hesitations, stops }) {
  const rows = hesitations
    .slice(0, MOST_HESITATIONS)
    .map((it) => [
      [inWords(it.task), html("small", {}, counted(it.decisions, "time"))],
      duration(it.usual_seconds),
      [duration(it.longest_seconds), html("small", {}, replayLink(it.longest))],
    ]);
  return section(
    "Where people hesitated or gave up",
    stops.length > 0 ? html("ul", {}, stops.map(stopLine)) : html("p", {}, "Nobody has given up."),
    rows.length > 0 && [
      grid(["Decision", "Usually", "Longest"], rows),
      hint(
        "The slowest come first. A clock runs from when a player is asked, or last speaks, until they move, so it includes any break that they take.",
      ),
    ],
  );
}

/**
 * @param {Figures} people
 * @param {Figures | undefined} bots
 */
function besideBots(people, bots) {
  const rows = people.figures.map(({ title, meaning, average }) => [
    [inWords(title), html("small", {}, meaning)],
    average.toFixed(1),
    bots ? bots.figures.find((it) => it.title === title)?.average.toFixed(1) : "…",
  ]);
  const theirs = bots ? `Bots (${counted(bots.games, "game")})` : "Bots (playing)";
  return [
    html("h3", {}, `With ${people.players} players`),
    grid(["Average", `People (${counted(people.games, "game")})`, theirs], rows),
  ];
}

/**
 * @param {Feedback} feedback
 * @param {Figures[]} bots As many as have come, in the order of the people's.
 */
export function results(feedback, bots) {
  const { games, questions, figures, damaged } = feedback;
  if (games.length + damaged === 0)
    return [section("Games", html("p", {}, "No group has begun a game yet."))];
  return [
    damaged > 0 &&
      section("Left out", html("p", {}, `${counted(damaged, "table")} cannot be read.`)),
    gamesSection(feedback),
    notesSection(feedback),
    section(
      "Answers",
      questions.length > 0
        ? questions.flatMap(answered)
        : html("p", {}, "There are none to read yet."),
    ),
    slowSection(feedback),
    section(
      "People beside bots",
      figures.length === 0 && html("p", {}, "No game has been played to the end yet."),
      figures.flatMap((people, at) => besideBots(people, bots[at])),
      hint(
        "This counts only games that were played to the end with no resignation, though bots may have had seats. A few games can differ from the bots' by chance alone.",
      ),
    ),
  ];
}
