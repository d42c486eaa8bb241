import { HAND } from '../api/games.js';
import { dishesOf } from '../record/ruleset.js';
import { arrow } from './decoration.js';
import { paintFace } from './face.js';
import { memo, svg } from '../ui/render.js';
import { COUNTER_RADIUS, at, range } from './geometry.js';
import { Layout } from './layout.js';
import { badge, counter, die, dish } from './pieces.js';

const LOOSE_PILE_STEP = 62;
/** How far a counter that lies on top of another is shifted, so that both can be seen. */
const TOP_COUNTER_SHIFT = 20;
const DIE_SPACING = 92;
/** From this height a pile shows its number: whether it is odd can decide a game. */
const NUMBERED_PILE = 3;

/** @type {WeakMap<ServedLayout, {layout: Layout, face: ReturnType<typeof paintFace>}>} */
const emptyBoards = new WeakMap();

/** @param {{ruleset: Ruleset, layout: ServedLayout}} board */
function emptyBoard({ ruleset, layout: served }) {
  const known = emptyBoards.get(served);
  if (known) return known;
  const layout = new Layout(served);
  const made = { layout, face: paintFace(ruleset, layout) };
  emptyBoards.set(served, made);
  return made;
}

/** Where everything lies on a ruleset's board, in one position. */
export class Board {
  /**
   * @param {{ruleset: Ruleset, layout: ServedLayout}} board as `loadBoard` gives it
   * @param {Position} position
   */
  constructor(board, position) {
    const { ruleset } = board;
    const { layout, face } = emptyBoard(board);
    this.ruleset = ruleset;
    this.position = position;
    this.layout = layout;
    this.face = face;
    this.off = ruleset.board.off;
    this.dishes = dishesOf(ruleset);
  }

  /** @param {number} place */
  isPoint = (place) => place !== HAND && place !== this.off;

  /**
   * Whether a counter of the hand still lies on top of this one.
   * @param {Stack} stack
   */
  isPiled = ({ seat, count }) => this.ruleset.traits.piles && count === 1 && this.position.hand[seat] > 0;

  /**
   * The counters drawn on a point, from the socket inward. Colours that share it get one each, with a badge.
   * @param {number} point
   * @returns {{seat: number, distance: number, number?: number, badged?: number}[]}
   */
  pile(point) {
    const { depth, tallest, scale } = this.layout;
    const stacks = this.position.stacks.filter((stack) => stack.point === point);
    if (stacks.length !== 1)
      return stacks.map(({ seat, count }, index) => ({ seat, distance: index * depth, badged: count }));

    const [{ seat, count }] = stacks;
    if (this.isPiled(stacks[0])) return [0, TOP_COUNTER_SHIFT].map((distance) => ({ seat, distance }));
    const top = Math.min(count, tallest) - 1;
    const step = Math.min(
      (this.ruleset.traits.piles ? 2 * COUNTER_RADIUS : LOOSE_PILE_STEP) * scale,
      depth / Math.max(top, 1),
    );
    const number = count >= NUMBERED_PILE ? count : undefined;
    return range(top + 1).map((level) => ({
      seat,
      distance: level * step,
      number: level === top ? number : undefined,
    }));
  }

  /**
   * Where a seat's top counter lies at a place, or would lie.
   * @param {number} place a point, the hand or off
   * @param {number} seat
   */
  top(place, seat) {
    if (place === HAND) return this.layout.hand(seat);
    if (place === this.off) return this.layout.off(seat);
    const own = this.pile(place).filter((piece) => piece.seat === seat);
    return this.layout.along(place, own.at(-1)?.distance ?? 0);
  }

  /**
   * Where a move's counter sets out from.
   * @param {number} seat
   * @param {Move} move
   */
  origin(seat, { from, to }) {
    return from === HAND && this.ruleset.traits.piles ? this.layout.along(to, 0) : this.top(from, seat);
  }

  /**
   * The first clear spot on a point.
   * @param {number} point
   */
  freeSpot(point) {
    const last = this.pile(point).at(-1);
    return this.layout.along(point, last ? last.distance + 1.75 * COUNTER_RADIUS * this.layout.scale : 0);
  }

  /**
   * @param {number} index
   * @param {number} count
   */
  dieSpot(index, count) {
    const { x, y } = this.layout.dice;
    return { x: x + (index - (count - 1) / 2) * DIE_SPACING, y };
  }
}

/** @param {Board} board */
const countersOn = (board) =>
  [...new Set(board.position.stacks.map(({ point }) => point))].flatMap((point) =>
    board
      .pile(point)
      .map((piece, level) => ({ ...piece, point, level, spot: board.layout.along(point, piece.distance) })),
  );

/** @param {Board} board */
function piecesView(board) {
  const { ruleset, position, layout } = board;
  const dishes = ruleset.seats.map((side) =>
    board.dishes.map((place) => {
      const kind = place === HAND ? 'hand' : 'off';
      return dish(kind, side, board.top(place, side.seat), position[kind][side.seat]);
    }),
  );
  const counters = countersOn(board).map(({ point, seat, level, spot, number }) =>
    counter(ruleset.seats[seat], spot, {
      count: number,
      scale: layout.scale,
      attributes: { key: `${point}:${seat}:${level}`, 'data-at': `${point}:${seat}` },
    }),
  );
  return svg('g', {}, dishes, counters);
}

/**
 * What the game's page adds to a board, from the bottom layer to the top.
 * @typedef {Partial<Record<'highlights' | 'underPieces' | 'overPieces' | 'moving' | 'targets', Child>>} Layers
 */

/**
 * @param {Board} board
 * @param {object} shown
 * @param {number | null} shown.seat whose colour the dice have
 * @param {import('../record/frames.js').Die[]} shown.dice
 * @param {number | null} [shown.viewer] the seat whose route stands out
 * @param {Layers} [shown.layers]
 * @param {import('../ui/render.js').Attributes} [attributes]
 */
export function boardView(board, { seat, dice, viewer = seat, layers = {} }, attributes) {
  const { ruleset, layout, face, position } = board;
  const { width, height } = layout;
  const colour = seat === null ? '' : ruleset.seats[seat].colour;
  const routes = () =>
    svg(
      'g',
      {},
      ruleset.seats.map((side) => arrow(layout.route(side.seat), side.colour, side.seat === viewer)),
    );
  const diceView = dice.map(({ value, spent }, index) =>
    svg(
      'g',
      { class: `${colour} ${spent ? 'spent' : ''}`, transform: at(board.dieSpot(index, dice.length)) },
      die(value, ruleset.dice.faces),
    ),
  );
  return svg(
    'svg',
    {
      class: `board ${ruleset.board.shape}`,
      viewBox: `${-width / 2} ${-height / 2} ${width} ${height}`,
      ...attributes,
    },
    svg(
      'g',
      { 'aria-hidden': 'true' },
      face.background,
      svg('g', {}, layers.highlights),
      face.foreground,
      ruleset.traits.travels && memo(layout, [viewer], routes),
      svg('g', {}, layers.underPieces),
      memo(position, [ruleset], () => piecesView(board)),
      svg('g', { class: 'dice' }, diceView),
      svg('g', {}, layers.overPieces),
      svg(
        'g',
        {},
        countersOn(board).map(({ spot, badged }) => badged && badge(spot, badged)),
      ),
      svg('g', {}, layers.moving),
    ),
    layers.targets,
  );
}
