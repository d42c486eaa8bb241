// The board always shows where things have ended up. An animation is laid over that, to show how.
import { HAND } from '../api/games.js';
import { isEndless, pointsAhead } from '../record/ruleset.js';
import { redraw } from '../ui/render.js';
import { counter } from './pieces.js';

/** @import {Board} from './board.js' */
/** @import {Spot} from './geometry.js' */

/**
 * A copy of a counter that travels along a path. It waits out the delay on the first spot.
 * @typedef {{id: number, side: Side, count?: number, path: Spot[], scale: number, duration: number, delay: number}} MovingCounter
 */

const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

/** @type {MovingCounter[]} */
let moving = [];
let lastId = 0;

/** @param {number} ms */
const mayAnimate = (ms) => ms > 0 && !reducedMotion.matches;

/** @param {MovingCounter} piece */
function movingCounter({ id, side, count, path, scale, duration, delay }) {
  const keyframes = path.map(({ x, y }, index) => {
    const lifted = index > 0 && index < path.length - 1;
    return { transform: `translate(${x}px, ${y}px) scale(${scale * (lifted ? 1.18 : 1)})` };
  });
  /** @param {Element} element */
  function mounted(element) {
    element.animate(keyframes, { duration, delay, easing: 'ease-in-out', fill: 'both' }).onfinish = () => {
      moving = moving.filter((other) => other.id !== id);
      redraw();
    };
  }
  return counter(side, path[0], { count, attributes: { key: id, mounted } });
}

export const movingCountersView = () => moving.map(movingCounter);

/**
 * A counter steps along its track, and then those that it captured leave.
 * @param {Board} board already drawn, as the moves have left it
 * @param {number} seat
 * @param {Move[]} moves of one counter
 * @param {number} duration
 */
export function animateMoves(board, seat, moves, duration) {
  if (!mayAnimate(duration)) return;
  const { ruleset, layout, off } = board;
  const { scale } = layout;
  const [{ from }, { to }] = [moves[0], moves[moves.length - 1]];
  for (const move of moves)
    for (const { seat: victim, count } of move.captured) {
      const path = [board.top(move.to, seat), board.top(isEndless(ruleset) ? off : HAND, victim)];
      const side = ruleset.seats[victim];
      moving.push({
        id: ++lastId,
        side,
        count: count > 1 ? count : undefined,
        path,
        scale,
        duration,
        delay: duration,
      });
    }
  const ahead = ruleset.traits.travels ? pointsAhead(ruleset, seat, from) : [];
  const passed = to === off ? ahead : ahead.slice(0, ahead.indexOf(to));
  const path = [
    board.origin(seat, moves[0]),
    ...passed.map((point) => layout.along(point, 50 * scale)),
    board.top(to, seat),
  ];
  moving.push({ id: ++lastId, side: ruleset.seats[seat], path, scale, duration, delay: 0 });
  const landed = [...document.querySelectorAll(`.board [data-at="${to}:${seat}"]`)].at(-1);
  landed?.animate({ opacity: [0, 0] }, duration);
  redraw();
}

/** @param {number} duration */
function tumbleDice(duration) {
  document.querySelectorAll('.board .dice .die').forEach((die, index) => {
    const start = `translateY(-40px) rotate(${index % 2 ? 260 : -220}deg) scale(0.4)`;
    die.animate({ transform: [start, 'none'] }, { duration, easing: 'cubic-bezier(0.2, 0.9, 0.4, 1.15)' });
  });
}

/**
 * Swings the dice from the side of one seat toward another's.
 * @param {Spot[]} hands
 * @param {number} duration
 */
function passDice(hands, duration) {
  const stops = hands.map(({ x, y }) => `translate(${x * 0.45}px, ${y * 0.45}px)`);
  document
    .querySelector('.board .dice')
    ?.animate({ transform: ['none', ...stops, 'none'] }, { duration, easing: 'ease-in-out' });
}

/**
 * @param {Board} board already drawn, as the event has left it
 * @param {GameEvent} event
 * @param {number} ms
 */
export function animateEvent(board, event, ms) {
  if (!mayAnimate(ms)) return;
  if (event.type === 'moved') animateMoves(board, event.seat, [event], ms);
  if (event.type === 'dice_rolled') tumbleDice(ms);
  if (event.type === 'dice_passed') passDice([event.seat, event.to_seat].map(board.layout.hand), 3 * ms);
}
