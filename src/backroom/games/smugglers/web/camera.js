/**
 * Which part of the docks is on show. The camera glides after the action, but stands still while
 * the map is touched, and stays where the player has put it until it is told to resume.
 */

import { prefersStillness } from "./animation.js";
import { boxRound } from "./points.js";

/** @import { Box, Point, Subject } from "./types.js" */
/** @typedef {{ left: number, top: number, scale: number }} Shot `scale` is pixels to the inch. */

/** In rem to the inch. A screen that can show the whole table at the first of these does so. */
const SCALES = { readable: 0.85, lifeSize: 1.2, usual: 1.35, close: 2.9, closest: 6 };
/** Further out than life size, figures are drawn larger than their bases, so that they stay legible. */
const MOST_GROWTH = 1.9;
/** Closer in, names and signs shrink against the figures, down to this share. */
const SMALLEST_LETTERING = 0.55;
/** Round the place where a figure stands, in inches. */
const FIGURE_ROOM = { side: 1.2, above: 3.1, below: 1.2 };
/** The tools lie over this much of the right-hand side. */
const TOOLS_REM = 3;
const GLIDE = { duration: 550, easing: "ease-in-out" };

/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/**
 * Where a window starts that keeps inside a span. One that is longer has the span in its middle.
 * @type {(start: number, length: number, low: number, high: number) => number}
 */
const within = (start, length, low, high) =>
  length >= high - low ? (low + high - length) / 2 : clamp(start, low, high - length);

export class Camera {
  /** True once the player has panned or zoomed. */
  isHeld = false;
  #isTouched = false;
  #hasArrived = false;
  /** @type {Subject} */
  #subject = { points: [] };
  /** @type {Shot} */
  #shot = { left: 0, top: 0, scale: 1 };
  /** @type {Animation | undefined} */
  #glide;
  #width = 0;
  #height = 0;
  #rem = 0;
  #map;
  #bounds;
  #onHold;

