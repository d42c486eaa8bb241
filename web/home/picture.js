import { Board } from '../board/board.js';

/** Places along a track, and how many counters to put there. */
const SCATTERING = [
  [0, 2],
  [2, 1],
  [3, 2],
  [7, 3],
  [10, 1],
];

/**
 * Counters strewn for show, since an empty board says little.
 * @param {Ruleset} ruleset
 * @returns {Position}
 */
function scattered({ seats, counters }) {
  /** @type {Position} */
  const position = { stacks: [], hand: seats.map(() => counters), off: seats.map(() => 0) };
  for (const [place, count] of SCATTERING) {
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
  const board = new Board(ruleset);
  const { count, faces } = ruleset.dice;
  const [start] = ruleset.start_positions;
  const dice = [faces, 3, 5].slice(0, count).map((value) => ({ value, spent: false }));
  board.show({ position: start.stacks.length > 0 ? start : scattered(ruleset), seat: 0, dice });
  return board.element;
}
