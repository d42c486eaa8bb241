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

/**
 * Calls `refresh` whenever a game's chat may have grown, and never twice at once.
 * @param {Game} game
 * @param {() => number} latest the seq of the last message held
 * @param {() => Promise<void>} refresh
 * @param {AbortSignal} ended
 */
export async function watchChat(game, latest, refresh, ended) {
  while (!ended.aborted) {
    const { messages } = await poll(`${pathOf(game)}/messages`, latest());
    if (messages.length > 0) await refresh();
  }
}
