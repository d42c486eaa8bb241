import { fromHex, toHex } from '../api/hex.js';
import { counted, listed } from './words.js';

/** @typedef {{verdict: 'sound' | 'broken' | 'unchecked', sentence: string}} Finding */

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
    if (fields.seq !== index + 1) return `event ${index + 1} is missing or out of place`;
    if (hash !== (await sha256(utf8.encode(previous + canonical(fields)))))
      return `event ${fields.seq} does not match its hash, so it was changed after it was written`;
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
  if (!secret) return 'the game is over, but the secret behind its dice was withheld';
  if ((await sha256(fromHex(secret))) !== commitment)
    return 'the secret is not the one promised at the start';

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
      return `event ${seq} shows ${listed(dice)} where the secret gives ${listed(due)}, so the dice were loaded`;
  }
  return null;
}

/**
 * Recomputes the hash chain and the dice, trusting nothing that the server says about them.
 * Whether the moves were legal is a matter of rules, which this client does not hold.
 * @param {GameEvent[]} events
 * @param {Ruleset} ruleset as the game's options make it
 * @returns {Promise<Finding>}
 */
export async function checkRecord(events, ruleset) {
  if (!crypto.subtle) {
    const sentence =
      'Browsers offer the cryptography for this check only over HTTPS or on localhost, so this page cannot run it. ' +
      'Download the archive and run “tablas verify” on it instead.';
    return { verdict: 'unchecked', sentence };
  }
  const [first] = events;
  const end = events.find((event) => event.type === 'game_finished');
  const commitment = first.type === 'game_created' ? first.commitment : null;
  const fault =
    (await chainFault(events)) ??
    (end && commitment && (await diceFault(events, commitment, end.secret, ruleset)));
  if (fault) return { verdict: 'broken', sentence: `This record cannot be trusted: ${fault}.` };

  const chain = `All ${counted(events.length, 'event')} form an unbroken chain`;
  if (!commitment)
    return { verdict: 'sound', sentence: `${chain}; the dice were real ones, which nobody can recompute.` };
  if (!end)
    return {
      verdict: 'sound',
      sentence: `${chain} so far; the dice can be checked once the game has ended.`,
    };
  const throws = counted(throwsOf(events).length, 'throw');
  return {
    verdict: 'sound',
    sentence: `${chain}, and the secret promised before play gives exactly the ${throws} recorded.`,
  };
}
