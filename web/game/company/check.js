import { get } from '../../api/http.js';
import { checkRecord } from '../../record/check.js';
import { openDialog } from '../../ui/controls.js';
import { html } from '../../ui/dom.js';

/** @param {import('../table.js').Table} table */
export async function openCheck({ events, ruleset, path }) {
  const checked = [...events];
  const [{ verdict, sentence }, audit] = await Promise.all([
    checkRecord(checked, ruleset),
    get(`${path}/audit`),
  ]);
  const serverSays = audit.problem
    ? `The server’s own audit fails at event ${audit.problem.seq}: ${audit.problem.detail}`
    : 'The server’s own audit finds every move within the rules.';
  openDialog(
    'Check of this game',
    html('h3', {}, 'In your browser'),
    html('p', { class: `finding ${verdict}` }, sentence),
    html('h3', {}, 'On the server'),
    html('p', {}, serverSays),
    html(
      'p',
      { class: 'quiet' },
      'A record can be sound and still not be the one that was played. Keep its latest hash to tie it down:',
    ),
    html('code', {}, checked.at(-1)?.hash),
  );
}
