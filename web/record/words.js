import { HAND } from '../api/games.js';
import { isEndless, offOf } from './course.js';

const list = new Intl.ListFormat('en-GB');

/** @param {(string | number)[]} items */
export const listed = (items) => list.format(items.map(String));

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * A length of time, in its largest unit and the next. It is never overstated, since it may be a deadline.
 * @param {number} seconds
 */
export function duration(seconds) {
  const parts = Object.entries({
    day: Math.floor(seconds / 86400),
    hour: Math.floor(seconds / 3600) % 24,
    minute: Math.floor(seconds / 60) % 60,
    second: seconds < 120 ? Math.floor(seconds) % 60 : 0,
  });
  const largest = parts.findIndex(([, count]) => count > 0);
  const said = parts.slice(largest, largest + 2).filter(([, count]) => count > 0);
  return said.map(([unit, count]) => counted(count, unit)).join(' ') || '0 seconds';
}

/**
 * What a move does to the counters that it lands on.
 * @param {Move} move
 * @param {Ruleset} ruleset
 */
function capture({ captured }, ruleset) {
  if (captured.length === 0) return '';
  const victims = listed(
    captured.map(({ seat, count }) => counted(count, `${ruleset.seats[seat].label} counter`)),
  );
  return isEndless(ruleset) ? ` and takes ${victims} out of the game` : ` and sends ${victims} back to hand`;
}

/**
 * A move as something to do: "Enter on 4".
 * @param {Move} move
 * @param {Ruleset} ruleset
 */
export function moveName({ from, to, captured }, ruleset) {
  if (to === offOf(ruleset)) return `Take ${from} off`;
  if (captured.length > 0) return `Capture on ${to}`;
  return from === HAND ? `Enter on ${to}` : `Move ${from} to ${to}`;
}

/**
 * @param {Move} move
 * @param {number} seat
 * @param {Ruleset} ruleset
 */
export function moveSentence(move, seat, ruleset) {
  const { label } = ruleset.seats[seat];
  if (move.to === offOf(ruleset)) return `${label} takes a counter off from ${move.from}.`;
  const step = move.from === HAND ? `enters on ${move.to}` : `moves from ${move.from} to ${move.to}`;
  return `${label} ${step}${capture(move, ruleset)}.`;
}

/**
 * Several moves in few words: "hand to 4, 5 to 9 (capture)".
 * @param {Move[]} moves
 * @param {Ruleset} ruleset
 */
export function playInBrief(moves, ruleset) {
  /** @param {Move} move */
  const brief = ({ from, to, captured }) =>
    to === offOf(ruleset)
      ? `${from} off`
      : `${from === HAND ? 'hand' : from} to ${to}${captured.length > 0 ? ' (capture)' : ''}`;
  return moves.map(brief).join(', ');
}

/**
 * @param {Result} result
 * @param {Side[]} sides
 */
export function resultSentence({ reason, winner }, sides) {
  if (winner === null) return reason === 'cancelled' ? 'The game was cancelled.' : 'The game is drawn.';
  /** @type {Record<string, string>} */
  const how = {
    borne_off: ', with every counter off',
    pairs: ', with the pairs made',
    last_seat: ', as the last at the table',
  };
  return `${sides[winner].label} wins${how[reason] ?? ''}.`;
}

/**
 * @param {GameEvent} event
 * @param {Ruleset} ruleset
 * @returns {string} empty for an event that this client does not know
 */
export function tell(event, ruleset) {
  const sides = ruleset.seats;
  const who = 'seat' in event ? sides[event.seat].label : '';
  switch (event.type) {
    case 'game_created':
      return 'The table is set.';
    case 'seat_taken':
      return `${event.bot ? 'A bot' : 'A player'} sits down as ${who}.`;
    case 'seat_freed':
      return `${who}’s seat is free.`;
    case 'game_started': {
      const highest = event.opening.at(-1)?.[event.first_seat];
      return `${sides[event.first_seat].label}${highest ? ` throws highest, with ${highest}, and` : ''} begins.`;
    }
    case 'dice_rolled':
      return `${who} rolls ${listed(event.dice)}.`;
    case 'moved':
      return moveSentence(event, event.seat, ruleset);
    case 'dice_passed': {
      const passes = event.dice.length > 1 ? 'they pass' : 'it passes';
      return `${who} cannot use the ${listed(event.dice)}, so ${passes} to ${sides[event.to_seat].label}.`;
    }
    case 'dice_lapsed':
      return `${who} cannot use the ${listed(event.dice)}, so ${event.dice.length > 1 ? 'they are' : 'it is'} lost.`;
    case 'timed_out':
      return `${who} runs out of time.`;
    case 'seat_left':
      return `${who} ${event.reason === 'resigned' ? 'resigns' : 'forfeits on time'}.`;
    case 'game_finished':
      return resultSentence(event, sides);
    default:
      return '';
  }
}

/**
 * Whether an event deserves a second look.
 * @param {GameEvent} event
 */
export function isNotable(event) {
  if (event.type === 'moved') return event.captured.length > 0;
  return ['dice_passed', 'dice_lapsed', 'timed_out', 'seat_left'].includes(event.type);
}
