/** The map: its layers, its camera and the tools that lie over it. */

import { fill, html, kept, svg } from "../../../table/web/lib/dom.js";
import { fall, gesticulate, strike, toss, trail, walk } from "./animation.js";
import { Camera } from "./camera.js";
import { Gestures } from "./gestures.js";
import { openKey } from "./key.js";
import { plannedMove, rangeOverlays, reachOverlay, watchOverlays } from "./overlays.js";
import { patrolMarkers, pieces } from "./pieces.js";
import { isSamePlace, pointList } from "./points.js";
import { moverIn } from "./scene.js";
import { buildings, ground } from "./scenery.js";

/** @import { Draft } from "./draft.js" */
/** @import { Scene } from "./scene.js" */
/** @import { GameEvent, Host, Point } from "./types.js" */

const ZOOM_STEP = 1.5;
/** For a move that is not shown event by event, as in a replay. */
const CATCH_UP_MS = 600;
const ICONS = {
  in: "M12 5v14M5 12h14",
  out: "M5 12h14",
  all: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  follow: "M12 2v5M12 17v5M2 12h5M17 12h5M12 5a7 7 0 1 0 .01 0M12 12h.01",
  key: "M8.5 9a3.5 3.5 0 1 1 5 3.2Q12 13 12 15M12 19h.01",
};

/**
 * @param {keyof typeof ICONS} icon
 * @param {string} label
 * @param {() => void} click
 */
function tool(icon, label, click) {
  const picture = svg(
    "svg",
    { viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: ICONS[icon] }),
  );
  const attributes = { type: "button", "aria-label": label, title: label, "data-repeats": true };
  return html("button", { ...attributes, "data-tool": icon, click }, picture);
}

export class DocksMap {
  tools = kept(html("div", { class: "map-tools" }));
  #under = svg("g", { "clip-path": "url(#table-top)" });
  #ranges = svg("g", { "clip-path": "url(#table-top)" });
  #suggestion = svg("polyline", { class: "suggested" });
  #markers = kept(svg("g"));
  #pieces = svg("g");
  #plan = svg("g");
  /** @type {Map<string, { at: Point, isFallen: boolean }>} The pieces as they were last drawn. */
  #drawn = new Map();
  #reference;

  /**
   * @param {Host["reference"]} reference
   * @param {() => import("./types.js").Box} bounds
   * @param {import("./hands.js").Hands} hands
   */
  constructor(reference, bounds, hands) {
    const { docks } = reference.content;
    const tableTop = svg("rect", { width: docks.width, height: docks.depth });
    this.#reference = reference;
    this.element = kept(
      svg(
        "svg",
        { class: "map lit", role: "img", "aria-label": `A map of ${docks.name}` },
        svg("clipPath", { id: "table-top" }, tableTop),
        ground(docks),
        this.#under,
        buildings(docks),
        this.#ranges,
        this.#suggestion,
        this.#pieces,
        this.#plan,
      ),
    );
    this.camera = new Camera(this.element, bounds, () => this.#drawTools());
    new Gestures(this.element, this.camera, hands);
    this.#drawTools();
  }

  #drawTools() {
    const { camera } = this;
    fill(
      this.tools,
      camera.isHeld
        ? tool("follow", "Follow the action", () => camera.resume())
        : tool("all", "Show the whole table", () => camera.showAll()),
      tool("in", "Zoom in", () => camera.zoomBy(ZOOM_STEP)),
      tool("out", "Zoom out", () => camera.zoomBy(1 / ZOOM_STEP)),
      tool("key", "Key to the map", () => openKey(this.element)),
    );
  }

  /**
   * Whatever has moved since the last time goes there, by the way that these events tell.
   * @param {Scene} scene
   * @param {GameEvent[]} events
   * @param {number} [duration] In milliseconds.
   */
  drawPieces(scene, events, duration = CATCH_UP_MS) {
    const { kind = "", data } = events.length === 1 ? events[0] : {};
    const isThrow = kind === "throw";
    const way = data?.path && trail(kind, data.path);
    fill(this.#pieces, !isThrow && way, this.#markers, pieces(scene), isThrow && way);
    const fallen = scene.models().flatMap(({ name, removed }) => (removed ? name : []));
    const before = this.#drawn;
    this.#drawn = new Map();
    for (const { name, at } of scene.pieces()) {
      const [was, isFallen] = [before.get(name), fallen.includes(name)];
      this.#drawn.set(name, { at, isFallen });
      if (!was || was.isFallen || name.startsWith("token")) continue;
      if (isFallen) fall(this.#pieces, name);
      if (isSamePlace(was.at, at)) continue;
      const told = events.flatMap((event) => (moverIn(event) === name && event.data.path) || []);
      walk(this.#pieces, name, [was.at, ...told, at], duration);
    }
    if (isThrow && data?.model && data.path) toss(this.#pieces, data.model, data.path, duration);
    for (const name of data?.models ?? []) {
      if (kind === "fight") strike(this.#pieces, name);
      if (kind === "talk") gesticulate(this.#pieces, name);
    }
  }

  /**
   * @param {Scene} scene
   * @param {Draft | undefined} draft
   */
  drawPlan(scene, draft) {
    const { view, content, actions } = scene;
    const model = actions.length > 0 ? scene.modelInHand() : undefined;
    fill(this.#markers, patrolMarkers(scene, draft));
    fill(this.#under, watchOverlays(view, this.#reference.options), draft && reachOverlay(draft));
    fill(this.#ranges, rangeOverlays(view, this.#reference, model, draft));
    fill(this.#plan, model && draft && plannedMove(view, model, draft, content.token_radius));
  }

  /** @param {Point[]} path Of the ready-made move that a hint or the guide points at. */
  drawSuggestion(path) {
    this.#suggestion.setAttribute("points", pointList(path));
  }
}
