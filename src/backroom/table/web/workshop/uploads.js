/** Taking sheets and pictures from a designer's files. Each upload is one change, whole or absent. */

import { messageOf } from "../lib/api.js";
import { html } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { ask } from "./client.js";
import { asKeyword } from "./names.js";

/** @import { Content, Created, Row, SheetInfo, Upload } from "./types.js" */
/** @import { Sketch } from "./sketch.js" */

export const PICTURES = "pictures";
export const SHEET_FILES = ".xlsx,.xls,.ods,.csv,.tsv,.numbers";
export const PICTURE_FILES = "image/png,image/jpeg,image/webp,image/gif";
const ENDING = /\.\w+$/;

/**
 * A hidden field, whose `click` opens the browser's own chooser.
 * @param {string} accept
 * @param {boolean} multiple
 * @param {(files: File[]) => void} take
 */
export function filePicker(accept, multiple, take) {
  const change = () => {
    const files = [...(picker.files ?? [])];
    picker.value = "";
    if (files.length > 0) take(files);
  };
  const picker = html("input", { type: "file", accept, multiple, hidden: true, change });
  return picker;
}

/** @param {SheetInfo} sheet */
export const pictureColumn = ({ columns }) => columns.find((it) => it.is_picture)?.name;

/** @param {File} file */
async function uploadPicture(file) {
  try {
    /** @type {Created} */
    const { id } = await ask("/pictures", file);
    return { name: file.name, id };
  } catch (error) {
    throw new Error(`${file.name}: ${messageOf(error)}`);
  }
}

/**
 * A picture takes the place of an earlier one of the same name.
 * @param {Sketch} sketch
 * @param {Row[]} added
 */
const withPictures = (sketch, added) => [
  ...sketch.rows(PICTURES).filter(({ name }) => !added.some((it) => it.name === name)),
  ...added,
];

/** @param {unknown} name A file's, however it was typed. */
export const fileKey = (name) => asKeyword(String(name ?? "").replace(ENDING, ""));

/**
 * Cameras give many files one name, so this never takes the place of another picture.
 * @param {Sketch} sketch
 * @param {SheetInfo} sheet
 * @param {number} at
 * @param {File} file
 * @returns {Promise<{ at: number, column: string, name: string }>} The cell that now names it.
 */
export async function givePicture(sketch, sheet, at, file) {
  // The row may be edited while the file is sent. Its copies keep a symbol, and no save has one.
  const mark = Symbol(file.name);
  const owner = Object.assign(sketch.rows(sheet.name)[at], { [mark]: true });
  const { name: wanted, id } = await uploadPicture(file);
  const rows = sketch.rows(sheet.name);
  const row = rows.find((it) => mark in it) ?? rows.find((it) => it.name === owner.name);
  if (!row) throw new Error(`${file.name} was not added, since its card has been deleted.`);
  let name = wanted;
  const isTaken = () => sketch.rows(PICTURES).some((it) => it.name === name && it.id !== id);
  for (let number = 2; isTaken(); number += 1) name = `${number} ${wanted}`;
  const column = pictureColumn(sheet) ?? "";
  const changed = rows.map((it) => (it === row ? { ...it, [column]: name } : it));
  const cells = Object.values({ ...sketch.content, [sheet.name]: changed }).flatMap((each) =>
    each.map((it) => fileKey(it[column])),
  );
  const isUnused = !cells.includes(fileKey(row[column]));
  const pictures = withPictures(sketch, [{ name, id }]).filter(
    (it) => !(isUnused && it.name === row[column]),
  );
  sketch.setSheets({ [PICTURES]: pictures, [sheet.name]: changed });
  return { at: rows.indexOf(row), column, name };
}

/**
 * A row with no picture gets the one that is named after it.
 * @param {Content} sheets Those of the upload, to which any that change are added.
 * @param {Sketch} sketch
 * @param {SheetInfo[]} known
 * @param {Row[]} pictures
 */
function matchByName(sheets, sketch, known, pictures) {
  /** @param {Row} row */
  const fileFor = (row) => pictures.find(({ name }) => fileKey(name) === asKeyword(row.name))?.name;
  for (const sheet of known) {
    const [column, rows] = [pictureColumn(sheet), sheets[sheet.name] ?? sketch.rows(sheet.name)];
    if (column && rows.some((row) => !row[column] && fileFor(row)))
      sheets[sheet.name] = rows.map((row) => ({
        ...row,
        [column]: row[column] || (fileFor(row) ?? ""),
      }));
  }
}

/**
 * If a file cannot be read whole, nothing is taken from any.
 * @param {Sketch} sketch
 * @param {SheetInfo[]} known
 * @param {File[]} files
 * @returns {Promise<{ first: string | undefined, news: string }>} With the first sheet that changed.
 */
export async function upload(sketch, known, files) {
  /** @type {[Upload[], Row[], string[]]} */
  const [read, pictures, faults] = [[], [], []];
  for (const file of files) {
    if (file.type.startsWith("image/") && known.some(pictureColumn))
      await uploadPicture(file).then(
        (it) => pictures.push(it),
        (error) => faults.push(messageOf(error)),
      );
    else read.push(await ask(`/uploads?name=${encodeURIComponent(file.name)}`, file));
  }
  faults.push(...read.flatMap((each) => each.faults));
  const names = read.flatMap((each) => Object.keys(each.content));
  for (const name of names.filter((each, at) => names.indexOf(each) < at))
    faults.push(`Two of these files hold the ${name} sheet.`);
  if (faults.length > 0)
    throw new Error([...faults, "Nothing was taken. Mend that, and upload it again."].join("\n"));
  /** @type {Content} */
  const sheets = Object.assign({}, ...read.map((each) => each.content));
  const taken = names.map((sheet) => `${sheet} (${counted(sheets[sheet].length, "row")})`);
  matchByName(sheets, sketch, known, pictures);
  const [first] = Object.keys(sheets);
  if (pictures.length > 0) sheets[PICTURES] = withPictures(sketch, pictures);
  sketch.upload(sheets, Object.assign({}, ...read.map((each) => each.row_numbers)));
  const news = [
    taken.length > 0 && `The upload replaced: ${taken.join(", ")}.`,
    pictures.length > 0 &&
      `It brought ${counted(pictures.length, "picture")}. A card shows the one that is named after it, or that its image column names.`,
    ...read.flatMap((each) => each.warnings),
  ];
  return { first, news: news.filter(Boolean).join(" ") };
}
