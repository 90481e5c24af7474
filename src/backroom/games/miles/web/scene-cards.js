/** The ready-made scenes, set out so that they can be read and compared. */

import { answering } from "../../../table/web/lib/choices.js";
import { openDialog } from "../../../table/web/lib/dialog.js";
import { html } from "../../../table/web/lib/dom.js";
import { isolated, portName } from "./names.js";
import { fillFrom, ownFields } from "./shapes.js";

/** @import { Child } from "../../../table/web/lib/dom.js" */
/** @import { Action } from "../../../table/web/types.js" */
/** @import { Drafts } from "./drafts.js" */
/** @import { Form } from "./types.js" */

const SIDE_BY_SIDE = "(min-width: 900px) and (min-height: 560px)";

/**
 * On a phone the rest is folded away, so that all three are in view at once.
 * @param {Action} scene
 * @param {Child[]} buttons
 */
function card({ label, detail: { note }, value }, buttons) {
  const { port, where, when, what, goal } = Object(value);
  const place = [portName(port), where, when].filter(Boolean).join(", ");
  return html(
    "details",
    { class: "scene-card", open: matchMedia(SIDE_BY_SIDE).matches },
    html(
      "summary",
      {},
      html("b", { class: "place" }, isolated(label)),
      note !== undefined && html("span", { class: "follows" }, isolated(note)),
      html("span", {}, html("i", {}, "Your goal: "), isolated(goal)),
      html("span", { class: "cue" }, "Read it"),
    ),
    html("p", {}, html("i", {}, isolated(`${place}. `)), isolated(what)),
    html("div", { class: "row" }, buttons),
  );
}

/**
 * @param {Action[]} scenes
 * @param {Form} form
 * @param {Drafts} drafts
 * @param {() => void} showForm Called once a scene has been taken into the drafts.
 * @param {(id: string) => void} [act] Opens a scene as it stands.
 */
export function offerScenes(scenes, form, drafts, showForm, act) {
  const own = ownFields(form, drafts).map(({ name }) => `“${name}”`);
  /** @param {Action} scene */
  const buttons = (scene) => {
    const click = () => {
      fillFrom(form, drafts, scene.value);
      dialog.close();
      showForm();
    };
    if (!act || own.length > 0)
      return [html("button", { type: "button", class: "primary", click }, "Take this scene")];
    const open = () => {
      dialog.close();
      act(scene.id);
    };
    return [
      html("button", { type: "button", click }, "Change it…"),
      html("button", answering(scene, open, "primary"), "Open this scene"),
    ];
  };
  const stays = `Your words under ${new Intl.ListFormat("en").format(own)} stay. A scene fills in the rest.`;
  const cards = scenes.map((scene) => card(scene, buttons(scene)));
  const dialog = openDialog(
    "Scenes from this story",
    "scenes whole",
    own.length > 0 && html("p", { class: "hint" }, stays),
    html("div", { class: "scene-cards" }, cards),
  );
  return dialog;
}
