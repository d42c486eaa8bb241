import { afterRedraw } from '../ui/render.js';

/** In order of preference: what a player most likely does next. */
const NEXT_STEPS = [
  '.real-dice button',
  '.turn .primary',
  '.choices button',
  '.target.source',
  '.result',
  '.turn',
  '.lobby',
];

let usingKeyboard = false;
addEventListener('keydown', () => (usingKeyboard = true), { capture: true });
addEventListener('pointerdown', () => (usingKeyboard = false));

/**
 * The controls of a turn come and go. Called before a redraw, this carries a keyboard player's focus from
 * each to the next. It leaves the focus alone anywhere else, such as in the chat.
 */
export function moveFocusToNextStep() {
  const before = document.activeElement;
  if (!usingKeyboard || !before?.closest('.turn, .board, .lobby')) return;
  const isSelected = () => before.getAttribute('aria-pressed') === 'true';
  const wasSelected = isSelected();
  afterRedraw(() => {
    const justSelected = !wasSelected && isSelected();
    if (before.isConnected && before.getAttribute('tabindex') !== '-1' && !justSelected) return;
    const next = NEXT_STEPS.map((selector) => document.querySelector(selector)).find(Boolean);
    /** @type {HTMLElement | undefined} */ (next)?.focus({ preventScroll: true });
  });
}
