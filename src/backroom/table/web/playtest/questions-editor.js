/** The questions that a playtest's players are asked. Changes are a draft until they are saved. */

import { CONFLICT, isRefusal } from "../lib/api.js";
import { fill, html, kept } from "../lib/dom.js";
import { menu, once } from "../lib/fields.js";
import { sendingForm } from "../lib/forms.js";
import { readStored, store } from "../lib/storage.js";
import { ask } from "../workshop/client.js";

/** @import { PlaytestInfo, Question } from "../types.js" */

const MOST_QUESTIONS = 12;
const LONGEST_QUESTION = 200;
/** @type {[Question["kind"], string][]} */
const KINDS = [
  ["scale", "From 1 to 5"],
  ["words", "In words"],
];

/** @param {PlaytestInfo} playtest */
export function questionsEditor(playtest) {
  const key = `backroom.workshop.questions.${playtest.id}`;
  /** @type {Question[] | null} Those that a save is meant to replace. Null stands for any. */
  let seen = playtest.questions;
  /** @type {Question[]} */
  let questions = JSON.parse(readStored(key) ?? "null") ?? playtest.questions;
  const list = kept(html("div"));
  const news = html("span", { class: "hint", role: "status" });
  /** @param {Question[]} changed */
  const keep = (changed) => {
    questions = changed;
    store(key, JSON.stringify(questions));
    news.textContent = "Changed, and not yet saved.";
  };
  /** @param {Question[]} changed */
  const redraw = (changed) => {
    keep(changed);
    draw();
  };
  /** @type {(question: Question, at: number) => HTMLElement} */
  const row = ({ text, kind }, at) => {
    const input = () => {
      const changed = /** @type {Question} */ ({ text: words.value, kind: form.value });
      keep(questions.map((each, place) => (place === at ? changed : each)));
    };
    const label = `Question ${at + 1}`;
    const words = html("input", {
      value: text,
      maxlength: LONGEST_QUESTION,
      "aria-label": label,
      dir: "auto",
      input,
    });
    const form = menu(KINDS, kind, { "aria-label": `Kind of question ${at + 1}`, input });
    const click = once(() => redraw(questions.filter((_, place) => place !== at)));
    const remove = html(
      "button",
      { type: "button", "aria-label": `Remove question ${at + 1}`, click },
      "×",
    );
    return kept(html("div", { class: "row question" }, words, form, remove));
  };
  const click = () => {
    redraw([...questions, { text: "", kind: "words" }]);
    list.lastElementChild?.querySelector("input")?.focus();
  };
  const add = html("button", { type: "button", click }, "Add a question");
  const draw = () => {
    fill(list, questions.map(row));
    add.disabled = questions.length >= MOST_QUESTIONS;
  };
  const send = async () => {
    const sent = questions;
    const body = { questions: sent.filter(({ text }) => text.trim()), instead_of: seen };
    try {
      await ask(`/playtests/${playtest.id}`, body);
    } catch (error) {
      if (isRefusal(error, CONFLICT)) seen = null;
      throw error;
    }
    seen = body.questions;
    if (sent !== questions) return;
    store(key, null);
    news.textContent = "Saved.";
  };
  draw();
  const hasDraft = readStored(key) !== null;
  if (hasDraft) keep(questions);
  const advice =
    "Players are asked these at the end. Answers that are already in keep their own questions.";
  const fields = [html("p", { class: "hint" }, advice), list, news];
  const form = sendingForm({ fields, beside: [add], label: "Save the questions", send });
  return kept(html("details", { open: hasDraft }, html("summary", {}, "The questions"), form));
}
