import { svg } from '../ui/render.js';
import { MANY_COLOURS, emblem, isMulticoloured } from './emblems.js';
import { COUNTER_RADIUS, ORIGIN, at, polar, range, xy } from './geometry.js';
import { svgText } from './decoration.js';

/** @import {Spot} from './geometry.js' */

function multicolouredRim() {
  const colours = [...MANY_COLOURS.slice(1), ...MANY_COLOURS.slice(1)];
  const radius = COUNTER_RADIUS - 7;
  /** @param {number} index */
  const joint = (index) => xy(polar(radius, (index * 360) / colours.length));
  const arcs = colours.map((colour, index) =>
    svg('path', { class: colour, d: `M${joint(index)}A${radius} ${radius} 0 0 0 ${joint(index + 1)}` }),
  );
  return svg('g', { class: 'multicoloured-rim' }, ...arcs);
}

/**
 * @param {Side} side
 * @param {Spot} spot
 * @param {{count?: number, scale?: number, attributes?: import('../ui/render.js').Attributes}} [options] a count replaces the emblem
 */
export function counter(side, spot, { count, scale = 1, attributes } = {}) {
  return svg(
    'g',
    { class: `counter ${side.colour}`, transform: `${at(spot)} scale(${scale})`, ...attributes },
    svg('circle', { class: 'shadow', r: COUNTER_RADIUS, cx: 2, cy: 4 }),
    svg('circle', { class: 'body', r: COUNTER_RADIUS - 1 }),
    isMulticoloured(side) && multicolouredRim(),
    svg('circle', { class: 'sheen', r: COUNTER_RADIUS - 1 }),
    svg('circle', { class: 'groove', r: COUNTER_RADIUS - 7 }),
    count ? svgText('count', ORIGIN, count) : emblem(side),
  );
}

/**
 * A number at the shoulder of a counter, which leaves its emblem in view.
 * @param {Spot} spot of the counter
 * @param {number} count
 */
export const badge = ({ x, y }, count) =>
  svg(
    'g',
    { class: 'badge', transform: at({ x: x + 28, y: y + 23 }) },
    svg('circle', { r: 24 }),
    svgText('', ORIGIN, count),
  );

/**
 * A dish that holds counters in hand or off, with their number.
 * @param {'hand' | 'off'} kind
 * @param {Side} side
 * @param {Spot} spot
 * @param {number} count
 */
export function dish(kind, side, spot, count) {
  return svg(
    'g',
    { class: `dish ${kind} ${side.colour}`, transform: at(spot) },
    svg('circle', { class: 'bowl', r: 47 }),
    count > 0 ? counter(side, ORIGIN) : svg('g', { class: 'vacant' }, emblem(side)),
    count > 0 && badge({ x: 8, y: 4 }, count),
  );
}

/**
 * Six pips lie in a ring on a seven-sided die, and in two rows on a cube.
 * @param {number} value
 * @param {boolean} cube
 */
function pipSpots(value, cube) {
  const centre = value % 2 ? [ORIGIN] : [];
  const around = value - centre.length;
  if (around === 6 && cube) return [-17, 17].flatMap((x) => [-20, 0, 20].map((y) => ({ x, y })));
  return [
    ...centre,
    ...range(around).map((pip) => polar(23, (around === 6 ? 30 : 45) + (pip * 360) / around)),
  ];
}

/**
 * @param {number} value 0 for a die not yet thrown
 * @param {number} faces
 */
export function die(value, faces) {
  const cube = faces === 6;
  const corners = range(faces).map((corner) => xy(polar(45, 180 + (corner * 360) / faces)));
  /** @param {string} className */
  const shape = (className) =>
    cube
      ? svg('rect', { class: className, x: -38, y: -38, width: 76, height: 76, rx: 13 })
      : svg('path', { class: className, d: `M${corners.join('L')}z` });
  return svg(
    'g',
    { class: 'die' },
    shape('shadow'),
    shape('body'),
    ...(value
      ? pipSpots(value, cube).map(({ x, y }) => svg('circle', { cx: x, cy: y, r: 7.5 }))
      : [svgText('', ORIGIN, '?')]),
  );
}

/** @param {VNode} piece */
const icon = (piece) => svg('svg', { class: 'icon', viewBox: '-46 -46 92 92', 'aria-hidden': 'true' }, piece);

/** @param {Side} side */
export const seatIcon = (side) => icon(counter(side, ORIGIN));

/**
 * @param {number} value
 * @param {number} faces
 */
export const dieIcon = (value, faces) => icon(die(value, faces));
