/** In the workshop, the docks are drawn: buildings and markers are dragged, or moved by key. */

import { classes, fill, html, kept, svg } from "../../../table/web/lib/dom.js";
import {
  asText,
  boxOf,
  gapBetween,
  keptOnTable,
  middleOf,
  moved,
  pointsIn,
  turned,
} from "./outlines.js";

/** @import { Fault, Row, Tools } from "../../../table/web/workshop/types.js" */
/** @import { Point } from "./outlines.js" */

const RIVER_WIDTH = 3;
const USUAL_SIZE = [36, 36];
const WIDEST = 72;
const MARKER_RADIUS = 0.9;
const TENTHS = 10;
const DEGREES_PER_TURN = 15;
const GROWTH = 1.15;
const INCHES_BETWEEN_TRIES = 0.5;
/** A new building is made smaller by these steps, until there is room for it. */
const SIZES_TO_TRY = [1, 0.8, 0.6, 0.4];
const ROOM_TO_SPARE = 0.2;
/** @type {Record<string, Point>} Half the width and depth of a new one. */
const NEW_BUILDINGS = { warehouse: [2.5, 1.5], house: [1.5, 1.25], crates: [0.75, 0.75] };
/** @type {Record<string, Point>} */
const NUDGES = {
  ArrowLeft: [-0.5, 0],
  ArrowRight: [0.5, 0],
  ArrowUp: [0, -0.5],
  ArrowDown: [0, 0.5],
};

/** @param {Row | undefined} row */
const kindOf = (row) =>
  String(row?.kind ?? "")
    .trim()
    .toLowerCase();

/**
 * In the order of their loop.
 * @param {Row[]} rows
 */
const markersIn = (rows) =>
  rows.filter((row) => kindOf(row) === "marker").sort((a, b) => Number(a.name) - Number(b.name));

/**
 * @param {Row[]} rows
 * @param {Row[]} loop Its markers, which are to be numbered from 1.
 */
const numbered = (rows, loop) =>
  rows.map((row) => (loop.includes(row) ? { ...row, name: String(loop.indexOf(row) + 1) } : row));

