import { withQuery } from '../api/address.js';
import { PLAYED_OUT, loadRulesets } from '../api/games.js';
import { button } from '../ui/controls.js';
import { fill, html } from '../ui/dom.js';
import { report } from '../ui/notices.js';
import { setTitle } from '../ui/title.js';
import { downloadCsv } from './csv.js';
import { filterForm } from './filters.js';
import { gameList } from './list.js';
import { openers } from './opener.js';
import { standingsTable } from './standings.js';

const PAGE = 20;

/** @param {HTMLElement} main */
export async function showArchive(main) {
  const rulesets = await loadRulesets();
  const filters = filterForm(rulesets, refresh);
  const chosenGames = () => ({ ...filters.read(), ...PLAYED_OUT });
  const games = gameList(rulesets, {
    title: 'Games',
    paths: () => [withQuery('/v1/games', chosenGames())],
    whenEmpty: 'No finished public game fits this choice. A title must be given whole.',
    page: PAGE,
  });
  const standings = standingsTable(() => withQuery('/v1/standings', filters.read()), filters.offer);
  games.element.append(
    html(
      'div',
      {},
      button('Download games as CSV', () => downloadCsv('tablas-games.csv', '/v1/games', chosenGames())),
    ),
  );
  standings.element.append(
    html(
      'div',
      {},
      button('Download standings as CSV', () =>
        downloadCsv('tablas-standings.csv', '/v1/standings', filters.read()),
      ),
    ),
  );

  function refresh() {
    const offerPlayers = (/** @type {Game[]} */ found) =>
      filters.offer(found.flatMap(({ seats }) => seats.map(({ player }) => player)));
    Promise.all([games.refresh().then(offerPlayers), standings.refresh()]).catch(report);
  }

  setTitle('Archive');
  fill(
    main,
    html(
      'div',
      { class: 'home archive' },
      html('h1', { class: 'ruled' }, 'The archive'),
      filters.element,
      html('div', { class: 'lists' }, standings.element, games.element),
      openers(),
    ),
  );
  refresh();
}
