/** The designer's questions. Answers are drafts in the browser until the server has them. */

import { messageOf } from "../lib/api.js";
import { fillDialog, openDialog } from "../lib/dialog.js";
import { html } from "../lib/dom.js";
import { drafted, sendingForm } from "../lib/forms.js";
import { readStored, store } from "../lib/storage.js";
import { LONGEST_REMARK, SCALE } from "./marks.js";

/** @import { Answer, OwnFeedback, Question } from "../types.js" */
/** @import { Author } from "./playtest.js" */

const WHEN_STOPPING =
  "Send this when you have stopped playing, even with no answers. If the game then stands still for a day or more, the designer gets your notes and these.";

/**
 * @param {string} key Of its draft.
 * @param {Question} question
 * @param {Answer | undefined} sent
 */
function asked(key, { text, kind }, sent) {
  const before = String(sent?.answer ?? "");
  if (kind === "words") {
    const words = html("textarea", {
      rows: 2,
      maxlength: LONGEST_REMARK,
      dir: "auto",
      ...drafted(key, before),
    });
    return html("label", { class: "labelled", dir: "auto" }, text, words);
  }
  const points = SCALE.map(String).map((value) => {
    const checked = value === (readStored(key) ?? before);
    const radio = html("input", {
      type: "radio",
      name: key,
      checked,
      change: () => store(key, value),
    });
    return html("label", {}, radio, value);
  });
  return html(
    "fieldset",
    { class: "scale" },
    html("legend", { dir: "auto" }, text),
    html("div", {}, points),
    html("p", { class: "hint" }, "1 is the least, and 5 the most."),
  );
}

/**
 * @param {Author} author
 * @param {OwnFeedback} own
 * @param {boolean} isOver
 * @param {() => void} onSent
 */
function answersForm(author, { questions, answers }, isOver, onSent) {
  /** @param {Question} question */
  const keyOf = ({ text, kind }) => author.draftKey(`answer.${kind}.${text}`);
  /** @param {Question} question */
  const sentFor = (question) => answers?.find((answer) => keyOf(answer) === keyOf(question));
  const send = async () => {
    const toOtherQuestions = (answers ?? []).filter(
      (it) => !questions.map(keyOf).includes(keyOf(it)),
    );
    const given = questions.flatMap((question) => {
      const typed = readStored(keyOf(question)) ?? String(sentFor(question)?.answer ?? "");
      const answer = question.kind === "scale" ? Number(typed) : typed;
      return typed.trim() ? { ...question, answer } : [];
    });
    await author.send("/answers", { answers: [...given, ...toOtherQuestions] });
    for (const question of questions) store(keyOf(question), null);
    onSent();
  };
  const advice = answers
    ? "You have answered already, and may change your answers."
    : "Skip any that you like.";
  const fields = [
    html("p", { class: "hint" }, isOver ? advice : WHEN_STOPPING),
    ...questions.map((question) => asked(keyOf(question), question, sentFor(question))),
  ];
  return sendingForm({ fields, label: "Send to the designer", send });
}

/**
 * @param {Author} author
 * @param {boolean} isOver
 */
export async function openQuestions(author, isOver) {
  const title = author.sharer ? `Questions for ${author.sharer}` : "The designer's questions";
  const dialog = openDialog(title, "playtest whole", "Fetching them…");
  const thank = () =>
    fillDialog(dialog, html("p", { role: "status" }, "Thank you. They are sent."));
  try {
    fillDialog(dialog, answersForm(author, await author.send(), isOver, thank));
  } catch (error) {
    fillDialog(dialog, html("p", { class: "error", role: "alert" }, messageOf(error)));
  }
}
