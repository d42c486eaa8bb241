import { HAND } from '../api/games.js';

// What a Ruleset says of the places where counters can be.

/**
 * How the API numbers the place beyond the board.
 * @param {Ruleset} ruleset
 */
export const offOf = ({ board }) => board.points + 1;

/**
 * Whether counters go round for ever, and leave only by being captured.
 * @param {Ruleset} ruleset
 */
export const isEndless = ({ goal }) => goal === 'last_seat';

/**
 * Whether the aim is to get every counter off the board.
 * @param {Ruleset} ruleset
 */
export const bearsOff = (ruleset) => ruleset.goal !== 'pairs' && !isEndless(ruleset);

/**
 * Whether counters move from point to point.
 * @param {Ruleset} ruleset
 */
export const travels = ({ goal }) => goal !== 'pairs';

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
