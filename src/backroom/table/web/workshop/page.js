/** The workshop's page: choosing, uploading and saving versions. */

import { address, call, isRefusal, messageOf, NO_SEAT } from "../lib/api.js";
import { confirmDialog, formDialog } from "../lib/dialog.js";
import { byId, fill, html, kept } from "../lib/dom.js";
import { field, menu } from "../lib/fields.js";
import { counted } from "../lib/format.js";
import { loadStyles } from "../lib/game-page.js";
import { showProblem, showScreen } from "../lib/screens.js";
import { ask, downloadWithKey, gameName, keepHostKey } from "./client.js";
import { Editor } from "./editor.js";
import { jobPanel, startedJobs } from "./jobs.js";
import { Sketch } from "./sketch.js";
import { offerComparison, offerKit, offerReport, offerTable } from "./uses.js";

/** @import { Created, GameInfo, Upload } from "../types.js" */
/** @import { Tools, VersionInfo, WorkshopInfo } from "./types.js" */

const LONGEST_TITLE = 60;
const FILE_KINDS = ".xlsx,.xls,.ods,.csv,.tsv";

/** @param {unknown} error */
const showRefusal = (error) => fill(byId("refusal"), messageOf(error));

/**
 * @param {string} label
 * @param {() => unknown} act
 */
function button(label, act) {
  const click = () => {
    for (const id of ["refusal", "news"]) fill(byId(id));
    Promise.resolve().then(act).catch(showRefusal);
  };
  return html("button", { type: "button", click }, label);
}

class Workshop {
  #sketch = new Sketch((hasNewSheets) => this.#showNews(hasNewSheets), showRefusal);
  #state = kept(html("span", { class: "hint" }));
  #save = kept(button("Save…", () => this.#offerSaving()));
  #undo = kept(button("Undo", () => this.#sketch.undo()));
  #delete = kept(button("Delete…", () => this.#offerDeleting()));
  #game;
  #versions;
  #editor;
  #hasSheets;
  #playersInAReport;

  /**
   * @param {GameInfo} game
   * @param {WorkshopInfo} info
   * @param {Tools} tools
   */
  constructor(game, info, tools) {
    this.#game = game;
    this.#versions = info.versions;
    this.#hasSheets = info.sheets.length > 0;
    this.#playersInAReport = info.players_in_a_report;
    this.#editor = new Editor(game, info, this.#sketch, tools);
  }

