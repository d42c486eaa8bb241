// The one place where a refusal is put into a player's words. The server writes `detail` for whoever
// holds the API's manual; it is passed on only where it reads as well without one.

/**
 * @typedef {object} Refusal the body of an error answer
 * @property {string} [code]
 * @property {string} [detail]
 * @property {string} [field]
 * @property {string} [reason] why a move is illegal
 * @property {number | null} [seq] the first false event of an archive
 * @property {number | null} [line] of a score sheet
 */

/** Code, a flag, a route, a field's name, a header or a seat's number. */
const JARGON = /`|\s--\w|\/v1\b|\/openapi|\b[a-z]+_[a-z]+\b|Idempotency|JSON|\b[Ss]eat \d|\bnull\b/;

/** @type {Record<string, string>} */
const ALWAYS = {
  unauthorized: 'This device has been signed out.',
  suspended: 'Whoever runs this server has suspended your player. Ask them to restore it.',
  stale_version: 'The game moved on before that arrived, so it was not played.',
  no_free_seat: 'Somebody has just taken that seat.',
  game_not_waiting: 'It is too late for that: the game has begun, or was cancelled.',
  must_roll: 'The dice have not been rolled yet.',
  must_move: 'The dice have already been rolled.',
  nothing_to_undo: 'There is nothing more to take back.',
  too_early: 'They have more time after all, so the game cannot be claimed yet.',
  too_large: 'That is more than the server takes at once.',
  internal: 'The server’s record of this game is damaged. Tell whoever runs it.',
};

/** @type {Record<string, string>} */
const INSTEAD_OF_JARGON = {
  forbidden: 'That is not yours to do at this table.',
  not_found: 'There is no such thing on this server.',
  illegal_move: 'The rules do not allow that move.',
  invalid_archive: 'This file is not a game that Tablas can read.',
};

/**
 * The fields that people type or choose.
 * @type {Record<string, string>}
 */
const FIELD_NAMES = {
  name: 'Your name',
  text: 'A message',
  label: 'A device’s name',
  until: 'The day of your return',
  since: 'The first day',
  title: 'The title',
  place: 'The place',
  date: 'The date',
  names: 'A player’s name',
};

/** @param {string} detail */
const plainPart = (detail) =>
  detail
    .split(/(?<=\.) /)
    .filter((sentence) => !JARGON.test(sentence))
    .join(' ');

/**
 * @param {string} field such as "details.names[2]"
 * @param {string} detail which begins with it
 */
function aboutField(field, detail) {
  const name = FIELD_NAMES[field.replace(/^details\.|\[\d+\]$/g, '')];
  const complaint = plainPart(detail.slice(detail.indexOf(field) + field.length));
  if (name && complaint) return name + complaint;
  if (field.startsWith('seats')) return 'Those players cannot be seated at this table.';
  return 'The server does not accept those settings. Reload the page, and try again.';
}

/**
 * @param {number} seq
 * @param {string} detail
 */
function aboutEvent(seq, detail) {
  if (/unfinished/.test(detail))
    return 'This is the archive of a game that was still being played, and only a finished one can be opened.';
  const what = /hash/.test(detail)
    ? 'was changed after it was written'
    : 'is not what the rules and the dice allow there';
  return `This record cannot be trusted: event ${seq} ${what}.`;
}

/**
 * @param {number} status
 * @param {Refusal} refusal
 */
export function inPlayersWords(status, { code = '', detail = '', field, seq }) {
  if (ALWAYS[code]) return ALWAYS[code];
  if (code === 'invalid_sheet') return detail;
  if (code === 'invalid_field' && field) return aboutField(field, detail);
  if (code === 'invalid_archive' && seq) return aboutEvent(seq, detail);
  if (code === 'rate_limited')
    return detail.replace(/:.*in (\d+) s\.$/, ' in a short time. Try again in $1 s.');
  const isAboutSomething = !JARGON.test(detail.split('. ')[0]);
  return (
    (isAboutSomething && plainPart(detail)) ||
    INSTEAD_OF_JARGON[code] ||
    `The server could not do that (error ${status}).`
  );
}
