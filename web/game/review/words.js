import { seatName } from '../../record/names.js';
import { counted, playInBrief } from '../../record/words.js';
import { hadBetter } from './review.js';

/**
 * A share as a percentage, with a decimal where it is small.
 * @param {number} share
 */
export const percent = (share) => `${(share * 100).toFixed(share > 0 && share < 0.0995 ? 1 : 0)}%`;

/**
 * How well a seat chose, and how the dice treated it.
 * @param {Game} game
 * @param {Analysis['seats'][number]} figures
 */
export function verdict(game, { seat, decisions, mean_loss, luck }) {
  const { label } = game.seats[seat];
  const name = seatName(game, seat);
  const skill =
    mean_loss === null
      ? 'never had a choice'
      : `gave up ${percent(mean_loss)} in winning chances a turn, over ${counted(decisions, 'turn')} with a choice`;
  const fortune = `${luck < 0 ? 'bad luck cost' : 'good luck brought'} ${percent(Math.abs(luck))} in all`;
  return `${name === label ? label : `${label} (${name})`} ${skill}; ${fortune}.`;
}

/**
 * @param {AnalysedTurn} turn
 * @param {Ruleset} ruleset
 */
export function comment(turn, ruleset) {
  const { label } = ruleset.seats[turn.seat];
  if (turn.played.length === 0) return `${label} could play nothing.`;
  const played = `${label} played ${playInBrief(turn.played, ruleset)}`;
  if (!hadBetter(turn)) return `${played}: the bot finds nothing clearly better.`;
  return `${played}. Better by ${percent(turn.loss)}, as the arrows show: ${playInBrief(turn.best, ruleset)}.`;
}
