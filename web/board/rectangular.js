import { svg } from '../ui/dom.js';
import { polar, range, xy } from './geometry.js';
import { lanes, lettering, panel, rosette } from './ornament.js';

const COLUMNS = 12;
const LANE = 78;
const BAR = 24;
const SIDE = (COLUMNS * LANE + BAR) / 2;
const EDGE = 384;
const NUMBERS = 362;
const SOCKETS = 302;
const SOCKET_RADIUS = 37;
const MIDDLE = 84;
const WAY = 60;
const TRAYS = 432;

/**
 * The two-player board: points 1 to 12 from right to left along the bottom, then back along the top.
 * @param {Ruleset} ruleset
 * @returns {import('./geometry.js').Layout}
 */
export function rectangularLayout({ seats, goal }) {
  /** @param {number} point */
  const side = (point) => (point <= COLUMNS ? 1 : -1);
  /** @param {number} point */
  function x(point) {
    const column = point <= COLUMNS ? COLUMNS - point : point - COLUMNS - 1;
    return -SIDE + (column + 0.5) * LANE + (column >= COLUMNS / 2 ? BAR : 0);
  }
  /**
   * @param {number} point
   * @param {number} fromMiddle
   * @param {number} [across]
   */
  const spot = (point, fromMiddle, across = 0) => ({ x: x(point) + across, y: side(point) * fromMiddle });
  /** @param {number} point */
  const outline = (point, inner = MIDDLE) =>
    `M${xy(spot(point, EDGE, -LANE / 2))}h${LANE}V${side(point) * inner}h${-LANE}z`;

  /** @param {number} point */
  function socketOf(point) {
    const inPlay = seats.some(({ track }) => track.includes(point));
    const atHome = seats.some(({ home }) => home.includes(point));
    const socket =
      `M${xy(spot(point, EDGE, -LANE / 2))}V${side(point) * SOCKETS}H${x(point) - SOCKET_RADIUS}` +
      `a${SOCKET_RADIUS} ${SOCKET_RADIUS} 0 0 ${side(point) > 0 ? 0 : 1} ${2 * SOCKET_RADIUS} 0` +
      `H${x(point) + LANE / 2}V${side(point) * EDGE}z`;
    return svg(
      'g',
      { class: atHome ? 'green' : inPlay ? 'red' : 'unused' },

      svg('path', { class: 'sockets', d: socket }),
      inPlay && lettering('point-number', spot(point, NUMBERS), point),
    );
  }

  /**
   * @param {number} y
   * @param {string} text
   */
  const scroll = (y, text) =>
    svg(
      'g',
      { transform: `translate(40 ${y})` },
      svg('path', { class: 'scroll', d: 'M-140-27h280l-18 27 18 27h-280l18-27z' }),
      lettering('scroll-text', { x: 0, y: 0 }, text),
    );

  const bend = range(13)
    .map((index) => polar(WAY, -15 * index))
    .map((turn) => ({ ...turn, x: turn.x + x(COLUMNS) + LANE / 2 }));

  return {
    floor: [
      ...panel(),
      svg('rect', { class: 'vellum', x: -SIDE, y: -EDGE, width: 2 * SIDE, height: 2 * EDGE }),
      ...lanes(2 * COLUMNS, outline),
    ],
    rim: [
      ...range(2 * COLUMNS).map((index) => socketOf(index + 1)),
      ...[-EDGE, MIDDLE].map((y) =>
        svg('rect', { class: 'bar', x: -BAR / 2, y, width: BAR, height: EDGE - MIDDLE }),
      ),
      svg('rect', { class: 'gilt', x: -SIDE - 4, y: -EDGE, width: 2 * SIDE + 8, height: 2 * EDGE }),
      rosette(52),
      scroll(TRAYS + 4, 'In hand'),
      ...(goal === 'pairs' ? [] : [scroll(-TRAYS - 4, 'Borne off')]),
    ],
    scale: 1,
    dice: { x: 0, y: 0 },
    depth: 170,
    tallest: 5,
    outline,
    tapArea: (point) => outline(point, 44),
    along: (point, distance) => spot(point, SOCKETS - distance),
    hand: (seat) => ({ x: 270 + seat * 140, y: TRAYS + 4 }),
    off: (seat) => ({ x: 270 + seat * 140, y: -TRAYS - 4 }),
    way: (seat) =>
      seats[seat].track.flatMap((point) => {
        if (point === COLUMNS) return bend;
        return point === COLUMNS + 1 ? [] : [spot(point, WAY)];
      }),
  };
}
