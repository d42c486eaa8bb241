import { identityChanges, me } from '../api/identity.js';
import { ensurePlayer, noteTyped } from '../api/player.js';
import { serverFacts } from '../api/server.js';
import { form } from '../ui/controls.js';
import { fill, html } from '../ui/dom.js';
import { newcomerFields } from './name.js';
import { signInButton } from './sign-in.js';

/** Takes the code for signing up from a link, and leaves the rest of the fragment, such as an invite. */
export function takeCodeFromLink() {
  // A code is the operator's own text, in which a plus sign is likelier than a space.
  const fragment = new URLSearchParams(location.hash.slice(1).replaceAll('+', '%2B'));
  const code = fragment.get('code');
  if (code === null) return;
  if (!me()) noteTyped({ code });
  fragment.delete('code');
  history.replaceState(
    null,
    '',
    `${location.pathname}${location.search}${String(fragment) && `#${fragment}`}`,
  );
}

const gate = () =>
  form(
    'card stack failure',
    ensurePlayer,
    html('h1', {}, 'A private table'),
    html('p', {}, 'This server is for its members. Whoever runs it can give you the code.'),
    newcomerFields(),
    html('button', { class: 'primary' }, 'Join'),
    signInButton(),
  );

/**
 * Resolves once this browser may see the server's games. A private server shows them only to its players.
 * @param {HTMLElement} main
 */
export async function admitted(main) {
  identityChanges.addEventListener(
    'change',
    async () => !me() && (await serverFacts()).private && location.reload(),
  );
  if (me() || !(await serverFacts()).private) return;
  fill(main, gate());
  await new Promise((resolve) => identityChanges.addEventListener('change', resolve, { once: true }));
}
