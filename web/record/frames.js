import { HAND } from '../api/games.js';
import { commonStart, isEndless } from './ruleset.js';

/** @typedef {{value: number, spent: boolean}} Die */

/**
 * What the board shows just after an event.
 * @typedef {object} Frame
 * @property {Position} position
 * @property {number | null} seat who holds the dice
 * @property {Die[]} dice
 * @property {number} turn how many rolls there have been
 * @property {{seat: number, seq: number} | null} roll the latest of them
 * @property {boolean} undoable whether there is a roll or move to take back; none before a resignation can be
 * @property {number[]} captures how many counters each seat has taken
 * @property {number[]} left the seats that are out of the game
 */

/**
 * @param {Ruleset} ruleset
 * @returns {Frame}
 */
export function emptyFrame({ seats, counters }) {
  const position = { stacks: [], hand: seats.map(() => counters), off: seats.map(() => 0) };
  return {
    position,
    seat: null,
    dice: [],
    turn: 0,
    roll: null,
    undoable: false,
    captures: seats.map(() => 0),
    left: [],
  };
}

/**
 * @param {Ruleset} ruleset
 * @param {Position} before
 * @param {number} seat
 * @param {Move} move
 */
export function afterMove(ruleset, before, seat, { from, to, captured }) {
  const position = {
    stacks: before.stacks.map((stack) => ({ ...stack })),
    hand: [...before.hand],
    off: [...before.off],
  };
  /** @param {Stack} change */
  const add = ({ point, seat, count }) => {
    const stack = position.stacks.find((other) => other.point === point && other.seat === seat);
    if (point === HAND) position.hand[seat] += count;
    else if (point === ruleset.board.off) position.off[seat] += count;
    else if (stack) stack.count += count;
    else position.stacks.push({ point, seat, count });
  };
  add({ point: from, seat, count: -1 });
  add({ point: to, seat, count: 1 });
  for (const victim of captured) {
    add({ point: to, seat: victim.seat, count: -victim.count });
    add({ point: isEndless(ruleset) ? ruleset.board.off : HAND, ...victim });
  }
  position.stacks = position.stacks.filter((stack) => stack.count > 0);
  position.stacks.sort((a, b) => a.point - b.point || a.seat - b.seat);
  return position;
}

/**
 * @param {Die[]} dice
 * @param {number} value
 */
export function spend(dice, value) {
  const used = dice.findIndex((die) => !die.spent && die.value === value);
  return dice.map((die, index) => (index === used ? { value, spent: true } : die));
}

/**
 * Applies an event. The event says all that happened, so no rules are needed.
 * @param {GameEvent} event
 * @param {{frames: Frame[], ruleset: Ruleset, givenStart: Position | null}} record its frames so far, by seq
 * @returns {Frame}
 */
export function nextFrame(event, { frames, ruleset, givenStart }) {
  const frame = frames[event.seq - 1];
  switch (event.type) {
    case 'game_created':
      return { ...frame, position: givenStart ?? commonStart(ruleset) ?? frame.position };
    case 'game_started':
      return {
        ...frame,
        position: givenStart ?? ruleset.start_positions[event.first_seat],
        seat: event.first_seat,
      };
    case 'dice_rolled': {
      const dice = event.dice.map((value) => ({ value, spent: false }));
      return {
        ...frame,
        seat: event.seat,
        dice,
        turn: frame.turn + 1,
        roll: { seat: event.seat, seq: event.seq },
        undoable: true,
      };
    }
    case 'moved':
      return {
        ...frame,
        position: afterMove(ruleset, frame.position, event.seat, event),
        dice: spend(frame.dice, event.die),
        undoable: true,
        captures: frame.captures.map((before, seat) =>
          seat === event.seat ? event.captured.reduce((sum, { count }) => sum + count, before) : before,
        ),
      };
    case 'dice_passed':
      return { ...frame, seat: event.to_seat };
    case 'dice_lapsed':
      return { ...frame, dice: event.dice.reduce(spend, frame.dice) };
    case 'seat_left': {
      const stacks = frame.position.stacks.filter((stack) => stack.seat !== event.seat);
      const undoable = frame.undoable && event.reason !== 'resigned';
      const hand = frame.position.hand.map((count, seat) => (seat === event.seat ? 0 : count));
      return {
        ...frame,
        position: { ...frame.position, stacks, hand },
        left: [...frame.left, event.seat],
        undoable,
      };
    }
    case 'taken_back':
      return frames[event.undone - 1];
    case 'game_finished':
      // A throw that loses the game stays on the board.
      return event.reason === 'failed' ? frame : { ...frame, seat: event.winner, dice: [] };
    default:
      return frame;
  }
}
