// The game's page can only speak for the stored game, so what is wrong with a file is said before going there.
import { serverInfo } from '../api/server.js';
import { playersOf } from '../record/names.js';
import { andList } from '../text/format.js';
import { t } from '../text/messages.js';
import { button } from '../ui/controls.js';
import { openDialog } from '../ui/dialogs.js';
import { html } from '../ui/render.js';
import { signatureView } from '../ui/signature.js';
import { goToImported } from './import.js';

/** @import {FileVerdict} from './import.js' */

/** @typedef {{names?: Record<string, string | null>, details?: Partial<Details>}} Labels as an archive has them */

/** A file may hold a text of any length. */
const LONGEST_SHOWN = 200;

/**
 * @param {Labels} labels
 * @param {FileVerdict['differs'][number]} field
 */
function valueOf({ names, details }, field) {
  const values =
    field === 'names'
      ? [...Object.values(names ?? {}), ...Object.values(details?.names ?? {})]
      : [details?.[field]];
  const text = andList(values.flatMap((value) => (value ? [String(value)] : [])));
  return text ? html('bdi', {}, text.slice(0, LONGEST_SHOWN)) : html('i', {}, t('file_value_missing'));
}

/**
 * @param {Game & {file: FileVerdict}} game
 * @param {Labels | null} labels the file's, if this browser could read them
 */
function differences(game, labels) {
  const names = Object.fromEntries(
    playersOf(game).flatMap((player) => (player ? [[player.id, player.name]] : [])),
  );
  return game.file.differs.map((field) => [
    html('h3', {}, t(`file_differs_${field}`)),
    html(
      'dl',
      { class: 'terms' },
      labels && [html('dt', {}, t('file_value')), html('dd', {}, valueOf(labels, field))],
      html('dt', {}, t('file_stored_value')),
      html('dd', {}, valueOf({ names, details: game.details }, field)),
    ),
  ]);
}

/**
 * @param {Game & {file: FileVerdict}} game
 * @param {Labels | null} labels
 */
export async function openFileVerdict(game, labels) {
  const { file } = game;
  const { public_key } = await serverInfo();
  const title = file.signature === 'failed' ? t('file_signature_failed') : t('file_not_the_same');
  openDialog(title, () => [
    signatureView(file, public_key),
    !file.same && html('p', {}, t('file_game_is_stored')),
    differences(game, labels),
    html(
      'div',
      {},
      button(file.same ? t('file_open_anyway') : t('file_open_stored'), () => goToImported(game), {
        class: 'primary',
      }),
    ),
  ]);
}
