import { duration } from '../../record/words.js';
import { button } from '../../ui/controls.js';
import { html } from '../../ui/dom.js';
import { openRules } from '../../ui/rules.js';
import { openTable } from './table-dialog.js';

/** @param {import('../table.js').Table} table */
export function heading(table) {
  const { game, ruleset } = table;
  const facts = [
    game.turn_seconds && `${duration(game.turn_seconds)} a turn`,
    game.dice_source === 'manual' && 'real dice',
    game.imported && 'from an archive',
  ];
  return html(
    'div',
    { class: 'game-head' },
    html('h1', {}, ruleset.name),
    button('Rules', () => openRules(ruleset, game.options), { class: 'plain' }),
    button('Table', () => openTable(table), { class: 'plain' }),
    html('p', { class: 'quiet facts' }, facts.filter(Boolean).join(' · ')),
  );
}
