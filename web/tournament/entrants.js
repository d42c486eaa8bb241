import { readStored, writeStored } from '../api/storage.js';
import { t } from '../text/messages.js';
import { bound, button, field, form, valued } from '../ui/controls.js';
import { confirmFirst, openDialog } from '../ui/dialogs.js';
import { html } from '../ui/render.js';

/** @import {Entrant, TournamentStore} from './store.js' */

/** @param {string} text a line for each, as copied from a list or a spreadsheet; or one line with commas */
function namesIn(text) {
  const lines = text.trim().split(/[\r\n]+/);
  return (lines.length > 1 ? lines : lines[0].split(/[,;\t]/))
    .map((line) =>
      line
        .replace(/^\s*(\d+[.)\t]|[-•*]\s)/, '')
        .replace(/\t+/g, ' ')
        .replace(/^[\s,;]+|[\s,;]+$/g, ''),
    )
    .filter(Boolean);
}

/** @param {TournamentStore} store */
function namesForm(store) {
  const key = `names:${store.tournament.id}`;
  const text = readStored(key) ?? '';
  const names = namesIn(text);
  const add = () => store.change('POST', '/entrants', { names }).then(() => writeStored(key, null));
  return form(
    'stack',
    add,
    field(
      t('entrants_names'),
      html('textarea', {
        rows: store.tournament.entrants.length > 0 ? 2 : 8,
        required: true,
        ...valued(text, (typed) => writeStored(key, typed || null)),
      }),
    ),
    html(
      'div',
      {},
      html(
        'button',
        {},
        names.length > 0 ? t('entrants_add_count', { count: names.length }) : t('entrants_add'),
      ),
    ),
  );
}

/**
 * @param {TournamentStore} store
 * @param {Entrant} entrant
 */
function openEntrant(store, { id, name, player, withdrawn }) {
  const typed = { name: name ?? '' };
  /** @type {(method: string, body?: object) => () => Promise<void>} */
  const send = (method, body) => () => store.change(method, `/entrants/${id}`, body).then(close);
  /** @returns {Child} */
  const view = () => [
    !player &&
      form(
        'inline',
        send('PATCH', typed),
        field(t('entrant_name'), html('input', { required: true, maxlength: 40, ...bound(typed, 'name') })),
        html('button', {}, t('rename')),
      ),
    html('p', {}, t('entrant_withdraw_explained')),
    html(
      'div',
      { class: 'row' },
      button(
        withdrawn ? t('entrant_return') : t('entrant_withdraw'),
        send('PATCH', { withdrawn: !withdrawn }),
      ),
      !store.tournament.tables.some(({ seats }) => seats.includes(id)) && button(t('remove'), send('DELETE')),
    ),
  ];
  const { close } = openDialog(store.nameOf(id), view);
}

/** @param {TournamentStore} store */
export function entrantsView(store) {
  const { entrants } = store.tournament;
  const { myEntry, isOrganiser, isOpen } = store;
  /** @param {Entrant} entrant */
  function item(entrant) {
    const label = [
      html('bdi', {}, store.nameOf(entrant.id)),
      entrant.withdrawn && html('small', { class: 'muted' }, t('entrant_withdrawn')),
    ];
    return html(
      'li',
      { key: entrant.id },
      isOrganiser ? button(label, () => openEntrant(store, entrant)) : label,
    );
  }
  const askToWithdraw = () =>
    confirmFirst(t('entrant_withdraw_me'), t('entrant_withdraw_me_consequence'), [
      [t('entrant_withdraw'), () => store.change('PATCH', `/entrants/${myEntry?.id}`, { withdrawn: true })],
    ]);
  return html(
    'section',
    { class: 'card stack entrants', 'aria-label': t('entrants') },
    html('h2', {}, t('entrants_count', { count: entrants.length })),
    html('ul', { class: 'row' }, entrants.map(item)),
    isOrganiser && isOpen && !store.isOnline && html('div', { class: 'controls' }, namesForm(store)),
    isOpen &&
      myEntry &&
      !myEntry.withdrawn &&
      html('div', { class: 'controls' }, button(t('entrant_withdraw_me'), askToWithdraw, { class: 'plain' })),
  );
}
