import { HAND, OFF } from '../api/games.js';
import { redraw, svg } from '../ui/dom.js';
import { COUNTER_RADIUS, at, range } from './geometry.js';
import { carry, handOver, hideFor, mayAnimate, tumble } from './motion.js';
import { arrow } from './ornament.js';
import { badge, counter, die, dish } from './pieces.js';
import { rectangularLayout } from './rectangular.js';
import { roundLayout } from './round.js';

/** @import {Frame} from '../record/frames.js' */

const LOOSE_PILE_STEP = 62;
const DIE_SPACING = 92;
/** From this height a pile shows its number: whether it is odd can decide a game. */
const NUMBERED_PILE = 3;

/** Draws positions of one ruleset. It takes no input; `Targets` adds that. */
export class Board {
  /** @param {Ruleset} ruleset */
  constructor(ruleset) {
    this.ruleset = ruleset;
    this.layout = (ruleset.board.shape === 'round' ? roundLayout : rectangularLayout)(ruleset);
    /** Whether counters go anywhere once entered, and so have a way and a place off the board. */
    this.isRace = ruleset.goal !== 'pairs';
    this.ways = this.isRace
      ? ruleset.seats.map(({ seat, colour }) => arrow(this.layout.way(seat), colour))
      : [];
    this.layers = {
      glow: svg('g'),
      edges: svg('g'),
      pieces: svg('g'),
      dice: svg('g', { class: 'dice' }),
      marks: svg('g'),
      flights: svg('g'),
    };
    /** @type {Stack[]} */
    this.stacks = [];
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

  /**
   * The counters drawn on a point, from the socket inward. Colours that share it get one each, with a badge.
   * @param {number} point
   * @returns {{seat: number, distance: number, number?: number, badged?: number}[]}
   */
  #pile(point) {
    const { depth, tallest } = this.layout;
    const stacks = this.stacks.filter((stack) => stack.point === point);
    if (stacks.length !== 1)
      return stacks.map(({ seat, count }, index) => ({ seat, distance: index * depth, badged: count }));

    const [{ seat, count }] = stacks;
    const top = Math.min(count, tallest) - 1;
    const step = Math.min(LOOSE_PILE_STEP, depth / Math.max(top, 1));
    const number = count >= NUMBERED_PILE ? count : undefined;
    return range(top + 1).map((level) => ({
      seat,
      distance: level * step,
      number: level === top ? number : undefined,
    }));
  }

  /**
   * Where a seat's top counter lies at a place, or would lie.
   * @param {number} place a point, HAND or OFF
   * @param {number} seat
   */
  top(place, seat) {
    if (place === HAND) return this.layout.hand(seat);
    if (place === OFF) return this.layout.off(seat);
    const own = this.#pile(place).filter((piece) => piece.seat === seat);
    return this.layout.along(place, own.at(-1)?.distance ?? 0);
  }

  /**
   * The first clear spot on a point.
   * @param {number} point
   */
  clearing(point) {
    const last = this.#pile(point).at(-1);
    return this.layout.along(point, last ? last.distance + 1.75 * COUNTER_RADIUS : 0);
  }

  /** @param {Position} position */
  #pieces({ stacks, hand, off }) {
    const { layout, ruleset } = this;
    const piles = [...new Set(stacks.map((stack) => stack.point))].flatMap((point) =>
      this.#pile(point).flatMap(({ seat, distance, number, badged }) => {
        const spot = layout.along(point, distance);
        const piece = counter(ruleset.seats[seat].colour, spot, number);
        piece.dataset.at = `${point}:${seat}`;
        return badged ? [piece, badge(spot, badged)] : [piece];
      }),
    );
    const dishes = ruleset.seats.flatMap(({ seat, colour }) => [
      dish('hand', colour, layout.hand(seat), hand[seat]),
      this.isRace && dish('off', colour, layout.off(seat), off[seat]),
    ]);
    return [...dishes, ...piles];
  }

  /** @param {Pick<Frame, 'position' | 'seat' | 'dice'>} frame */
  show({ position, seat, dice }) {
    const colour = seat === null ? '' : this.ruleset.seats[seat].colour;
    this.stacks = position.stacks;
    this.ways.forEach((way, owner) => way.classList.toggle('current', owner === seat));
    redraw(this.layers.pieces, position, () => this.#pieces(position));
    redraw(this.layers.dice, [dice, colour], () =>
      dice.map(({ value, spent }, index) => {
        const spot = { x: (index - (dice.length - 1) / 2) * DIE_SPACING, y: 0 };
        return svg(
          'g',
          { class: `${colour} ${spent ? 'spent' : ''}`, transform: at(spot) },
          die(value, this.ruleset.dice.faces),
        );
      }),
    );
  }

  /**
   * Shows how the position now drawn came about: the counter steps along its track, then its victims go home.
   * @param {number} seat
   * @param {Move} move
   * @param {number} ms
   */
  animateMove(seat, { from, to, captured }, ms) {
    if (!mayAnimate(ms)) return;
    const { seats } = this.ruleset;
    const { track, colour } = seats[seat];
    const passed = this.isRace
      ? track.slice(track.indexOf(from) + 1, to === OFF ? undefined : track.indexOf(to))
      : [];
    const landing = this.top(to, seat);
    for (const victim of captured) {
      const piece = counter(seats[victim.seat].colour, landing, victim.count > 1 ? victim.count : undefined);
      carry(this.layers.flights.appendChild(piece), [landing, this.top(HAND, victim.seat)], ms, ms);
    }
    const path = [this.top(from, seat), ...passed.map((point) => this.layout.along(point, 50)), landing];
    carry(this.layers.flights.appendChild(counter(colour, landing)), path, ms);
    const landed = [...this.layers.pieces.querySelectorAll(`[data-at="${to}:${seat}"]`)].at(-1);
    if (landed) hideFor(landed, ms);
  }

  /**
   * @param {GameEvent} event the one that led to the frame now drawn
   * @param {number} ms
   */
  animateEvent(event, ms) {
    if (!mayAnimate(ms)) return;
    const { dice } = this.layers;
    if (event.type === 'moved') this.animateMove(event.seat, event, ms);
    if (event.type === 'dice_rolled')
      dice.querySelectorAll('.die').forEach((each, index) => tumble(each, index, ms));
    if (event.type === 'dice_passed')
      handOver(dice, [event.seat, event.to_seat].map(this.layout.hand), 3 * ms);
  }
}
