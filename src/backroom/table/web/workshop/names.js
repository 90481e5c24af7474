/** Rows that name rows of other sheets, and that follow when those are renamed or deleted. */

/** @import { ColumnInfo, Content, SheetInfo } from "./types.js" */
/** @import { Sketch } from "./sketch.js" */

/** @typedef {{ sheet: string, column: string, at: number, isKeyword: boolean }} Mention */

/** @param {string | number | undefined} cell */
export const asKeyword = (cell) =>
  String(cell ?? "")
    .normalize("NFKC")
    .trim()
    .toLowerCase()
    .replaceAll(/[\s-]+/g, "_");

export class Names {
  #sheets;
  #sketch;
  /** @type {Map<string, string | undefined>} By sheet and place. */
  #lastOwnNames = new Map();

  /**
   * @param {SheetInfo[]} sheets
   * @param {Sketch} sketch
   */
  constructor(sheets, sketch) {
    this.#sheets = sheets;
    this.#sketch = sketch;
  }

  /** @param {string} sheet */
  in(sheet) {
    return this.#sketch
      .rows(sheet)
      .map(({ name }) => String(name ?? "").trim())
      .filter(Boolean);
  }

  /**
   * A column's menu, as values and their words.
   * @param {ColumnInfo} column
   * @param {string[]} [only] The choices to offer, if not all of them.
   * @returns {[string, string][]}
   */
  choices({ choices, choices_from: sheet }, only = [...choices, sheet]) {
    return only.flatMap((choice) => {
      if (choice !== sheet) return [[choice, choice.replaceAll("_", " ")]];
      const named = sheet ? this.in(sheet) : [];
      return named.map((name) => /** @type {[string, string]} */ ([asKeyword(name), name]));
    });
  }

  /**
   * The sheet whose rows say more about this one's.
   * @param {string} sheet
   */
  describer(sheet) {
    return this.#sheets.find(({ describes }) => describes.includes(sheet));
  }

  /**
   * Whether a row has a name, and shares it with no row that it could be taken for.
   * @param {string} sheet
   * @param {number} at
   */
  isOwnName(sheet, at) {
    return this.#rowsNamed(sheet, this.#sketch.rows(sheet)[at]?.name) === 1;
  }

  /**
   * @param {string} sheet
   * @param {string | number | undefined} name
   */
  #rowsNamed(sheet, name) {
    const all = (this.describer(sheet)?.describes ?? [sheet]).flatMap((each) => this.in(each));
    return all.filter((each) => asKeyword(each) === asKeyword(name)).length;
  }

  /**
   * While a row's name is empty or is another's, its mentions keep the last name that was its own.
   * @param {string} sheet
   * @param {number} at
   */
  #mentionedAs(sheet, at) {
    if (this.isOwnName(sheet, at)) return asKeyword(this.#sketch.rows(sheet)[at].name);
    const last = this.#lastOwnNames.get(`${sheet} ${at}`);
    return this.#rowsNamed(sheet, last) === 0 ? last : undefined;
  }

  /**
   * The cells that name a row.
   * @param {string} sheet
   * @param {number} at
   * @returns {Mention[]}
   */
  #mentionsOf(sheet, at) {
    const name = this.#mentionedAs(sheet, at);
    if (!name) return [];
    return this.#sheets.flatMap(({ name: other, columns, describes }) => {
      const naming = columns.filter(
        (column, place) =>
          column.choices_from === sheet || (place === 0 && describes.includes(sheet)),
      );
      return naming.flatMap(({ name: column, choices_from: from }) =>
        this.#sketch
          .rows(other)
          .flatMap((row, place) =>
            asKeyword(row[column]) === name
              ? [{ sheet: other, column, at: place, isKeyword: from !== "" }]
              : [],
          ),
      );
    });
  }

  /**
   * The other sheets that change when a row is given a new name.
   * @param {string} own The row's sheet.
   * @param {number} place
   * @param {string} name
   */
  renaming(own, place, name) {
    const before = this.#mentionedAs(own, place);
    const isUnchanged = asKeyword(this.#sketch.rows(own)[place].name) === asKeyword(name);
    const isFree = asKeyword(name) !== "" && this.#rowsNamed(own, name) === Number(isUnchanged);
    this.#lastOwnNames.set(`${own} ${place}`, before);
    /** @type {Content} */
    const sheets = {};
    for (const { sheet, column, at, isKeyword } of isFree ? this.#mentionsOf(own, place) : []) {
      sheets[sheet] ??= [...this.#sketch.rows(sheet)];
      sheets[sheet][at] = { ...sheets[sheet][at], [column]: isKeyword ? asKeyword(name) : name };
    }
    return sheets;
  }

  /**
   * The places of the rows that describe a row.
   * @param {string} sheet
   * @param {number} at
   */
  describing(sheet, at) {
    return this.#mentionsOf(sheet, at).flatMap((it) => (it.isKeyword ? [] : it.at));
  }

  /**
   * The sheets that change when a row is deleted, with the rows that describe it.
   * @param {string} sheet
   * @param {number} at
   */
  without(sheet, at) {
    /** @type {Content} */
    const sheets = { [sheet]: this.#sketch.rows(sheet).filter((_, other) => other !== at) };
    const [describer, places] = [this.describer(sheet)?.name, this.describing(sheet, at)];
    if (describer && places.length > 0)
      sheets[describer] = this.#sketch.rows(describer).filter((_, it) => !places.includes(it));
    this.#lastOwnNames = new Map(
      [...this.#lastOwnNames].flatMap(([row, name]) => {
        const [own, place] = [row.split(" ")[0], Number(row.split(" ")[1])];
        if (own !== sheet || place < at) return [[row, name]];
        return place === at ? [] : [[`${own} ${place - 1}`, name]];
      }),
    );
    return sheets;
  }
}

/**
 * A value that is not allowed stays in sight until it is mended.
 * @param {[string, string][]} choices
 * @param {string} value
 * @returns {[offered: [string, string][], chosen: string]}
 */
export function offering(choices, value) {
  const known = choices.find(([each]) => asKeyword(each) === asKeyword(value));
  const odd = /** @type {[string, string][]} */ (known || !value ? [] : [[value, value]]);
  return [[["", ""], ...new Map(choices), ...odd], known?.[0] ?? value];
}
