import { capitalised } from './words.js';

const TAG_LENGTH = 3;
const ERASED = 'Nameless';

/** Names that this client gives to what is not a person, or not that person. */
const RESERVED = /^(\w+ bot|you|nameless|open seat|by invitation)$/;

/** @param {string | null} name */
const folded = (name) =>
  (name ?? ERASED)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .replace(/\s+/g, ' ')
    .trim();

/** @param {string} level */
export const botName = (level) => `${capitalised(level)} bot`;

/**
 * Names are not unique. A namesake gets the start of their id, which is the same on every screen.
 * @param {Person} person
 * @param {(Person | null)[]} company whoever else is on view
 */
export function personName({ id, name }, company) {
  const plain = folded(name);
  const hasNamesake = company.some((other) => other && other.id !== id && folded(other.name) === plain);
  const looksTagged = /#\S+$/.test(plain);
  const tag = hasNamesake || looksTagged ? ` #${id.slice(0, TAG_LENGTH)}` : '';
  return (name ?? ERASED) + tag + (name !== null && RESERVED.test(plain) ? ' (a person)' : '');
}

/**
 * Who sits in a seat, or why nobody does.
 * @param {Game} game
 * @param {number} seat
 */
export function seatName({ seats, details }, seat) {
  const { bot, player, status } = seats[seat];
  if (details.names) return details.names[seat] ?? seats[seat].label;
  if (bot) return botName(bot);
  if (!player) return status === 'open' ? 'Open seat' : 'By invitation';
  return personName(
    player,
    seats.map((other) => other.player),
  );
}
