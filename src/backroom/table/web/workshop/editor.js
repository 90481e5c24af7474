/** The tabs: each sheet, the options, and the guide to effects. It also lists the faults. */

import { byId, classes, fill, html, kept } from "../lib/dom.js";
import { counted, inWords } from "../lib/format.js";
import { optionRow } from "../lib/setup-form.js";
import { Builder } from "./builder.js";
import { Grid } from "./grid.js";
import { Names } from "./names.js";

/** @import { GameInfo } from "../types.js" */
/** @import { Fault, Tools, WorkshopInfo } from "./types.js" */

const OPTIONS = "options";
const GUIDE = "guide";

export class Editor {
  /** @type {Grid | undefined} */
  #grid;
  #tab;
  #game;
  #info;
  #sketch;
  #shared;
  /** @type {Builder | undefined} */
  #builder;

  /**
   * @param {GameInfo} game
   * @param {WorkshopInfo} info
   * @param {import("./sketch.js").Sketch} sketch
   * @param {Tools} tools
   */
  constructor(game, info, sketch, tools) {
    this.#game = game;
    this.#info = info;
    this.#sketch = sketch;
    const names = new Names(info.sheets, sketch);
    this.#shared = { sketch, names, tools, vocabulary: info.vocabulary };
    this.#tab = info.sheets[0]?.name ?? OPTIONS;
  }

  /** @param {boolean} hasNewSheets */
  showNews(hasNewSheets) {
    const isTyping = this.#tab === OPTIONS && byId("editor").contains(document.activeElement);
    if (hasNewSheets && !isTyping) this.open(this.#tab);
    else this.#grid?.showNews();
    this.#builder?.draw();
    this.#drawTabs();
    this.#markOptions();
    this.#listFaults();
  }

  /** @param {string} tab */
  open(tab) {
    this.#tab = tab;
    const sheet = this.#info.sheets.find(({ name }) => name === tab);
    this.#grid = sheet && new Grid(sheet, this.#shared, (at) => this.#build(tab, at));
    fill(
      byId("editor"),
      this.#grid?.element ?? (tab === OPTIONS ? this.#options() : this.#guide()),
    );
    this.#drawTabs();
    this.#markOptions();
  }

  #markOptions() {
    const { faults } = this.#sketch.checked;
    for (const element of byId("editor").querySelectorAll("[data-option]")) {
      const name = element.getAttribute("data-option");
      const isFaulty = faults.some(({ sheet, column }) => sheet === OPTIONS && column === name);
      element.toggleAttribute("data-mark", isFaulty);
      element.querySelector("input, select")?.setAttribute("aria-invalid", String(isFaulty));
    }
  }

  /**
   * Its sentences know a row by its name, so that must come first.
   * @param {string} sheet
   * @param {number} at
   */
  #build(sheet, at) {
    const { names } = this.#shared;
    const describer = names.describer(sheet);
    if (!describer || !names.isOwnName(sheet, at)) {
      this.#grid?.focus(at + 1, "name");
      this.#grid?.advise("First give this row a name of its own.");
      return;
    }
    this.#builder = new Builder(this.#shared, sheet, at, describer, () => {
      this.#grid?.draw();
      this.#grid?.focus(at + 1, "effects");
    });
  }

  #drawTabs() {
    const { sheets, effects } = this.#info;
    const { checked, options } = this.#sketch;
    const tabs = [
      ...sheets.map(({ name }) => name),
      OPTIONS,
      ...(effects.length > 0 ? [GUIDE] : []),
    ];
    const buttons = tabs.map((tab) => {
      const isChanged =
        checked.changed.includes(tab) || (tab === OPTIONS && Object.keys(options).length > 0);
      const attributes = {
        key: tab,
        type: "button",
        class: classes(isChanged && "changed"),
        title: isChanged && "It differs from the game's own.",
        "aria-pressed": String(tab === this.#tab),
        click: () => this.open(tab),
      };
      return html("button", attributes, inWords(tab));
    });
    fill(byId("tabs"), buttons);
  }

  #options() {
    const rows = this.#game.options.map((option) => {
      const { control, element } = optionRow(option);
      const usual = String(this.#info.defaults[option.name]);
      const mark = () => element.classList.toggle("changed", control.value !== usual);
      control.value = String(this.#sketch.options[option.name] ?? usual);
      control.addEventListener("input", () => {
        this.#sketch.setOption(option.name, mark() ? control.value : undefined);
      });
      mark();
      element.setAttribute("data-option", option.name);
      return element;
    });
    return kept(html("div", { class: "options" }, rows));
  }

  #guide() {
    const headings = ["Effect", "Sheets", "Columns (optional)", "A card might say"];
    const rows = this.#info.effects.map(({ name, sheets, columns, example }) =>
      html(
        "tr",
        {},
        html("th", { scope: "row" }, inWords(name)),
        [sheets, columns, example].map((text) => html("td", {}, text)),
      ),
    );
    const head = html(
      "tr",
      {},
      headings.map((text) => html("th", { scope: "col" }, text)),
    );
    const table = html(
      "table",
      { class: "differences" },
      html("thead", {}, head),
      html("tbody", {}, rows),
    );
    return html("div", { class: "scroller", tabindex: 0 }, table);
  }

  #listFaults() {
    const { isBeingChecked, checked } = this.#sketch;
    byId("faults").setAttribute("aria-busy", String(isBeingChecked));
    if (isBeingChecked) return;
    const { faults, warnings } = checked;
    const found = [
      faults.length > 0 ? `${counted(faults.length, "fault")} to mend` : "No faults",
      ...(warnings.length > 0 ? [counted(warnings.length, "warning")] : []),
    ];
    const lines = [
      ...faults.map((fault) => this.#line(fault, "error")),
      ...warnings.map((warning) => this.#line(warning, "warning")),
    ];
    fill(
      byId("faults"),
      html("p", {}, `${found.join(", and ")}.`),
      lines.length > 0 && html("ul", { tabindex: 0 }, lines),
    );
  }

  /**
   * @param {Fault} fault
   * @param {string} kind
   */
  #line({ sheet, row, column, problem }, kind) {
    const place = [
      inWords(sheet),
      row && `row ${this.#sketch.numberOf(sheet, row - 1)}`,
      column?.replaceAll("_", " "),
    ].filter(Boolean);
    const click = () => {
      if (this.#tab !== (sheet || OPTIONS)) this.open(sheet || OPTIONS);
      this.#grid?.focus(row, column);
      if (sheet === OPTIONS && column) {
        const field = `[data-option="${CSS.escape(column)}"] :is(input, select)`;
        /** @type {HTMLElement | null} */ (document.querySelector(field))?.focus();
      }
    };
    return html(
      "li",
      { class: kind },
      html("button", { type: "button", click }, place.join(", ") || "Options"),
      " ",
      problem,
    );
  }
}
