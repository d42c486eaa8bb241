// The hash chain and the dice as docs/audit.md specifies them, sharing no code with the server.
import { createHash, createHmac } from 'node:crypto';
import { without } from './play.js';

export const sha256 = (data) => createHash('sha256').update(data).digest('hex');

const sortKeys = (_, value) =>
  value?.constructor === Object
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

const eventHash = (previousHash, event) =>
  sha256(previousHash + JSON.stringify(without(event, 'hash'), sortKeys));

/** The events numbered and hashed again: what a careful forger would hand in. */
export function rechain(events) {
  let hash = '';
  return events.map((event, index) => {
    const numbered = { ...event, seq: index + 1 };
    hash = eventHash(hash, numbered);
    return { ...numbered, hash };
  });
}

/** The `count` dice of throw `number`. `entropies` has one string for each seat. */
export function throwDice({ secret, entropies, faces }, number, count) {
  const dice = [];
  for (let block = 0; dice.length < count; block++) {
    const message = [...entropies, number, block].join(':');
    for (const byte of createHmac('sha256', Buffer.from(secret, 'hex')).update(message).digest()) {
      if (byte < 256 - (256 % faces)) dice.push((byte % faces) + 1);
    }
  }
  return dice.slice(0, count);
}

/** What fixes the dice of a finished game. */
export function diceSourceOf(events, faces) {
  const entropies = [];
  for (const event of events) if (event.type === 'seat_taken') entropies[event.seat] = event.entropy;
  return { secret: events.at(-1).secret, entropies, faces };
}

/** Every throw in a log, the opening's rounds included, in order. */
export const throwsOf = (events) =>
  events.flatMap((event) => {
    if (event.type === 'game_started') return event.opening.map((round) => round.filter(Boolean));
    return event.type === 'dice_rolled' ? [event.dice] : [];
  });

/** A copy of an archive, with `change(events)` applied and the hash chain recomputed. */
export function forge(archive, change) {
  const events = structuredClone(archive.events);
  change(events);
  return { ...archive, events: rechain(events) };
}

export const NO_DETAILS = { title: null, place: null, date: null, names: null };

/** An archive as Tablas writes it again: with `details`, even if it came without. */
export const asExported = (archive) => ({ details: NO_DETAILS, ...archive });
