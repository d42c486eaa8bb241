import { Board, boardView } from '../board/board.js';
import { memo } from '../ui/render.js';

/** Places along a track, and how many counters to put there. */
const SAMPLE_STACKS = [
  [0, 2],
  [2, 1],
  [3, 2],
  [7, 3],
  [10, 1],
];

/**
 * A made-up position, for a game that starts with an empty board.
 * @param {Ruleset} ruleset
 * @returns {Position}
 */
function samplePosition({ seats, counters }) {
  /** @type {Position} */
  const position = { stacks: [], hand: seats.map(() => counters), off: seats.map(() => 0) };
  for (const [place, count] of SAMPLE_STACKS) {
    for (const { seat, track } of seats) {
      const point = track[place + (seat % 2)];
      if (!point || position.stacks.some((stack) => stack.point === point)) continue;
      position.stacks.push({ point, seat, count });
      position.hand[seat] -= count;
    }
  }
  return position;
}

/** @param {Ruleset} ruleset */
export function picture(ruleset) {
  const { count, faces } = ruleset.dice;
  const [start] = ruleset.start_positions;
  const dice = [faces, 3, 5].slice(0, count).map((value) => ({ value, spent: false }));
  return memo(ruleset, [], () =>
    boardView(new Board(ruleset, start.stacks.length > 0 ? start : samplePosition(ruleset)), {
      seat: 0,
      dice,
    }),
  );
}
