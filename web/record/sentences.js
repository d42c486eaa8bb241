// Moves, events and results in words. In the catalogue, {side} is a seat's label, such as "Spring".
import { HAND } from '../api/games.js';
import { andList, commaList } from '../text/format.js';
import { hasMessage, t } from '../text/messages.js';
import { sideName } from './names.js';
import { isEndless } from './ruleset.js';

/** Where a bot stands in for a late player, this many missed turns in a row forfeit the game. */
export const MISSES_TO_FORFEIT = 3;

/**
 * Points in their order, by unbroken stretches: "1 to 6 and 19 to 24".
 * @param {number[]} points
 */
export function pointRanges(points) {
  /** @param {number} index */
  const breaksAt = (index) => Math.abs(points[index] - points[index - 1]) !== 1;
  const lasts = points.filter((_, index) => breaksAt(index + 1));
  return andList(
    points
      .filter((_, index) => breaksAt(index))
      .map((first, index) => t('point_range', { first, last: lasts[index] })),
  );
}

/**
 * @param {{seat: number, count: number}} counters
 * @param {Ruleset} ruleset
 */
export const countersOf = ({ seat, count }, { seats }) =>
  t('counters_of_side', { count, side: sideName(seats[seat]) });

/**
 * A move as a button's label: "Enter on 4".
 * @param {Move} move
 * @param {Ruleset} ruleset
 */
export function moveName({ from, to, captured }, ruleset) {
  if (to === ruleset.board.off) return t('move_take_off', { from });
  if (captured.length > 0) return t('move_capture', { to });
  if (from !== HAND) return t('move_along', { from, to });
  return ruleset.traits.piles ? t('move_lower', { to }) : t('move_enter', { to });
}

/**
 * @param {Move} move
 * @param {number} seat
 * @param {Ruleset} ruleset
 */
export function describeMove({ from, to, captured }, seat, ruleset) {
  const victims = andList(captured.map((victim) => countersOf(victim, ruleset)));
  const args = { side: sideName(ruleset.seats[seat]), from, to, victims };
  if (to === ruleset.board.off) return t('event_takes_off', args);
  if (ruleset.traits.piles) return t('event_lowers', args);
  const enters = from === HAND;
  if (!victims) return enters ? t('event_enters', args) : t('event_moves', args);
  if (isEndless(ruleset))
    return enters ? t('event_enters_and_removes', args) : t('event_moves_and_removes', args);
  return enters ? t('event_enters_and_captures', args) : t('event_moves_and_captures', args);
}

/**
 * Several moves in few words: "hand to 4, 5 to 9 (capture)".
 * @param {Move[]} moves
 * @param {Ruleset} ruleset
 */
export function playInBrief(moves, ruleset) {
  /** @param {Move} move */
  function brief({ from, to, captured }) {
    const [args, captures] = [{ from, to }, captured.length > 0];
    if (to === ruleset.board.off) return t('brief_off', args);
    if (from !== HAND) return captures ? t('brief_capture', args) : t('brief_move', args);
    if (ruleset.traits.piles) return t('brief_lower', args);
    return captures ? t('brief_enter_capture', args) : t('brief_enter', args);
  }
  return commaList(moves.map(brief));
}

/**
 * @param {Pick<Result, 'reason' | 'winner'>} result
 * @param {Side[]} sides
 */
export function describeResult({ reason, winner }, sides) {
  if (winner === null)
    return hasMessage(`no_winner_${reason}`) ? t(`no_winner_${reason}`) : t('result_drawn');
  const args = { side: sideName(sides[winner]), rival: sideName(sides[(winner + 1) % sides.length]) };
  return hasMessage(`wins_by_${reason}`) ? t(`wins_by_${reason}`, args) : t('result_wins', args);
}

/**
 * @param {number[]} dice a whole throw
 * @param {Ruleset} ruleset
 */
export const earnsThrow = (dice, { traits }) => traits.throws_again && new Set(dice).size === 1;

/**
 * @param {GameEvent} undone
 * @param {Ruleset} ruleset
 */
function describeTakeBack(undone, ruleset) {
  const side = 'seat' in undone ? sideName(ruleset.seats[undone.seat]) : '';
  if (undone.type === 'dice_rolled') return t('event_throw_taken_back', { side, dice: andList(undone.dice) });
  if (undone.type === 'moved')
    return t('event_move_taken_back', { side, move: playInBrief([undone], ruleset) });
  return t('event_taken_back');
}

/**
 * @param {GameEvent} event
 * @param {{game: Game, ruleset: Ruleset, events: GameEvent[]}} record
 * @returns {string} empty for an event that this client does not know
 */
export function describeEvent(event, { game, ruleset, events }) {
  const sides = ruleset.seats;
  const thrown = 'dice' in event ? event.dice : [];
  const args = {
    side: 'seat' in event ? sideName(sides[event.seat]) : '',
    dice: andList(thrown),
    count: thrown.length,
  };
  switch (event.type) {
    case 'game_created':
      return t('event_created');
    case 'seat_taken':
      return event.bot ? t('event_bot_sits', args) : t('event_player_sits', args);
    case 'seat_freed':
      return t('event_seat_freed', args);
    case 'game_started': {
      const [side, die] = [sideName(sides[event.first_seat]), event.opening.at(-1)?.[event.first_seat]];
      return die ? t('event_throws_highest', { side, die }) : t('event_begins', { side });
    }
    case 'dice_rolled':
      return earnsThrow(thrown, ruleset) ? t('event_rolls_alike', args) : t('event_rolls', args);
    case 'moved':
      return describeMove(event, event.seat, ruleset);
    case 'dice_passed':
      return t('event_dice_passed', { ...args, rival: sideName(sides[event.to_seat]) });
    case 'dice_lapsed':
      return t('event_dice_lapsed', args);
    case 'taken_back':
      return describeTakeBack(events[event.undone - 1], ruleset);
    case 'timed_out':
      if (game.on_timeout !== 'bot') return t('event_timed_out', args);
      return events[event.seq]?.type === 'seat_left'
        ? t('event_timed_out_again', args)
        : t('event_bot_stands_in', args);
    case 'seat_left':
      return hasMessage(`seat_left_${event.reason}`)
        ? t(`seat_left_${event.reason}`, args)
        : t('event_leaves', args);
    case 'game_finished':
      return describeResult(event, sides);
    default:
      return '';
  }
}

/**
 * Whether an event is highlighted, and stays longer on view.
 * @param {GameEvent} event
 * @param {Ruleset} ruleset
 */
export function isNotable(event, ruleset) {
  if (event.type === 'dice_rolled') return earnsThrow(event.dice, ruleset);
  if (event.type === 'moved') return event.captured.length > 0;
  return ['dice_passed', 'dice_lapsed', 'taken_back', 'timed_out', 'seat_left'].includes(event.type);
}
