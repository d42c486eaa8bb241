import { withQuery } from '../api/address.js';
import { pageOf } from '../api/games.js';
import { change } from '../api/http.js';
import { me } from '../api/identity.js';
import { ensurePlayer } from '../api/player.js';
import { t } from '../text/messages.js';
import { navigate } from '../ui/controls.js';
import { showToastOnNextPage } from '../ui/toasts.js';

/**
 * The server's verdict on an archive's own bytes, whose labels may differ from the stored game's.
 * @typedef {Signature & {same: boolean, differs: ('names' | 'title' | 'place' | 'date')[]}} FileVerdict
 */

let hasMadePlayer = false;

/**
 * Has the server read and keep an archive or a score sheet.
 * @param {Blob} file
 * @param {Record<string, unknown>} [parameters]
 * @returns {Promise<import('./sheet.js').ReadSheet & {file: FileVerdict}>} an archive gets `file`, and a sheet the rest
 */
export async function importGame(file, parameters = {}) {
  hasMadePlayer ||= !me();
  await ensurePlayer();
  return change(withQuery('/v1/games/import', parameters), file);
}

/** @param {Game} game */
export function goToImported(game) {
  if (hasMadePlayer) showToastOnNextPage(t('import_made_player', { name: me()?.name }));
  hasMadePlayer = false;
  return navigate(pageOf(game));
}
