/** Finds the drafts that earlier releases stored under other keys. */

import { setDraft } from "../../../table/web/lib/forms.js";
import { readStored, store, storedKeys } from "../../../table/web/lib/storage.js";
import { ANSWERS, Drafts, occasionOf } from "./drafts.js";

/** @import { Host, Table } from "./types.js" */

/** @param {string} key */
function fieldsIn(key) {
  try {
    return Object.entries(JSON.parse(readStored(key) ?? "{}"));
  } catch {
    return [];
  }
}

/**
 * Each form's draft was one object, under the page's address.
 * @param {Host} host
 * @param {Table} table
 */
function splitIntoFields(host, { seat }) {
  const prefix = `backroom.draft.${location.pathname}.${seat}.`;
  for (const oldKey of storedKeys(prefix)) {
    const fields = fieldsIn(oldKey);
    store(oldKey, null);
    for (const [name, text] of fields) {
      const key = host.draftKey(`${oldKey.slice(prefix.length)}.${name}`);
      setDraft(key, readStored(key) ?? String(text));
    }
  }
}

/**
 * A draft had no occasion until it was sent.
 * @param {Host} host
 * @param {Table} table
 * @param {string} input
 */
function giveOccasion(host, { view }, input) {
  const [prefix, sentKey] = [host.draftKey(`${input}.`), host.draftKey(`answered.${input}`)];
  const sentOn = readStored(sentKey);
  const drafts = new Drafts(host, input, sentOn ?? occasionOf(view));
  if (sentOn !== null) drafts.noteAnswered("earlier");
  store(sentKey, null);
  for (const key of storedKeys(prefix)) {
    drafts.put({ name: key.slice(prefix.length) }, readStored(key) ?? "");
    store(key, null);
  }
}

/**
 * @param {Host} host
 * @param {Table} table
 */
export function adoptOldDrafts(host, table) {
  splitIntoFields(host, table);
  for (const input of ANSWERS) giveOccasion(host, table, input);
}
