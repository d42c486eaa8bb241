import { duration } from './words.js';

/**
 * What each `on_timeout` does.
 * @type {Record<string, string>}
 */
export const TIMEOUT_RULES = {
  bot: 'A bot plays that turn, but whoever misses three turns running forfeits.',
  forfeit: 'The player forfeits at once.',
};

/**
 * @param {RulesetOption} option
 * @param {unknown} value
 */
export const optionLabel = (option, value) => option.value_labels[option.values.indexOf(value)];

/** @param {RulesetOption} option */
export const choicesOf = ({ values, value_labels, default: usual }) =>
  value_labels.map((label, index) => (values[index] === usual ? `${label} (default)` : label));

/** @param {string} date a day, which no time zone may shift */
export const dayInWords = (date) =>
  new Date(date).toLocaleDateString(undefined, { dateStyle: 'medium', timeZone: 'UTC' });

/** @param {string} time */
export const momentInWords = (time) =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/**
 * All that a player agrees to by sitting down.
 * @param {Game} game
 * @param {Ruleset} ruleset
 * @returns {[subject: string, term: string][]}
 */
export function termsOf(game, ruleset) {
  const { turn_seconds, on_timeout, options, details } = game;
  const terms = {
    Title: details.title,
    Place: details.place,
    Date: details.date && dayInWords(details.date),
    Start: game.start_position && 'A given position, not the usual start',
    ...Object.fromEntries(
      Object.entries(ruleset.options).map(([name, option]) => [
        option.label,
        optionLabel(option, options[name]),
      ]),
    ),
    'Time for a turn': turn_seconds ? duration(turn_seconds) : 'No limit',
    'When time runs out': turn_seconds && TIMEOUT_RULES[on_timeout],
    Dice: game.dice_source === 'manual' && 'Real ones, which each player throws and enters',
    Autoplay: game.autoplay && 'The server rolls, and plays any turn that leaves no choice',
    Seen: game.visibility === 'public' ? 'By anyone' : 'Only by those who have the link',
  };
  return Object.entries(terms).flatMap(([subject, term]) => (term ? [[subject, term]] : []));
}
