import { HAND, OFF } from '../api/games.js';
import { counted, listed } from '../record/words.js';
import { redraw, svg } from '../ui/dom.js';
import { COUNTER_RADIUS, at, range } from './geometry.js';
import { die } from './pieces.js';

/**
 * What the player may do on the board.
 * @typedef {object} Offer
 * @property {number} seat
 * @property {number[]} sources places with a counter that can move
 * @property {number | null} selected
 * @property {Move[]} moves those of the selected counter
 * @property {number[]} barred points that its other dice would reach, were they allowed
 */

const DISH_TARGET_RADIUS = 70;

/** Makes a board's places into buttons, and marks where counters can go. */
export class Targets {
  /**
   * @param {import('./board.js').Board} board
   * @param {(place: number) => void} onTap
   */
  constructor(board, onTap) {
    const { layout, ruleset } = board;
    this.board = board;
    /**
     * @param {number} place
     * @param {number | null} owner
     */
    const target = (place, owner) => {
      const activate = () => (owner === null || owner === this.offer?.seat) && onTap(place);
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
          ? svg('path', { ...attributes, d: layout.outline(place) })
          : svg('circle', { ...attributes, r: DISH_TARGET_RADIUS, transform: at(board.top(place, owner)) });
      return { place, owner, element };
    };
    const points = range(ruleset.board.points)
      .map((index) => index + 1)
      .filter((point) => ruleset.seats.some(({ track }) => track.includes(point)));
    this.targets = [
      ...ruleset.seats.map(({ seat }) => target(HAND, seat)),
      ...points.map((point) => target(point, null)),
      ...(board.isRace ? ruleset.seats.map(({ seat }) => target(OFF, seat)) : []),
    ];
    /** @type {Offer | null} */
    this.offer = null;
    board.element.setAttribute('role', 'group');
    board.element.setAttribute('aria-label', 'Board');
    board.element.append(...this.targets.map(({ element }) => element));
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
      .map(({ seat, count }) => counted(count, `${seats[seat].label} counter`));
    return `Point ${place}: ${listed(piles) || 'empty'}`;
  }

  /** @param {Offer} offer */
  #marks({ seat, sources, selected, moves, barred }) {
    const { board } = this;
    const rings = sources.map((place) => {
      const state = place === selected ? 'selected' : selected === null ? 'movable' : 'passed-over';
      return svg('circle', {
        class: `ring ${state}`,
        r: COUNTER_RADIUS + 5,
        transform: at(board.top(place, seat)),
      });
    });
    const landings = moves.map(({ to, die: value }) =>
      to === OFF
        ? svg('circle', { class: 'ring goal', r: 56, transform: at(board.top(OFF, seat)) })
        : svg(
            'g',
            { class: 'landing', transform: `${at(board.clearing(to))} scale(0.7)` },
            die(value, board.ruleset.dice.faces),
          ),
    );
    const crosses = barred.map((point) =>
      svg('path', { class: 'barred', d: 'M-15-15 15 15M15-15-15 15', transform: at(board.clearing(point)) }),
    );
    return [...rings, ...landings, ...crosses];
  }

  /**
   * @param {Position} position the one that the board shows
   * @param {Offer | null} offer
   * @param {Move | null} lastMove
   */
  show(position, offer, lastMove) {
    const { layers, layout } = this.board;
    this.offer = offer;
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

    /** @type {[point: number, kind: string][]} */
    const glows = (offer?.moves ?? []).map(({ to, captured }) => [
      to,
      captured.length > 0 ? 'capture' : 'open',
    ]);
    if (lastMove) glows.push([lastMove.from, 'trail'], [lastMove.to, 'trail']);
    redraw(layers.glow, glows, () =>
      glows.map(
        ([point, kind]) =>
          point !== HAND && point !== OFF && svg('path', { class: `glow ${kind}`, d: layout.outline(point) }),
      ),
    );
    redraw(layers.marks, [position, offer], () => (offer ? this.#marks(offer) : []));
  }
}
