import { me } from '../api/identity.js';
import { guestName, signUpForm, updateSignUpForm } from '../api/player.js';
import { serverInfo } from '../api/server.js';
import { t } from '../text/messages.js';
import { field, valued } from '../ui/controls.js';
import { html } from '../ui/render.js';
import { Resource } from '../ui/resource.js';

const server = new Resource(serverInfo);

/** @param {import('../ui/render.js').Attributes} attributes */
export const nameField = (attributes) =>
  field(
    t('your_name'),
    html('input', { placeholder: guestName(), autocomplete: 'nickname', dir: 'auto', ...attributes }),
  );

/** @param {import('../ui/render.js').Attributes} attributes */
export const codeInput = (attributes) =>
  html('input', { autocomplete: 'off', autocapitalize: 'off', spellcheck: 'false', ...attributes });

/** Asks somebody without a player for what `ensurePlayer` needs: a name, and the server's code if it has one. */
export function signUpFields() {
  if (me()) return null;
  const typed = signUpForm();
  return html(
    'div',
    { class: 'stack', mounted: server.load },
    nameField(valued(typed.name, (name) => updateSignUpForm({ name }))),
    server.value?.signup === 'code' &&
      field(t('server_code'), codeInput(valued(typed.code, (code) => updateSignUpForm({ code })))),
  );
}
