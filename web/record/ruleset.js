import { HAND } from '../api/games.js';

// What follows from a Ruleset's board and traits. Nothing in the client asks which ruleset it has.

/**
 * Whether counters go round for ever, and leave only by being captured.
 * @param {Ruleset} ruleset
 */
export const isEndless = ({ traits }) => traits.captures_for_good;

/**
 * Which of the hand and "off" are drawn as a dish for each seat. The hand is not, in a game that never
 * uses it or that stacks it on the points.
 * @param {Ruleset} ruleset
 */
export function dishesOf(ruleset) {
  const { goal, traits, board } = ruleset;
  const bearsOff = goal !== 'pairs' && !isEndless(ruleset);
  return [...(traits.hand && !traits.piles ? [HAND] : []), ...(bearsOff ? [board.off] : [])];
}

/**
 * The points that lie before a counter, nearest first.
 * @param {Ruleset} ruleset
 * @param {number} seat
 * @param {number} from a point of the seat's track, or HAND
 */
export function pointsAhead(ruleset, seat, from) {
  const { track } = ruleset.seats[seat];
  if (from === HAND) return track;
  const index = track.indexOf(from);
  return [...track.slice(index + 1), ...(isEndless(ruleset) ? track.slice(0, index) : [])];
}

/**
 * @param {Position} position
 * @param {number} seat
 */
export const stacksOf = ({ stacks }, seat) => stacks.filter((stack) => stack.seat === seat);

/**
 * How many dice are thrown, which leaves out a fixed die.
 * @param {Ruleset} ruleset
 */
export const diceThrown = ({ dice, traits }) => dice.count - (traits.fixed_die ? 1 : 0);

/**
 * The start, if it is the same whoever begins.
 * @param {Ruleset} ruleset
 */
export const commonStart = ({ start_positions }) =>
  new Set(start_positions.map((position) => JSON.stringify(position))).size === 1 ? start_positions[0] : null;
