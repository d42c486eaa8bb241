import { linkTo } from '../api/address.js';
import { mySeats } from '../api/games.js';
import { capitalised } from '../record/words.js';
import {
  button,
  confirmFirst,
  download,
  downloadLink,
  field,
  openDialog,
  select,
  shareableLink,
} from '../ui/controls.js';
import { html } from '../ui/dom.js';
import { openCheck } from './company/check.js';
import { PACES } from './playback.js';

/** @import {Table} from './table.js' */

/** @param {Table} table */
function downloadArchive({ game, path }) {
  const save = () => download(`${path}/export`);
  if (game.result) return save();
  const caveat =
    'Its archive will hold the moves so far, which “tablas verify” can check. ' +
    'Only a finished game’s archive can be opened in a browser.';
  confirmFirst('This game is not over', caveat, [['Download it as it stands', save]]);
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
    const url = linkTo(`/games/${table.game.id}`, { at: String(playback.cursor) });
    openDialog('Link to this moment', shareableLink('Anyone with this link can watch', url));
  };
  const resign = button('Resign', () => askToResign(table), { class: 'plain' });
  const element = html(
    'section',
    { class: 'tools', 'aria-label': 'More' },
    field('Pace', pace),
    button('Check this game', () => openCheck(table), { class: 'plain' }),
    button('Link to this moment', shareMoment, { class: 'plain' }),
    downloadLink('Download archive', `${table.path}/export`, () => downloadArchive(table)),
    downloadLink('Score sheet', `${table.path}/export?format=text`),
    resign,
  );
  function update() {
    element.hidden = table.game.status === 'waiting';
    resign.hidden = seatsInPlay(table.game).length === 0;
  }
  return { element, update };
}
