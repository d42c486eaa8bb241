import { isPrivateServer } from '../api/server.js';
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

/**
 * A house rule is worth naming only where it has been chosen.
 * @param {Ruleset} ruleset
 * @param {Record<string, unknown>} chosen
 */
export const optionsInForce = ({ options }, chosen) =>
  Object.entries(options).filter(([name, option]) => !option.house_rule || chosen[name] !== option.default);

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
    ...optionsInForce(ruleset, options).map(([name, option]) => [
      option.label,
      optionLabel(option, options[name]),
    ]),
    [t('time_for_a_turn'), turn_seconds ? duration(turn_seconds) : t('no_limit')],
    [t('when_time_runs_out'), turn_seconds && timeoutRule(on_timeout)],
    [t('dice'), diceTerm(game)],
    [t('autoplay'), game.autoplay && t('term_autoplay')],
    [t('term_seen'), t(`term_seen_${isPrivateServer() ? 'private_' : ''}${game.visibility}`)],
  ].filter(([, term]) => term);
}
