/** In order of preference: what a player most likely does next. */
const NEXT_STEPS = [
  '.real-dice button',
  '.turn .primary',
  '.choices button',
  '.target.source',
  '.ending',
  '.turn',
  '.lobby',
];

/** @param {Element} element */
const isShown = (element) => element.isConnected && !element.closest('[hidden]');

/**
 * The controls of a turn come and go. This carries a keyboard player's focus from each to the next,
 * and leaves it alone anywhere else, such as in the chat.
 * @param {HTMLElement} page
 * @returns {(render: () => void) => void} runs a render, then mends the focus
 */
export function focusKeeper(page) {
  let usingKeyboard = false;
  addEventListener('keydown', () => (usingKeyboard = true));
  addEventListener('pointerdown', () => (usingKeyboard = false));

  return (render) => {
    const before = document.activeElement;
    const wasSelected = before?.getAttribute('aria-pressed') === 'true';
    const wasInPlay = before?.closest('.turn, .board, .lobby');
    render();
    if (!usingKeyboard || !before || !wasInPlay) return;

    const justSelected = !wasSelected && before.getAttribute('aria-pressed') === 'true';
    if (isShown(before) && before.getAttribute('tabindex') !== '-1' && !justSelected) return;
    const candidates = NEXT_STEPS.flatMap((selector) => [...page.querySelectorAll(selector)]);
    /** @type {HTMLElement | SVGElement | undefined} */ (candidates.find(isShown))?.focus({
      preventScroll: true,
    });
  };
}
