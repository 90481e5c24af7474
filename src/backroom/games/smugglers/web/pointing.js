/** Which piece a finger is on. */

import { distance } from "./points.js";

/** @import { Piece } from "./scene.js" */
/** @import { Point } from "./types.js" */

/** In fingertips. A plan is aimed with care, so that the ground beside a piece can be pointed at. */
const AIMING = { figure: 0.5, flat: 0.8 };

/**
 * The nearest that is within reach. A figure stands up from its base, and may be touched anywhere.
 * @template {Piece} Some
 * @param {Some[]} pieces
 * @param {Point} point
 * @param {number} reach A fingertip, in inches.
 * @param {number} growth How many times life size the figures are drawn.
 * @returns {Some | undefined}
 */
export function pieceAt(pieces, point, reach, growth) {
  const near = pieces
    .map((piece) => {
      const [x, y] = piece.at;
      const upright = Math.max(0, piece.height - piece.radius) * growth;
      const level = Math.min(y, Math.max(y - upright, point[1]));
      // Of two that overlap, the one whose middle is nearer is meant.
      const fromMiddle = distance([x, y - (piece.height * growth) / 4], point);
      return { piece, away: distance([x, level], point), fromMiddle };
    })
    .filter(({ piece, away }) => away < Math.max(reach, piece.radius * growth));
  return near.sort((a, b) => a.fromMiddle - b.fromMiddle)[0]?.piece;
}

/**
 * What a plan is aimed at: the piece under the finger, or else the one under a dragged base.
 * @template {Piece} Some
 * @param {Some[]} pieces
 * @param {{ finger: Point, base: Point }} places
 * @param {number} reach
 * @param {number} growth
 */
export function pieceAimedAt(pieces, { finger, base }, reach, growth) {
  const touched = pieces.filter((piece) => {
    const share = piece.height > 0 ? AIMING.figure : AIMING.flat;
    return pieceAt([piece], finger, share * reach, growth);
  });
  return (
    pieceAt(touched, finger, reach, growth) ??
    pieces.find(({ at, radius }) => distance(at, base) < radius * growth)
  );
}
