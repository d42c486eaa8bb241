import { get } from '../../api/http.js';
import { inPlayersWords } from '../../api/refusals.js';
import { serverFacts } from '../../api/server.js';
import { checkRecord } from '../../record/check.js';
import { openDialog } from '../../ui/controls.js';
import { html } from '../../ui/dom.js';

/**
 * What a signature is worth. Anyone can make a key, so it matters whose it is.
 * @param {{signature: string, signed_by: string | null}} audit
 * @param {string} ownKey this server's
 * @param {Game} game
 */
function signatureSentence({ signature, signed_by }, ownKey, { imported }) {
  const labels = 'The names and details are only labels, which anyone could have written.';
  if (signature === 'failed')
    return `Its signature does not hold: it was changed after it was signed. ${labels}`;
  if (signature !== 'ok')
    return `${imported ? 'The archive had no signature that holds' : 'Nobody has signed it'}. ${labels}`;
  const meaning =
    'held this record under these names. Players choose their own names, and with real dice their throws.';
  return signed_by === ownKey
    ? `This server signed it, which shows that it ${meaning}`
    : `It was signed with a key that is not this server’s. Anyone can make a key: if you know whose it is, it shows that they ${meaning}`;
}

/** @param {import('../table.js').Table} table */
export async function openCheck({ game, events, ruleset, path }) {
  const checked = [...events];
  const [{ verdict, sentence }, audit, { public_key }] = await Promise.all([
    checkRecord(checked, ruleset),
    get(`${path}/audit`),
    serverFacts(),
  ]);
  const serverSays = audit.problem
    ? `The server’s own audit fails. ${inPlayersWords(422, { code: 'invalid_archive', ...audit.problem })}`
    : 'The server’s own audit finds every move within the rules.';
  openDialog(
    'Check of this game',
    html('h3', {}, 'In your browser'),
    html('p', { class: `finding ${verdict}` }, sentence),
    html('h3', {}, 'On the server'),
    html('p', {}, serverSays),
    html('h3', {}, 'Who vouches for it'),
    html(
      'p',
      { class: audit.signature === 'failed' && 'notice' },
      signatureSentence(audit, public_key, game),
    ),
    audit.signature === 'ok' && html('p', { class: 'quiet' }, 'The key: ', html('code', {}, audit.signed_by)),
    html(
      'p',
      { class: 'quiet' },
      'A record can be sound and still not be the one that was played. Keep its latest hash to tie it down:',
    ),
    html('code', {}, checked.at(-1)?.hash),
  );
}
