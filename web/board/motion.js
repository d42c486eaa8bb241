/** @import {Spot} from './geometry.js' */

const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

/** @param {number} ms */
export const mayAnimate = (ms) => ms > 0 && !reducedMotion.matches;

/**
 * Carries a stand-in piece through some spots, then removes it.
 * @param {SVGElement} piece
 * @param {Spot[]} spots
 * @param {{duration: number, delay?: number, scale: number}} manner it waits out the delay on the first spot
 */
export function carry(piece, spots, { duration, delay = 0, scale }) {
  const keyframes = spots.map(({ x, y }, index) => {
    const lifted = index > 0 && index < spots.length - 1;
    return { transform: `translate(${x}px, ${y}px) scale(${scale * (lifted ? 1.18 : 1)})` };
  });
  const animation = piece.animate(keyframes, { duration, delay, easing: 'ease-in-out', fill: 'both' });
  animation.onfinish = () => piece.remove();
}

/**
 * @param {Element} piece
 * @param {number} duration
 */
export const hideFor = (piece, duration) => piece.animate({ opacity: [0, 0] }, duration);

/**
 * @param {Element} die
 * @param {number} index
 * @param {number} duration
 */
export function tumble(die, index, duration) {
  const start = `translateY(-40px) rotate(${index % 2 ? 260 : -220}deg) scale(0.4)`;
  die.animate({ transform: [start, 'none'] }, { duration, easing: 'cubic-bezier(0.2, 0.9, 0.4, 1.15)' });
}

/**
 * Swings the dice from the side of one seat toward another's.
 * @param {Element} dice
 * @param {Spot[]} hands
 * @param {number} duration
 */
export function handOver(dice, hands, duration) {
  const stops = hands.map(({ x, y }) => `translate(${x * 0.45}px, ${y * 0.45}px)`);
  dice.animate({ transform: ['none', ...stops, 'none'] }, { duration, easing: 'ease-in-out' });
}
