import { addressOf, withQuery } from '../api/address.js';
import { loadRuleset } from '../api/games.js';
import { choicesOf, optionLabel } from '../record/terms.js';
import { counted, listed } from '../record/words.js';
import { choiceGroup, openDialog } from './controls.js';
import { html } from './dom.js';

/** @type {[least: number, words: string][]} */
const LUCK = [
  [0.95, 'all luck'],
  [0.6, 'mostly luck'],
  [0.25, 'luck and skill'],
  [0, 'mostly skill'],
];

/** @param {Ruleset} ruleset */
export const rulesetName = ({ name, reconstruction }) =>
  reconstruction ? `${name} (a reconstruction)` : name;

/** @param {Ruleset} ruleset */
export const equipment = ({ seats, counters, dice }) =>
  `${counted(seats.length, 'player')} · ${counters} counters each · ${dice.count} dice of ${dice.faces} sides`;

/**
 * How many play, for how long, and how much of it is luck.
 * @param {Ruleset} ruleset
 */
export function character({ seats, figures }) {
  const luck = LUCK.find(([least]) => figures.luck >= least)?.[1];
  return `${counted(seats.length, 'player')} · about ${counted(Math.max(1, figures.minutes), 'minute')} · ${luck}`;
}

/**
 * The groups in the order in which they first appear.
 * @param {Ruleset[]} rulesets
 */
export const byGroup = (rulesets) =>
  [...new Map(rulesets.map(({ group }) => [group.id, group])).values()].map((group) => ({
    ...group,
    members: rulesets.filter((ruleset) => ruleset.group.id === group.id),
  }));

/**
 * For a `select`.
 * @param {Ruleset[]} rulesets
 */
export const rulesetChoices = (rulesets) =>
  byGroup(rulesets).map(({ label, members }) =>
    choiceGroup(
      label,
      members.map((ruleset) => [ruleset.id, rulesetName(ruleset)]),
    ),
  );

/**
 * The rules, in the server's words.
 * @param {Ruleset} known
 * @param {Record<string, unknown>} [chosen] the options that the words are to follow
 */
export async function openRules(known, chosen = known.chosen_options) {
  const isKnown = Object.keys(chosen).every((name) => chosen[name] === known.chosen_options[name]);
  const ruleset = isKnown ? known : await loadRuleset(known.id, chosen);
  const options = Object.entries(ruleset.options).flatMap(([name, option]) => [
    html('dt', {}, `${option.label}: ${optionLabel(option, chosen[name])}`),
    html('dd', {}, option.description),
    html('dd', { class: 'quiet' }, `Choices: ${choicesOf(option).join(' · ')}`),
  ]);
  const sources = ruleset.sources.map(({ title, url }) =>
    html('li', {}, url ? html('a', { href: url, rel: 'noreferrer' }, title) : title),
  );
  const otherNames = ruleset.other_names.length > 0 && `Also called ${listed(ruleset.other_names)}. `;
  const printable = withQuery(addressOf(`/print/${ruleset.id}`), chosen);
  openDialog(
    rulesetName(ruleset),
    html('p', { class: 'quiet' }, `${equipment(ruleset)}. `, otherNames, `Folio ${ruleset.folio}.`),
    html(
      'div',
      { class: 'stack illuminated' },
      ...ruleset.rules.map((paragraph) => html('p', {}, paragraph)),
    ),
    html('p', {}, html('a', { href: printable }, 'Print a board and a score sheet')),
    options.length > 0 && html('h3', {}, 'Options'),
    options.length > 0 && html('dl', {}, ...options),
    html('h3', {}, 'Sources'),
    html('ul', { class: 'sources' }, ...sources),
  );
}
