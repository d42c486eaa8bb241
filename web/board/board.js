import { HAND } from '../api/games.js';
import { dishesOf, isEndless, pointsAhead } from '../record/course.js';
import { emptyFrame } from '../record/frames.js';
import { redraw, svg } from '../ui/dom.js';
import { COUNTER_RADIUS, at, range } from './geometry.js';
import { heptagonalLayout } from './heptagonal.js';
import { carry, handOver, hideFor, mayAnimate, tumble } from './motion.js';
import { arrow } from './ornament.js';
import { badge, counter, die, dish } from './pieces.js';
import { rectangularLayout } from './rectangular.js';
import { roundLayout } from './round.js';

/** @import {Frame} from '../record/frames.js' */
/** @import {Layout} from './geometry.js' */

/** @type {Record<string, (ruleset: Ruleset) => Layout>} */
const LAYOUTS = { round: roundLayout, rectangular: rectangularLayout, heptagonal: heptagonalLayout };

const LOOSE_PILE_STEP = 62;
/** How far a counter that lies on top of another is shifted, so that both can be seen. */
const PERCH = 20;
const DIE_SPACING = 92;
/** From this height a pile shows its number: whether it is odd can decide a game. */
const NUMBERED_PILE = 3;

/** Draws positions of one ruleset. It takes no input; `Targets` adds that. */
export class Board {
  /** @param {Ruleset} ruleset */
  constructor(ruleset) {
    this.ruleset = ruleset;
    this.layout = LAYOUTS[ruleset.board.shape](ruleset);
    this.off = ruleset.board.off;
    this.dishes = dishesOf(ruleset);
    this.ways = ruleset.traits.travels
      ? ruleset.seats.map(({ seat, colour }) => arrow(this.layout.way(seat), colour))
      : [];
    this.layers = {
      glow: svg('g'),
      edges: svg('g'),
      pieces: svg('g'),
      dice: svg('g', { class: 'dice' }),
      marks: svg('g'),
      badges: svg('g'),
      flights: svg('g'),
    };
    this.position = emptyFrame(ruleset).position;
    const { glow, ...above } = this.layers;
    this.element = svg(
      'svg',
      { class: `board ${ruleset.board.shape}`, viewBox: '-500 -500 1000 1000' },
      svg(
        'g',
        { 'aria-hidden': 'true' },
        ...this.layout.floor,
        glow,
        ...this.layout.rim,
        ...this.ways,
        ...Object.values(above),
      ),
    );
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
  #pile(point) {
    const { depth, tallest, scale } = this.layout;
    const stacks = this.position.stacks.filter((stack) => stack.point === point);
    if (stacks.length !== 1)
      return stacks.map(({ seat, count }, index) => ({ seat, distance: index * depth, badged: count }));

    const [{ seat, count }] = stacks;
    if (this.isPiled(stacks[0])) return [0, PERCH].map((distance) => ({ seat, distance }));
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
    const own = this.#pile(place).filter((piece) => piece.seat === seat);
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
  clearing(point) {
    const last = this.#pile(point).at(-1);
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

  /** @param {Position} position */
  #drawPosition(position) {
    const { layout, layers } = this;
    const { seats } = this.ruleset;
    const pieces = [...new Set(position.stacks.map((stack) => stack.point))].flatMap((point) =>
      this.#pile(point).map((piece) => ({ ...piece, point, spot: layout.along(point, piece.distance) })),
    );
    redraw(layers.pieces, position, () => [
      ...seats.flatMap((side) =>
        this.dishes.map((place) => {
          const kind = place === HAND ? 'hand' : 'off';
          return dish(kind, side, this.top(place, side.seat), position[kind][side.seat]);
        }),
      ),
      ...pieces.map(({ point, seat, spot, number }) => {
        const piece = counter(seats[seat], spot, { count: number, scale: layout.scale });
        piece.dataset.at = `${point}:${seat}`;
        return piece;
      }),
    ]);
    redraw(layers.badges, position, () => pieces.map(({ spot, badged }) => badged && badge(spot, badged)));
  }

  /**
   * @param {Pick<Frame, 'position' | 'seat' | 'dice'>} frame
   * @param {number | null} [viewer] the seat whose way stands out
   */
  show({ position, seat, dice }, viewer = seat) {
    const colour = seat === null ? '' : this.ruleset.seats[seat].colour;
    this.position = position;
    this.ways.forEach((way, owner) => way.classList.toggle('current', owner === viewer));
    this.#drawPosition(position);
    redraw(this.layers.dice, [dice, colour], () =>
      dice.map(({ value, spent }, index) =>
        svg(
          'g',
          { class: `${colour} ${spent ? 'spent' : ''}`, transform: at(this.dieSpot(index, dice.length)) },
          die(value, this.ruleset.dice.faces),
        ),
      ),
    );
  }

  /**
   * Shows how the position now drawn came about: a counter steps along its track, then its victims leave.
   * @param {number} seat
   * @param {Move[]} moves of one counter
   * @param {number} ms
   */
  animateMoves(seat, moves, ms) {
    if (!mayAnimate(ms)) return;
    const { ruleset, layout, layers } = this;
    const { scale } = layout;
    const [{ from }, { to }] = [moves[0], moves[moves.length - 1]];
    for (const move of moves)
      for (const { seat: victim, count } of move.captured) {
        const path = [this.top(move.to, seat), this.top(isEndless(ruleset) ? this.off : HAND, victim)];
        const piece = counter(ruleset.seats[victim], path[0], { count: count > 1 ? count : undefined });
        carry(layers.flights.appendChild(piece), path, { duration: ms, delay: ms, scale });
      }
    const ahead = ruleset.traits.travels ? pointsAhead(ruleset, seat, from) : [];
    const passed = to === this.off ? ahead : ahead.slice(0, ahead.indexOf(to));
    const landing = this.top(to, seat);
    const path = [
      this.origin(seat, moves[0]),
      ...passed.map((point) => layout.along(point, 50 * scale)),
      landing,
    ];
    carry(layers.flights.appendChild(counter(ruleset.seats[seat], landing)), path, { duration: ms, scale });
    const landed = [...layers.pieces.querySelectorAll(`[data-at="${to}:${seat}"]`)].at(-1);
    if (landed) hideFor(landed, ms);
  }

  /**
   * @param {GameEvent} event the one that led to the frame now drawn
   * @param {number} ms
   */
  animateEvent(event, ms) {
    if (!mayAnimate(ms)) return;
    const { dice } = this.layers;
    if (event.type === 'moved') this.animateMoves(event.seat, [event], ms);
    if (event.type === 'dice_rolled')
      dice.querySelectorAll('.die').forEach((each, index) => tumble(each, index, ms));
    if (event.type === 'dice_passed')
      handOver(dice, [event.seat, event.to_seat].map(this.layout.hand), 3 * ms);
  }
}
