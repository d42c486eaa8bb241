import { createGame, pageOf } from '../api/games.js';
import { readStored, writeStored } from '../api/storage.js';
import { seatIcon } from '../board/pieces.js';
import { sideName } from '../record/names.js';
import { andList } from '../text/format.js';
import { t } from '../text/messages.js';
import { button, navigate } from '../ui/controls.js';
import { confirmFirst } from '../ui/dialogs.js';
import { html } from '../ui/render.js';
import { openResult } from './result.js';
import { pageOfTournament } from './store.js';

/** @import {Table, TournamentStore} from './store.js' */

const FESTIVAL_TABLES_SHOWN = 12;

/** @param {Game} game one kept at a real board does not know its tournament, so its keeper's browser does */
export function tournamentLink(game) {
  const id = game.tournament ?? readStored(`tournament-of:${game.id}`);
  return id && html('a', { class: 'card', href: pageOfTournament({ id }) }, t('tournament'));
}

/**
 * @param {TournamentStore} store
 * @param {Table} table
 */
async function keepEveryMove(store, { id, seats }) {
  const { ruleset, options, title, place, date, visibility } = store.tournament;
  const game = await createGame({
    ruleset,
    options: 'players' in options ? { ...options, players: seats.length } : options,
    seats: seats.map(() => 'me'),
    dice_source: 'manual',
    first_seat: 0,
    visibility,
    details: { title, place, date, names: seats.map(store.nameOf) },
  });
  await store.change('PUT', `/tables/${id}`, { game: game.id });
  writeStored(`tournament-of:${game.id}`, store.tournament.id);
  await navigate(pageOf(game));
}

/**
 * @param {TournamentStore} store
 * @param {Table} table
 */
function tableCard(store, table) {
  const { id, seats, places, game } = table;
  const name = t('table_number', { number: store.numberOf(table) });
  const isMine = seats.includes(Number(store.myEntry?.id));
  const mayEdit = store.isOrganiser && store.tournament.status !== 'cancelled';
  const askToRemove = () =>
    confirmFirst(name, t('table_remove_consequence'), [
      [t('remove'), () => store.change('DELETE', `/tables/${id}`)],
    ]);
  return html(
    'section',
    { key: id, class: isMine ? 'card table mine' : 'card table', 'aria-label': name },
    html('h3', {}, name),
    html(
      'ul',
      { class: 'rows' },
      seats.map((entrant, seat) =>
        html(
          'li',
          {},
          seatIcon(store.ruleset.seats[seat]),
          html('span', { class: 'visually-hidden' }, sideName(store.ruleset.seats[seat])),
          html('span', { class: 'grow' }, html('span', {}, html('bdi', {}, store.nameOf(entrant)))),
          html('b', { class: 'place' }, places?.[seat]),
        ),
      ),
    ),
    html(
      'div',
      { class: 'row controls' },
      game &&
        html('a', { href: pageOf({ id: game }) }, isMine && !places ? t('table_play') : t('table_watch')),
      mayEdit && [
        button(places ? t('result_correct') : t('result_enter'), () => openResult(store, table), {
          class: places || game ? 'plain' : 'primary',
        }),
        !places &&
          !game &&
          button(t('table_keep_moves'), () => keepEveryMove(store, table), { class: 'plain' }),
        store.isFree && button(t('remove'), askToRemove, { class: 'plain' }),
      ],
    ),
  );
}

/**
 * @param {TournamentStore} store
 * @param {Table[]} tables
 */
const cards = (store, tables) =>
  html(
    'div',
    { class: 'tables' },
    tables.map((table) => tableCard(store, table)),
  );

/**
 * @param {TournamentStore} store
 * @param {number} round
 */
function roundView(store, round) {
  const { tables, byes } = store.tournament;
  const resting = byes.filter((bye) => bye.round === round).map(({ entrant }) => store.nameOf(entrant));
  return [
    cards(
      store,
      tables.filter((table) => table.round === round),
    ),
    resting.length > 0 && html('p', {}, t('round_byes', { names: andList(resting), count: resting.length })),
  ];
}

/** @type {Set<number>} what is unfolded; the rest is not drawn, since there may be thousands of tables */
const unfolded = new Set();

/**
 * @param {number} key
 * @param {string} summary
 * @param {() => Child} view
 */
const folded = (key, summary, view) =>
  html(
    'details',
    {
      key,
      class: 'controls',
      toggle: ({ target }) => (target.open ? unfolded.add(key) : unfolded.delete(key)),
    },
    html('summary', {}, summary),
    unfolded.has(key) && view(),
  );

/**
 * The round in play, or a festival's open and latest tables; and the rest folded away.
 * @param {TournamentStore} store
 */
export function tablesView(store) {
  const { round, tables } = store.tournament;
  if (tables.length === 0) return null;
  if (store.isFree) {
    const [open, done] = [false, true].map((hasResult) =>
      tables.filter(({ places }) => Boolean(places) === hasResult).reverse(),
    );
    const earlier = done.slice(FESTIVAL_TABLES_SHOWN);
    return html(
      'div',
      { class: 'stack' },
      html('h2', {}, t('tournament_tables')),
      cards(store, [...open, ...done.slice(0, FESTIVAL_TABLES_SHOWN)]),
      earlier.length > 0 && folded(0, t('tables_earlier'), () => cards(store, earlier)),
    );
  }
  const earlier = Array.from({ length: round - 1 }, (_, index) => round - 1 - index);
  return html(
    'div',
    { class: 'stack' },
    html('h2', {}, t('round_number', { round })),
    roundView(store, round),
    earlier.map((each) => folded(each, t('round_number', { round: each }), () => roundView(store, each))),
  );
}
