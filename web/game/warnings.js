import { mySeats } from '../api/games.js';
import { stacksOf } from '../record/course.js';
import { MISSES_TO_FORFEIT, listed, resultSentence } from '../record/words.js';
import { confirmFirst } from '../ui/controls.js';
import { myAction } from './scene.js';

/** @import {Sitting} from './scene.js' */

/**
 * Where a capture would leave a seat more counters in hand than free points to enter on. One taken from
 * the entry table frees its point, and so cannot tip that balance.
 * @param {Ruleset} ruleset
 * @param {Position} position
 * @param {number} seat
 * @returns {number[]} points
 */
function barataPoints({ traits, seats, dice }, position, seat) {
  if (!traits.barata) return [];
  const entry = seats[seat].track.slice(0, dice.faces);
  const own = stacksOf(position, seat);
  const free = entry.filter((point) => !own.some((stack) => stack.point === point));
  if (position.hand[seat] < free.length) return [];
  return own.filter(({ point, count }) => count === 1 && !entry.includes(point)).map(({ point }) => point);
}

/**
 * What confirming the moves that are laid out would bring about.
 * @param {Sitting} sitting
 */
function consequence({ table, draft }) {
  const { seats } = table.ruleset;
  const { result, passes_to, dice, complete } = draft.view;
  if (result) return `This ends the game. ${resultSentence(result, seats)}`;
  if (!complete || dice.length === 0) return '';
  const fate = passes_to === undefined ? 'be lost' : `pass to ${seats[passes_to].label}`;
  return `You have no move for the ${listed(dice)}, so ${dice.length > 1 ? 'they' : 'it'} will ${fate}. Confirm, or undo.`;
}

/**
 * @param {Sitting} sitting
 * @param {Seat} seat
 */
function barataDanger(sitting, { seat }) {
  const { table, draft } = sitting;
  const points = barataPoints(
    table.ruleset,
    myAction(sitting) ? draft.view.position : table.game.position,
    seat,
  );
  if (points.length === 0 || draft.view.result) return '';
  const where = points.length > 3 ? 'outside your first table' : `on ${points.join(' or ')}`;
  return `Beware a barata: a capture ${where} would leave you no room to enter, and you would lose.`;
}

/** @param {Seat} seat */
function missedTurns({ missed }) {
  if (!missed) return '';
  const left = MISSES_TO_FORFEIT - missed;
  return `A bot played your last ${missed > 1 ? `${missed} turns` : 'turn'}. Miss ${left} more in a row, and you forfeit.`;
}

/**
 * What the player should know before going on; empty if nothing.
 * @param {Sitting} sitting
 */
export function warning(sitting) {
  const { table, playback, draft } = sitting;
  const action = myAction(sitting);
  const own = mySeats(table.game).find(
    ({ seat, status }) => status === 'playing' && (!action || seat === draft.seat),
  );
  if (!own || !playback.atPresent || !table.game.turn) return '';
  const foremost = action === 'move' ? consequence(sitting) : missedTurns(own);
  return `${foremost} ${barataDanger(sitting, own)}`.trim();
}

/**
 * What is copied from a real table can be mistyped, and the end of a game cannot be taken back.
 * @param {Sitting} sitting
 * @param {Preview} view what sending would lead to
 * @param {string} subject such as "this throw"
 * @param {() => unknown} send
 */
export function askIfFinal({ table, draft }, { result }, subject, send) {
  if (!result || table.game.dice_source !== 'manual') return send();
  const { version } = table.game;
  const sendIfCurrent = () =>
    table.game.version === version
      ? send()
      : draft.refuse('The game moved on meanwhile, so that was not played.');
  confirmFirst(
    `End the game with ${subject}?`,
    `${resultSentence(result, table.ruleset.seats)} That cannot be taken back.`,
    [['End the game', sendIfCurrent]],
  );
}
