import { svg } from '../ui/render.js';
import { MANY_COLOURS, emblem, isMulticoloured } from './emblems.js';
import { at, polar, xy } from './geometry.js';
import { pointAreas, svgText, backdrop, rosette } from './decoration.js';

/** A heptagon reaches further toward its corner than toward its side, so its centre lies low. */
const CENTRE = { x: 0, y: 23 };
// Distances from the centre to a side.
const RIM = 442;
const NUMBERS = 420;
const SOCKETS = 372;
const INNER = 258;
const ROUTE = 238;
const PLANETS = 182;
const HUB = 60;
const SOCKET_RADIUS = 24;

/**
 * The board of folio 97: a side for each planet, in its colour and under its sign, and a line from each
 * corner to the middle.
 * @param {Ruleset} ruleset
 * @returns {import('./geometry.js').Layout}
 */
export function heptagonalLayout({ board, seats }) {
  const perSide = board.points / seats.length;
  const turn = 360 / seats.length;
  const slope = Math.tan(Math.PI / seats.length);

  /**
   * @param {number} side
   * @param {number} share of the way along it
   * @param {number} distance from the centre
   */
  function onSide(side, share, distance) {
    const outward = polar(distance, side * turn);
    const along = polar((2 * share - 1) * slope * distance, side * turn + 90);
    return { x: CENTRE.x + outward.x + along.x, y: CENTRE.y + outward.y + along.y };
  }

  /**
   * @param {number} point
   * @param {number} distance from the centre
   * @param {number} [across] the point, from 0 to 1
   */
  const spot = (point, distance, across = 0.5) =>
    onSide(Math.floor((point - 1) / perSide), (((point - 1) % perSide) + across) / perSide, distance);

  /** @param {import('./geometry.js').Spot[]} corners */
  const polygon = (corners) => `M${corners.map(xy).join('L')}z`;
  /** @param {number} distance */
  const heptagon = (distance) => polygon(seats.map(({ seat }) => onSide(seat, 0, distance)));
  /** @param {number} point */
  const outline = (point, inner = INNER, outer = RIM) =>
    polygon([spot(point, outer, 0), spot(point, outer, 1), spot(point, inner, 1), spot(point, inner, 0)]);

  /**
   * @param {number} point
   * @param {string} colour
   */
  function socket(point, colour) {
    const margin = 0.5 - (SOCKET_RADIUS * perSide) / (2 * slope * SOCKETS);
    const [start, end] = [margin, 1 - margin].map((across) => xy(spot(point, SOCKETS, across)));
    const d =
      `M${xy(spot(point, RIM, 0))}L${xy(spot(point, SOCKETS, 0))}L${start}` +
      `A${SOCKET_RADIUS} ${SOCKET_RADIUS} 0 0 0 ${end}L${xy(spot(point, SOCKETS, 1))}L${xy(spot(point, RIM, 1))}z`;
    return svg(
      'g',
      { class: colour },
      svg('path', { class: 'sockets', d }),
      svgText('point-number', spot(point, NUMBERS), point),
    );
  }

  /** @param {RulesetSeat} planet */
  const sockets = (planet) =>
    planet.track
      .slice(0, perSide)
      .map((point, index) =>
        socket(point, isMulticoloured(planet) ? MANY_COLOURS[index % MANY_COLOURS.length] : planet.colour),
      );

  /** @param {number} seat */
  const signSpot = (seat) => onSide(seat, 0.5, PLANETS);

  /** @param {RulesetSeat} planet */
  const sector = (planet) =>
    svg(
      'g',
      { class: planet.colour },
      svg('path', {
        class: 'sector',
        d: polygon([CENTRE, onSide(planet.seat, 0, INNER), onSide(planet.seat, 1, INNER)]),
      }),
      svg('g', { class: 'sign', transform: `${at(signSpot(planet.seat))} scale(1.35)` }, emblem(planet)),
    );

  const rays = seats.map(({ seat }) => `M${xy(onSide(seat, 0, HUB))}L${xy(onSide(seat, 0, RIM))}`);
  return {
    background: [
      ...backdrop(),
      svg('path', { class: 'playing-area', d: heptagon(RIM) }),
      ...seats.map(sector),
      ...pointAreas(board.points, outline),
    ],
    foreground: [
      ...seats.flatMap(sockets),
      svg('path', { class: 'gold-border', d: heptagon(RIM + 3) }),
      svg('path', { class: 'gold-border thin', d: heptagon(INNER) + rays.join('') }),
      svg('g', { transform: at(CENTRE) }, svg('circle', { class: 'hub', r: HUB + 8 }), rosette(HUB)),
    ],
    scale: 0.68,
    dice: CENTRE,
    depth: 56,
    tallest: 3,
    outline,
    tapArea: (point) => outline(point, ROUTE - 20, RIM + 24),
    along: (point, distance) => spot(point, SOCKETS - distance),
    hand: signSpot,
    off: signSpot,
    route: (seat) => seats[seat].track.slice(0, -1).map((point) => spot(point, ROUTE)),
  };
}
