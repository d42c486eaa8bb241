/** @typedef {{x: number, y: number}} Spot */

/**
 * Where things lie on one shape of board: a square of 1,000 units around the origin.
 * @typedef {object} Layout
 * @property {VNode[]} background drawn under the highlights
 * @property {VNode[]} foreground drawn over them
 * @property {number} scale of the counters on its points
 * @property {Spot} dice where they are thrown
 * @property {number} depth how far a pile may reach from its socket
 * @property {number} tallest the most counters drawn in one pile
 * @property {(point: number, distance: number) => Spot} along a spot on a point, from its socket inward
 * @property {(point: number) => string} outline of a point, as path data
 * @property {(point: number) => string} tapArea longer, since the mark on a tall pile lies beyond the point
 * @property {(seat: number) => Spot} hand
 * @property {(seat: number) => Spot} off
 * @property {(seat: number) => Spot[]} route the line from a seat's first point to its goal
 */

export const COUNTER_RADIUS = 37;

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

/** @param {number} count */
export const range = (count) => Array.from({ length: count }, (_, index) => index);
