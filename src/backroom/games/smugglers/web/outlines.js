/** The docks sheet's points, and moving, turning and resizing them. */

/** @typedef {[x: number, y: number]} Point */

const HUNDREDTHS = 100;

/**
 * None, if they cannot be read.
 * @param {unknown} text
 * @returns {Point[]}
 */
export function pointsIn(text) {
  const pairs = String(text ?? "")
    .replaceAll(",", ".")
    .split(";")
    .filter((pair) => pair.trim())
    .map((pair) => pair.trim().split(/\s+/).map(Number));
  const isSound = pairs.every((pair) => pair.length === 2 && pair.every(Number.isFinite));
  return isSound ? pairs.map(([x, y]) => [x, y]) : [];
}

/** @param {Point[]} points */
export function asText(points) {
  /** @param {number} inches */
  const rounded = (inches) => Math.round(inches * HUNDREDTHS) / HUNDREDTHS;
  return points.map((point) => point.map(rounded).join(" ")).join("; ");
}

/**
 * @param {Point[]} points
 * @returns {Point}
 */
export function middleOf(points) {
  /** @param {number} axis */
  const mean = (axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return [mean(0), mean(1)];
}

/**
 * @param {Point[]} points
 * @param {number} across
 * @param {number} down
 * @returns {Point[]}
 */
export function moved(points, across, down) {
  return points.map(([x, y]) => [x + across, y + down]);
}

/**
 * The smallest upright box that holds them.
 * @param {Point[]} points
 */
export function boxOf(points) {
  const [across, down] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [left, top] = [Math.min(...across), Math.min(...down)];
  return { left, top, right: Math.max(...across), bottom: Math.max(...down) };
}

/**
 * As much of a shift as leaves them on the table. Those that are off it are brought back.
 * @param {Point[]} points
 * @param {Point} shift
 * @param {number[]} size The table's width and depth.
 * @returns {Point}
 */
export function keptOnTable(points, [across, down], [width, depth]) {
  const { left, top, right, bottom } = boxOf(points);
  return [
    Math.max(-left, Math.min(across, width - right)),
    Math.max(-top, Math.min(down, depth - bottom)),
  ];
}

/**
 * Between the boxes round two sets of points. It is below 0 if they overlap.
 * @param {Point[]} some
 * @param {Point[]} others
 */
export function gapBetween(some, others) {
  const [one, other] = [boxOf(some), boxOf(others)];
  const across = Math.max(one.left - other.right, other.left - one.right);
  return Math.max(across, one.top - other.bottom, other.top - one.bottom);
}

/**
 * About their middle.
 * @param {Point[]} points
 * @param {number} degrees Clockwise.
 * @param {number} scale
 * @returns {Point[]}
 */
export function turned(points, degrees, scale) {
  const [middleX, middleY] = middleOf(points);
  const radians = (degrees * Math.PI) / 180;
  const [cosine, sine] = [scale * Math.cos(radians), scale * Math.sin(radians)];
  return moved(points, -middleX, -middleY).map(([x, y]) => [
    middleX + x * cosine - y * sine,
    middleY + x * sine + y * cosine,
  ]);
}
