import { choicesOf, optionLabel } from '../record/terms.js';
import { counted, listed } from '../record/words.js';
import { openDialog } from './controls.js';
import { html } from './dom.js';

/** @param {Ruleset} ruleset */
export const equipment = ({ seats, counters, dice }) =>
  `${counted(seats.length, 'player')} · ${counters} counters each · ${dice.count} dice of ${dice.faces} sides`;

/**
 * The rules, in the server's words.
 * @param {Ruleset} ruleset
 * @param {Record<string, unknown>} [chosen] the options of the game at hand
 */
export function openRules(ruleset, chosen) {
  const options = Object.entries(ruleset.options).flatMap(([name, option]) => [
    html('dt', {}, option.label, chosen && `: ${optionLabel(option, chosen[name])}`),
    html('dd', {}, option.description),
    html('dd', { class: 'quiet' }, `Choices: ${choicesOf(option).join(' · ')}`),
  ]);
  const sources = ruleset.sources.map(({ title, url }) =>
    html('li', {}, url ? html('a', { href: url, rel: 'noreferrer' }, title) : title),
  );
  const otherNames = ruleset.other_names.length > 0 && `Also called ${listed(ruleset.other_names)}.`;
  openDialog(
    ruleset.name,
    html('p', { class: 'quiet' }, `${equipment(ruleset)}. `, otherNames),
    html(
      'div',
      { class: 'stack illuminated' },
      ...ruleset.rules.map((paragraph) => html('p', {}, paragraph)),
    ),
    options.length > 0 && html('h3', {}, chosen ? 'At this table' : 'Options'),
    options.length > 0 && html('dl', {}, ...options),
    html('h3', {}, 'Sources'),
    html('ul', { class: 'sources' }, ...sources),
  );
}
