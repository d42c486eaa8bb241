import { mySeats } from '../api/games.js';
import { stacksOf } from '../record/course.js';
import { listed, resultSentence } from '../record/words.js';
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
export function barataPoints({ traits, seats, dice }, position, seat) {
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
 * What the player should know before going on; empty if nothing.
 * @param {Sitting} sitting
 */
export function warning(sitting) {
  const { table, playback, draft } = sitting;
  const { game, ruleset } = table;
  const action = myAction(sitting);
  const ahead = action === 'move' ? consequence(sitting) : '';
  const mine = mySeats(game).filter(({ seat }) => !action || seat === draft.seat);
  if (!playback.atPresent || !game.turn || mine.length === 0 || (action && draft.view.result)) return ahead;

  const points = barataPoints(ruleset, action ? draft.view.position : game.position, mine[0].seat);
  const where = points.length > 3 ? 'outside your first table' : `on ${points.join(' or ')}`;
  const danger =
    points.length > 0 &&
    `Beware a barata: a capture ${where} would leave you no room to enter, and you would lose.`;
  return [ahead, danger].filter(Boolean).join(' ');
}
