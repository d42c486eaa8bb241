import { svg } from '../ui/render.js';
import { polar, range, xy } from './geometry.js';
import { pointAreas, svgText, backdrop, rosette } from './decoration.js';

const RIM = 484;
const NUMBERS = 458;
const SOCKETS = 390;
const SOCKET_RADIUS = 43;
const INNER = 252;
const ROUTE_START = 234;
const ROUTE_END = 200;
const HANDS = 580;
const GOALS = 142;

/**
 * The board of folio 89: a ring of semicircular sockets, a quarter in each season's colour.
 * @param {Ruleset} ruleset
 * @returns {import('./geometry.js').Layout}
 */
export function roundLayout({ board, seats }) {
  const step = 360 / board.points;
  const pointsPerSeat = board.points / seats.length;
  /** @param {number} point fractions lie between points */
  const angle = (point) => (point - 0.5) * step;
  /** @param {number[]} points */
  const middle = (points) => angle(points[0] + (points.length - 1) / 2);
  /** @param {RulesetSeat} side */
  const quarter = (side) => side.track.slice(0, pointsPerSeat);

  /** @param {number} point */
  function outline(point, inner = INNER) {
    const [start, end] = [angle(point - 0.5), angle(point + 0.5)];
    const outer = `M${xy(polar(RIM, start))}A${RIM} ${RIM} 0 0 0 ${xy(polar(RIM, end))}`;
    return `${outer}L${xy(polar(inner, end))}A${inner} ${inner} 0 0 1 ${xy(polar(inner, start))}z`;
  }

  /** @param {RulesetSeat} side */
  function season(side) {
    const points = quarter(side);
    const [start, end] = [angle(points[0] - 0.5), angle(points[0] + pointsPerSeat - 0.5)];
    const halfSocket = (SOCKET_RADIUS / SOCKETS) * (180 / Math.PI);
    const sockets = points.map(
      (point) =>
        `L${xy(polar(SOCKETS, angle(point) - halfSocket))}` +
        `A${SOCKET_RADIUS} ${SOCKET_RADIUS} 0 0 0 ${xy(polar(SOCKETS, angle(point) + halfSocket))}`,
    );
    const rim = `L${xy(polar(RIM, end))}A${RIM} ${RIM} 0 0 1 ${xy(polar(RIM, start))}z`;
    const d = `M${xy(polar(SOCKETS, start))}${sockets.join('')}L${xy(polar(SOCKETS, end))}${rim}`;
    return svg(
      'g',
      { class: side.colour },
      svg('path', { class: 'sockets', d }),
      ...points.map((point) => svgText('point-number', polar(NUMBERS, angle(point)), point)),
      ...points.slice(1).map((point) =>
        svg('path', {
          class: 'chevron',
          d: `M-5 ${NUMBERS - 16}l9 8-9 8`,
          transform: `rotate(${-angle(point - 0.5)})`,
        }),
      ),
    );
  }

  /**
   * Each route winds a little inward, so that the four lie side by side.
   * @param {number} seat
   */
  function route(seat) {
    const { track, exit } = seats[seat];
    const length = track.length - 1 + (exit.length > 0 ? 2 : 0);
    const strokes = length * 4;
    return range(strokes + 1).map((index) => {
      const progress = index / strokes;
      return polar(ROUTE_START + (ROUTE_END - ROUTE_START) * progress, angle(track[0] + length * progress));
    });
  }

  return {
    background: [
      ...backdrop(),
      svg('circle', { class: 'playing-area', r: RIM }),
      ...pointAreas(board.points, outline),
    ],
    foreground: [
      ...seats.map(season),
      svg('circle', { class: 'gold-border', r: RIM + 3 }),
      svg('circle', { class: 'gold-border thin', r: INNER }),
      rosette(92),
    ],
    scale: 1,
    dice: { x: 0, y: 0 },
    depth: 96,
    tallest: 3,
    outline,
    tapArea: (point) => outline(point, ROUTE_END),
    route,
    along: (point, distance) => polar(SOCKETS - distance, angle(point)),
    hand: (seat) => polar(HANDS, middle(quarter(seats[seat]))),
    off: (seat) => polar(GOALS, middle([...seats[seat].home, ...seats[seat].exit])),
  };
}
