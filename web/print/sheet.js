import { HAND } from '../api/games.js';
import { range } from '../board/geometry.js';
import { sideName } from '../record/names.js';
import { dishesOf } from '../record/ruleset.js';
import { paragraph } from '../text/format.js';
import { t } from '../text/messages.js';
import { html } from '../ui/render.js';

const COLUMNS = 2;
const ROWS = 30;

export const TURNS_ON_A_SHEET = COLUMNS * ROWS;

/** @param {string} label */
const blank = (label) => html('p', { class: 'blank' }, t('print_blank', { label }));

/**
 * How a turn is written, with a move that this board could show.
 * @param {Ruleset} ruleset
 */
function notation(ruleset) {
  const { seats, start_positions, traits, board } = ruleset;
  const [{ track }] = seats;
  const [{ hand, stacks }] = start_positions;
  const from = track.find((point) => stacks.some((stack) => stack.point === point && stack.seat === 0));
  const example =
    hand[0] > 0 || !from
      ? t('notation_entry', { point: track[2] })
      : `${from}/${track[track.indexOf(from) + 3]}`;
  const dishes = dishesOf(ruleset);
  return paragraph(
    t('notation_moves', { example }),
    dishes.includes(HAND) && t('notation_enters'),
    traits.piles && t('notation_lowered'),
    dishes.includes(board.off) && t('notation_off'),
    traits.passes_dice && t('notation_passed'),
    t('notation_typing'),
  );
}

/**
 * A score sheet to fill in, laid out as Tablas reads one.
 * @param {Ruleset} ruleset
 */
export function blankSheet(ruleset) {
  const chosen = Object.entries(ruleset.chosen_options).filter(
    ([name, value]) => value !== ruleset.options[name].default,
  );
  const headings = [t('turn'), t('print_who'), t('dice'), t('moves')];
  const column = () =>
    html(
      'table',
      {},
      html('thead', {}, html('tr', {}, ...headings.map((heading) => html('th', {}, heading)))),
      html('tbody', {}, ...range(ROWS).map(() => html('tr', {}, ...headings.map(() => html('td'))))),
    );
  return html(
    'section',
    { class: 'paper sheet' },
    html('h2', {}, ruleset.display_name),
    chosen.length > 0 &&
      html(
        'p',
        {},
        t('print_options', { options: chosen.map(([name, value]) => `${name}=${value}`).join(', ') }),
      ),
    html(
      'div',
      { class: 'blanks' },
      ...[t('title'), t('place'), t('date'), ...ruleset.seats.map(sideName)].map(blank),
    ),
    html('div', { class: 'turns' }, ...range(COLUMNS).map(column)),
    html('p', { class: 'muted' }, notation(ruleset)),
  );
}
