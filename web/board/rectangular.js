import { HAND } from '../api/games.js';
import { dishesOf } from '../record/ruleset.js';
import { t } from '../text/messages.js';
import { svg } from '../ui/render.js';
import { at, polar, range, xy } from './geometry.js';
import { pointAreas, svgText, backdrop, rosette } from './decoration.js';

/** @import {Spot} from './geometry.js' */

const BAR = 24;
const SIDE = 480;
const FULL_POINT_WIDTH = 78;
const EDGE = 384;
const NUMBERS = 362;
const SOCKETS = 302;
const MIDDLE = 84;
const ROUTE = 60;
/** A point takes taps as far as the row of dice. */
const DICE_ROW = 44;
const DISH_ROW = 436;
const DISH_WIDTH = 132;
const CAPTION_WIDTH = 236;

/**
 * @param {Spot} spot
 * @param {string} text
 */
const caption = (spot, text) =>
  svg(
    'g',
    { transform: at(spot) },
    svg('path', { class: 'caption', d: 'M-112-27h224l-14 27 14 27h-224l14-27z' }),
    svgText('caption-text', { x: 0, y: 0 }, text),
  );

/**
 * Sets each dish in the corner by which its counters come or go. From the corner inward lie the dishes of
 * one kind, their caption, and then the other kind.
 * @param {Ruleset} ruleset
 * @param {(point: number) => Spot} cornerOf as signs
 */
function dishSpots(ruleset, cornerOf) {
  /** @type {Map<string, number>} */
  const taken = new Map();
  /**
   * @param {Spot} corner
   * @param {number} width
   */
  function reserve(corner, width) {
    const before = taken.get(xy(corner)) ?? 0;
    taken.set(xy(corner), before + width);
    return { x: corner.x * (SIDE - before - width / 2), y: corner.y * DISH_ROW };
  }
  // A seat with no dish of a kind still has a side of the board, toward which its dice are passed.
  const hand = ruleset.seats.map(({ track }) => ({ x: 0, y: cornerOf(track[0]).y * DISH_ROW }));
  const off = [...hand];
  const captions = dishesOf(ruleset).flatMap((place) => {
    const corners = ruleset.seats.map(({ track }) => cornerOf(track[place === HAND ? 0 : track.length - 1]));
    corners.forEach((corner, seat) => ((place === HAND ? hand : off)[seat] = reserve(corner, DISH_WIDTH)));
    const distinct = new Map(corners.map((corner) => [xy(corner), corner]));
    return [...distinct.values()].map((corner) =>
      caption(reserve(corner, CAPTION_WIDTH), place === HAND ? t('board_in_hand') : t('board_borne_off')),
    );
  });
  return { hand, off, captions };
}

/**
 * The board of four tables: its points run from right to left along the bottom, then back along the top.
 * @param {Ruleset} ruleset
 * @returns {import('./geometry.js').Layout}
 */
export function rectangularLayout(ruleset) {
  const { seats, board } = ruleset;
  const columns = board.points / 2;
  const pointWidth = (2 * SIDE - BAR) / columns;
  /** @param {number} point */
  const side = (point) => (point <= columns ? 1 : -1);
  /** @param {number} point */
  function x(point) {
    const column = point <= columns ? columns - point : point - columns - 1;
    return -SIDE + (column + 0.5) * pointWidth + (column >= columns / 2 ? BAR : 0);
  }
  /**
   * @param {number} point
   * @param {number} fromMiddle
   * @param {number} [across]
   */
  const spot = (point, fromMiddle, across = 0) => ({ x: x(point) + across, y: side(point) * fromMiddle });
  /** @param {number} point */
  const outline = (point, inner = MIDDLE) =>
    `M${xy(spot(point, EDGE, -pointWidth / 2))}h${pointWidth}V${side(point) * inner}h${-pointWidth}z`;
  const inPlay = seats.flatMap(({ track }) => track);

  /**
   * A home is in its owner's colour, or green if it is shared.
   * @param {number} point
   */
  function colourOf(point) {
    const owners = seats.filter(({ home }) => home.includes(point));
    if (owners.length > 0 && ruleset.traits.travels) return owners.length === 1 ? owners[0].colour : 'green';
    return inPlay.includes(point) ? 'red' : 'unused';
  }

  /** @param {number} point */
  function socketOf(point) {
    const radius = pointWidth / 2 - 2;
    const socket =
      `M${xy(spot(point, EDGE, -pointWidth / 2))}V${side(point) * SOCKETS}H${x(point) - radius}` +
      `a${radius} ${radius} 0 0 ${side(point) > 0 ? 0 : 1} ${2 * radius} 0` +
      `H${x(point) + pointWidth / 2}V${side(point) * EDGE}z`;
    return svg(
      'g',
      { class: colourOf(point) },
      svg('path', { class: 'sockets', d: socket }),
      inPlay.includes(point) && svgText('point-number', spot(point, NUMBERS), point),
    );
  }

  /**
   * A half circle where a track crosses from one side of the board to the other.
   * @param {number} point the last before the crossing
   * @param {number} heading 1 for a track that comes from the left
   */
  const bend = (point, heading) =>
    range(13)
      .map((index) => polar(ROUTE, 15 * index))
      .map((turn) => ({ x: x(point) + heading * (turn.x - pointWidth / 2), y: side(point) * turn.y }));

  /** @param {number} seat */
  function route(seat) {
    const { track } = seats[seat];
    return track.flatMap((point, index) => {
      const [before = point, after = point] = [track[index - 1], track[index + 1]];
      if (side(after) !== side(point)) return bend(point, Math.sign(x(point) - x(before)));
      return side(before) === side(point) ? [spot(point, ROUTE)] : [];
    });
  }

  const { hand, off, captions } = dishSpots(ruleset, (point) => ({ x: Math.sign(x(point)), y: side(point) }));
  const dice = { x: inPlay.some((point) => x(point) < 0) ? 0 : -SIDE / 2, y: 0 };
  return {
    background: [
      ...backdrop(),
      svg('rect', { class: 'playing-area', x: -SIDE, y: -EDGE, width: 2 * SIDE, height: 2 * EDGE }),
      ...pointAreas(board.points, outline),
    ],
    foreground: [
      ...range(board.points).map((index) => socketOf(index + 1)),
      ...[-EDGE, MIDDLE].map((y) =>
        svg('rect', { class: 'bar', x: -BAR / 2, y, width: BAR, height: EDGE - MIDDLE }),
      ),
      svg('rect', { class: 'gold-border', x: -SIDE - 4, y: -EDGE, width: 2 * SIDE + 8, height: 2 * EDGE }),
      rosette(52),
      ...captions,
    ],
    scale: pointWidth / FULL_POINT_WIDTH,
    dice,
    depth: 170,
    tallest: 5,
    outline,
    tapArea: (point) => outline(point, DICE_ROW),
    along: (point, distance) => spot(point, SOCKETS - distance),
    hand: (seat) => hand[seat],
    off: (seat) => off[seat],
    route,
  };
}