  /**
   * @param {SVGSVGElement} map
   * @param {() => Box} bounds All that there is to see.
   * @param {() => void} onHold Called when `isHeld` changes.
   */
  constructor(map, bounds, onHold) {
    this.#map = map;
    this.#bounds = bounds;
    this.#onHold = onHold;
    new ResizeObserver(([{ contentRect }]) => this.#resize(contentRect)).observe(map);
  }

  /** @param {Subject} subject */
  follow(subject) {
    this.#subject = subject;
    this.#hasArrived = false;
    this.#catchUp();
  }

  /** Follow the action again, unless the player is panning at this moment. */
  resume() {
    if (!this.isHeld || this.#isTouched) return;
    this.#hold(false);
    this.follow(this.#subject);
  }

  /** @param {boolean} isTouched */
  touch(isTouched) {
    this.#isTouched = isTouched;
    if (isTouched) this.#glide?.cancel();
    else this.#catchUp();
  }

  showAll() {
    this.#hold(true);
    this.#glideTo(this.#centredOn(this.#bounds(), this.#scaleToFit(this.#bounds())));
  }

  /** @param {number} factor */
  zoomBy(factor) {
    const { left, top, width, height } = this.#map.getBoundingClientRect();
    /** @type {Point} */
    const middle = [left + width / 2, top + height / 2];
    this.carry(middle, middle, factor);
  }

  /**
   * Zoom, and put the place that was under one pixel under another.
   * @param {Point} from
   * @param {Point} to
   * @param {number} factor
   */
  carry(from, to, factor) {
    const [x, y] = this.placeAt(from);
    const frame = this.#map.getBoundingClientRect();
    const least = this.#scaleToFit(this.#bounds());
    const scale = clamp(this.#shot.scale * factor, least, SCALES.closest * this.#rem);
    const [left, top] = [x - (to[0] - frame.left) / scale, y - (to[1] - frame.top) / scale];
    this.#glide?.cancel();
    this.#hold(true);
    this.#take(this.#bounded({ left, top, scale }));
  }

  /**
   * @param {Point} pixel
   * @returns {Point}
   */
  placeAt([x, y]) {
    const frame = this.#map.getBoundingClientRect();
    const { left, top, scale } = this.#shot;
    return [left + (x - frame.left) / scale, top + (y - frame.top) / scale];
  }

  /**
   * Whether a place is in the upper half of the picture.
   * @param {Point} place
   */
  isHigh([, y]) {
    return (y - this.#shot.top) * this.#shot.scale < this.#map.getBoundingClientRect().height / 2;
  }

  /** @param {number} pixels */
  inInches(pixels) {
    return pixels / this.#shot.scale;
  }

  /** How many times life size the figures are. */
  growth(scale = this.#shot.scale) {
    return clamp((SCALES.lifeSize * this.#rem) / scale, 1, MOST_GROWTH);
  }

  /** @param {boolean} isHeld */
  #hold(isHeld) {
    if (this.isHeld === isHeld) return;
    this.isHeld = isHeld;
    this.#onHold();
  }

  #isFree() {
    return !this.isHeld && !this.#isTouched && this.#width > 0;
  }

  /**
   * Under a finger the scale stays, so that an inch of a drag is still an inch.
   * @param {DOMRectReadOnly} size
   */
  #resize({ width, height }) {
    if (width === 0 || height === 0) return;
    [this.#width, this.#height] = [width, height];
    this.#rem = Number.parseFloat(getComputedStyle(this.#map).fontSize);
    this.#glide?.cancel();
    this.#hasArrived = this.#isFree();
    this.#take(this.#isFree() ? this.#shotOfSubject().shot : this.#shot);
  }

  #catchUp() {
    if (!this.#isFree() || this.#hasArrived) return;
    const { shot, box } = this.#shotOfSubject();
    if (shot.scale === this.#shot.scale && this.#shows(box)) {
      this.#glide?.cancel();
      this.#hasArrived = true;
    } else this.#glideTo(shot);
  }

  #shotOfSubject() {
    const whole = this.#scaleToFit(this.#bounds());
    const usual = whole >= SCALES.readable * this.#rem ? whole : SCALES.usual * this.#rem;
    const wanted = this.#subject.isClose ? SCALES.close * this.#rem : usual;
    const roughly = Math.min(wanted, this.#scaleToFit(this.#subjectBox(1)));
    const box = this.#subjectBox(this.growth(roughly));
    return { box, shot: this.#centredOn(box, Math.min(wanted, this.#scaleToFit(box))) };
  }

  /**
   * @param {number} growth
   * @returns {Box}
   */
  #subjectBox(growth) {
    const bounds = this.#bounds();
    if (this.#subject.points.length === 0) return bounds;
    const { left, top, right, bottom } = boxRound(this.#subject.points);
    return {
      left: Math.max(bounds.left, left - FIGURE_ROOM.side * growth),
      top: Math.max(bounds.top, top - FIGURE_ROOM.above * growth),
      right: Math.min(bounds.right, right + FIGURE_ROOM.side * growth),
      bottom: Math.min(bounds.bottom, bottom + FIGURE_ROOM.below * growth),
    };
  }

  /**
   * The inches across and down that are in clear view.
   * @param {number} scale
   */
  #span(scale) {
    return [(this.#width - TOOLS_REM * this.#rem) / scale, this.#height / scale];
  }

  /** @param {Box} box */
  #scaleToFit({ left, top, right, bottom }) {
    const [across, down] = this.#span(1);
    return Math.min(across / (right - left), down / (bottom - top));
  }

  /** @param {Box} box */
  #shows(box) {
    const { left, top, scale } = this.#shot;
    const [across, down] = this.#span(scale);
    return (
      box.left >= left && box.right <= left + across && box.top >= top && box.bottom <= top + down
    );
  }

  /**
   * @param {Box} box
   * @param {number} scale
   */
  #centredOn({ left, top, right, bottom }, scale) {
    const [across, down] = this.#span(scale);
    return this.#bounded({
      left: (left + right - across) / 2,
      top: (top + bottom - down) / 2,
      scale,
    });
  }

  /** @param {Shot} shot */
  #bounded({ left, top, scale }) {
    const bounds = this.#bounds();
    const [across, down] = this.#span(scale);
    return {
      left: within(left, across, bounds.left, bounds.right),
      top: within(top, down, bounds.top, bounds.bottom),
      scale,
    };
  }

  /**
   * A viewBox is not a style, so an animation of nothing keeps the time for it.
   * @param {Shot} to
   */
  #glideTo(to) {
    const from = this.#shot;
    const arrive = () => {
      this.#take(to);
      this.#hasArrived = true;
    };
    this.#glide?.cancel();
    if (prefersStillness()) return arrive();
    const glide = this.#map.animate(null, GLIDE);
    const step = () => {
      const share = glide.effect?.getComputedTiming().progress;
      if (share == null) return;
      /** @type {(start: number, end: number) => number} */
      const part = (start, end) => start + (end - start) * share;
      const scale = 1 / part(1 / from.scale, 1 / to.scale);
      this.#take({ left: part(from.left, to.left), top: part(from.top, to.top), scale });
      requestAnimationFrame(step);
    };
    // It is rejected when the glide is cut short.
    glide.finished.then(arrive, () => {});
    this.#glide = glide;
    step();
  }

  /** @param {Shot} shot */
  #take(shot) {
    const { left, top, scale } = shot;
    this.#shot = shot;
    this.#map.setAttribute(
      "viewBox",
      `${left} ${top} ${this.#width / scale} ${this.#height / scale}`,
    );
    this.#map.style.setProperty("--growth", this.growth().toFixed(2));
    const lettering = clamp((SCALES.usual * this.#rem) / scale, SMALLEST_LETTERING, 1);
    this.#map.style.setProperty("--lettering", lettering.toFixed(2));
  }
}
