// The one place where a refusal is put into a player's words. The server writes most of its `detail` for
// programmers, so a sentence is chosen by `message_id`, and failing that by `code`.
import { duration } from '../text/format.js';
import { hasMessage, t } from '../text/messages.js';

/**
 * @typedef {object} Refusal the body of an error answer
 * @property {string} [code]
 * @property {string} [message_id]
 * @property {Record<string, any>} [args]
 * @property {string} [detail]
 * @property {number | null} [seq] the first false event of an archive
 * @property {number | null} [line] of a score sheet
 */

/** Every `detail` of these codes is written for players. */
const CODES_FOR_PLAYERS = ['illegal_move', 'invalid_sheet'];

/** The server's other sentences that are. */
const IDS_FOR_PLAYERS = [
  'archive_is_error_answer',
  'archive_not_alone',
  'archive_not_json',
  'archive_without_events',
  'blocked_cannot_challenge',
  'blocked_cannot_sit',
  'claim_against_bot',
  'claim_on_own_turn',
  'claim_with_clock',
  'claim_without_rival',
  'details_fixed',
  'email_code_unknown',
  'email_not_set_up',
  'email_shared_by_too_many',
  'file_empty',
  'file_not_text',
  'game_not_started',
  'game_over',
  'imported_game_read_only',
  'left_the_game',
  'no_analysis_between_people',
  'no_hints_between_people',
  'no_seat_in_game',
  'no_such_entrant',
  'no_such_game',
  'no_such_import',
  'no_such_round',
  'no_such_table',
  'no_such_tournament',
  'not_your_turn',
  'only_creator_may_cancel',
  'only_creator_may_change_details',
  'only_creator_may_free_seat',
  'only_creator_may_seat_bot',
  'rematch_needs_seat',
  'rematch_of_cancelled',
  'rematch_too_early',
  'too_many_analyses_waiting',
  'too_many_seat_changes',
  'undo_after_end',
  'undos_used_up',
  'unlisted_by_operator',
  'unsubscribe_code_unknown',
  'wrong_invite',
];

/**
 * A false event's own fault is in the terms of the log, so a player is told only which kind it is.
 * @param {number} seq
 * @param {boolean} breaksChain
 */
export const describeFalseEvent = (seq, breaksChain) =>
  breaksChain ? t('false_event_altered', { seq }) : t('false_event_illegal', { seq });

/**
 * @param {number} status
 * @param {Refusal} refusal
 */
export function inPlayersWords(status, { code = '', message_id = '', args = {}, detail, seq }) {
  // Such as "names", of "details.names[2]".
  const field = args.field?.replace(/^details\.|\[.*/g, '');
  if (hasMessage(`refused_${message_id}_in_${field}`)) return t(`refused_${message_id}_in_${field}`, args);
  if (hasMessage(`refused_${message_id}`)) return t(`refused_${message_id}`, args);
  if (
    detail &&
    (CODES_FOR_PLAYERS.includes(code) ||
      IDS_FOR_PLAYERS.includes(message_id) ||
      message_id.startsWith('tournament_'))
  )
    return detail;

  if (code === 'invalid_archive' && seq) return describeFalseEvent(seq, message_id === 'audit_hash_differs');
  if (code === 'invalid_field' && field === 'seats') return t('seats_refused');
  if (code === 'rate_limited' && args.seconds) return t('rate_limited_for', { time: duration(args.seconds) });
  return hasMessage(`problem_${code}`) ? t(`problem_${code}`) : t('unknown_problem', { status });
}
