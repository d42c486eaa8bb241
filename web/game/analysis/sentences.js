import { seatName, sideName } from '../../record/names.js';
import { playInBrief } from '../../record/sentences.js';
import { percent } from '../../text/format.js';
import { t } from '../../text/messages.js';
import { hadBetter } from '../state/analysis.js';

/**
 * A seat's label, with the name of whoever sits there if that differs.
 * @param {Game} game
 * @param {number} seat
 */
function seatAndName(game, seat) {
  const [side, name] = [sideName(game.seats[seat]), seatName(game, seat)];
  return name === side ? side : t('side_and_name', { side, name });
}

/**
 * How well a seat chose, and how lucky it was.
 * @param {Game} game
 * @param {Analysis['seats'][number]} figures
 */
export function describeSeat(game, { seat, decisions, mean_loss, luck }) {
  const args = {
    who: seatAndName(game, seat),
    loss: percent(mean_loss ?? 0),
    count: decisions,
    luck: percent(Math.abs(luck)),
  };
  if (mean_loss === null)
    return luck < 0 ? t('summary_no_choice_unlucky', args) : t('summary_no_choice_lucky', args);
  return luck < 0 ? t('summary_unlucky', args) : t('summary_lucky', args);
}

/**
 * @param {AnalysedTurn} turn
 * @param {Ruleset} ruleset
 */
export function describeTurn(turn, ruleset) {
  const args = {
    side: sideName(ruleset.seats[turn.seat]),
    played: playInBrief(turn.played, ruleset),
    best: playInBrief(turn.best, ruleset),
    loss: percent(turn.loss),
  };
  if (turn.played.length === 0) return t('analysis_no_play', args);
  return hadBetter(turn) ? t('analysis_had_better', args) : t('analysis_played_well', args);
}
