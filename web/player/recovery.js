import { recoveryLink } from '../api/devices.js';
import { me } from '../api/identity.js';
import { keep, recall } from '../api/storage.js';
import { button, openDialog, saveFile, shareableLink } from '../ui/controls.js';
import { html } from '../ui/dom.js';

export const wasRecoveryOffered = () => recall('recovery-offered') === me()?.id;

/** @param {Identity | null} player */
export const noteRecoveryOffered = (player) => keep('recovery-offered', player?.id ?? null);

export async function openRecoveryLink() {
  const link = await recoveryLink();
  noteRecoveryOffered(me());
  const save = () =>
    saveFile('tablas-recovery.txt', `Open this link to play Tablas as ${me()?.name}:\n${link}\n`);
  openDialog(
    'Your recovery link',
    html(
      'p',
      {},
      'Keep it somewhere safe, outside this browser. Whoever opens it plays as you, until you revoke it among your devices.',
    ),
    shareableLink('Recovery link', link),
    html('div', {}, button('Save it as a file', save)),
  );
}
