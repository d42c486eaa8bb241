// A tap often puts a new control under the finger, and the second half of a double tap would press it.
// So for a moment after each tap on a button or the board, an unseen shield lies over that spot.
import { html } from './dom.js';

const DOUBLE_TAP_MS = 400;
const FINGER_RADIUS = 22;
const MOUSE_RADIUS = 6;

/** @param {Event} event */
const swallow = (event) => event.preventDefault();

/** A modal dialog lies above the whole page, so each needs a shield of its own. */
export const tapShield = () => html('div', { class: 'tap-shield', mousedown: swallow, click: swallow });

/** A control that is meant to be tapped fast, or what holds it, opts out with `data-repeats`. */
export function guardTaps() {
  const root = document.documentElement;
  let radius = MOUSE_RADIUS;
  let timer = 0;

  /** @param {Event} event */
  const isGuarded = ({ target }) =>
    target instanceof Element && target.closest('button, a, .board') && !target.closest('[data-repeats]');

  /** @param {MouseEvent} event */
  function raiseShield(event) {
    const byKeyboard = event.detail === 0;
    if (byKeyboard || !isGuarded(event)) return;
    root.style.setProperty('--tap-left', `${event.clientX - radius}px`);
    root.style.setProperty('--tap-top', `${event.clientY - radius}px`);
    root.style.setProperty('--tap-size', `${2 * radius}px`);
    root.classList.add('tapped');
    clearTimeout(timer);
    timer = setTimeout(() => root.classList.remove('tapped'), DOUBLE_TAP_MS);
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
