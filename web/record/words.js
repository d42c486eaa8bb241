import { HAND, OFF } from '../api/games.js';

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
 * A length of time in its largest fitting unit.
 * @param {number} seconds
 */
export function duration(seconds) {
  const units = Object.entries({ day: 86400, hour: 3600, minute: 60 });
  const [unit, size] = units.find(([, size]) => seconds >= 2 * size || seconds === size) ?? ['second', 1];
  return counted(Math.floor(seconds / size), unit);
}

/** @param {Seat} seat */
export function occupant({ bot, player, status }) {
  if (bot) return `${capitalised(bot)} bot`;
  if (player) return player.name ?? 'Nameless';
  return status === 'open' ? 'Open seat' : 'By invitation';
}

/**
 * @param {Move} move
 * @param {Side[]} sides
 */
function victims({ captured }, sides) {
  return listed(captured.map(({ seat, count }) => counted(count, `${sides[seat].label} counter`)));
}

/**
 * A move as something to do: "Enter on 4".
 * @param {Move} move
 */
export function moveName({ from, to, captured }) {
  if (to === OFF) return `Take ${from} off`;
  if (captured.length > 0) return `Capture on ${to}`;
  return from === HAND ? `Enter on ${to}` : `Move ${from} to ${to}`;
}

/**
 * @param {Move} move
 * @param {number} seat
 * @param {Side[]} sides
 */
export function moveSentence(move, seat, sides) {
  const { label } = sides[seat];
  if (move.to === OFF) return `${label} takes a counter off from ${move.from}.`;
  const step = move.from === HAND ? `enters on ${move.to}` : `moves from ${move.from} to ${move.to}`;
  const capture = move.captured.length > 0 ? ` and sends ${victims(move, sides)} back to hand` : '';
  return `${label} ${step}${capture}.`;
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
 * @param {Side[]} sides
 * @returns {string} empty for an event that this client does not know
 */
export function tell(event, sides) {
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
      return moveSentence(event, event.seat, sides);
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
