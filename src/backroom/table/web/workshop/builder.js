/** Builds the sentences of one card, faction or location from menus. Each change is kept at once. */

import { fillDialog, openDialog } from "../lib/dialog.js";
import { classes, html } from "../lib/dom.js";
import { menu, once } from "../lib/fields.js";
import { inWords } from "../lib/format.js";
import { asKeyword, offering } from "./names.js";

/** @import { ColumnInfo, Row, SheetInfo, Subject, Tools } from "./types.js" */

/**
 * @typedef {object} Shared What the parts of the editor share.
 * @property {import("./sketch.js").Sketch} sketch
 * @property {import("./names.js").Names} names
 * @property {Tools} tools
 * @property {unknown} vocabulary
 */

export class Builder {
  #shared;
  #sheet;
  #at;
  #describer;
  #dialog;
  /** @type {{ place: number, words: string } | undefined} The field that last had the focus. */
  #explained;

  /**
   * @param {Shared} shared
   * @param {string} sheet
   * @param {number} at The row's place in its sheet.
   * @param {SheetInfo} describer The sheet that holds the sentences.
   * @param {() => void} onClose
   */
  constructor(shared, sheet, at, describer, onClose) {
    this.#shared = shared;
    this.#sheet = sheet;
    this.#at = at;
    this.#describer = describer;
    this.#dialog = openDialog(`Effects of ${this.#row().name}`, "builder whole");
    this.#dialog.addEventListener("close", () => {
      this.#dropBlanks();
      onClose();
    });
    this.draw();
  }

  draw() {
    if (!this.#dialog.open) return;
    const { sketch, names, tools } = this.#shared;
    const { faults, warnings, reference } = sketch.checked;
    const places = names.describing(this.#sheet, this.#at);
    const own = [...faults, ...warnings].filter(
      ({ sheet, row }) => sheet === this.#sheet && row === this.#at + 1,
    );
    const face =
      faults.length === 0 && reference && tools.preview?.(this.#sheet, this.#row(), reference);
    const wait = faults.length > 0 && "It is shown here once the version has no faults.";
    fillDialog(
      this.#dialog,
      html(
        "div",
        { class: "sentences" },
        html("p", { class: "hint" }, "Each sentence is one thing that it does, in order."),
        places.map((place, nth) => this.#sentence(place, nth)),
        html(
          "button",
          { type: "button", key: "add", click: once(() => this.#add()) },
          "Add a sentence",
        ),
      ),
      html(
        "div",
        { class: "result", "aria-busy": String(sketch.isBeingChecked) },
        face || html("p", { class: "hint" }, wait),
        own.map(({ column, problem }) =>
          html("p", { class: "hint" }, `${inWords(column ?? "")}: ${problem}`),
        ),
      ),
    );
  }

  #row() {
    return this.#shared.sketch.rows(this.#sheet)[this.#at];
  }

  /** @returns {Subject} */
  #subject() {
    const { sketch, vocabulary } = this.#shared;
    return { sheet: this.#sheet, row: this.#row(), vocabulary, rows: (it) => sketch.rows(it) };
  }

  #sentences() {
    return this.#shared.sketch.rows(this.#describer.name);
  }

  /** @param {Row} sentence */
  #partsOf(sentence) {
    return this.#shared.tools.partsOfSentence?.(this.#subject(), sentence);
  }

  /**
   * @param {number} place In its sheet.
   * @param {number} nth Among those of this row.
   */
  #sentence(place, nth) {
    const sentence = this.#sentences()[place];
    const parts = this.#partsOf(sentence);
    const columns = this.#describer.columns.slice(1);
    const order = Object.keys(parts ?? {});
    const shown = columns
      .filter(({ name }) => !parts || parts[name] || sentence[name])
      .sort((one, other) => order.indexOf(one.name) - order.indexOf(other.name));
    const { faults, warnings } = this.#shared.sketch.checked;
    /** @param {typeof faults} all */
    const here = (all) =>
      all.filter(({ sheet, row }) => sheet === this.#describer.name && row === place + 1);
    const fields = shown.map((column) => {
      const isFaulty = here(faults).some((fault) => fault.column === column.name);
      return this.#field(column, parts?.[column.name], place, isFaulty);
    });
    const click = once(() => this.#keep(this.#sentences().filter((_, other) => other !== place)));
    return html(
      "fieldset",
      { key: nth },
      html("legend", {}, `Sentence ${nth + 1}`),
      html("div", { class: "parts" }, fields),
      html("p", { class: "hint" }, this.#explained?.place === place && this.#explained.words),
      sentence.does && here(faults).map(({ problem }) => html("p", { class: "error" }, problem)),
      here(warnings).map(({ problem }) => html("p", { class: "warning" }, problem)),
      html("button", { type: "button", click }, `Remove sentence ${nth + 1}`),
    );
  }

  /**
   * @param {ColumnInfo} column
   * @param {string[] | boolean | undefined} allowed
   * @param {number} place
   * @param {boolean} isFaulty
   */
  #field(column, allowed, place, isFaulty) {
    const { name, help, is_number: isNumber } = column;
    const value = String(this.#sentences()[place][name] || "");
    /** @param {Event} event */
    const input = ({ currentTarget }) =>
      this.#set(place, name, /** @type {HTMLInputElement} */ (currentTarget).value);
    const focus = () => {
      this.#explained = { place, words: `${inWords(name)}: ${help}` };
      this.draw();
    };
    const attributes = { name, input, focus, "aria-invalid": isFaulty && "true" };
    const choices = this.#shared.names.choices(
      column,
      Array.isArray(allowed) ? allowed : undefined,
    );
    const [offered, chosen] = offering(choices, value);
    const control =
      choices.length > 0
        ? menu(offered, chosen, { ...attributes, value: chosen })
        : html("input", { ...attributes, value, inputmode: isNumber && "numeric" });
    const className = classes("part", isNumber && "number");
    return html("label", { key: name, class: className }, html("span", {}, inWords(name)), control);
  }

  /** A sentence in which nothing was chosen would only be a fault. */
  #dropBlanks() {
    const isBlank = (/** @type {number} */ place) =>
      this.#describer.columns.slice(1).every(({ name }) => !this.#sentences()[place][name]);
    const blanks = this.#shared.names.describing(this.#sheet, this.#at).filter(isBlank);
    if (blanks.length > 0) this.#keep(this.#sentences().filter((_, at) => !blanks.includes(at)));
  }

  #add() {
    const sentence = { [this.#describer.columns[0].name]: String(this.#row().name).trim() };
    this.#keep([...this.#sentences(), sentence]);
    const added = [...this.#dialog.querySelectorAll("fieldset")].at(-1);
    added?.querySelector("select")?.focus();
  }

  /**
   * A choice from a menu clears the parts that no longer fit, and fills in those that it needs.
   * @param {number} place
   * @param {string} column
   * @param {string} value
   */
  #set(place, column, value) {
    const { tools, names } = this.#shared;
    let row = this.#row();
    let sentence = { ...this.#sentences()[place], [column]: value };
    const columns = this.#describer.columns.slice(1);
    const isChosen = columns.some((it) => it.name === column && it.choices.length > 0);
    for (const each of isChosen && sentence.does ? columns : []) {
      const allowed = this.#partsOf(sentence)?.[each.name] ?? true;
      const fits = Array.isArray(allowed)
        ? names
            .choices(each, allowed)
            .some(([it]) => asKeyword(it) === asKeyword(sentence[each.name]))
        : allowed;
      if (!fits) sentence = { ...sentence, [each.name]: "" };
    }
    if (isChosen && tools.completed)
      ({ row, sentence } = tools.completed(this.#subject(), sentence));
    const sentences = this.#sentences().map((each, at) => (at === place ? sentence : each));
    this.#keep(sentences, row, `${place} ${column}`);
  }

  /**
   * @param {Row[]} sentences
   * @param {Row} [row]
   * @param {string} [cell]
   */
  #keep(sentences, row = this.#row(), cell = undefined) {
    const { sketch } = this.#shared;
    const sheets = { [this.#describer.name]: sentences };
    if (row !== this.#row())
      sheets[this.#sheet] = sketch.rows(this.#sheet).map((it, at) => (at === this.#at ? row : it));
    sketch.setSheets(sheets, cell && `${this.#describer.name} ${cell}`);
  }
}
