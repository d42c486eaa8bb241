import { pathOf } from './games.js';
import { poll } from './poll.js';

/**
 * Calls `refresh` whenever a game may have changed, and never twice at once.
 * @param {() => Game} current the game as it is held now
 * @param {() => Promise<void>} refresh fetches the game and the events not yet held
 */
export async function watchGame(current, refresh) {
  while (current().status !== 'finished') {
    const { version } = await poll(`${pathOf(current())}/events`, current().version);
    if (version !== current().version) await refresh();
  }
}
