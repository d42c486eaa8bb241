import { HAND } from '../api/games.js';
import { isEndless } from './course.js';

const list = new Intl.ListFormat('en-GB');

/** Where a bot stands in for a late player, this many of their turns in a row put them out. */
export const MISSES_TO_FORFEIT = 3;

/** @type {Record<string, string>} */
const DEPARTURES = {
  resigned: 'resigns',
  timeout: 'forfeits on time',
  absent: 'is put out, having stayed away too long',
  no_counters: 'has no counter left, and is out',
};

/** @type {Record<string, string>} */
const NO_WINNER = {
  cancelled: 'The game was cancelled.',
  abandoned: 'The game was left unfinished, with no winner.',
  manna: 'The game is drawn by manna: neither side can play any number.',
  turn_limit: 'The game is drawn, having reached the limit on turns.',
};

/** @param {(string | number)[]} items */
export const listed = (items) => list.format(items.map(String));

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/**
 * Points in their order, by unbroken stretches: "1 to 6 and 19 to 24".
 * @param {number[]} points
 */
export function spans(points) {
  /** @param {number} index */
  const breaksAt = (index) => Math.abs(points[index] - points[index - 1]) !== 1;
  const lasts = points.filter((_, index) => breaksAt(index + 1));
  return listed(
    points.filter((_, index) => breaksAt(index)).map((first, index) => `${first} to ${lasts[index]}`),
  );
}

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
  if (to === ruleset.board.off) return `Take ${from} off`;
  if (captured.length > 0) return `Capture on ${to}`;
  if (from !== HAND) return `Move ${from} to ${to}`;
  return ruleset.traits.piles ? `Lower on ${to}` : `Enter on ${to}`;
}

/**
 * @param {Move} move
 * @param {number} seat
 * @param {Ruleset} ruleset
 */
export function moveSentence(move, seat, ruleset) {
  const { label } = ruleset.seats[seat];
  if (move.to === ruleset.board.off) return `${label} takes a counter off from ${move.from}.`;
  if (ruleset.traits.piles) return `${label} lowers the counter on ${move.to}.`;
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
    to === ruleset.board.off
      ? `${from} off`
      : `${from === HAND ? (ruleset.traits.piles ? 'pile' : 'hand') : from} to ${to}${captured.length > 0 ? ' (capture)' : ''}`;
  return moves.map(brief).join(', ');
}

/**
 * @param {Pick<Result, 'reason' | 'winner'>} result
 * @param {Side[]} sides
 */
export function resultSentence({ reason, winner }, sides) {
  if (winner === null) return NO_WINNER[reason] ?? 'The game is drawn.';
  const rival = sides[(winner + 1) % sides.length].label;
  /** @type {Record<string, string>} */
  const how = {
    borne_off: ', with every counter off',
    pairs: ', with the pairs made',
    last_seat: ', as the last at the table',
    barata: ` by barata: ${rival} has more counters in hand than points to enter on`,
    failed: `: ${rival} cannot play the whole throw, and so fails`,
  };
  return `${sides[winner].label} wins${how[reason] ?? ''}.`;
}

/**
 * @param {number[]} dice a whole throw
 * @param {Ruleset} ruleset
 */
export const earnsThrow = (dice, { traits }) => traits.throws_again && new Set(dice).size === 1;

/**
 * A throw or a move, as a thing: "Spring’s throw of 3 and 5".
 * @param {GameEvent} event
 * @param {Ruleset} ruleset
 */
function deed(event, ruleset) {
  if (event.type === 'dice_rolled')
    return `${ruleset.seats[event.seat].label}’s throw of ${listed(event.dice)}`;
  if (event.type === 'moved')
    return `${ruleset.seats[event.seat].label}’s move, ${playInBrief([event], ruleset)},`;
  return 'The last step';
}

/**
 * @param {GameEvent} event
 * @param {{game: Game, ruleset: Ruleset, events: GameEvent[]}} record
 * @returns {string} empty for an event that this client does not know
 */
export function tell(event, { game, ruleset, events }) {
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
      return `${who} rolls ${listed(event.dice)}${earnsThrow(event.dice, ruleset) ? ': all alike, which earns another throw' : ''}.`;
    case 'moved':
      return moveSentence(event, event.seat, ruleset);
    case 'dice_passed': {
      const passes = event.dice.length > 1 ? 'they pass' : 'it passes';
      return `${who} cannot use the ${listed(event.dice)}, so ${passes} to ${sides[event.to_seat].label}.`;
    }
    case 'dice_lapsed':
      return `${who} cannot use the ${listed(event.dice)}, so ${event.dice.length > 1 ? 'they are' : 'it is'} lost.`;
    case 'taken_back':
      return `${deed(events[event.undone - 1], ruleset)} is taken back.`;
    case 'timed_out':
      if (game.on_timeout !== 'bot') return `${who} runs out of time.`;
      return events[event.seq]?.type === 'seat_left'
        ? `${who} runs out of time for the third turn running.`
        : `${who} runs out of time, so a bot stands in. Missing three turns running forfeits.`;
    case 'seat_left':
      return `${who} ${DEPARTURES[event.reason] ?? 'leaves the game'}.`;
    case 'game_finished':
      return resultSentence(event, sides);
    default:
      return '';
  }
}

/**
 * Whether an event deserves a second look.
 * @param {GameEvent} event
 * @param {Ruleset} ruleset
 */
export function isNotable(event, ruleset) {
  if (event.type === 'dice_rolled') return earnsThrow(event.dice, ruleset);
  if (event.type === 'moved') return event.captured.length > 0;
  return ['dice_passed', 'dice_lapsed', 'taken_back', 'timed_out', 'seat_left'].includes(event.type);
}
