import { mySeats, pathOf } from './games.js';
import { news } from './news.js';
import { poll } from './poll.js';

/**
 * Gives a function that waits for news of one kind. News that came meanwhile counts once, and so does
 * whatever came before anybody listened.
 * @param {string} type
 * @param {(data: any) => boolean} matters
 * @param {AbortSignal} [signal] stops the listening
 */
export function awaitingNews(type, matters, signal) {
  let hasNews = true;
  let wake = () => {};
  const ring = () => {
    hasNews = true;
    wake();
  };
  news.addEventListener(type, (event) => matters(/** @type {CustomEvent} */ (event).detail) && ring(), {
    signal,
  });
  news.addEventListener('gap', ring, { signal });
  return async () => {
    if (!hasNews) await new Promise((resolve) => (wake = () => resolve(undefined)));
    hasNews = false;
  };
}

/**
 * Calls `refresh` whenever a game may have changed, and never twice at once. A player hears of it on
 * their stream, and an onlooker by a long poll.
 * @param {() => Game} current the game as it is held now
 * @param {() => Promise<void>} refresh fetches the game and the events not yet held
 */
export async function watchGame(current, refresh) {
  const nextNews = awaitingNews('game', ({ id }) => id === current().id);
  for (;;) {
    const game = current();
    if (mySeats(game).length > 0 || game.status === 'finished') await nextNews();
    else if ((await poll(`${pathOf(game)}/events`, game.version)).version === current().version) continue;
    await refresh();
  }
}

/**
 * Calls `refresh` now and whenever a game's chat may have grown, and never twice at once.
 * @param {Game} game
 * @param {() => Promise<void>} refresh
 * @param {AbortSignal} ended
 */
export async function watchChat({ id }, refresh, ended) {
  const nextNews = awaitingNews('message', ({ game }) => game === id, ended);
  for (;;) {
    await nextNews();
    await refresh();
  }
}
