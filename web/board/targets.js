import { HAND } from '../api/games.js';
import { counted, listed } from '../record/words.js';
import { redraw, svg } from '../ui/dom.js';
import { at, range } from './geometry.js';

/** @import {Frame} from '../record/frames.js' */

/** @typedef {{place: number, owner: number | null} | {die: number}} Tap a dish has an owner, and a point none */

const DISH_TARGET_RADIUS = 66;
const DIE_TARGET = { x: -46, y: -44, width: 92, height: 88 };

/** Makes a board's places into buttons. Its dice take taps too, but have their keys in the turn's panel. */
export class Targets {
  /**
   * @param {import('./board.js').Board} board
   * @param {(tap: Tap) => void} onTap
   */
  constructor(board, onTap) {
    const { layout, ruleset } = board;
    this.board = board;
    this.onTap = onTap;
    /**
     * @param {number} place
     * @param {number | null} owner
     */
    const target = (place, owner) => {
      const activate = () => onTap({ place, owner });
      const attributes = {
        class: 'target',
        role: 'button',
        'data-place': place,
        click: activate,
        keydown: (/** @type {KeyboardEvent} */ event) => {
          if (event.key !== 'Enter' && event.key !== ' ') return;
          event.preventDefault();
          activate();
        },
      };
      const element =
        owner === null
          ? svg('path', { ...attributes, d: layout.tapArea(place) })
          : svg('circle', { ...attributes, r: DISH_TARGET_RADIUS, transform: at(board.top(place, owner)) });
      return { place, owner, element };
    };
    this.targets = range(board.off + 1).flatMap((place) => {
      if (board.isPoint(place)) return [target(place, null)];
      return board.dishes.includes(place) ? ruleset.seats.map(({ seat }) => target(place, seat)) : [];
    });
    this.dice = svg('g', { 'aria-hidden': 'true' });
    board.element.setAttribute('role', 'group');
    board.element.setAttribute('aria-label', 'Board');
    board.element.append(...this.targets.map(({ element }) => element), this.dice);
  }

  /**
   * @param {Position} position
   * @param {number} place
   * @param {number | null} owner
   */
  #describe({ stacks, hand, off }, place, owner) {
    const { seats } = this.board.ruleset;
    if (owner !== null)
      return `${seats[owner].label}: ${place === HAND ? `${hand[owner]} in hand` : `${off[owner]} off`}`;
    const piles = stacks
      .filter(({ point }) => point === place)
      .map(
        (stack) =>
          counted(stack.count, `${seats[stack.seat].label} counter`) +
          (this.board.isPiled(stack) ? ' with one on top' : ''),
      );
    return `Point ${place}: ${listed(piles) || 'empty'}`;
  }

  /** @param {Frame & Pick<import('./marks.js').Marks, 'offer'>} scene the one that the board shows */
  show({ position, dice, offer }) {
    for (const { place, owner, element } of this.targets) {
      const own = offer && (owner === null || owner === offer.seat) ? offer : null;
      const move = own?.moves.find(({ to }) => to === place);
      const isSource = own?.sources.includes(place) ?? false;
      const action = move
        ? `. ${move.captured.length > 0 ? 'Capture' : 'Move'} here with the ${move.die}`
        : isSource
          ? '. Can move'
          : '';
      element.setAttribute('aria-label', this.#describe(position, place, owner) + action);
      element.setAttribute('tabindex', move || isSource ? '0' : '-1');
      element.classList.toggle('destination', Boolean(move));
      element.classList.toggle('source', isSource);
      if (isSource) element.setAttribute('aria-pressed', String(own?.selected === place));
      else element.removeAttribute('aria-pressed');
    }
    const values = dice.map(({ value }) => value);
    redraw(this.dice, values, () =>
      values.map((die, index) =>
        svg('rect', {
          ...DIE_TARGET,
          class: 'die-target',
          transform: at(this.board.dieSpot(index, values.length)),
          click: () => this.onTap({ die }),
        }),
      ),
    );
  }
}
