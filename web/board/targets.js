import { HAND, OFF } from '../api/games.js';
import { counted, listed } from '../record/words.js';
import { fill, svg } from '../ui/dom.js';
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
const DISH_RING_RADIUS = 55;

/** @param {number} place */
const isPoint = (place) => place !== HAND && place !== OFF;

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
          ? svg('path', { ...attributes, d: layout.tapArea(place) })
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

  /**
   * Rings round the counters that can move. A dish is ringed from beneath, which spares its number.
   * @param {Offer} offer
   */
  #rings({ seat, sources, selected, moves }) {
    const places =
      selected === null ? sources : [selected, ...moves.map(({ to }) => to).filter((to) => to === OFF)];
    return places.map((place) => {
      const beneath = !isPoint(place);
      const ring = svg('circle', {
        class: place === selected ? 'ring selected' : 'ring beckoning',
        r: beneath ? DISH_RING_RADIUS : COUNTER_RADIUS + 5,
        transform: at(this.board.top(place, seat)),
      });
      return { ring, beneath };
    });
  }

  /**
   * @param {Offer | null} offer
   * @param {Move | null} lastMove
   */
  #draw(offer, lastMove) {
    const { board } = this;
    const moves = offer?.moves.filter(({ to }) => isPoint(to)) ?? [];
    const trail = lastMove ? [lastMove.from, lastMove.to].filter(isPoint) : [];
    const rings = offer ? this.#rings(offer) : [];
    /**
     * @param {string} className
     * @param {number} point
     */
    const lane = (className, point) => svg('path', { class: className, d: board.layout.outline(point) });
    fill(
      board.layers.glow,
      ...trail.map((point) => lane('glow trail', point)),
      ...moves.map(({ to, captured }) => lane(captured.length > 0 ? 'glow capture' : 'glow', to)),
    );
    fill(
      board.layers.edges,
      ...moves.map(({ to }) => lane('edge', to)),
      ...rings.map(({ ring, beneath }) => beneath && ring),
    );
    fill(
      board.layers.marks,
      ...rings.map(({ ring, beneath }) => !beneath && ring),
      ...moves.map((move) =>
        svg(
          'g',
          { class: 'landing', transform: `${at(board.clearing(move.to))} scale(0.7)` },
          die(move.die, board.ruleset.dice.faces),
        ),
      ),
      ...(offer?.barred ?? []).map((point) =>
        svg('path', {
          class: 'barred',
          d: 'M-15-15 15 15M15-15-15 15',
          transform: at(board.clearing(point)),
        }),
      ),
    );
  }

  /**
   * @param {Position} position the one that the board shows
   * @param {Offer | null} offer
   * @param {Move | null} lastMove
   */
  show(position, offer, lastMove) {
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
    this.#draw(offer, lastMove);
  }
}
