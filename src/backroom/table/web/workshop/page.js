/** The workshop's page: choosing a version, and what can be done with it. */

import { address, call, messageOf, Unreachable } from "../lib/api.js";
import { confirmDialog } from "../lib/dialog.js";
import { byId, fill, html, kept } from "../lib/dom.js";
import { field, menu } from "../lib/fields.js";
import { timeInWords } from "../lib/format.js";
import { loadModule, loadStyles } from "../lib/game-page.js";
import { showScreen } from "../lib/screens.js";
import { ask, downloadWithKey, gameName, showFailureToOpen } from "./client.js";
import { Drafts } from "./drafts.js";
import { Editor } from "./editor.js";
import { Jobs } from "./jobs.js";
import { offerSaving, openHistory, savesOf } from "./saves.js";
import { Sketch } from "./sketch.js";
import { filePicker, PICTURE_FILES, pictureColumn, SHEET_FILES, upload } from "./uploads.js";
import { offerComparison, offerKit, offerPlaytest, offerReport, offerTable } from "./uses.js";

/** @import { GameInfo } from "../types.js" */
/** @import { Tools, VersionInfo, WorkshopInfo } from "./types.js" */
/** @typedef {(chosen: import("./uses.js").Chosen) => unknown} Use */

const NOT_KEPT = "Changed, and this browser has no room to keep it. Save it or download it.";

