import { withQuery } from '../api/address.js';
import { pageOf } from '../api/games.js';
import { change } from '../api/http.js';
import { me } from '../api/identity.js';
import { ensurePlayer } from '../api/player.js';
import { leaveFor } from '../ui/controls.js';
import { sayOnNextPage } from '../ui/notices.js';

/**
 * Has the server read and keep an archive or a score sheet, and goes to the game.
 * @param {Blob} file
 * @param {Record<string, unknown>} [parameters]
 */
export async function storeAndOpen(file, parameters = {}) {
  if (!me()) {
    const { name } = await ensurePlayer();
    sayOnNextPage(
      `To keep the games that you open, this browser now has a player called ${name}. You can rename it at the top.`,
    );
  }
  await leaveFor(pageOf(await change(withQuery('/v1/games/import', parameters), file)));
}
