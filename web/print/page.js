import { loadRuleset } from '../api/games.js';
import { Board } from '../board/board.js';
import { seatIcon } from '../board/pieces.js';
import { commonStart } from '../record/course.js';
import { optionLabel } from '../record/terms.js';
import { spans } from '../record/words.js';
import { button, field, select } from '../ui/controls.js';
import { fill, html } from '../ui/dom.js';
import { equipment } from '../ui/rules.js';
import { setTitle } from '../ui/title.js';
import { blankSheet } from './sheet.js';

/**
 * The board to play on, with its start drawn faintly, and the rules beneath it.
 * @param {Ruleset} ruleset
 * @param {Record<string, unknown>} options
 */
function boardLeaf(ruleset, options) {
  const { seats, start_positions } = ruleset;
  const board = new Board(ruleset);
  board.show({ position: start_positions[0], seat: 0, dice: [] });
  board.element.setAttribute('role', 'img');
  board.element.setAttribute('aria-label', 'The board, as it is set out');
  const chosen = Object.entries(ruleset.options).map(
    ([name, option]) => ` ${option.label}: ${optionLabel(option, options[name])}.`,
  );
  const ways = seats.map((course) =>
    html(
      'li',
      {},
      seatIcon(course),
      `${course.label} ${ruleset.traits.travels ? 'goes' : 'uses'} ${spans(course.track)}`,
    ),
  );
  return html(
    'section',
    { class: 'leaf' },
    html('h1', {}, ruleset.name),
    html(
      'p',
      { class: 'quiet' },
      `${equipment(ruleset)}.`,
      ...chosen,
      ruleset.reconstruction && ' A reconstruction.',
    ),
    board.element,
    html('ul', { class: 'ways' }, ...ways),
    html(
      'div',
      { class: 'rules-in-brief' },
      !commonStart(ruleset) && html('p', {}, `The start is drawn for ${seats[0].label} to begin.`),
      ...ruleset.rules.map((paragraph) => html('p', {}, paragraph)),
    ),
  );
}

/**
 * A choice for each option, which draws the leaves anew.
 * @param {Ruleset} ruleset
 * @param {Record<string, unknown>} options
 */
const optionFields = (ruleset, options) =>
  Object.entries(ruleset.options).map(([name, option]) => {
    const control = select(
      option.values.map((value) => [String(value), optionLabel(option, value)]),
      String(options[name]),
    );
    control.addEventListener('change', () => {
      const query = new URLSearchParams(location.search);
      query.set(name, control.value);
      location.replace(`?${query}`);
    });
    return field(option.label, control);
  });

/**
 * Two leaves of paper, which are all that a table needs besides counters and dice.
 * @param {HTMLElement} main
 * @param {string} id of a ruleset
 * @param {Record<string, string>} asked options, as the address has them
 */
export async function showPrint(main, id, asked) {
  const ruleset = await loadRuleset(id, asked);
  const options = Object.fromEntries(
    Object.entries(ruleset.options).map(([name, option]) => [
      name,
      option.values.find((value) => String(value) === asked[name]) ?? option.default,
    ]),
  );
  setTitle(`${ruleset.name}, to print`);
  const controls = html(
    'div',
    { class: 'card stack print-controls' },
    html(
      'p',
      {},
      'Two pages: a board with the rules, and a score sheet. Coins or buttons will do for counters.',
    ),
    html('div', { class: 'pairs' }, ...optionFields(ruleset, options)),
    button('Print', () => print(), { class: 'primary' }),
  );
  fill(
    main,
    html('div', { class: 'print' }, controls, boardLeaf(ruleset, options), blankSheet(ruleset, options)),
  );
}
