/** Modal dialogs, the rules among them. On a phone, one that holds a form takes the whole screen. */

import { fill, html, kept } from "./dom.js";
import { sendingForm } from "./forms.js";

/** @import { Child } from "./dom.js" */

const TYPED_FIELDS = "textarea, input:not([readonly], [type=checkbox])";

/**
 * @param {string} title
 * @param {string} className
 * @param {Child[]} content
 */
export function openDialog(title, className, ...content) {
  const close = html("button", { type: "button", click: () => dialog.close() }, "Close");
  let isPressedOutside = false;
  /** @param {Event} event */
  const mousedown = (event) => {
    isPressedOutside = event.target === dialog;
  };
  // A stray tap beside a form must not throw away what was typed.
  /** @param {Event} event */
  const click = ({ target }) =>
    isPressedOutside && target === dialog && !dialog.querySelector(TYPED_FIELDS) && dialog.close();
  const dialog = html(
    "dialog",
    { class: className, "aria-label": title, close: () => dialog.remove(), mousedown, click },
    html("header", {}, html("h2", {}, title), close),
    html("div", { class: "dialog-body", tabindex: 0 }),
  );
  fillDialog(dialog, ...content);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * @param {HTMLDialogElement} dialog
 * @param {Child[]} content
 */
export function fillDialog(dialog, ...content) {
  fill(dialog.children[1], content);
}

/** All but the rules, which are the same for everyone and at any time. */
export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog"))
    if (!dialog.classList.contains("rules")) dialog.close();
}

/**
 * @param {string} title
 * @param {string} markup The server renders it, and escapes any designer's words in it.
 */
export function openRules(title, markup) {
  const page = kept(html("article", { class: "rules-page" }));
  page.innerHTML = markup;
  page.querySelector("h1")?.remove();
  openDialog(`Rules of ${title}`, "rules whole", page);
  page.parentElement?.focus();
}

/**
 * It closes once `send` has succeeded. Otherwise it stays, and says why.
 * @param {string} title
 * @param {string} className
 * @param {Parameters<typeof sendingForm>[0]} form
 */
export function formDialog(title, className, form) {
  const send = async () => {
    await form.send();
    dialog.close();
  };
  const dialog = openDialog(title, className, sendingForm({ ...form, send }));
  return dialog;
}

/**
 * @param {string} title
 * @param {string} text
 * @param {string} label Of the button that goes ahead.
 * @param {() => unknown} goAhead If it rejects, the dialog stays and says why.
 */
export function confirmDialog(title, text, label, goAhead) {
  const fields = [html("p", {}, text)];
  return formDialog(title, "confirm", { fields, label, send: async () => goAhead() });
}
