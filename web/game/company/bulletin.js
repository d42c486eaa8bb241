import { me } from '../../api/identity.js';
import { html, redraw } from '../../ui/dom.js';
import { departures } from './seating.js';

/**
 * What the player should know that is not on the board.
 * @param {import('../scene.js').Sitting} sitting
 */
export function bulletinPanel({ table }) {
  const element = html('div', { class: 'bulletin', role: 'status' });
  function update() {
    const removed = departures(table).some(({ player, how }) => player === me()?.id && how === 'removed');
    redraw(element, removed, () => [
      removed && html('p', { class: 'finding' }, 'The host has removed you from your seat.'),
    ]);
  }
  return { element, update };
}
