import { svg } from '../ui/render.js';
import { at, range, xy } from './geometry.js';

/** @import {Spot} from './geometry.js' */

/**
 * The blue and gold panel that every board lies on, as in the book's pictures.
 * @param {{width: number, height: number}} size
 */
export function backdrop({ width, height }) {
  /** @param {number} by */
  const inset = (by) => ({
    x: by - width / 2,
    y: by - height / 2,
    width: width - 2 * by,
    height: height - 2 * by,
  });
  return [
    svg('rect', { class: 'backdrop', ...inset(3), rx: 22 }),
    svg('rect', { class: 'gold-border', ...inset(10), rx: 16 }),
  ];
}

/** @param {number} radius */
export function rosette(radius) {
  const petal = `M0 0Q${radius * 0.24} ${radius * 0.55} 0 ${radius}Q${radius * -0.24} ${radius * 0.55} 0 0`;
  const petals = range(12).map((index) => svg('path', { d: petal, transform: `rotate(${index * 30})` }));
  return svg('g', { class: 'rosette' }, ...petals, svg('circle', { r: radius * 0.16 }));
}

/**
 * @param {string} className
 * @param {Spot} spot
 * @param {string | number} text
 */
export const svgText = (className, spot, text) =>
  svg('text', { class: className, transform: at(spot), dy: '0.35em' }, text);

/**
 * A line with an arrowhead at its end.
 * @param {Spot[]} spots
 * @param {string} colour
 * @param {boolean} isCurrent
 */
export function arrow(spots, colour, isCurrent) {
  const [before, tip] = spots.slice(-2);
  const heading = (Math.atan2(tip.y - before.y, tip.x - before.x) * 180) / Math.PI;
  const d = `M${spots.map(xy).join('L')}`;
  return svg(
    'g',
    { class: `route ${colour}${isCurrent ? ' current' : ''}` },
    svg('path', { class: 'route-edge', d }),
    svg('circle', { r: 8, transform: at(spots[0]) }),
    svg('path', {
      class: 'route-head',
      d: 'M16 0-12 14-6 0-12-14z',
      transform: `${at(tip)} rotate(${heading})`,
    }),
    svg('path', { class: 'route-line', d }),
  );
}