/** @param {unknown} error */
function showRefusal(error) {
  byId("refusal").toggleAttribute("data-unreachable", error instanceof Unreachable);
  fill(byId("refusal"), messageOf(error));
}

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
  #drafts = new Drafts(() => this.#drawDrafts());
  #sketch = new Sketch(this.#drafts, (hasNewSheets) => this.#showNews(hasNewSheets), showRefusal);
  #jobs = new Jobs((id) => this.#adopt(id));
  #state = kept(html("span", { class: "hint" }));
  #save = kept(button("Save…", () => this.#offerSaving()));
  #undo = kept(button("Undo", () => this.#sketch.undo()));
  #history = kept(button("History…", () => openHistory(this.#sketch, this.#version())));
  #delete = kept(button("Delete…", () => this.#offerDeleting()));
  #game;
  #info;
  #versions;
  #editor;

  /**
   * @param {GameInfo} game
   * @param {WorkshopInfo} info
   * @param {Tools} tools
   */
  constructor(game, info, tools) {
    this.#game = game;
    this.#info = info;
    this.#versions = info.versions;
    this.#editor = new Editor(game, info, this.#sketch, tools);
    addEventListener("beforeunload", (event) => this.#sketch.isKept || event.preventDefault());
  }

  async open() {
    await this.#resume(this.#drafts.resume());
    /** @type {(label: string, use: Use) => HTMLElement} */
    const using = (label, use) =>
      button(label, () => (this.#sketch.isEdited ? this.#offerSaving(use) : this.#use(use)));
    fill(
      byId("uses"),
      using("Compare…", offerComparison),
      using("Report…", offerReport),
      using("Play…", offerTable),
      using("Playtest…", offerPlaytest),
      using(this.#info.has_a_kit ? "Print…" : "Print the rules…", offerKit),
      this.#info.sheets.length > 0 && [
        button("Download a workbook", () => this.#download()),
        ...this.#uploader(),
      ],
      button("Results…", () => this.#jobs.openList()),
      html("a", { href: address(`feedback/${gameName}`) }, "What players say"),
    );
    showScreen(null);
    await this.#jobs.follow();
  }

  /** @param {Partial<import("./types.js").Draft>} draft */
  async #resume(draft) {
    await this.#sketch.resume(
      draft,
      this.#versions.map(({ id }) => id),
    );
    this.#drawVersions();
  }

  #version() {
    return this.#versions.find(({ id }) => id === this.#sketch.baseId) ?? this.#versions[0];
  }

  /**
   * The save that is on the page, though somebody may have made a later one.
   * @returns {VersionInfo}
   */
  #openSave() {
    const [version, { revision }] = [this.#version(), this.#sketch];
    if (!version.is_saved || !revision) return version;
    return {
      ...version,
      id: `${version.id}-${revision}`,
      name: `${version.title}, save ${revision}`,
    };
  }

  /** @param {Use} use */
  async #use(use) {
    const [base, version] = [this.#version(), this.#openSave()];
    const saves = (await savesOf(base)).filter(({ id }) => id !== version.id);
    await use({
      game: this.#game,
      version,
      others: [...this.#versions.filter(({ id }) => id !== base.id), ...saves],
      players: this.#sketch.checked.players,
      playersInAReport: this.#info.players_in_a_report,
      onStarted: () => this.#jobs.follow(),
    });
  }

  #download() {
    const [{ id, name }, { options, content, isEdited }] = [this.#openSave(), this.#sketch];
    if (!isEdited) return downloadWithKey(`/versions/${id}/workbook`);
    return downloadWithKey(`/workbooks?name=${encodeURIComponent(name)}`, { options, content });
  }

  /** @param {boolean} hasNewSheets */
  #showNews(hasNewSheets) {
    const { isEdited, isKept, isBeingChecked, revision } = this.#sketch;
    const saved = revision ? `Save ${revision}.` : "";
    this.#state.textContent = isEdited
      ? isKept
        ? "Changed, and not yet saved."
        : NOT_KEPT
      : saved;
    this.#save.classList.toggle("primary", isEdited);
    this.#undo.disabled = !this.#sketch.canUndo;
    if (isBeingChecked || hasNewSheets || byId("refusal").hasAttribute("data-unreachable"))
      fill(byId("refusal"));
    for (const each of [this.#history, this.#delete]) each.hidden = !this.#version().is_saved;
    this.#editor.showNews(hasNewSheets);
  }

  #drawVersions() {
    /** @param {string} id */
    const switchTo = (id) => {
      const go = () => this.#reload(id).catch(showRefusal);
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
      this.#history,
      this.#delete,
      this.#state,
    );
    this.#drawDrafts();
  }

  /** The unsaved work of other tabs, whether they are open or closed. */
  #drawDrafts() {
    const lines = this.#drafts.others().map((found) => {
      const { baseId, changedAt } = found.draft;
      const title = this.#versions.find(({ id }) => id === baseId)?.title ?? "another version";
      const about = `Another tab has unsaved changes to ${title}, from ${timeInWords(changedAt / 1000)}.`;
      const discard = () => {
        this.#drafts.discard(found.key);
        this.#drawDrafts();
      };
      const warning = "A tab that is still open keeps its own copy.";
      return html(
        "p",
        { key: found.key, class: "row" },
        html("span", { class: "hint" }, about),
        button("Open them", () => this.#resume(this.#drafts.takeUp(found))),
        button("Discard them…", () =>
          confirmDialog("Discard those changes?", warning, "Discard", discard),
        ),
      );
    });
    fill(byId("drafts"), lines);
  }

  /**
   * @param {string | null} id The version to open then; by default, the first.
   * @param {number} [changesSaved] The sketch's, if it has just been saved as that version.
   */
  async #reload(id, changesSaved) {
    const changes = changesSaved ?? this.#sketch.changes;
    /** @type {WorkshopInfo} */
    const { versions } = await ask("");
    this.#versions = versions;
    await this.#sketch
      .open(id ?? versions[0].id, changes, changesSaved !== undefined)
      .finally(() => this.#drawVersions());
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

  /** @param {Use} [then] */
  #offerSaving(then) {
    const { isBeingChecked, checked } = this.#sketch;
    if (!isBeingChecked && checked.faults.length > 0)
      throw new Error("First mend the faults that are listed below.");
    const heading = then ? "Save it first" : "Save this version";
    offerSaving(heading, this.#sketch, this.#version(), async (id, changes) => {
      await this.#reload(id, changes);
      if (then) setTimeout(() => this.#use(then).catch(showRefusal));
    });
  }

  #offerDeleting() {
    const { id, title } = this.#version();
    const { revision } = this.#sketch;
    const path = `/versions/${id}${revision ? `?revision=${revision}` : ""}`;
    const remove = () => ask(path, undefined, "DELETE").then(() => this.#reload(null));
    confirmDialog(
      `Delete ${title}?`,
      "Its history goes too. Its tables, records and playtests are kept. This cannot be undone.",
      "Delete",
      remove,
    );
  }

  #uploader() {
    const { sheets } = this.#info;
    const hasPictures = sheets.some(pictureColumn);
    /** @param {File[]} files */
    const take = async (files) => {
      fill(byId("news"), "Reading…");
      const { first, news } = await upload(this.#sketch, sheets, files).finally(() =>
        fill(byId("news")),
      );
      if (first) this.#editor.open(first);
      fill(byId("news"), news);
    };
    const kinds = hasPictures ? `${SHEET_FILES},${PICTURE_FILES}` : SHEET_FILES;
    const picker = filePicker(kinds, true, (files) => take(files).catch(showRefusal));
    const label = hasPictures ? "Upload sheets or pictures…" : "Upload a sheet…";
    return [button(label, () => picker.click()), picker];
  }
}

async function openWorkshop() {
  /** @type {[GameInfo[], WorkshopInfo]} */
  const [games, info] = await Promise.all([call("games"), ask("")]);
  const [game] = games.filter(({ name }) => name === gameName);
  document.title = `Workshop · ${game.title} · Backroom`;
  byId("title").textContent = game.title;
  const folder = address(
    info.has_own_tools ? `static/games/${gameName}/web/` : "static/table/web/cards/",
  );
  const [tools] =
    info.has_own_tools || info.has_pieces
      ? await Promise.all([loadModule(`${folder}designer.js`), loadStyles(`${folder}designer.css`)])
      : [{}];
  await new Workshop(game, info, tools).open();
}

openWorkshop().catch(showFailureToOpen);
