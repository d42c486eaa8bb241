import { button } from './controls.js';
import { byId, html } from './dom.js';

/**
 * Points from the top of the screen to news in a panel that is out of view, until the panel is seen.
 * @param {HTMLElement} panel
 * @param {() => void} [onSeen]
 */
export function beaconFor(panel, onSeen) {
  const text = html('bdi');
  const element = html(
    'div',
    { class: 'beacon' },
    button([text, '↓'], () => panel.scrollIntoView({ block: 'center' })),
    button('×', seen, { class: 'close', 'aria-label': 'Dismiss' }),
  );
  const observer = new IntersectionObserver(
    (entries) => {
      if (entries.some(({ intersectionRatio }) => intersectionRatio > 0.6)) seen();
      else byId('beacons').append(element);
    },
    { threshold: 0.7 },
  );

  function seen() {
    observer.disconnect();
    element.remove();
    onSeen?.();
  }

  /** @param {string} headline */
  function signal(headline) {
    text.textContent = headline;
    observer.observe(panel);
  }
  return { signal, clear: seen };
}
