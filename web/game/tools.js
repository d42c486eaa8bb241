import { mySeats, pageOf } from '../api/games.js';
import { get } from '../api/http.js';
import { checkRecord } from '../record/check.js';
import { capitalised } from '../record/words.js';
import { button, confirmFirst, field, openDialog, select, shareableLink } from '../ui/controls.js';
import { html } from '../ui/dom.js';
import { PACES } from './playback.js';

/** @import {Table} from './table.js' */

/** @param {Table} table */
async function openCheck({ events, ruleset, path }) {
  const checked = [...events];
  const [{ verdict, sentence }, audit] = await Promise.all([
    checkRecord(checked, ruleset.dice.faces),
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

/** @param {Game} game */
const seatsInPlay = (game) =>
  game.status === 'active' ? mySeats(game).filter(({ status }) => status === 'playing') : [];

/** @param {Table} table */
function askToResign(table) {
  confirmFirst(
    'Resign?',
    'Your counters leave the board and you cannot come back into this game.',
    seatsInPlay(table.game).map(({ seat, label }) => [
      `Resign as ${label}`,
      () => table.act('resign', { seat }),
    ]),
  );
}

/**
 * What one may do with a game besides playing it.
 * @param {import('./scene.js').Sitting} sitting
 */
export function toolsPanel({ table, playback }) {
  const pace = select(
    Object.keys(PACES).map((name) => [name, capitalised(name)]),
    playback.pace,
  );
  pace.addEventListener('change', () => playback.setPace(/** @type {keyof typeof PACES} */ (pace.value)));
  const shareMoment = () => {
    const url = `${location.origin}${pageOf(table.game)}#at=${playback.cursor}`;
    openDialog('Link to this moment', shareableLink('Anyone with this link can watch', url));
  };
  const resign = button('Resign', () => askToResign(table), { class: 'plain' });
  const element = html(
    'section',
    { class: 'tools', 'aria-label': 'More' },
    field('Pace', pace),
    button('Check this game', () => openCheck(table), { class: 'plain' }),
    button('Link to this moment', shareMoment, { class: 'plain' }),
    html('a', { href: `${table.path}/export`, download: true }, 'Download archive'),
    html('a', { href: `${table.path}/export?format=text`, download: true }, 'Transcript'),
    resign,
  );
  function update() {
    element.hidden = table.game.status === 'waiting';
    resign.hidden = seatsInPlay(table.game).length === 0;
  }
  return { element, update };
}
