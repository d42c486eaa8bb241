import { HAND, mySeats } from '../api/games.js';
import { secondsUntil } from '../api/http.js';
import { seatName } from '../record/names.js';
import { momentInWords } from '../record/terms.js';
import { earnsThrow, isNotable, playInBrief, tell } from '../record/words.js';
import { myAction } from './scene.js';

/** @import {Sitting} from './scene.js' */

/**
 * What has just happened, or the moves that the player has laid out.
 * @param {Sitting} sitting
 */
export function news(sitting) {
  const { table, playback, draft } = sitting;
  if (myAction(sitting) && draft.moves.length > 0)
    return { text: `Laid out: ${playInBrief(draft.moves, table.ruleset)}.`, notable: false };
  return { text: tell(playback.event, table), notable: isNotable(playback.event, table.ruleset) };
}

/**
 * @param {Sitting} sitting
 * @returns {string} how to go on, for someone who has never played
 */
function moveAdvice({ table, draft }) {
  const { view, selected, barred, choices } = draft;
  if (view.complete) return view.dice.length > 0 ? '' : 'Confirm your turn, or undo.';
  if (table.ruleset.traits.piles)
    return selected === HAND
      ? 'Tap a lit pile to lower its top counter.'
      : 'Tap a ringed counter to take it off.';
  if (selected === null) return 'Tap a ringed counter to see where it can go.';
  if (barred.length > 0) return 'Tap a lit place to move, or a cross to learn why not.';
  if (choices.some(({ captured }) => captured.length > 0))
    return 'Tap a lit place. On a red one you capture.';
  return selected === HAND ? 'Tap a lit point to bring a counter in.' : 'Tap a lit place to move there.';
}

/**
 * Whose turn it is, and what to do about it.
 * @param {Sitting} sitting
 * @returns {{headline: string, advice: string}}
 */
export function prompt(sitting) {
  const { table, playback } = sitting;
  const { game, frames } = table;
  const { turn, seats } = game;
  const frame = frames[playback.cursor];
  if (playback.mode !== 'live')
    return {
      headline:
        frame.turn > 0 ? `Turn ${frame.turn} of ${frames[playback.end].turn}` : 'Before the first turn',
      advice: '',
    };
  if (!playback.atPresent || !turn)
    return {
      headline: frame.seat === null ? 'Setting out' : `${seats[frame.seat].label} is playing`,
      advice: '',
    };

  const seat = seats[turn.seat];
  const action = myAction(sitting);
  if (!action) {
    const away =
      seat.away_until && secondsUntil(seat.away_until) > 0
        ? `, who is away until ${momentInWords(seat.away_until)}`
        : '';
    const advice = `Waiting for ${seatName(game, turn.seat)}${away}.${mySeats(game).length > 0 ? '' : ' You are watching.'}`;
    return { headline: `${seat.label} to ${turn.action}`, advice };
  }
  const name = game.details?.names?.[turn.seat];
  const addressed = name ? `${name} (${seat.label})` : seat.label;
  const headline = `${turn.roller === turn.seat ? 'Your turn' : 'Dice passed to you'}, ${addressed}`;
  if (action === 'move') return { headline, advice: moveAdvice(sitting) };
  if (
    frame.roll?.seat === turn.seat &&
    earnsThrow(
      frame.dice.map(({ value }) => value),
      table.ruleset,
    )
  )
    return {
      headline: `Throw again, ${addressed}`,
      advice: 'Your dice were all alike, which earns another throw.',
    };
  if (game.dice_source === 'manual') return { headline, advice: 'Throw your dice, and tap what they show.' };
  const showWay = turn.number <= seats.length && table.ruleset.traits.travels;
  return { headline, advice: showWay ? 'Roll the dice. The bold arrow shows your way.' : 'Roll the dice.' };
}