class DocksDrawing {
  /** @type {Row[]} */
  #rows = [];
  /** @type {Fault[]} */
  #faults = [];
  #chosen = -1;
  /** @type {{ from: Point, shift: Point } | undefined} From a pixel, by so many inches. */
  #drag;
  #map = svg("svg", { class: "docks-plan", role: "group", "aria-label": "The docks" });
  #changes = [
    this.#button("Turn left", () => this.#reshape(-DEGREES_PER_TURN, 1)),
    this.#button("Turn right", () => this.#reshape(DEGREES_PER_TURN, 1)),
    this.#button("Larger", () => this.#reshape(0, GROWTH)),
    this.#button("Smaller", () => this.#reshape(0, 1 / GROWTH)),
  ];
  #removal = this.#button("Remove", () => this.#remove());
  element = kept(
    html(
      "div",
      { class: "docks-drawing" },
      html(
        "p",
        { class: "hint" },
        "Drag a building or a marker, or choose one and use the arrow keys. The river is at the top. The Watch walks the loop of markers, and starts on the dark ones. Whatever has a fault is ringed in red.",
      ),
      this.#map,
      html(
        "div",
        { class: "row" },
        Object.keys(NEW_BUILDINGS).map((kind) =>
          this.#button(`Add ${kind}`, () => this.#add(kind)),
        ),
        this.#button("Add marker", () => this.#addMarker()),
      ),
      html("div", { class: "row" }, this.#changes, this.#removal),
    ),
  );
  #onChange;
  #numberOf;

  /**
   * @param {(rows: Row[]) => void} onChange
   * @param {(at: number) => number} numberOf
   */
  constructor(onChange, numberOf) {
    this.#numberOf = numberOf;
    this.#onChange = onChange;
    this.#map.addEventListener("pointerdown", (event) => this.#press(event));
    this.#map.addEventListener("pointermove", (event) => this.#move(event));
    this.#map.addEventListener("pointerup", () => this.#release());
    this.#map.addEventListener("pointercancel", () => this.#release());
    this.#map.addEventListener("keydown", (event) => this.#nudge(event));
  }

  /** @param {Fault[]} faults */
  mark(faults) {
    this.#faults = faults;
    this.render(this.#rows);
  }

  /** @param {Row[]} rows */
  render(rows) {
    this.#rows = rows;
    const [width, depth] = this.#size();
    const loop = markersIn(rows).flatMap((row) => pointsIn(row.points).slice(0, 1));
    const things = rows.map((row, at) => this.#thing(row, at));
    const corners = rows.flatMap((row) => pointsIn(row.points));
    const { left, top, right, bottom } = boxOf([[0, 0], [width, depth], ...corners]);
    this.#map.setAttribute("viewBox", `${left} ${top} ${right - left} ${bottom - top}`);
    const isFaulty = this.#faults.some(({ row }) => row === null);
    fill(
      this.#map,
      svg("rect", { class: classes("table-top", isFaulty && "faulty"), width, height: depth }),
      svg("rect", { class: "river", width, height: RIVER_WIDTH }),
      svg("polygon", { class: "loop", points: loop.join(" ") }),
      things.filter((_, at) => kindOf(rows[at]) !== "marker"),
      things.filter((_, at) => kindOf(rows[at]) === "marker"),
    );
    for (const button of this.#changes)
      button.disabled = !(kindOf(rows[this.#chosen]) in NEW_BUILDINGS);
    this.#removal.disabled = !rows[this.#chosen];
  }

  #size() {
    const [size] = pointsIn(this.#rows.find((row) => kindOf(row) === "table")?.points);
    return size?.every((inches) => inches > 0) ? size : USUAL_SIZE;
  }

  /**
   * @param {Row} row
   * @param {number} at
   */
  #thing(row, at) {
    const [kind, points] = [kindOf(row), pointsIn(row.points)];
    if (points.length === 0 || !(kind === "marker" || kind in NEW_BUILDINGS)) return null;
    const [x, y] = middleOf(points);
    const shapes =
      kind === "marker"
        ? [svg("circle", { cx: x, cy: y, r: MARKER_RADIUS }), svg("text", { x, y }, row.name)]
        : [svg("polygon", { points: points.join(" ") })];
    const problems = this.#faults.flatMap((it) => (it.row === at + 1 ? it.problem : []));
    const label = [`${kind} ${row.name ?? ""}, row ${this.#numberOf(at)}`, ...problems].join(". ");
    const isWatched = Number(row.name) % 2 === 1;
    const isChosen = at === this.#chosen;
    const attributes = {
      key: at,
      class: classes(
        kind,
        isWatched && "watched",
        isChosen && "chosen",
        problems.length > 0 && "faulty",
      ),
      tabindex: 0,
      role: "button",
      "aria-label": label,
      "data-row": at,
      transform: isChosen && this.#drag && `translate(${this.#drag.shift})`,
      focus: () => this.#choose(at),
    };
    return svg("g", attributes, svg("title", {}, label), shapes);
  }

  /** @param {PointerEvent} event */
  #press({ target, pointerId, clientX, clientY }) {
    const thing = target instanceof Element && target.closest("[data-row]");
    if (!thing || this.#drag) return;
    thing.setPointerCapture(pointerId);
    this.#drag = { from: [clientX, clientY], shift: [0, 0] };
    this.#choose(Number(thing.getAttribute("data-row")));
  }

  /** @param {PointerEvent} event */
  #move({ clientX, clientY, isPrimary }) {
    if (!this.#drag || !isPrimary) return;
    const pixelsPerInch = this.#map.getScreenCTM()?.a ?? 1;
    /** @param {number} pixels */
    const inches = (pixels) => Math.round((pixels / pixelsPerInch) * TENTHS) / TENTHS;
    const [x, y] = this.#drag.from;
    const points = pointsIn(this.#rows[this.#chosen].points);
    this.#drag.shift = keptOnTable(
      points,
      [inches(clientX - x), inches(clientY - y)],
      this.#size(),
    );
    this.render(this.#rows);
  }

  #release() {
    const shift = this.#drag?.shift;
    this.#drag = undefined;
    if (shift?.some(Boolean)) this.#shift(shift);
  }

  /** @param {KeyboardEvent} event */
  #nudge(event) {
    if (!(event.key in NUDGES) || this.#chosen < 0) return;
    event.preventDefault();
    this.#shift(NUDGES[event.key]);
  }

  /** @param {number} at */
  #choose(at) {
    this.#chosen = at;
    this.render(this.#rows);
  }

  /** @param {Point} shift */
  #shift(shift) {
    const points = pointsIn(this.#rows[this.#chosen].points);
    this.#put(this.#chosen, moved(points, ...keptOnTable(points, shift, this.#size())));
  }

  /**
   * @param {number} at
   * @param {Point[]} points
   */
  #put(at, points) {
    const changed = { ...this.#rows[at], points: asText(points) };
    this.#onChange(this.#rows.map((row, place) => (place === at ? changed : row)));
  }

  /**
   * @param {number} degrees
   * @param {number} scale
   */
  #reshape(degrees, scale) {
    this.#put(this.#chosen, turned(pointsIn(this.#rows[this.#chosen].points), degrees, scale));
  }

  #remove() {
    const rows = this.#rows.filter((_, place) => place !== this.#chosen);
    this.#chosen = -1;
    this.#onChange(numbered(rows, markersIn(rows)));
  }

  /**
   * Where an outline that is centred on 0 would be furthest from all else, and how far that is.
   * @param {Point[]} outline
   */
  #mostOpenPlace(outline) {
    const [width, depth] = this.#size().map((side) => Math.min(side, WIDEST));
    const taken = this.#rows.flatMap((row) => {
      const points = pointsIn(row.points);
      if (points.length === 0 || kindOf(row) === "table") return [];
      const reach = kindOf(row) === "marker" ? MARKER_RADIUS : 0;
      return [[...moved(points, -reach, -reach), ...moved(points, reach, reach)]];
    });
    let best = { points: moved(outline, width / 2, depth / 2), room: Number.NEGATIVE_INFINITY };
    for (let x = 0; x < width; x += INCHES_BETWEEN_TRIES) {
      for (let y = RIVER_WIDTH; y < depth; y += INCHES_BETWEEN_TRIES) {
        const points = moved(outline, x, y);
        const { left, top, right, bottom } = boxOf(points);
        const gaps = taken.map((other) => gapBetween(points, other));
        const room = Math.min(left, width - right, top - RIVER_WIDTH, depth - bottom, ...gaps);
        if (room > best.room) best = { points, room };
      }
    }
    return best;
  }

  /** @param {string} kind */
  #add(kind) {
    const places = SIZES_TO_TRY.map((scale) => {
      const [x, y] = NEW_BUILDINGS[kind].map((half) => half * scale);
      return this.#mostOpenPlace([
        [-x, -y],
        [x, -y],
        [x, y],
        [-x, y],
      ]);
    });
    const { points } =
      places.find(({ room }) => room >= ROOM_TO_SPARE) ?? places[places.length - 1];
    this.#chosen = this.#rows.length;
    this.#onChange([...this.#rows, { kind, name: "", points: asText(points) }]);
  }

  /** It goes halfway along the loop's leg after the chosen marker, or else along the last leg. */
  #addMarker() {
    const loop = markersIn(this.#rows);
    const place = loop.indexOf(this.#rows[this.#chosen]) + 1 || loop.length;
    const ends = [loop[place - 1], loop[place % loop.length]].flatMap((it) => pointsIn(it?.points));
    const at =
      loop.length > 1 && ends.length > 0 ? [middleOf(ends)] : this.#mostOpenPlace([[0, 0]]).points;
    const marker = { kind: "marker", name: "", points: asText(at) };
    loop.splice(place, 0, marker);
    this.#chosen = this.#rows.length;
    this.#onChange(numbered([...this.#rows, marker], loop));
  }

  /**
   * @param {string} label
   * @param {() => void} click
   */
  #button(label, click) {
    return html("button", { type: "button", click }, label);
  }
}

/** @type {NonNullable<Tools["drawing"]>} */
export function drawing(sheet, onChange, numberOf) {
  return sheet === "docks" ? new DocksDrawing(onChange, numberOf) : undefined;
}
