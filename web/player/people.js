import { loadBlocked, loadContacts, setBlocked } from '../api/people.js';
import { personName } from '../record/names.js';
import { button, loaded } from '../ui/controls.js';
import { html } from '../ui/dom.js';

/**
 * People, each to block or unblock.
 * @param {(blocked: Person[]) => Promise<Person[]> | Person[]} choose whom to list
 */
export function blockList(choose) {
  const list = loaded(async () => {
    const blocked = await loadBlocked();
    const people = [...new Map((await choose(blocked)).map((person) => [person.id, person])).values()];
    /** @param {Person} person */
    function row(person) {
      const isBlocked = blocked.some(({ id }) => id === person.id);
      const [name, deed] = [personName(person, people), isBlocked ? 'Unblock' : 'Block'];
      return html(
        'li',
        {},
        html('span', { class: 'grow' }, html('b', {}, html('bdi', {}, name))),
        button(deed, () => setBlocked(person, !isBlocked).then(list.reload), {
          'aria-label': `${deed}: ${name}`,
        }),
      );
    }
    const effect =
      'Someone you block cannot challenge you or sit at your tables, and their chat is hidden. No game ends by it.';
    return [
      html(
        'p',
        { class: 'quiet' },
        people.length > 0 ? effect : 'Those you have played will be listed here.',
      ),
      people.length > 0 && html('ul', { class: 'rows' }, ...people.map(row)),
    ];
  });
  return list.element;
}

export const peopleSection = () => blockList(async (blocked) => [...blocked, ...(await loadContacts())]);
