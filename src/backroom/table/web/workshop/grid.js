/** One sheet as a grid of fields, beside a preview of the row that has the focus. */

import { address, messageOf } from "../lib/api.js";
import { fill, html, kept, spoken } from "../lib/dom.js";
import { menu, once } from "../lib/fields.js";
import { counted, inWords } from "../lib/format.js";
import { offering } from "./names.js";
import {
  fileKey,
  filePicker,
  givePicture,
  PICTURE_FILES,
  PICTURES,
  pictureColumn,
} from "./uploads.js";

/** @import { ColumnInfo, Row, SheetInfo } from "./types.js" */

/** In characters. */
const WIDTHS = [6, 10, 18, 28, 44];
/** A sheet is prose if the cells of some column run to this many characters, on average. */
const PROSE_LENGTH = 70;
/** It is shared among the columns by how much each holds. */
const ROOM_FOR_PROSE = 90;
const LINES_OF_PROSE = 4;
const NARROWEST_PROSE = 18;
const WIDTH_WHEN_EMPTY = 18;

/** @typedef {{ width: number, wraps: boolean }} Size Of a column, in characters. */

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/**
 * A card's text stays on one line. Prose wraps, and the sheet scrolls sideways if it must.
 * @param {ColumnInfo[]} columns
 * @param {Row[]} rows
 * @returns {Size[]}
 */
function sizesOf(columns, rows) {
  const lengths = columns.map(({ name }) => rows.map((row) => String(row[name] ?? "").length));
  const isProse = lengths.some((column) => sum(column) > PROSE_LENGTH * rows.length);
  return lengths.map((column, place) => {
    const longest = Math.max(0, ...column);
    if (columns[place].is_long) return { width: PROSE_LENGTH, wraps: true };
    if (!isProse) {
      const wanted = longest || WIDTH_WHEN_EMPTY;
      return { width: WIDTHS.find((it) => it >= wanted) ?? Math.max(...WIDTHS), wraps: false };
    }
    const usual = sum(column) / rows.length;
    const share = (ROOM_FOR_PROSE * sum(column)) / sum(lengths.flat());
    const width = Math.ceil(Math.max(share, usual / LINES_OF_PROSE, NARROWEST_PROSE));
    return { width, wraps: longest > width };
  });
}

/**
 * @param {string} text
 * @param {number} width
 * @param {import("../lib/dom.js").Attributes} attributes
 */
function proseField(text, width, attributes) {
  const rows = Math.ceil((text.length || 1) / width) + 1; // lines break between words
  return html("textarea", { ...attributes, value: text, cols: width, rows });
}

