import { redeemCode, redeemToken, revoke } from '../api/devices.js';
import { isRefusal } from '../api/http.js';
import { become, me } from '../api/identity.js';
import { button, confirmFirst, field, form, openDialog } from '../ui/controls.js';
import { dropFragment, html } from '../ui/dom.js';
import { noteRecoveryOffered } from './recovery.js';

/**
 * Signs in, but never silently in place of another player.
 * @param {URLSearchParams} fragment with a `link` code or a saved `device` token
 */
async function signIn(fragment) {
  const saved = fragment.get('device')?.replace(/[^!-~]/g, '');
  const { id, identity } = await (saved ? redeemToken(saved) : redeemCode(fragment.get('link') ?? '')).catch(
    (error) => {
      if (!isRefusal(error, 'unauthorized', 'invalid_field')) throw error;
      throw new Error('That link or code no longer signs anyone in. Make a new one on your other device.');
    },
  );
  if (saved) noteRecoveryOffered(identity);
  const current = me();
  if (!current) return become(identity);

  const discardIfUnused = () => me()?.token !== identity.token && revoke(id, identity.token);
  if (current.id === identity.id) return void (await discardIfUnused());
  const consequence = `This browser plays as ${current.name}, and will lose that player’s seats unless another device has them.`;
  const dialog = confirmFirst(`Play as ${identity.name}?`, consequence, [
    ['Switch player', () => become(identity)],
  ]);
  dialog.addEventListener('close', discardIfUnused);
}

export async function followSignInLink() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  if (!fragment.has('link') && !fragment.has('device')) return;
  dropFragment();
  await signIn(fragment);
}

export function openSignIn() {
  const input = html('input', {
    required: true,
    autocomplete: 'off',
    autocapitalize: 'off',
    spellcheck: 'false',
  });
  async function submit() {
    const [code, fragment] = input.value.trim().split('#');
    await signIn(new URLSearchParams(fragment ?? { link: code }));
    dialog.close();
  }
  const dialog = openDialog(
    'Sign in',
    html('p', {}, 'If you are new here, just start a game: there is no password.'),
    html('p', {}, 'If you play here already, make a link on your other device, or use your recovery link.'),
    form('inline', submit, field('Link or code', input), html('button', { class: 'primary' }, 'Sign in')),
  );
}

export const signInButton = () => button('I already play here', openSignIn, { class: 'plain' });
