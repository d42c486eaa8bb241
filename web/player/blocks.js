import { loadBlocked, setBlocked } from '../api/people.js';
import { personName } from '../record/names.js';
import { t } from '../text/messages.js';
import { button } from '../ui/controls.js';
import { html } from '../ui/render.js';
import { loadResource } from '../ui/resource.js';

/**
 * People, each to block or unblock.
 * @param {(blocked: Person[]) => Promise<Person[]> | Person[]} choose whom to list
 * @returns {() => Child} its view
 */
export function blocksSection(choose) {
  const list = loadResource(async () => {
    const blocked = await loadBlocked();
    const people = [...new Map((await choose(blocked)).map((person) => [person.id, person])).values()];
    return people.map((person) => ({
      person,
      name: personName(person, people),
      isBlocked: blocked.some(({ id }) => id === person.id),
    }));
  });

  /** @param {{person: Person, name: string, isBlocked: boolean}} entry */
  const row = ({ person, name, isBlocked }) =>
    html(
      'li',
      { key: person.id },
      html('span', { class: 'grow' }, html('b', {}, html('bdi', {}, name))),
      button(isBlocked ? t('unblock') : t('block'), () => setBlocked(person, !isBlocked).then(list.load), {
        'aria-label': isBlocked ? t('unblock_person', { name }) : t('block_person', { name }),
      }),
    );

  return () =>
    list.view((entries) =>
      entries.length === 0
        ? html('p', { class: 'muted' }, t('blocks_empty'))
        : [
            html('p', { class: 'muted' }, t('blocks_explained')),
            html('ul', { class: 'rows' }, entries.map(row)),
          ],
    );
}
