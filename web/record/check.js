import { fromHex, toHex } from '../api/hex.js';
import { andList } from '../text/format.js';
import { t } from '../text/messages.js';

/** @typedef {{verdict: 'passed' | 'failed' | 'unchecked', sentence: string}} CheckResult */

const utf8 = new TextEncoder();

/** @param {BufferSource} bytes */
const sha256 = async (bytes) => toHex(new Uint8Array(await crypto.subtle.digest('SHA-256', bytes)));

/**
 * RFC 8785 for what events hold: ASCII, integers, booleans and null.
 * @param {any} value
 * @returns {string}
 */
function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  if (value === null || typeof value !== 'object') return JSON.stringify(value);
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`)}}`;
}

/**
 * @param {GameEvent[]} events
 * @returns {Promise<string | null>} the first fault
 */
async function chainFault(events) {
  let previous = '';
  for (const [index, { hash, ...fields }] of events.entries()) {
    if (fields.seq !== index + 1) return t('check_event_missing', { seq: index + 1 });
    if (hash !== (await sha256(utf8.encode(previous + canonical(fields)))))
      return t('check_hash_wrong', { seq: fields.seq });
    previous = hash;
  }
  return null;
}

/**
 * @param {CryptoKey} key
 * @param {string} label the seats' entropy and the throw's number
 * @param {number} count
 * @param {number} faces
 */
async function throwDice(key, label, count, faces) {
  const dice = [];
  for (let block = 0; dice.length < count; block++) {
    const bytes = new Uint8Array(await crypto.subtle.sign('HMAC', key, utf8.encode(`${label}:${block}`)));
    for (const byte of bytes) if (byte < 256 - (256 % faces)) dice.push((byte % faces) + 1);
  }
  return dice.slice(0, count);
}

/**
 * Every throw in order, the rounds for who begins included.
 * @param {GameEvent[]} events
 */
function throwsOf(events) {
  return events.flatMap((event) => {
    if (event.type === 'dice_rolled') return [{ seq: event.seq, dice: event.dice, isRoll: true }];
    if (event.type !== 'game_started') return [];
    return event.opening.map((round) => ({
      seq: event.seq,
      dice: round.filter((die) => die > 0),
      isRoll: false,
    }));
  });
}

/**
 * @param {GameEvent[]} events
 * @param {string} commitment
 * @param {string | null} secret
 * @param {Ruleset} ruleset
 * @returns {Promise<string | null>} the first fault
 */
async function diceFault(events, commitment, secret, ruleset) {
  if (!secret) return t('check_secret_withheld');
  if ((await sha256(fromHex(secret))) !== commitment) return t('check_secret_wrong');

  /** @type {string[]} */
  const entropy = [];
  for (const event of events) if (event.type === 'seat_taken') entropy[event.seat] = event.entropy;
  const key = await crypto.subtle.importKey(
    'raw',
    fromHex(secret),
    { name: 'HMAC', hash: 'SHA-256' },
    false,
    ['sign'],
  );
  for (const [number, { seq, dice, isRoll }] of throwsOf(events).entries()) {
    const fixed = isRoll && ruleset.traits.fixed_die ? [ruleset.traits.fixed_die] : [];
    const label = [...entropy, number].join(':');
    const due = [...(await throwDice(key, label, dice.length - fixed.length, ruleset.dice.faces)), ...fixed];
    if (String(due) !== String(dice))
      return t('check_dice_wrong', { seq, shown: andList(dice), due: andList(due) });
  }
  return null;
}

/**
 * Recomputes the hash chain and the dice, trusting nothing that the server says about them.
 * Whether the moves were legal is a matter of rules, which this client does not hold.
 * @param {GameEvent[]} events
 * @param {Ruleset} ruleset as the game's options make it
 * @param {Game['origin']} [origin]
 * @returns {Promise<CheckResult>}
 */
export async function checkRecord(events, ruleset, origin) {
  if (!crypto.subtle) {
    const sentence = t('check_needs_https');
    return { verdict: 'unchecked', sentence };
  }
  const [first] = events;
  const end = events.find((event) => event.type === 'game_finished');
  const commitment = first.type === 'game_created' ? first.commitment : null;
  const fault =
    (await chainFault(events)) ??
    (end && commitment && (await diceFault(events, commitment, end.secret, ruleset)));
  if (fault) return { verdict: 'failed', sentence: fault };

  /** @type {(sentence: string) => CheckResult} */
  const passed = (sentence) => ({ verdict: 'passed', sentence });
  const count = events.length;
  if (origin === 'sheet') return passed(t('check_passed_sheet', { count }));
  if (!commitment) return passed(t('check_passed_real_dice', { count }));
  if (!end) return passed(t('check_passed_so_far', { count }));
  return passed(t('check_passed', { events: count, count: throwsOf(events).length }));
}
