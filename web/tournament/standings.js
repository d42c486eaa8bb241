import { downloadCsv } from '../archive/csv.js';
import { shortDecimal } from '../text/format.js';
import { t } from '../text/messages.js';
import { button } from '../ui/controls.js';
import { html } from '../ui/render.js';

/** @param {import('./store.js').TournamentStore} store */
export function standingsView(store) {
  const { standings, entrants } = store.tournament;
  if (!standings.some(({ games }) => games > 0)) return null;
  const gone = new Set(entrants.filter(({ withdrawn }) => withdrawn).map(({ id }) => id));
  const headings = [
    t('player'),
    t('standings_points'),
    t('standings_wins'),
    store.isFree ? t('games') : t('standings_opposition'),
  ];
  const rows = standings.map(({ entrant, rank, points, wins, games, opposition }) =>
    html(
      'tr',
      { key: entrant },
      html(
        'th',
        { scope: 'row' },
        `${rank}. `,
        html('bdi', {}, store.nameOf(entrant)),
        gone.has(entrant) && [' ', html('small', { class: 'muted' }, t('entrant_withdrawn'))],
      ),
      [points, wins, store.isFree ? games : opposition].map((figure) => html('td', {}, shortDecimal(figure))),
    ),
  );
  return html(
    'section',
    { class: 'card list ranking-card', 'aria-label': t('standings') },
    html('h2', {}, t('standings')),
    html(
      'table',
      { class: 'standings' },
      html(
        'thead',
        {},
        html(
          'tr',
          {},
          headings.map((text) => html('th', { scope: 'col' }, text)),
        ),
      ),
      html('tbody', {}, rows),
    ),
    html(
      'p',
      { class: 'muted controls' },
      t('standings_how_points'),
      ' ',
      store.isFree ? t('standings_order_free') : t('standings_order'),
    ),
    html(
      'div',
      { class: 'controls' },
      button(t('csv_standings'), () => downloadCsv('tablas-standings.csv', `${store.path}/standings`)),
    ),
  );
}
