/** The designer's questions. Answers are drafts in the browser until the server has them. */

import { messageOf } from "../lib/api.js";
import { fillDialog, openDialog } from "../lib/dialog.js";
import { html } from "../lib/dom.js";
import { drafted, FieldFault, sendingForm, setDraft } from "../lib/forms.js";
import { readStored, store, storedKeys } from "../lib/storage.js";
import { LONGEST_REMARK, SCALE } from "./marks.js";

/** @import { Answer, OwnFeedback, Question } from "../types.js" */
/** @import { Author } from "./playtest.js" */

const WHEN_STOPPING =
  "Send this when you have stopped playing, even with no answers. If the game then stands still for a day or more, the designer gets your notes and these.";
const ABOUT_EARLIER_QUESTIONS =
  "The designer has changed the questions since you wrote these. They are sent too.";
const ANSWERED_ELSEWHERE =
  "Other words of yours have reached the designer since you opened this. They are now in the form, above your new ones. Check them, and send again.";

/**
 * @param {string} key Of its draft.
 * @param {Question} question
 * @param {string} before The answer that was sent, if any.
 */
function asked(key, { text, kind }, before) {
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
 * @param {Question} question
 */
function draftKeyOf(author, { text, kind }) {
  return author.draftKey(`answer.${kind}.${text}`);
}

/**
 * @param {Answer[] | null} answers
 * @param {Question} question
 */
function answerIn(answers, { text, kind }) {
  return String(answers?.find((it) => it.text === text && it.kind === kind)?.answer ?? "");
}

/**
 * Those that are no longer asked, but that this player has answered or begun to.
 * @param {Author} author
 * @param {OwnFeedback} own
 */
function earlierQuestions(author, { questions, answers }) {
  const begun = /** @type {const} */ (["scale", "words"]).flatMap((kind) => {
    const prefix = draftKeyOf(author, { text: "", kind });
    return storedKeys(prefix)
      .filter(readStored)
      .map((key) => ({ text: key.slice(prefix.length), kind }));
  });
  const byKey = new Map([...(answers ?? []), ...begun].map((it) => [draftKeyOf(author, it), it]));
  for (const question of questions) byKey.delete(draftKeyOf(author, question));
  return [...byKey.values()].map(({ text, kind }) => ({ text, kind }));
}

/**
 * Where a draft would replace words that this form never showed, put those into the draft.
 * @param {Author} author
 * @param {Answer[] | null} shown
 * @param {Answer[] | null} latest
 * @returns {boolean} Whether there were any.
 */
function showUnseenWords(author, shown, latest) {
  const unseen = (latest ?? []).filter((it) => {
    const [draft, words] = [readStored(draftKeyOf(author, it)), String(it.answer)];
    const isNew = it.kind === "words" && words !== answerIn(shown, it);
    return isNew && draft !== null && !draft.includes(words);
  });
  for (const it of unseen) {
    const key = draftKeyOf(author, it);
    setDraft(key, `${it.answer}\n${readStored(key)}`);
  }
  return unseen.length > 0;
}

/**
 * @param {Author} author
 * @param {OwnFeedback} own
 * @param {boolean} isOver
 * @param {() => void} onSent
 */
function answersForm(author, own, isOver, onSent) {
  let shown = own.answers;
  const send = async () => {
    // The server replaces the whole set, and another tab or device may have added to it.
    const latest = await author.send();
    const hasUnseenWords = showUnseenWords(author, shown, latest.answers);
    shown = latest.answers;
    if (hasUnseenWords) throw new FieldFault(ANSWERED_ELSEWHERE, null);
    const questions = [...latest.questions, ...earlierQuestions(author, latest)];
    const answers = questions.flatMap((question) => {
      const typed = readStored(draftKeyOf(author, question)) ?? answerIn(latest.answers, question);
      const answer = question.kind === "scale" ? Number(typed) : typed;
      return typed.trim() ? { ...question, answer } : [];
    });
    await author.send("/answers", { answers });
    for (const question of questions) store(draftKeyOf(author, question), null);
    onSent();
  };
  /** @param {Question} question */
  const field = (question) =>
    asked(draftKeyOf(author, question), question, answerIn(own.answers, question));
  const earlier = earlierQuestions(author, own);
  const advice = own.answers
    ? "You have answered already, and may change your answers."
    : "Skip any that you like.";
  const fields = [
    html("p", { class: "hint" }, isOver ? advice : WHEN_STOPPING),
    ...own.questions.map(field),
    earlier.length > 0 && html("p", { class: "hint" }, ABOUT_EARLIER_QUESTIONS),
    ...earlier.map(field),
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
