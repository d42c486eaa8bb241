import { mySeats, pathOf } from './games.js';
import { updates } from './updates.js';
import { poll } from './poll.js';

/**
 * Gives a function that waits for the next update of one type. It returns at once on its first call, and
 * whenever any have come since its last.
 * @param {string} type
 * @param {(data: any) => boolean | Promise<boolean>} isRelevant
 * @param {AbortSignal} [signal] stops the listening
 */
export function updateWaiter(type, isRelevant, signal) {
  let isPending = true;
  let wake = () => {};
  const notify = () => {
    isPending = true;
    wake();
  };
  updates.addEventListener(
    type,
    async (event) => (await isRelevant(/** @type {CustomEvent} */ (event).detail)) && notify(),
    {
      signal,
    },
  );
  updates.addEventListener('gap', notify, { signal });
  return async () => {
    if (!isPending) await new Promise((resolve) => (wake = () => resolve(undefined)));
    isPending = false;
  };
}

/**
 * Calls `refresh` whenever a game may have changed, and never twice at once. A player hears of it on
 * their stream, and a spectator by a long poll.
 * @param {() => Game} current the game as it is held now
 * @param {() => Promise<void>} refresh fetches the game and the events not yet held
 * @param {(version: number) => Promise<boolean>} isNews whether to heed the stream when it names a version
 */
export async function watchGame(current, refresh, isNews) {
  const nextUpdate = updateWaiter('game', ({ id, version }) => id === current().id && isNews(version));
  for (;;) {
    const game = current();
    if (mySeats(game).length > 0 || game.status === 'finished') await nextUpdate();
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
  const nextUpdate = updateWaiter('message', ({ game }) => game === id, ended);
  for (;;) {
    await nextUpdate();
    await refresh();
  }
}
