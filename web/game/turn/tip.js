import { mySeats } from '../../api/games.js';
import { t } from '../../text/messages.js';
import { html } from '../../ui/render.js';
import { myAction, shownStatus } from '../state/state.js';

/**
 * Teaches the game in its first rounds, with one paragraph of the rules a round. The first says
 * how to win, and stands above the buttons until the player has a move to think about.
 * @param {GameState} state
 */
export function tipLine(state) {
  const { game, ruleset, frames, events } = state.store;
  const { rules, seats } = ruleset;
  const index = Math.floor(Math.max(0, frames[state.playback.reached].turn - 1) / seats.length);
  const mine = mySeats(game).map(({ seat }) => seat);
  if (shownStatus(state) !== 'active' || mine.length === 0 || index >= rules.length) return null;
  const hasMoved = events.some((event) => event.type === 'moved' && mine.includes(event.seat));
  const hasRoom = myAction(state) !== 'move' && game.dice_source === 'server';
  return html(
    'p',
    { class: index === 0 && hasRoom && !hasMoved ? 'tip leading' : 'tip' },
    html('b', {}, t('tip_number', { number: index + 1, total: rules.length })),
    ' ',
    rules[index],
  );
}
