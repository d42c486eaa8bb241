import { svg } from '../ui/dom.js';
import { MANY_COLOURS, emblem, isMotley } from './emblems.js';
import { at, polar, xy } from './geometry.js';
import { lanes, lettering, panel, rosette } from './ornament.js';

/** A heptagon reaches further toward its corner than toward its side, so its centre lies low. */
const CENTRE = { x: 0, y: 23 };
// Distances from the centre to a side.
const RIM = 442;
const NUMBERS = 420;
const SOCKETS = 372;
const COURT = 258;
const WAY = 238;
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
  const outline = (point, inner = COURT, outer = RIM) =>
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
      lettering('point-number', spot(point, NUMBERS), point),
    );
  }

  /** @param {Course} planet */
  const sockets = (planet) =>
    planet.track
      .slice(0, perSide)
      .map((point, index) =>
        socket(point, isMotley(planet) ? MANY_COLOURS[index % MANY_COLOURS.length] : planet.colour),
      );

  /** @param {number} seat */
  const house = (seat) => onSide(seat, 0.5, PLANETS);

  /** @param {Course} planet */
  const sky = (planet) =>
    svg(
      'g',
      { class: planet.colour },
      svg('path', {
        class: 'sky',
        d: polygon([CENTRE, onSide(planet.seat, 0, COURT), onSide(planet.seat, 1, COURT)]),
      }),
      svg('g', { class: 'sign', transform: `${at(house(planet.seat))} scale(1.35)` }, emblem(planet)),
    );

  const rays = seats.map(({ seat }) => `M${xy(onSide(seat, 0, HUB))}L${xy(onSide(seat, 0, RIM))}`);
  return {
    floor: [
      ...panel(),
      svg('path', { class: 'vellum', d: heptagon(RIM) }),
      ...seats.map(sky),
      ...lanes(board.points, outline),
    ],
    rim: [
      ...seats.flatMap(sockets),
      svg('path', { class: 'gilt', d: heptagon(RIM + 3) }),
      svg('path', { class: 'gilt thin', d: heptagon(COURT) + rays.join('') }),
      svg('g', { transform: at(CENTRE) }, svg('circle', { class: 'hub', r: HUB + 8 }), rosette(HUB)),
    ],
    scale: 0.68,
    dice: CENTRE,
    depth: 56,
    tallest: 3,
    outline,
    tapArea: (point) => outline(point, WAY - 20, RIM + 24),
    along: (point, distance) => spot(point, SOCKETS - distance),
    hand: house,
    off: house,
    way: (seat) => seats[seat].track.slice(0, -1).map((point) => spot(point, WAY)),
  };
}
