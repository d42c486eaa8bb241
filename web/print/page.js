import { loadRuleset } from '../api/games.js';
import { Board } from '../board/board.js';
import { seatIcon } from '../board/pieces.js';
import { commonStart } from '../record/course.js';
import { optionLabel } from '../record/terms.js';
import { button, field, select } from '../ui/controls.js';
import { fill, html } from '../ui/dom.js';
import { equipment } from '../ui/rules.js';
import { setTitle } from '../ui/title.js';
import { TURNS_ON_A_SHEET, blankSheet } from './sheet.js';

/**
 * The board to play on, with its start drawn faintly, and the rules beneath it.
 * @param {Ruleset} ruleset
 */
function boardLeaf(ruleset) {
  const { seats, start_positions } = ruleset;
  const board = new Board(ruleset);
  board.show({ position: start_positions[0], seat: 0, dice: [] });
  board.element.setAttribute('role', 'img');
  board.element.setAttribute('aria-label', 'The board, as it is set out');
  const chosen = Object.entries(ruleset.options).map(
    ([name, option]) => ` ${option.label}: ${optionLabel(option, ruleset.chosen_options[name])}.`,
  );
  const key = seats.map((side) => html('li', {}, seatIcon(side), side.label));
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
    html('ul', { class: 'key' }, ...key),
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
 */
const optionFields = (ruleset) =>
  Object.entries(ruleset.options).map(([name, option]) => {
    const control = select(
      option.values.map((value) => [String(value), optionLabel(option, value)]),
      String(ruleset.chosen_options[name]),
    );
    control.addEventListener('change', () => {
      const query = new URLSearchParams(location.search);
      query.set(name, control.value);
      location.replace(`?${query}`);
    });
    return field(option.label, control);
  });

/**
 * A link that is passed on gathers other parameters, which the server would refuse.
 * @param {Ruleset} ruleset
 */
const optionsInAddress = ({ options }) =>
  Object.fromEntries(
    [...new URLSearchParams(location.search)].filter(
      ([name, value]) => Object.hasOwn(options, name) && options[name].values.map(String).includes(value),
    ),
  );

/**
 * Two leaves of paper, which are all that a table needs besides counters and dice.
 * @param {HTMLElement} main
 * @param {string} id of a ruleset
 */
export async function showPrint(main, id) {
  const ruleset = await loadRuleset(id, optionsInAddress(await loadRuleset(id, {})));
  setTitle(`${ruleset.name}, to print`);
  const sheets = Math.ceil(ruleset.figures.turns / TURNS_ON_A_SHEET);
  const controls = html(
    'div',
    { class: 'card stack print-controls' },
    html(
      'p',
      {},
      'Two pages: a board with the rules, and a score sheet. Coins or buttons will do for counters. ',
      sheets > 1 && `A usual game fills ${sheets} sheets, so print more of the second page.`,
    ),
    html('div', { class: 'pairs' }, ...optionFields(ruleset)),
    button('Print', () => print(), { class: 'primary' }),
  );
  fill(main, html('div', { class: 'print' }, controls, boardLeaf(ruleset), blankSheet(ruleset)));
}
