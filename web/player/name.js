import { identityChanges, me } from '../api/identity.js';
import { GUEST_NAME, noteTyped, typed } from '../api/player.js';
import { serverFacts } from '../api/server.js';
import { field } from '../ui/controls.js';
import { html } from '../ui/dom.js';

/** @param {string} [value] */
export const nameInput = (value) =>
  html('input', { value, placeholder: GUEST_NAME, autocomplete: 'nickname', dir: 'auto' });

/** Asks a newcomer what `ensurePlayer` needs: a name, and the server's code if it has one. */
export function newcomerFields() {
  const name = nameInput();
  const code = html('input', { autocomplete: 'off', autocapitalize: 'off', spellcheck: 'false' });
  const element = html('div', { class: 'stack' }, field('Your name', name));
  element.addEventListener('input', () => noteTyped({ name: name.value, code: code.value }));
  function update() {
    element.hidden = me() !== null;
    ({ name: name.value, code: code.value } = typed());
    if (element.hidden) return;
    serverFacts().then(({ signup }) => {
      if (signup === 'code' && !code.parentNode) element.append(field('This server’s code', code));
    });
  }
  // The home page has these fields, and so has each dialog that opens over it.
  addEventListener('input', ({ target }) => target !== name && target !== code && update());
  identityChanges.addEventListener('change', update);
  update();
  return element;
}
