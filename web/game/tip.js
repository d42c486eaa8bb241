import { mySeats } from '../api/games.js';
import { html, redraw } from '../ui/dom.js';

const ROUNDS_PER_TIP = 2;

/**
 * Teaches the game in its first rounds, one paragraph of the server's rules at a time.
 * @param {import('./scene.js').Sitting} sitting
 */
export function tipPanel({ table, playback }) {
  const element = html('p', { class: 'tip' });
  const { rules, seats } = table.ruleset;

  function update() {
    const turnsPlayed = Math.max(0, table.frames[playback.reached].turn - 1);
    const index = Math.floor(turnsPlayed / seats.length / ROUNDS_PER_TIP);
    element.hidden =
      table.game.status !== 'active' || mySeats(table.game).length === 0 || index >= rules.length;
    redraw(element, index, () => [
      html('b', {}, `How to play, ${index + 1} of ${rules.length}. `),
      rules[index],
    ]);
  }
  return { element, update };
}
