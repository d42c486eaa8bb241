import { calendarDate, duration } from '../text/format.js';
import { t } from '../text/messages.js';

/** @param {string} rule a game's `on_timeout` */
export const timeoutRule = (rule) => (rule === 'bot' ? t('timeout_rule_bot') : t('timeout_rule_forfeit'));

/**
 * @param {RulesetOption} option
 * @param {unknown} value
 */
export const optionLabel = (option, value) => option.value_labels[option.values.indexOf(value)];

/** @param {RulesetOption} option */
export const choicesOf = ({ values, value_labels, default: usual }) =>
  value_labels.map((label, index) => (values[index] === usual ? t('option_default', { label }) : label));

/** @param {Game} game */
function diceTerm({ origin, dice_source }) {
  if (origin === 'sheet') return t('term_dice_typed');
  return dice_source === 'manual' && t('term_dice_real');
}

/**
 * All that a player agrees to by sitting down.
 * @param {Game} game
 * @param {Ruleset} ruleset
 */
export function termsOf(game, ruleset) {
  const { turn_seconds, on_timeout, options, details } = game;
  return [
    [t('title'), details.title],
    [t('place'), details.place],
    [t('date'), details.date && calendarDate(details.date)],
    [t('term_start'), game.start_position && t('term_start_given')],
    ...Object.entries(ruleset.options).map(([name, option]) => [
      option.label,
      optionLabel(option, options[name]),
    ]),
    [t('time_for_a_turn'), turn_seconds ? duration(turn_seconds) : t('no_limit')],
    [t('when_time_runs_out'), turn_seconds && timeoutRule(on_timeout)],
    [t('dice'), diceTerm(game)],
    [t('autoplay'), game.autoplay && t('term_autoplay')],
    [t('term_seen'), game.visibility === 'public' ? t('term_seen_public') : t('term_seen_unlisted')],
  ].filter(([, term]) => term);
}
