import { choicesOf } from '../../record/terms.js';
import { button, field, select } from '../../ui/controls.js';
import { html } from '../../ui/dom.js';
import { openRules } from '../../ui/rules.js';
import { explained, group } from './parts.js';

/**
 * @param {Ruleset} ruleset
 * @returns {import('./parts.js').Part}
 */
export function optionsPart(ruleset) {
  const options = Object.entries(ruleset.options).map(([name, option]) => {
    const choices = choicesOf(option).map((label, index) => [String(index), label]);
    return { name, option, control: select(choices, String(option.values.indexOf(option.default))) };
  });
  const chosen = () =>
    Object.fromEntries(
      options.map(({ name, option, control }) => [name, option.values[control.selectedIndex]]),
    );
  const fields = options.map(({ option, control }) =>
    explained(field(option.label, control), option.description),
  );
  return {
    element: html(
      'div',
      {},
      fields.length > 0 && group('Readings of the rules', ...fields),
      button('Read these rules', () => openRules(ruleset, chosen()), { class: 'plain' }),
    ),
    read: () => ({ options: chosen() }),
  };
}
