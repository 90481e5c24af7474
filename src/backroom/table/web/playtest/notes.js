/** Pinning a note to a move. It is a draft in the browser until the server has it. */

import { messageOf } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { byId, fill, html, kept } from "../lib/dom.js";
import { blaming, menu } from "../lib/fields.js";
import { seatName } from "../lib/format.js";
import { drafted, FieldFault, removeFromDraft, sendingForm, setDraft } from "../lib/forms.js";
import { readStored, store } from "../lib/storage.js";
import { newNonce } from "../play/requests.js";
import { LONGEST_REMARK, MARKS } from "./marks.js";
import { openQuestions } from "./questions.js";

/** @import { GameEvent, OwnFeedback, PinnedNote, Snapshot } from "../types.js" */
/** @import { Author } from "./playtest.js" */

const MOVES_OFFERED = 30;
const LONGEST_LABEL = 70;
const CONFIRMATION_MILLISECONDS = 2500;

/**
 * The latest first, each by the first thing that was told of it.
 * @param {Snapshot} table
 * @param {GameEvent[]} events
 * @param {number} drafted The move of a note that was begun earlier.
 * @returns {[string, string][]}
 */
function movesOnOffer(table, events, drafted) {
  const latest = Array.from({ length: MOVES_OFFERED }, (_, back) => table.moves - back);
  return [...new Set([...latest, drafted])].flatMap((move) => {
    const words = events.find((event) => event.move === move)?.words ?? [];
    const told = words.map((it) => (typeof it === "number" ? seatName(table, it) : it)).join("");
    const short = told.length > LONGEST_LABEL ? `${told.slice(0, LONGEST_LABEL)}…` : told;
    const label = move === 0 ? "The start of the game" : `${move}. ${short}`;
    const isOffered = move >= 0 && (told !== "" || move === table.moves || move === drafted);
    return isOffered ? [/** @type {[string, string]} */ ([String(move), label])] : [];
  });
}

/**
 * @param {Author} author
 * @param {Snapshot} table
 * @param {GameEvent[]} events
 */
export function openNotes(author, table, events) {
  const [key, wordsKey] = [author.draftKey("note"), author.draftKey("note-words")];
  if (!readStored(wordsKey)) store(key, null);
  /** @returns {Partial<PinnedNote>} */
  const stored = () => JSON.parse(readStored(key) ?? "{}");
  /** @type {Pick<PinnedNote, "move" | "mark">} */
  const draft = { move: table.moves, mark: "other", ...stored() };
  /** Every tab shares the draft's id, as it does the words, until one of them pins it. */
  const keepDraft = () => store(key, JSON.stringify({ ...draft, id: stored().id ?? newNonce() }));
  const marks = kept(
    html("div", { class: "row marks", role: "group", "aria-label": "How was it?" }),
  );
  const drawMarks = () => {
    const buttons = /** @type {const} */ (["unclear", "dull", "loved"]).map((mark) => {
      const click = () => {
        draft.mark = draft.mark === mark ? "other" : mark;
        keepDraft();
        drawMarks();
      };
      const isChosen = String(draft.mark === mark);
      return html(
        "button",
        { key: mark, type: "button", "aria-pressed": isChosen, click },
        MARKS[mark],
      );
    });
    fill(marks, buttons);
  };
  const change = () => {
    draft.move = Number(move.value);
    keepDraft();
  };
  const move = menu(movesOnOffer(table, events, draft.move), String(draft.move), { change });
  const words = html("textarea", {
    rows: 3,
    maxlength: LONGEST_REMARK,
    dir: "auto",
    ...drafted(wordsKey),
  });
  const send = async () => {
    const sent = words.value;
    if (draft.mark === "other" && !sent.trim())
      throw new FieldFault("Choose one of the three, or write something.", words);
    keepDraft();
    await author.send("/notes", { ...stored(), words: sent }).catch(blaming(words));
    store(key, null);
    removeFromDraft(wordsKey, sent);
    dialog.close();
    confirmPinned();
  };
  /** @param {PinnedNote} note Its words go below any that are being written. */
  const returnToForm = (note) => {
    const typed = words.value.trim();
    if (!typed.includes(note.words)) setDraft(wordsKey, `${typed}\n${note.words}`.trim());
    if (typed) return;
    Object.assign(draft, { move: note.move, mark: note.mark });
    keepDraft();
    drawMarks();
    move.replaceChildren(...menu(movesOnOffer(table, events, draft.move), "").children);
    move.value = String(draft.move);
  };
  const fields = [
    html(
      "p",
      { class: "hint" },
      "It is for the designer alone, who sees nothing of it while you play.",
    ),
    html("label", { class: "labelled" }, "About this move", move),
    marks,
    html("label", { class: "labelled" }, "In your own words", words),
  ];
  const stop = () => {
    dialog.close();
    openQuestions(author, false);
  };
  const earlier = kept(html("div", { class: "own-notes" }));
  const dialog = openDialog(
    author.sharer ? `A note from ${author.sharer}` : "A note for the designer",
    "playtest",
    sendingForm({ fields, label: "Pin the note", send }),
    earlier,
    !table.outcome && html("button", { type: "button", click: stop }, "We are stopping early…"),
  );
  keepDraft();
  drawMarks();
  listNotes(earlier, author, author.send(), returnToForm);
}

function confirmPinned() {
  byId("note").classList.add("pinned");
  setTimeout(() => byId("note").classList.remove("pinned"), CONFIRMATION_MILLISECONDS);
}

/**
 * @param {Element} place
 * @param {Author} author
 * @param {Promise<OwnFeedback>} reply
 * @param {(note: PinnedNote) => void} returnToForm
 */
async function listNotes(place, author, reply, returnToForm) {
  try {
    const { notes } = await reply;
    const lines = notes.map((note) => {
      const { id, move, mark, words } = note;
      const click = () => {
        returnToForm(note); // first, since the server may delete it and the reply be lost
        listNotes(place, author, author.send(`/notes/${id}`, undefined, "DELETE"), returnToForm);
      };
      const said = html(
        "span",
        {},
        html("b", {}, `${MARKS[mark]}, move ${move}. `),
        html("bdi", {}, words),
      );
      return html("li", { key: id }, said, html("button", { type: "button", click }, "Take back"));
    });
    fill(place, lines.length > 0 && [html("h3", {}, "Your notes"), html("ul", {}, lines)]);
  } catch (error) {
    fill(place, html("p", { class: "hint" }, `Your notes cannot be shown. ${messageOf(error)}`));
  }
}