  async open() {
    await this.#sketch.resume(this.#versions.map(({ id }) => id));
    this.#drawVersions();
    const game = this.#game;
    /** @param {string} id */
    const adopt = (id) => this.#adopt(id);
    /** @type {(label: string, use: (version: VersionInfo) => unknown) => HTMLElement} */
    const using = (label, use) =>
      button(label, () => (this.#sketch.isEdited ? this.#offerSaving(use) : use(this.#version())));
    fill(
      byId("uses"),
      using("Compare…", (version) => offerComparison(game, version, this.#versions)),
      using("Report…", (version) => offerReport(game, version, this.#playersInAReport, adopt)),
      using("Play…", (version) => offerTable(game, version)),
      using("Print…", (version) => offerKit(game, version)),
      this.#hasSheets && [
        using("Download a workbook", ({ id }) => downloadWithKey(`/versions/${id}/workbook`)),
        ...this.#filePicker(),
      ],
    );
    fill(
      byId("jobs"),
      startedJobs().map((job) => jobPanel(job, adopt)),
    );
    showScreen(null);
  }

  #version() {
    return this.#versions.find(({ id }) => id === this.#sketch.baseId) ?? this.#versions[0];
  }

  /** @param {boolean} hasNewSheets */
  #showNews(hasNewSheets) {
    const { isEdited } = this.#sketch;
    this.#state.textContent = isEdited ? "Changed, and not yet saved." : "";
    this.#save.classList.toggle("primary", isEdited);
    this.#undo.disabled = !this.#sketch.canUndo;
    if (this.#sketch.isBeingChecked || hasNewSheets) fill(byId("refusal"));
    this.#delete.hidden = !this.#version().is_saved;
    this.#editor.showNews(hasNewSheets);
  }

  #drawVersions() {
    /** @param {string} id */
    const switchTo = (id) => {
      const go = () => this.#sketch.open(id).then(() => this.#drawVersions(), showRefusal);
      fill(byId("news"));
      chooser.value = this.#sketch.baseId;
      if (!this.#sketch.isEdited) go();
      else confirmDialog("Drop your changes?", "They have not been saved.", "Drop them", go);
    };
    const titles = this.#versions.map(
      ({ id, title }) => /** @type {[string, string]} */ ([id, title]),
    );
    const chooser = menu(titles, this.#sketch.baseId, { change: () => switchTo(chooser.value) });
    const startAgain = button("Start again", () => switchTo(this.#sketch.baseId));
    fill(
      byId("versions"),
      kept(field("Version", chooser)),
      this.#save,
      this.#undo,
      startAgain,
      this.#delete,
      this.#state,
    );
  }

  /** @param {string | null} id The version to open then; by default, the first. */
  async #reload(id) {
    /** @type {WorkshopInfo} */
    const { versions } = await ask("");
    this.#versions = versions;
    await this.#sketch.open(id ?? versions[0].id);
    this.#drawVersions();
  }

  /**
   * Lists a version that a cure has made, and opens it unless that would drop somebody's changes.
   * @param {string} id
   */
  async #adopt(id) {
    /** @type {WorkshopInfo} */
    const { versions } = await ask("");
    this.#versions = versions;
    const saved = `Saved as “${versions.find((each) => each.id === id)?.title}”`;
    const { isEdited } = this.#sketch;
    if (!isEdited) await this.#sketch.open(id);
    this.#drawVersions();
    return isEdited ? `${saved}. Your unsaved changes are still open.` : `${saved}.`;
  }

  /** @param {(version: VersionInfo) => unknown} [then] */
  #offerSaving(then) {
    const { isBeingChecked, checked } = this.#sketch;
    if (!isBeingChecked && checked.faults.length > 0)
      throw new Error("First mend the faults that are listed below.");
    const { id, title, is_saved: isSaved } = this.#version();
    const name = html("input", {
      required: true,
      maxlength: LONGEST_TITLE,
      value: isSaved ? title : "",
      autofocus: true,
    });
    const advice = isSaved
      ? "Keep the name to replace this version, or change it to keep both. Games that have begun do not change."
      : "Give your version a name.";
    formDialog(then ? "Save it first" : "Save this version", "setup", {
      label: "Save",
      fields: [html("p", {}, advice), field("Name", name)],
      send: async () => {
        const { options, content } = this.#sketch;
        /** @type {Created} */
        const saved = await ask("/versions", { name: name.value, replaces: id, options, content });
        await this.#reload(saved.id);
        setTimeout(() => Promise.resolve(then?.(this.#version())).catch(showRefusal));
      },
    });
  }

  #offerDeleting() {
    const { id, title } = this.#version();
    const remove = () => ask(`/versions/${id}`, undefined, "DELETE").then(() => this.#reload(null));
    confirmDialog(
      `Delete ${title}?`,
      "Its tables and records are kept. This cannot be undone.",
      "Delete",
      remove,
    );
  }

  #filePicker() {
    const change = async () => {
      const files = [...(picker.files ?? [])];
      picker.value = "";
      await this.#upload(files).catch(showRefusal);
    };
    const picker = html("input", {
      type: "file",
      accept: FILE_KINDS,
      multiple: true,
      hidden: true,
      change,
    });
    return [button("Upload a sheet…", () => picker.click()), picker];
  }

  /**
   * If a file cannot be read whole, nothing is taken from any.
   * @param {File[]} files
   */
  async #upload(files) {
    /** @type {Upload[]} */
    const read = await Promise.all(
      files.map((file) => ask(`/uploads?name=${encodeURIComponent(file.name)}`, file)),
    );
    const faults = read.flatMap((each) => each.faults);
    const names = read.flatMap((each) => Object.keys(each.content));
    for (const name of names.filter((each, at) => names.indexOf(each) < at)) {
      faults.push(`Two of these files hold the ${name} sheet.`);
    }
    if (faults.length > 0)
      throw new Error([...faults, "Nothing was taken. Mend that, and upload it again."].join("\n"));
    const sheets = read.flatMap((each) => Object.entries(each.content));
    for (const [sheet, rows] of sheets) this.#sketch.setRows(sheet, rows);
    if (sheets.length > 0) this.#editor.open(sheets[0][0]);
    const taken = sheets.map(([sheet, rows]) => `${sheet} (${counted(rows.length, "row")})`);
    const warnings = read.flatMap((each) => each.warnings);
    fill(byId("news"), [`The upload replaced: ${taken.join(", ")}.`, ...warnings].join(" "));
  }
}

/** @param {string} reason */
function askForTheKey(reason) {
  const key = html("input", { type: "password", required: true, autocomplete: "off" });
  /** @param {Event} event */
  const submit = (event) => {
    event.preventDefault();
    keepHostKey(key.value);
    location.reload();
  };
  const form = html(
    "form",
    { class: "row", submit },
    field("Key", key),
    html("button", { class: "primary" }, "Open"),
  );
  showProblem(reason, form);
}

async function openWorkshop() {
  /** @type {[GameInfo[], WorkshopInfo]} */
  const [games, info] = await Promise.all([call("games"), ask("")]);
  const [game] = games.filter(({ name }) => name === gameName);
  document.title = `Workshop · ${game.title} · Backroom`;
  byId("title").textContent = game.title;
  const folder = address(`static/games/${gameName}/web/`);
  const [tools] = info.has_own_tools
    ? await Promise.all([import(`${folder}designer.js`), loadStyles(`${folder}designer.css`)])
    : [{}];
  await new Workshop(game, info, tools).open();
}

openWorkshop().catch((error) => {
  if (isRefusal(error, NO_SEAT)) askForTheKey(messageOf(error));
  else showProblem(messageOf(error));
});
