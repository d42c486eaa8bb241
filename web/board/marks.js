import { svg } from '../ui/render.js';
import { COUNTER_RADIUS, at, xy } from './geometry.js';
import { die } from './pieces.js';

/** @import {Board} from './board.js' */

/**
 * What the player may do on the board.
 * @typedef {object} Offer
 * @property {number} seat
 * @property {number[]} sources places with a counter that can move
 * @property {number | null} selected
 * @property {Move[]} moves those of the selected counter
 * @property {number[]} blocked points that its other dice would reach, were they allowed
 */

/**
 * What is drawn over a position.
 * @typedef {object} Marks
 * @property {Offer | null} offer
 * @property {Move | null} lastMove
 * @property {{seat: number, moves: Move[]} | null} suggestion a play to show by arrows
 */

const DISH_RING_RADIUS = 55;
const ARROW_BEND = 0.22;

/**
 * Rings round the counters that can move. A dish is ringed from beneath, so that its number stays visible.
 * The halo is a circle of its own, since Safari gives no CSS filter to a part of an SVG.
 * @param {Board} board
 * @param {Offer} offer
 */
function rings(board, { seat, sources, selected, moves }) {
  const leaving = moves.some(({ to }) => to === board.off) ? [board.off] : [];
  const places = [...(selected === null ? sources : [selected]), ...leaving];
  return places
    .filter((place) => board.isPoint(place) || board.dishes.includes(place))
    .map((place) => {
      const beneath = !board.isPoint(place);
      const r = beneath ? DISH_RING_RADIUS : COUNTER_RADIUS * board.layout.scale + 5;
      const ring = svg(
        'g',
        {
          key: place,
          class: place === selected ? 'ring selected' : 'ring pulsing',
          transform: at(board.top(place, seat)),
        },
        svg('circle', { class: 'halo', r }),
        svg('circle', { r }),
      );
      return { ring, beneath };
    });
}

/**
 * A curved arrow from where a counter stands to where it would go.
 * @param {Board} board
 * @param {number} seat
 * @param {Move} move
 * @param {number} index each bends a little more than the last, so that equal moves show apart
 */
function moveArrow(board, seat, move, index) {
  const [start, end] = [board.origin(seat, move), board.top(move.to, seat)];
  const middle = { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 };
  const normal = { x: start.y - end.y, y: end.x - start.x };
  const inward = normal.x * middle.x + normal.y * middle.y > 0 ? -1 : 1;
  const bend = inward * (ARROW_BEND + (50 + 45 * index) / Math.hypot(normal.x, normal.y, 1));
  const control = { x: middle.x + normal.x * bend, y: middle.y + normal.y * bend };
  const heading = (Math.atan2(end.y - control.y, end.x - control.x) * 180) / Math.PI;
  const d = `M${xy(start)}Q${xy(control)} ${xy(end)}`;
  return svg(
    'g',
    { class: 'suggested' },
    svg('path', { class: 'halo', d }),
    svg('path', { class: 'head', d: 'M18 0-24 21-15 0-24-21z', transform: `${at(end)} rotate(${heading})` }),
    svg('path', { d }),
  );
}

/**
 * @param {Board} board
 * @param {Marks} marks
 * @returns {import('./board.js').Layers}
 */
export function markLayers(board, { offer, lastMove, suggestion }) {
  const { layout } = board;
  const moves = offer?.moves.filter(({ to }) => board.isPoint(to)) ?? [];
  const lastPoints = lastMove ? [lastMove.from, lastMove.to].filter(board.isPoint) : [];
  const ringed = offer ? rings(board, offer) : [];
  /**
   * @param {string} className
   * @param {number} point
   */
  const area = (className, point) => svg('path', { class: className, d: layout.outline(point) });
  /** @param {Move} move */
  const landing = (move) =>
    svg(
      'g',
      {
        class: 'landing',
        transform: `${at(board.freeSpot(move.to))} scale(${0.7 * Math.sqrt(layout.scale)})`,
      },
      die(move.die, board.ruleset.dice.faces),
    );
  /** @param {number} point */
  const cross = (point) =>
    svg('path', { class: 'blocked', d: 'M-15-15 15 15M15-15-15 15', transform: at(board.freeSpot(point)) });
  return {
    highlights: [
      lastPoints.map((point) => area('glow last-move', point)),
      moves.map(({ to, captured }) => area(captured.length > 0 ? 'glow capture' : 'glow', to)),
    ],
    underPieces: [
      moves.map(({ to }) => area('edge', to)),
      ringed.map(({ ring, beneath }) => beneath && ring),
    ],
    overPieces: [
      ringed.map(({ ring, beneath }) => !beneath && ring),
      moves.map(landing),
      offer?.blocked.map(cross),
      suggestion?.moves.map((move, index) => moveArrow(board, suggestion.seat, move, index)),
    ],
  };
}
