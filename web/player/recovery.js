import { recoveryLink } from '../api/devices.js';
import { me } from '../api/identity.js';
import { readStored, writeStored } from '../api/storage.js';
import { t } from '../text/messages.js';
import { button, shareableLink } from '../ui/controls.js';
import { openDialog } from '../ui/dialogs.js';
import { saveFile } from '../ui/download.js';
import { html } from '../ui/render.js';

export const wasRecoveryOffered = () => readStored('recovery-offered') === me()?.id;

/** @param {Identity | null} player */
export const noteRecoveryOffered = (player) => writeStored('recovery-offered', player?.id ?? null);

export async function openRecoveryLink() {
  const link = await recoveryLink();
  noteRecoveryOffered(me());
  const save = () =>
    saveFile('tablas-recovery.txt', `${t('recovery_file', { name: me()?.name })}\n${link}\n`);
  openDialog(t('recovery_title'), () => [
    html('p', {}, t('recovery_explained')),
    shareableLink(t('recovery_link'), link),
    html('div', {}, button(t('recovery_save'), save)),
  ]);
}
