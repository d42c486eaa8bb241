import { request } from '../api/http.js';
import { me } from '../api/identity.js';
import { readStored, writeStored } from '../api/storage.js';
import { LANGUAGE, LANGUAGES } from '../text/language.js';
import { t } from '../text/messages.js';
import { button } from '../ui/controls.js';
import { openDialog } from '../ui/dialogs.js';
import { svg } from '../ui/render.js';

/** @param {string} language */
const tellServer = (language) => request('PATCH', '/v1/me', { body: { language } });

/** @param {string} code */
async function switchTo(code) {
  if (me()) await tellServer(code);
  writeStored('language', code);
  location.reload();
}

/**
 * Keeps the page and the player's notices in one language. English is what the server has for somebody who
 * never chose, so it overrules only a choice made here.
 * @param {Account | null} account
 */
export async function followLanguageOf(account) {
  if (!account || account.language === LANGUAGE) return;
  if (account.language === 'en' && !readStored('language')) return void (await tellServer(LANGUAGE));
  if (writeStored('language', account.language)) location.reload();
}

/** @param {string} code each language is named in itself */
function choice(code) {
  const name = String(new Intl.DisplayNames(code, { type: 'language' }).of(code));
  const label = name[0].toLocaleUpperCase(code) + name.slice(1);
  return button(label, () => switchTo(code), { lang: code, class: code === LANGUAGE && 'primary' });
}

const globe = () =>
  svg(
    'svg',
    { class: 'globe', viewBox: '0 0 24 24', 'aria-hidden': 'true' },
    svg('path', { d: 'M12 3a9 9 0 1 0 .01 0zM12 3c-5 5-5 13 0 18 5-5 5-13 0-18zM3 12h18' }),
  );

export const languageButton = () =>
  button([globe(), LANGUAGE.toUpperCase()], () => openDialog(t('language'), () => LANGUAGES.map(choice)), {
    class: 'plain language',
    'aria-label': `${t('language')}: ${LANGUAGE.toUpperCase()}`,
  });
