/** @typedef {{x: number, y: number}} Spot */

/** Pieces are drawn for counters of this size, and then scaled to the layout's. */
export const COUNTER_RADIUS = 37;
export const ORIGIN = { x: 0, y: 0 };

/** @param {Spot} spot */
export const xy = ({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`;

/** @param {Spot} spot */
export const at = (spot) => `translate(${xy(spot)})`;

/**
 * @param {number} radius
 * @param {number} degrees anticlockwise from the bottom
 * @returns {Spot}
 */
export function polar(radius, degrees) {
  const angle = (degrees * Math.PI) / 180;
  return { x: radius * Math.sin(angle), y: radius * Math.cos(angle) };
}

/**
 * The spot at a distance along the way from one to another.
 * @param {Spot} from
 * @param {Spot} to
 * @param {number} length
 */
export function towards(from, to, length) {
  const share = length / distance(from, to);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/**
 * @param {Spot} from
 * @param {Spot} to
 */
export const distance = (from, to) => Math.hypot(to.x - from.x, to.y - from.y);

/** @param {Spot[]} corners */
export const polygon = (corners) => `M${corners.map(xy).join('L')}z`;

/** @param {number} count */
export const range = (count) => Array.from({ length: count }, (_, index) => index);
