// Who vouches for a game's names and throws.
import { t } from '../text/messages.js';
import { personName, playersOf } from './names.js';

const FINGERPRINT_DIGITS = 16;

/** @param {string} key a public key in hex, whose first digits are enough to compare by eye */
export const fingerprint = (key) => key.slice(0, FINGERPRINT_DIGITS).replace(/.{4}(?!$)/g, '$& ');

/**
 * @param {Game} game one whose every throw was typed in by one person
 * @param {Person} [typist] by default its creator
 */
export function describeTypist(game, typist) {
  const players = playersOf(game);
  const person = typist ?? players.find((player) => player?.id === game.creator);
  if (!person?.name) return t('typed_by_somebody');
  const name = personName(person, players);
  return game.origin === 'sheet' ? t('typed_from_sheet', { name }) : t('typed_by', { name });
}

/**
 * Anyone can make a key, so a signature is worth only as much as its signer.
 * @param {Signature} signature
 * @param {string} ownKey this server's
 */
export function describeSignature({ signature, signed_by }, ownKey) {
  if (signature === 'failed') return t('signature_failed');
  if (signature !== 'ok') return t('signature_none');
  return signed_by === ownKey ? t('signature_this_server') : t('signature_another_server');
}