export class Grid {
  element = kept(html("div", { class: "sheet-editor" }));
  #body = html("tbody");
  #preview = html("div", { class: "preview" });
  #help = html("p", { class: "hint" });
  #filter = html("input", {
    type: "search",
    placeholder: "Find rows",
    "aria-label": "Find rows",
    input: () => this.#showFound(),
  });
  #picker = kept(filePicker(PICTURE_FILES, false, ([file]) => this.#givePicture(file)));
  #pictureNews = kept(html("div", { role: "status" }));
  #current = 0;
  #sheet;
  #sketch;
  #tools;
  #names;
  #drawing;
  #build;

  /**
   * @param {SheetInfo} sheet
   * @param {import("./builder.js").Shared} shared
   * @param {(at: number) => void} build Opens the effects of a row.
   */
  constructor(sheet, { sketch, names, tools }, build) {
    this.#sheet = sheet;
    this.#sketch = sketch;
    this.#names = names;
    this.#tools = tools;
    this.#build = names.describer(sheet.name) && build;
    this.#drawing = tools.drawing?.(
      sheet.name,
      (rows) => this.#replace(rows),
      (at) => this.#numberOf(at),
    );
    this.#help.textContent = sheet.help;
    const headings = sheet.columns.map(({ name }) => html("th", { scope: "col" }, inWords(name)));
    if (this.#build) headings.splice(1, 0, html("th", { scope: "col" }, "Effects"));
    const head = html(
      "tr",
      {},
      html("th", { scope: "col" }, "Row"),
      headings,
      html("th", {}, spoken("Delete")),
    );
    const table = html("table", {}, html("thead", {}, head), this.#body);
    const buttons = html(
      "div",
      { class: "row" },
      html("button", { type: "button", click: () => this.#add() }, "Add a row"),
      this.#filter,
      html(
        "button",
        { type: "button", click: () => this.#replace(undefined) },
        "Use the game's own sheet",
      ),
    );
    fill(
      this.element,
      this.#drawing?.element,
      html(
        "div",
        { class: "cells" },
        buttons,
        this.#help,
        html("div", { class: "scroller" }, table),
      ),
      this.#preview,
    );
    this.draw();
  }

  /** Mark the faulty cells, and draw the preview afresh. */
  showNews() {
    const { faults, warnings, reference } = this.#sketch.checked;
    for (const cell of this.#body.querySelectorAll("[data-mark]")) {
      cell.removeAttribute("data-mark");
      cell.removeAttribute("aria-invalid");
    }
    for (const { sheet, row, column } of warnings) {
      if (sheet === this.#sheet.name) this.#cell(row, column)?.setAttribute("data-mark", "warning");
    }
    for (const { sheet, row, column } of faults) {
      const cell = sheet === this.#sheet.name ? this.#cell(row, column) : null;
      cell?.setAttribute("data-mark", "fault");
      cell?.setAttribute("aria-invalid", "true");
    }
    const row = this.#rows()[this.#current];
    const isFaulty = faults.some(
      (it) => it.sheet === this.#sheet.name && it.row === this.#current + 1,
    );
    const face =
      row && reference && !isFaulty && this.#tools.preview?.(this.#sheet.name, row, reference);
    const column = pictureColumn(this.#sheet);
    const wait = "It is shown here once its faults are mended.";
    fill(
      this.#preview,
      face || (row && column && faults.length > 0 && html("p", { class: "hint" }, wait)),
      row && column && this.#pictureButtons(row, column),
    );
    this.#drawing?.mark?.(faults.filter(({ sheet }) => sheet === this.#sheet.name));
  }

  /**
   * @param {Row} row
   * @param {string} column
   */
  #pictureButtons(row, column) {
    const choose = () => this.#picker.click();
    const remove = () =>
      this.#replace(this.#rows().map((it) => (it === row ? { ...it, [column]: "" } : it)));
    const picture = this.#sketch
      .rows(PICTURES)
      .find(({ name }) => fileKey(name) === fileKey(row[column]));
    const file = picture && { href: address(`api/pictures/${picture.id}`), download: picture.name };
    return [
      html(
        "button",
        { key: "choose", type: "button", click: choose },
        row[column] ? "Change its picture…" : "Add a picture…",
      ),
      Boolean(row[column]) &&
        html("button", { key: "remove", type: "button", click: remove }, "Remove its picture"),
      file && html("a", { key: "download", ...file }, "Download its picture"),
      this.#picker,
      this.#pictureNews,
    ];
  }

  /** @param {File} file */
  async #givePicture(file) {
    fill(this.#pictureNews, html("span", { class: "hint" }, "Sending the picture…"));
    try {
      const given = await givePicture(this.#sketch, this.#sheet, this.#current, file);
      fill(this.#pictureNews);
      // Drawing the whole grid again would take the focus from a cell that is being typed in.
      const cell = this.#cell(given.at + 1, given.column);
      if (cell && "value" in cell) cell.value = given.name;
    } catch (error) {
      fill(this.#pictureNews, html("span", { class: "error" }, messageOf(error)));
    }
  }

  /** @param {number} at */
  #numberOf(at) {
    return this.#sketch.numberOf(this.#sheet.name, at);
  }

  /** @param {string} words */
  advise(words) {
    this.#help.textContent = words;
  }

  /**
   * @param {number | null} row Its place, from 1.
   * @param {string | null} column
   */
  focus(row, column) {
    this.#filter.value = "";
    this.#showFound();
    this.#cell(row, column)?.focus();
  }

  /**
   * @param {number | null} row
   * @param {string | null} column
   * @returns {HTMLElement | null}
   */
  #cell(row, column) {
    return this.#body.children[(row ?? 0) - 1]?.querySelector(`[name="${column}"]`) ?? null;
  }

  #showFound() {
    const wanted = this.#filter.value.trim().toLowerCase();
    for (const [at, row] of this.#rows().entries()) {
      const isFound = Object.values(row).join(" ").toLowerCase().includes(wanted);
      this.#body.children[at]?.toggleAttribute("hidden", !isFound);
    }
  }

  #rows() {
    return this.#sketch.rows(this.#sheet.name);
  }

  /** @param {Row[] | undefined} rows */
  #replace(rows) {
    this.#sketch.setRows(this.#sheet.name, rows);
    this.draw();
  }

  #add() {
    this.#replace([
      ...this.#rows(),
      this.#sheet.columns.some(({ name }) => name === "copies") ? { copies: 1 } : {},
    ]);
    this.focus(this.#rows().length, this.#sheet.columns[0].name);
  }

  draw() {
    const rows = this.#rows();
    const sizes = sizesOf(this.#sheet.columns, rows);
    const lines = rows.map((row, at) => {
      const fields = this.#sheet.columns.map((column, place) =>
        html("td", {}, this.#field(column, sizes[place], row, at)),
      );
      if (this.#build) fields.splice(1, 0, html("td", {}, this.#effectsButton(at)));
      const click = once(() => {
        this.#sketch.setSheets(this.#names.without(this.#sheet.name, at));
        this.draw();
      });
      const remove = html(
        "button",
        { type: "button", "aria-label": `Delete row ${this.#numberOf(at)}`, click },
        "×",
      );
      const number = html("th", { scope: "row" }, this.#numberOf(at));
      return kept(html("tr", {}, number, fields, html("td", {}, remove)));
    });
    fill(this.#body, lines);
    this.#showFound();
    this.#drawing?.render(rows);
    this.showNews();
  }

  /** @param {number} at */
  #effectsButton(at) {
    const count = this.#names.describing(this.#sheet.name, at).length;
    const click = () => {
      this.#current = at;
      this.#build?.(at);
    };
    const attributes = { type: "button", name: "effects", "aria-haspopup": "dialog", click };
    const words = count > 0 ? counted(count, "sentence") : "Add…";
    return html("button", attributes, spoken(`Row ${this.#numberOf(at)}, effects: `), words);
  }

  /**
   * @param {ColumnInfo} column
   * @param {Size} size
   * @param {Row} row
   * @param {number} at
   */
  #field(column, { width, wraps }, row, at) {
    const { name, help, is_number: isNumber } = column;
    const { name: sheet, columns, describes } = this.#sheet;
    /** @param {Event} event */
    const input = ({ currentTarget }) => {
      const { value } = /** @type {HTMLInputElement} */ (currentTarget);
      const rows = this.#rows().map((it, place) => (place === at ? { ...it, [name]: value } : it));
      const others = name === "name" ? this.#names.renaming(sheet, at, value) : {};
      this.#sketch.setSheets({ ...others, [sheet]: rows }, `${sheet} ${at} ${name}`);
      this.#drawing?.render(this.#rows());
    };
    const focus = () => {
      this.#current = at;
      // The row's name may have scrolled out of sight.
      const owner = name !== "name" && this.#rows()[at]?.name;
      this.#help.textContent = `${inWords(name)}${owner ? ` of ${owner}` : ""}: ${help}`;
      this.showNews();
    };
    const attributes = {
      name,
      "aria-label": `Row ${this.#numberOf(at)}, ${inWords(name)}`,
      input,
      focus,
    };
    const value = row[name] === 0 && name !== "copies" ? "" : String(row[name] ?? "");
    const owners = column === columns[0] ? describes.flatMap((it) => this.#names.in(it)) : [];
    const choices = [
      ...this.#names.choices(column),
      ...owners.map((it) => /** @type {[string, string]} */ ([it, it])),
    ];
    if (choices.length > 0) return menu(...offering(choices, value), attributes);
    if (wraps) return proseField(value, width, attributes);
    return html("input", {
      ...attributes,
      value: value.replace(/[\r\n]+/g, " "), // an input would drop line breaks, joining words
      size: isNumber ? 3 : width,
      inputmode: isNumber && "numeric",
    });
  }
}
