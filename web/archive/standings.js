import { gather } from '../api/http.js';
import { personName } from '../record/names.js';
import { button } from '../ui/controls.js';
import { fill, html } from '../ui/dom.js';

/** @typedef {{player: string | null, name: string, games: number, wins: number, mean_place: number | null}} Standing */

const PAGE = 20;
const COUNTED =
  'Public games between people count, from the usual start and with the server’s dice. ' +
  'Choose who recorded them to count games at a real board too, by name.';

/**
 * @param {() => string} path
 * @param {(people: Person[]) => void} onSeen
 */
export function standingsTable(path, onSeen) {
  let shown = PAGE;
  let latest = 0;
  const showMore = () => {
    shown += 2 * PAGE;
    return refresh();
  };
  const body = html('tbody');
  const headings = ['Player', 'Games', 'Wins', 'Mean place'].map((text) =>
    html('th', { scope: 'col' }, text),
  );
  const table = html(
    'table',
    { class: 'standings', hidden: true },
    html('thead', {}, html('tr', {}, ...headings)),
    body,
  );
  const more = button('Show more', showMore, { class: 'plain', hidden: true });
  const element = html(
    'section',
    { class: 'card list', 'aria-label': 'Standings' },
    html('h2', {}, 'Standings'),
    table,
    more,
    html('p', { class: 'quiet' }, COUNTED),
  );

  async function refresh() {
    const asking = ++latest;
    /** @type {Standing[]} */
    const standings = await gather(path(), 'standings', shown + 1);
    if (asking !== latest) return;
    const people = standings.flatMap(({ player, name }) => (player ? [{ id: player, name }] : []));
    /** @param {Standing} standing */
    const row = ({ player, name, games, wins, mean_place }) =>
      html(
        'tr',
        {},
        html(
          'th',
          { scope: 'row' },
          html('bdi', {}, player ? personName({ id: player, name }, people) : name),
          !player && people.length > 0 && html('small', { class: 'quiet' }, ' at a board'),
        ),
        ...[games, wins, mean_place?.toFixed(2) ?? '–'].map((figure) => html('td', {}, figure)),
      );
    fill(body, ...standings.slice(0, shown).map(row));
    table.hidden = standings.length === 0;
    more.hidden = standings.length <= shown;
    onSeen(people);
  }
  return { element, refresh };
}
