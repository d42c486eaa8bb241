import { mySeats } from '../api/games.js';
import { html, redraw } from '../ui/dom.js';
import { myAction, shownStatus } from './scene.js';

/**
 * Teaches the game in its first rounds, a paragraph of the server's rules in each. The first says
 * how to win, and stands above the buttons until the player has a move to think about.
 * @param {import('./scene.js').Sitting} sitting
 */
export function tipLine(sitting) {
  const { table, playback } = sitting;
  const element = html('p', { class: 'tip' });
  const { rules, seats } = table.ruleset;

  function update() {
    const { turn } = table.frames[playback.reached];
    const index = Math.floor(Math.max(0, turn - 1) / seats.length);
    const mine = mySeats(table.game).map(({ seat }) => seat);
    const hasMoved = () => table.events.some((event) => event.type === 'moved' && mine.includes(event.seat));
    element.hidden = shownStatus(sitting) !== 'active' || mine.length === 0 || index >= rules.length;
    const hasRoom = myAction(sitting) !== 'move' && table.game.dice_source === 'server';
    element.classList.toggle('leading', !element.hidden && index === 0 && hasRoom && !hasMoved());
    redraw(element, index, () => [html('b', {}, `Tip ${index + 1} of ${rules.length}. `), rules[index]]);
  }
  return { element, update };
}
