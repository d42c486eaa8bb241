import { HAND } from '../api/games.js';
import { range } from '../board/geometry.js';
import { dishesOf } from '../record/course.js';
import { html } from '../ui/dom.js';

const COLUMNS = 2;
const ROWS = 30;

export const TURNS_ON_A_SHEET = COLUMNS * ROWS;

/** @param {string} label */
const blank = (label) => html('p', { class: 'blank' }, `${label}:`);

/**
 * How a turn is written, with a move that this board could show.
 * @param {Ruleset} ruleset
 */
function notation(ruleset) {
  const { seats, start_positions, traits, board } = ruleset;
  const [{ track }] = seats;
  const [{ hand, stacks }] = start_positions;
  const from = track.find((point) => stacks.some((stack) => stack.point === point && stack.seat === 0));
  const example = hand[0] > 0 || !from ? `hand/${track[2]}` : `${from}/${track[track.indexOf(from) + 3]}`;
  const dishes = dishesOf(ruleset);
  return [
    `Write the dice with dashes between them, and each move as from/to: a 3 might be “${example}”.`,
    dishes.includes(HAND) && 'A counter that enters comes from “hand”.',
    traits.piles && 'A counter that is lowered comes from “hand”.',
    dishes.includes(board.off) && 'One that leaves the board goes to “off”.',
    traits.passes_dice && 'Moves with passed dice go on the roller’s line.',
    'Typed up line by line, the sheet can be opened in Tablas, which checks and replays it.',
  ]
    .filter(Boolean)
    .join(' ');
}

/**
 * A score sheet to fill in, laid out as Tablas reads one.
 * @param {Ruleset} ruleset
 */
export function blankSheet(ruleset) {
  const chosen = Object.entries(ruleset.chosen_options).filter(
    ([name, value]) => value !== ruleset.options[name].default,
  );
  const headings = ['Turn', 'Who', 'Dice', 'Moves'];
  const column = () =>
    html(
      'table',
      {},
      html('thead', {}, html('tr', {}, ...headings.map((heading) => html('th', {}, heading)))),
      html('tbody', {}, ...range(ROWS).map(() => html('tr', {}, ...headings.map(() => html('td'))))),
    );
  return html(
    'section',
    { class: 'leaf sheet' },
    html('h2', {}, ruleset.name),
    chosen.length > 0 &&
      html('p', {}, `Options: ${chosen.map(([name, value]) => `${name}=${value}`).join(', ')}`),
    html(
      'div',
      { class: 'blanks' },
      ...['Title', 'Place', 'Date', ...ruleset.seats.map(({ label }) => label)].map(blank),
    ),
    html('div', { class: 'turns' }, ...range(COLUMNS).map(column)),
    html('p', { class: 'quiet' }, notation(ruleset)),
  );
}
