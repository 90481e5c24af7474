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
 * @param {import("./types.js").Snapshot} table
 * @param {number} seat
 */
export function seatName(table, seat) {
  return table.seats[seat].name ?? `Seat ${seat + 1}`;
}
