import { personName } from '../record/names.js';
import { t } from '../text/messages.js';
import { button } from '../ui/controls.js';
import { html } from '../ui/render.js';

/** The rest are offered for each seat of a new game. */
const SHOWN = 6;

/**
 * @param {Person[]} people those whom the player has played, the latest first
 * @param {(rival: Person) => unknown} challenge
 */
export function contactList(people, challenge) {
  if (people.length === 0) return null;
  /** @param {Person} person */
  function row(person) {
    const name = personName(person, people);
    return html(
      'li',
      { key: person.id },
      html('span', { class: 'grow' }, html('b', {}, html('bdi', {}, name))),
      button(t('challenge'), () => challenge(person), { 'aria-label': t('challenge_person', { name }) }),
    );
  }
  const title = t('contacts');
  return html(
    'section',
    { class: 'card list', 'aria-label': title },
    html('h2', {}, title),
    html('ul', { class: 'rows' }, people.slice(0, SHOWN).map(row)),
  );
}
