/** Numbers and names in words. */

/**
 * A chance that is not certain never rounds to 0% or 100%.
 * @param {number} chance
 */
export function percent(chance) {
  const rounded = Math.round(chance * 100);
  if (rounded === 100 && chance < 1) return ">99%";
  if (rounded === 0 && chance > 0) return "<1%";
  return `${rounded}%`;
}

/**
 * @param {number} count
 * @param {string} noun
 * @param {string} [plural]
 */
export function counted(count, noun, plural = `${noun}s`) {
  return `${count} ${count === 1 ? noun : plural}`;
}

/**
 * "share_hits" as "Share hits".
 * @param {string} name
 */
export function inWords(name) {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/**
 * @param {{ seats: import("../types.js").Seat[] }} table
 * @param {number} seat
 */
export function seatName(table, seat) {
  return table.seats[seat].name ?? `Seat ${seat + 1}`;
}

/**
 * A move's label is made by rules that know no names, so it has "seat 2" for the second player.
 * @param {{ seats: import("../types.js").Seat[] }} table
 * @param {string} text
 */
export function withNames(table, text) {
  return text.replace(/\bseat (\d+)/g, (words, number) => table.seats[number - 1]?.name ?? words);
}

/**
 * The time of day, with the date if that is not today.
 * @param {number} seconds Since 1970.
 */
export function timeInWords(seconds) {
  const time = new Date(seconds * 1000);
  const clock = time.toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
  if (time.toDateString() === new Date().toDateString()) return clock;
  return `${time.toLocaleDateString([], { day: "numeric", month: "short" })}, ${clock}`;
}

/**
 * @param {{ seats: import("../types.js").Seat[] }} table
 * @param {import("../types.js").Outcome} outcome
 */
export function verdict(table, outcome) {
  if (!outcome.finished) return "The game is unfinished";
  const names = outcome.winners.map((seat) => seatName(table, seat));
  if (names.length === 0) return "Nobody wins";
  return names.length === 1
    ? `${names[0]} wins`
    : `${new Intl.ListFormat("en-GB").format(names)} share the victory`;
}
