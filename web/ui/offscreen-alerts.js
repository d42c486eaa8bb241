// A bar at the top of the screen that points to something new in a panel that is out of view.
import { t } from '../text/messages.js';
import { button } from './controls.js';
import { html, redraw } from './render.js';

/**
 * @typedef {object} Alert
 * @property {string} id once seen, it stays away for as long as the page goes on listing this id
 * @property {string} text
 * @property {string} panel a selector
 * @property {() => void} [onSeen]
 */

/** A panel's latest lines and its buttons are about this far above its bottom edge. */
const BOTTOM_MARGIN = 24;

/** @type {Alert[]} */
let alerts = [];
/** @type {Map<string, '↑' | '↓' | 'seen'>} by id, oldest first */
const statuses = new Map();

/**
 * Whether a panel's bottom is on the screen with nothing over it, such as a dialog or a phone's board.
 * @param {Element} panel
 */
function isInView(panel) {
  const { left, right, bottom } = panel.getBoundingClientRect();
  const above = document.elementsFromPoint((left + right) / 2, bottom - BOTTOM_MARGIN);
  return panel.contains(above.find((each) => !each.matches('.tap-blocker')) ?? null);
}

/** @param {Alert} alert */
function markSeen({ id, onSeen }) {
  statuses.set(id, 'seen');
  onSeen?.();
  redraw();
}

const unseen = () => alerts.filter(({ id }) => statuses.get(id) !== 'seen');

function measure() {
  for (const alert of unseen()) {
    const panel = document.querySelector(alert.panel);
    if (!panel) continue;
    const arrow = panel.getBoundingClientRect().bottom > innerHeight ? '↓' : '↑';
    if (isInView(panel)) markSeen(alert);
    else if (statuses.get(alert.id) !== arrow) {
      statuses.set(alert.id, arrow);
      redraw();
    }
  }
}

// A hidden tab gets no frames, so nothing counts as seen there.
const measureSoon = () => unseen().length > 0 && requestAnimationFrame(measure);
for (const type of ['scroll', 'resize']) addEventListener(type, measureSoon);

/** @param {Alert[]} current all that the page now has */
export function setAlerts(current) {
  alerts = current;
  for (const id of statuses.keys()) if (!alerts.some((alert) => alert.id === id)) statuses.delete(id);
  measureSoon();
}

/** There is room for one, so the latest is shown and the others wait. */
export function alertsView() {
  const alert = [...statuses.keys()].flatMap((id) => unseen().filter((each) => each.id === id)).at(-1);
  return html(
    'div',
    { id: 'offscreen-alerts', role: 'status' },
    alert &&
      html(
        'div',
        { class: 'offscreen-alert' },
        button([html('bdi', {}, alert.text), html('span', {}, statuses.get(alert.id))], () =>
          document.querySelector(alert.panel)?.scrollIntoView({ block: 'end' }),
        ),
        button('×', () => markSeen(alert), { class: 'close', 'aria-label': t('dismiss') }),
      ),
  );
}
