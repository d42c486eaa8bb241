// A tap often puts a new control under the finger, and the second half of a double tap would press it.
// So for a moment after each tap on a button or the board, an unseen shield lies over that spot.
import { html } from './dom.js';

const DOUBLE_TAP_MS = 400;
const FINGER_RADIUS = 22;
const MOUSE_RADIUS = 6;

/** @param {Event} event */
const swallow = (event) => event.preventDefault();

/** @typedef {{left: number, top: number, size: number}} Square */

/** @type {Square | null} */
let covered = null;

/** @param {HTMLElement} shield */
function place(shield) {
  shield.hidden = !covered;
  if (!covered) return shield;
  const { left, top, size } = covered;
  Object.assign(shield.style, {
    left: `${left}px`,
    top: `${top}px`,
    width: `${size}px`,
    height: `${size}px`,
  });
  return shield;
}

/** @param {Square | null} spot */
function cover(spot) {
  covered = spot;
  for (const shield of document.querySelectorAll('.tap-shield')) place(/** @type {HTMLElement} */ (shield));
}

/** A modal dialog lies above the whole page, so each needs a shield of its own. */
export const tapShield = () =>
  place(html('div', { class: 'tap-shield', mousedown: swallow, click: swallow }));

/** A control that is meant to be tapped fast, or what holds it, opts out with `data-repeats`. */
export function guardTaps() {
  let radius = MOUSE_RADIUS;
  let timer = 0;

  /** @param {Event} event */
  const isGuarded = ({ target }) =>
    target instanceof Element && target.closest('button, a, .board') && !target.closest('[data-repeats]');

  /** @param {MouseEvent} event */
  function raiseShield(event) {
    const byKeyboard = event.detail === 0;
    if (byKeyboard || !isGuarded(event)) return;
    cover({ left: event.clientX - radius, top: event.clientY - radius, size: 2 * radius });
    clearTimeout(timer);
    timer = setTimeout(() => cover(null), DOUBLE_TAP_MS);
  }

  /** @param {KeyboardEvent} event the focus moves on to the next step, which a held key would press too */
  function dropHeldKey(event) {
    if (!event.repeat || !['Enter', ' '].includes(event.key) || !isGuarded(event)) return;
    event.preventDefault();
    event.stopPropagation();
  }

  document.body.append(tapShield());
  addEventListener('pointerdown', (event) => {
    radius = event.pointerType === 'mouse' ? MOUSE_RADIUS : FINGER_RADIUS;
  });
  addEventListener('click', raiseShield, { capture: true });
  addEventListener('keydown', dropHeldKey, { capture: true });
}
