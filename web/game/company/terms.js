import { termsOf } from '../../record/terms.js';
import { html } from '../../ui/dom.js';

/** @param {import('../table.js').Table} table */
export const termsList = ({ game, ruleset }) =>
  html(
    'dl',
    { class: 'terms' },
    ...termsOf(game, ruleset).flatMap(([subject, term]) => [html('dt', {}, subject), html('dd', {}, term)]),
  );
