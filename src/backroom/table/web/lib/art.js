/** A game's `art.json`: the colours and drawings that its board shares with its printed kit. */

/**
 * Each of its colours becomes a CSS variable of the same name.
 * @param {URL} file
 */
export async function loadArt(file) {
  const response = await fetch(file);
  if (!response.ok) throw new Error("The game's drawings did not arrive. Load the page again.");
  const art = await response.json();
  for (const [name, colour] of Object.entries(art.colours))
    document.documentElement.style.setProperty(`--${name}`, colour);
  return art;
}
