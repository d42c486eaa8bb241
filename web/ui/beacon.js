import { button } from './controls.js';
import { byId, fill, html } from './dom.js';

/** How far above a panel's foot its news and its buttons are. */
const FOOT = 24;

/**
 * Whether a panel's foot is on the screen with nothing over it, such as a dialog or a phone's board.
 * @param {HTMLElement} panel
 */
function isOnView(panel) {
  const { left, right, bottom } = panel.getBoundingClientRect();
  const above = document.elementsFromPoint((left + right) / 2, bottom - FOOT);
  return panel.contains(above.find((each) => !each.matches('.tap-shield')) ?? null);
}

/**
 * Points from the top of the screen to news in a panel that is out of view, until the panel is seen.
 * @param {HTMLElement} panel
 * @param {() => void} [onSeen]
 */
export function beaconFor(panel, onSeen) {
  const [text, arrow] = [html('bdi'), html('span')];
  const element = html(
    'div',
    { class: 'beacon' },
    button([text, arrow], () => panel.scrollIntoView({ block: 'end' })),
    button('×', seen, { class: 'close', 'aria-label': 'Dismiss' }),
  );
  let hasNews = false;

  function clear() {
    hasNews = false;
    element.remove();
  }

  function seen() {
    clear();
    onSeen?.();
  }

  function look() {
    if (!hasNews) return;
    if (isOnView(panel)) return seen();
    fill(arrow, panel.getBoundingClientRect().bottom > innerHeight ? '↓' : '↑');
    if (!element.isConnected) byId('beacons').append(element);
  }

  // A hidden tab gets no frames, so nothing counts as seen there.
  const lookSoon = () => hasNews && requestAnimationFrame(look);
  for (const type of ['scroll', 'resize', 'click', 'keyup']) addEventListener(type, lookSoon);

  /** @param {string} headline */
  function signal(headline) {
    text.textContent = headline;
    hasNews = true;
    lookSoon();
  }
  return { signal, clear };
}
