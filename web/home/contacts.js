import { me } from '../api/identity.js';
import { loadContacts } from '../api/people.js';
import { personName } from '../record/names.js';
import { button } from '../ui/controls.js';
import { html, redraw } from '../ui/dom.js';

/** The rest are offered for each seat of a new game. */
const SHOWN = 6;

/**
 * The people whom the player has played most lately.
 * @param {(rival: Person) => unknown} challenge
 */
export function contactList(challenge) {
  const title = 'People I have played';
  const rows = html('ul', { class: 'rows' });
  const element = html(
    'section',
    { class: 'card list', 'aria-label': title, hidden: true },
    html('h2', {}, title),
    rows,
  );

  async function refresh() {
    const people = me() ? await loadContacts() : [];
    /** @param {Person} person */
    const row = (person) => {
      const name = personName(person, people);
      return html(
        'li',
        {},
        html('span', { class: 'grow' }, html('b', {}, html('bdi', {}, name))),
        button('Challenge', () => challenge(person), { 'aria-label': `Challenge ${name}` }),
      );
    };
    redraw(rows, people, () => people.slice(0, SHOWN).map(row));
    element.hidden = people.length === 0;
  }
  return { element, refresh };
}
