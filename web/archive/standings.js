import { personName } from '../record/names.js';
import { decimal, paragraph } from '../text/format.js';
import { t } from '../text/messages.js';
import { html } from '../ui/render.js';

/** @typedef {{player: string | null, name: string, games: number, wins: number, mean_place: number | null}} Standing */

/**
 * Rows without a player are names that somebody recorded at a real board.
 * @param {Standing[]} standings
 */
export const playersIn = (standings) =>
  standings.flatMap(({ player, name }) => (player ? [{ id: player, name }] : []));

/** @param {Standing[]} standings */
function table(standings) {
  const people = playersIn(standings);
  const headings = [t('player'), t('games'), t('standings_wins'), t('standings_mean_place')];
  /** @param {Standing} standing */
  const row = ({ player, name, games, wins, mean_place }) =>
    html(
      'tr',
      {},
      html(
        'th',
        { scope: 'row' },
        html('bdi', {}, player ? personName({ id: player, name }, people) : name),
        !player && people.length > 0 && [' ', html('small', { class: 'muted' }, t('standings_at_a_board'))],
      ),
      [games, wins, mean_place === null ? '–' : decimal(mean_place, 2)].map((figure) =>
        html('td', {}, figure),
      ),
    );
  return html(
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
    html('tbody', {}, standings.map(row)),
  );
}

/**
 * @param {import('../ui/paged-list.js').PagedList<Standing>} list
 * @param {Child} footer
 */
export const standingsView = (list, footer) =>
  html(
    'section',
    { class: 'card list', 'aria-label': t('standings') },
    html('h2', {}, t('standings')),
    list.view(({ items }) => items.length > 0 && table(items)),
    list.moreButton(),
    html('p', { class: 'muted' }, paragraph(t('standings_counted'), t('standings_real_boards'))),
    footer,
  );
