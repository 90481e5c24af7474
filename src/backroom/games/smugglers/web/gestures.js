/** Tells taps, drags, pans and pinches on the map apart. */

import { distance } from "./points.js";

/** @import { Camera } from "./camera.js" */
/** @import { Hands } from "./hands.js" */
/** @import { Point } from "./types.js" */

const TAP_SLOP_PX = 8;
const FINGERTIP_PX = 20;
const ZOOM_PER_WHEEL_PX = 0.0015;

/** @type {(event: MouseEvent) => Point} */
const pixelOf = ({ clientX, clientY }) => [clientX, clientY];

export class Gestures {
  /** @type {Map<number, Point>} Pointers that are down, in pixels. */
  #pointers = new Map();
  /** @type {"tap" | "pan" | "drag"} */
  #gesture = "tap";
  /** @type {Point | undefined} A piece goes as far as the pointer does, wherever it was taken hold of. */
  #grabbed;
  /** @type {Point} */
  #pressed = [0, 0];
  #map;
  #camera;
  #hands;

  /**
   * @param {SVGSVGElement} map
   * @param {Camera} camera
   * @param {Hands} hands
   */
  constructor(map, camera, hands) {
    this.#map = map;
    this.#camera = camera;
    this.#hands = hands;
    map.addEventListener("pointerdown", (event) => this.#press(event));
    map.addEventListener("pointermove", (event) => this.#move(event));
    map.addEventListener("pointerup", (event) => this.#release(event));
    map.addEventListener("lostpointercapture", (event) => this.#forget(event));
    // Or Chrome takes a quick drag for a fling, and swallows the next tap to stop it.
    map.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
    map.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  /**
   * A second finger starts a pinch, but does not spoil a drag.
   * @param {PointerEvent} event
   */
  #press(event) {
    const isFirst = this.#pointers.size === 0;
    if (event.button !== 0 || (!isFirst && this.#gesture === "drag")) return;
    this.#map.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, pixelOf(event));
    this.#camera.touch(true);
    this.#gesture = isFirst ? "tap" : "pan";
    if (!isFirst) return;
    this.#pressed = pixelOf(event);
    const reach = this.#camera.inInches(FINGERTIP_PX);
    this.#grabbed = this.#hands.grab(this.#camera.placeAt(this.#pressed), reach);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [before, pixel] = [this.#pointers.get(event.pointerId), pixelOf(event)];
    if (!before) return;
    if (this.#gesture === "tap") {
      if (distance(before, pixel) < TAP_SLOP_PX) return;
      this.#gesture = this.#grabbed ? "drag" : "pan";
    }
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (this.#gesture === "drag") this.#drag(pixel);
    else if (!other) this.#camera.carry(before, pixel, 1);
    else {
      const spread = distance(pixel, other) / Math.max(1, distance(before, other));
      this.#camera.carry(other, other, spread);
    }
    this.#pointers.set(event.pointerId, pixel);
  }

  /** @param {Point} pixel */
  #drag(pixel) {
    const [x, y] = (this.#grabbed ?? []).map(
      (start, axis) => start + this.#camera.inInches(pixel[axis] - this.#pressed[axis]),
    );
    this.#hands.drag([x, y], this.#camera.placeAt(pixel), this.#camera.inInches(FINGERTIP_PX));
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const isTap = this.#pointers.has(event.pointerId) && this.#gesture === "tap";
    const place = this.#camera.placeAt(this.#pressed);
    const reach = this.#camera.inInches(FINGERTIP_PX);
    this.#forget(event);
    if (isTap) this.#hands.tap(place, reach, this.#labelPressed());
  }

  /** The name of the Coracle whose label is under the finger. */
  #labelPressed() {
    const [x, y] = this.#pressed;
    const label = [...this.#map.querySelectorAll(".coracle .caption")].find((each) => {
      const { left, top, right, bottom } = each.getBoundingClientRect();
      return Math.max(left - x, x - right, top - y, y - bottom) < TAP_SLOP_PX;
    });
    return label?.closest(".coracle")?.getAttribute("data-name") ?? undefined;
  }

  /** @param {PointerEvent} event */
  #forget({ pointerId }) {
    if (this.#pointers.delete(pointerId)) this.#camera.touch(this.#pointers.size > 0);
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    if (this.#pointers.size > 0) return;
    this.#camera.carry(pixelOf(event), pixelOf(event), Math.exp(-event.deltaY * ZOOM_PER_WHEEL_PX));
  }
}
