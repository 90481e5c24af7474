/** In the workshop: which menus a sentence has, and what they offer. */

import { asKeyword } from "../../../table/web/workshop/names.js";

/** @import { Subject, Tools } from "../../../table/web/workshop/types.js" */

/**
 * What `vocabulary` in `print/guide.py` gives.
 * @typedef {object} Vocabulary
 * @property {string[]} influence_effects
 * @property {Record<string, Record<string, Record<string, Record<string, string[] | boolean>>>>} parts
 * By role, effect and moment: the other columns that may be filled.
 * @property {Record<string, Record<string, string>>} usual_moments By role and effect.
 */

/** @type {Record<string, string>} */
const ROLES = {
  procurement: "item",
  intelligence: "mission",
  training: "tactic",
  factions: "faction",
  locations: "location",
};

const WITH_AN_EFFECT = ["procurement", "intelligence", "training", "crackdown"];

/** @param {Subject} subject */
function vocabularyOf(subject) {
  const { sheet, row } = subject;
  const vocabulary = /** @type {Vocabulary} */ (subject.vocabulary);
  const effect = asKeyword(row.effect) || "custom";
  const isBare = sheet === "intelligence" || (sheet === "procurement" && !row.kind);
  const isInfluence =
    vocabulary.influence_effects.includes(effect) || (effect === "custom" && isBare);
  const role = isInfluence ? "influence" : (ROLES[sheet] ?? sheet);
  return { effects: vocabulary.parts[role], usualMoments: vocabulary.usual_moments[role] };
}

/** @type {NonNullable<Tools["partsOfSentence"]>} */
export function partsOfSentence(subject, sentence) {
  const { effects, usualMoments } = vocabularyOf(subject);
  const does = asKeyword(sentence.does);
  if (!Object.hasOwn(effects, does)) return { does: Object.keys(effects) };
  const when = Object.keys(effects[does]);
  const chosen = asKeyword(sentence.when);
  const parts = effects[does][when.includes(chosen) ? chosen : usualMoments[does]];
  const types = subject.rows("enemy").map((enemy) => String(enemy.enemy_type ?? "").toLowerCase());
  const hasCondition = Boolean(parts.if && sentence.if);
  return {
    does: Object.keys(effects),
    when,
    ...parts,
    against: parts.against && types.filter(Boolean).sort(),
    at_least: hasCondition,
    below: hasCondition,
  };
}

/** @type {NonNullable<Tools["completed"]>} */
export function completed(subject, sentence) {
  const { sheet, row } = subject;
  const { amount, whom, area, needs_area: needsArea } = partsOfSentence(subject, sentence);
  const does = asKeyword(sentence.does);
  const isADeck = Array.isArray(area) && area[0] !== "locations";
  const firstArea = isADeck ? area[0] : asKeyword(subject.rows("locations")[0]?.name);
  return {
    row: WITH_AN_EFFECT.includes(sheet) && !row.effect ? { ...row, effect: "custom" } : row,
    sentence: {
      ...sentence,
      when: sentence.when || (vocabularyOf(subject).usualMoments[does] ?? ""),
      whom: sentence.whom || (Array.isArray(whom) ? whom[0] : ""),
      area: sentence.area || (needsArea ? firstArea : ""),
      amount: sentence.amount || (amount && does !== "roll_again" ? 1 : ""),
    },
  };
}
