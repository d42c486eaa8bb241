// A tap often puts a new control under the finger, and the second half of a double tap would press it.
// So for a moment after each tap on a button or the board, an invisible element blocks that spot.
import { html, redraw } from './render.js';

const DOUBLE_TAP_MS = 400;
/** Where a second tap may be meant, as on the board, only a finger's bounce is dropped. */
const BOUNCE_MS = 100;
const FINGER_RADIUS = 22;
const MOUSE_RADIUS = 6;

/** @type {Record<string, string> | null} the blocker's place and size */
let blocked = null;

/** @param {Event} event */
const ignore = (event) => event.preventDefault();

/** A modal dialog lies above the whole page, so each draws one of its own. */
export const tapBlocker = () =>
  blocked && html('div', { class: 'tap-blocker', style: blocked, mousedown: ignore, click: ignore });

/** A control that is meant to be tapped fast, or its container, opts out with `data-repeats`, or `data-quick`. */
export function blockDoubleTaps() {
  let radius = MOUSE_RADIUS;
  let timer = 0;

  /** @param {Event} event */
  const isGuarded = ({ target }) =>
    target instanceof Element && target.closest('button, a, .board') && !target.closest('[data-repeats]');

  /** @param {MouseEvent} event */
  function block(event) {
    const byKeyboard = event.detail === 0;
    if (byKeyboard || !isGuarded(event)) return;
    const size = `${2 * radius}px`;
    blocked = {
      left: `${event.clientX - radius}px`,
      top: `${event.clientY - radius}px`,
      width: size,
      height: size,
    };
    redraw();
    clearTimeout(timer);
    timer = setTimeout(
      () => {
        blocked = null;
        redraw();
      },
      event.target instanceof Element && event.target.closest('[data-quick]') ? BOUNCE_MS : DOUBLE_TAP_MS,
    );
  }

  /** @param {KeyboardEvent} event the focus moves on to the next step, which a held key would press too */
  function dropHeldKey(event) {
    if (!event.repeat || !['Enter', ' '].includes(event.key) || !isGuarded(event)) return;
    event.preventDefault();
    event.stopPropagation();
  }

  addEventListener('pointerdown', (event) => {
    radius = event.pointerType === 'mouse' ? MOUSE_RADIUS : FINGER_RADIUS;
  });
  addEventListener('click', block, { capture: true });
  addEventListener('keydown', dropHeldKey, { capture: true });
}
