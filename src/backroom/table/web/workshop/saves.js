/** Saving a version, and going back through its saves. */

import { CONFLICT, isRefusal, messageOf } from "../lib/api.js";
import { formDialog, openDialog } from "../lib/dialog.js";
import { fill, html } from "../lib/dom.js";
import { field } from "../lib/fields.js";
import { timeInWords } from "../lib/format.js";
import { ask } from "./client.js";
import { showDifferences } from "./differences.js";

/** @import { Created, Save, VersionInfo, WorkshopInfo } from "./types.js" */
/** @import { Sketch } from "./sketch.js" */

const LONGEST_TITLE = 60;

/**
 * @param {string} heading
 * @param {Sketch} sketch
 * @param {VersionInfo} version The one that the sketch began as.
 * @param {(id: string, changes: number) => Promise<void>} onSaved With those that it holds.
 */
export function offerSaving(heading, sketch, { id, title, is_saved: isSaved }, onSaved) {
  const value = isSaved ? title : "";
  const name = html("input", { required: true, maxlength: LONGEST_TITLE, value, autofocus: true });
  const overwrite = html("input", { type: "checkbox" });
  const theirs = html("div");
  /** The latest save that the designer has been shown. */
  let seen = sketch.revision;
  const showTheirSave = async () => {
    /** @type {WorkshopInfo} */
    const { versions } = await ask("");
    const latest = versions.find((each) => each.id === id)?.revision ?? seen;
    if (latest === seen || name.value.trim() !== title) return;
    [seen, overwrite.checked] = [latest, false];
    const [mine, differences] = [sketch.revision, html("div")];
    const advice = "Change the name to keep both. Or:";
    const label = `Save mine after theirs. Theirs stays in the history, as save ${latest}.`;
    theirs.replaceChildren(
      html("p", {}, advice),
      html("label", { class: "setting" }, overwrite, label),
      differences,
    );
    const before = { id: `${id}-${mine}`, name: `Save ${mine}, which you opened` };
    await showDifferences(differences, before, { id: `${id}-${latest}`, name: "Theirs" });
  };
  const send = async () => {
    const { options, content, changes } = sketch;
    const revision = (overwrite.checked ? seen : sketch.revision) || null;
    try {
      /** @type {Created} */
      const saved = await ask("/versions", {
        name: name.value,
        replaces: id,
        revision,
        options,
        content,
      });
      await onSaved(saved.id, changes);
    } catch (error) {
      if (isRefusal(error, CONFLICT)) await showTheirSave();
      throw error;
    }
  };
  const advice = isSaved
    ? "Keep the name to add a save to this version's history, or change it to begin a new version. Games that have begun do not change."
    : "Give your version a name.";
  const fields = [html("p", {}, advice), field("Name", name), theirs];
  formDialog(heading, "setup", { label: "Save", fields, send });
}

/**
 * The latest first.
 * @param {VersionInfo} version
 */
export async function savesOf({ id, title, is_saved: isSaved }) {
  /** @type {Save[]} */
  const saves = isSaved ? await ask(`/versions/${id}/history`) : [];
  return saves.map((save) => ({ ...save, name: `${title}, save ${save.revision}` }));
}

/**
 * @param {Sketch} sketch
 * @param {VersionInfo} version
 */
export async function openHistory(sketch, version) {
  const saves = await savesOf(version);
  const lines = saves.map((save, at) => {
    const [before, more] = [saves[at + 1], html("div")];
    const bringBack = async () => {
      try {
        await sketch.bringBack(await ask(`/versions/${save.id}`));
        dialog.close();
      } catch (error) {
        fill(more, html("p", { class: "error" }, messageOf(error)));
      }
    };
    const buttons = [
      before &&
        html(
          "button",
          { type: "button", click: () => showDifferences(more, before, save) },
          "What changed",
        ),
      html("button", { type: "button", click: bringBack }, "Bring it back"),
    ];
    const about = html(
      "span",
      {},
      html("b", {}, `Save ${save.revision}`),
      html("small", {}, timeInWords(save.saved_at)),
    );
    return html("li", {}, html("div", { class: "row" }, about, buttons), more);
  });
  const advice = "A save comes back as a change, which you can undo, or save as the newest.";
  const dialog = openDialog(
    `History of ${version.title}`,
    "whole",
    html("p", { class: "hint" }, advice),
    html("ul", { class: "listing" }, lines),
  );
}
