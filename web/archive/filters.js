import { withQuery } from '../api/address.js';
import { me } from '../api/identity.js';
import { personName } from '../record/names.js';
import { rulesetChoices } from '../ui/rules.js';
import { field, form, optionsOf, select } from '../ui/controls.js';
import { fill, html } from '../ui/dom.js';

/**
 * The choice of games. It lives in the page's address, so that it can be kept and passed on.
 * @param {Ruleset[]} rulesets
 * @param {() => unknown} onChange
 */
export function filterForm(rulesets, onChange) {
  const given = new URLSearchParams(location.search);
  /** @type {Map<string, Person>} */
  const people = new Map();
  const controls = {
    title: html('input', { type: 'search', maxlength: 80, dir: 'auto' }),
    ruleset: html('select', {}, html('option', { value: '' }, 'Any game'), ...rulesetChoices(rulesets)),
    since: html('input', { type: 'date', max: '9999-12-31' }),
    until: html('input', { type: 'date', max: '9999-12-31' }),
    player: select([]),
    creator: select([]),
  };

  /**
   * Offers these people too. There is no list of all players, so the choice grows with what has been seen.
   * @param {(Person | null)[]} seen
   */
  function offer(seen) {
    const known = people.size;
    for (const person of seen) if (person?.name) people.set(person.id, person);
    if (known > 0 && people.size === known) return;
    const all = [...people.values()];
    const choices = all
      .map((person) => [person.id, personName(person, all)])
      .sort((a, b) => a[1].localeCompare(b[1]));
    for (const name of /** @type {const} */ (['player', 'creator'])) {
      const control = controls[name];
      const chosen = (control.length > 0 ? control.value : given.get(name)) ?? '';
      const unnamed = chosen && !people.has(chosen) ? [[chosen, 'The one in the link']] : [];
      fill(control, ...optionsOf([['', 'Anyone'], ...unnamed, ...choices]));
      control.value = chosen;
    }
  }

  const read = () =>
    Object.fromEntries(Object.entries(controls).map(([name, { value }]) => [name, value.trim()]));

  function apply() {
    const address = withQuery(location.pathname, read());
    if (address === location.pathname + location.search) return;
    history.replaceState(null, '', address);
    return onChange();
  }

  offer([me()]);
  for (const [name, control] of Object.entries(controls)) control.value = given.get(name) ?? '';
  const element = form(
    'card pairs filters',
    apply,
    field('Title', controls.title),
    field('Game', controls.ruleset),
    field('From', controls.since),
    field('To', controls.until),
    field('Player', controls.player),
    field('Set up or recorded by', controls.creator),
  );
  element.addEventListener('change', apply);
  return { element, read, offer };
}
