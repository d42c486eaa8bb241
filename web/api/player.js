import { request } from './http.js';
import { become, me } from './identity.js';

export const GUEST_NAME = 'Guest';

/**
 * This browser's player, made on first need.
 * @param {string} [name] for a new player
 * @returns {Promise<Identity>}
 */
export async function ensurePlayer(name = '') {
  const known = me();
  if (known) return known;
  const player = await request('POST', '/v1/players', { body: { name: name.trim() || GUEST_NAME } });
  become(player);
  return player;
}

/** @param {string} name */
export async function rename(name) {
  const player = await ensurePlayer(name);
  become({ ...player, ...(await request('PATCH', '/v1/me', { body: { name } })) });
}

/**
 * @param {string} token
 * @returns {Promise<Identity>}
 */
export const ownerOf = async (token) => ({ ...(await request('GET', '/v1/me', { token })), token });

/** Picks up a rename made on another device. */
export async function refreshName() {
  const known = me();
  const current = known && (await ownerOf(known.token));
  if (current && current.id === me()?.id && current.name !== known.name) become(current);
}

/** A link that signs another device in. Its token is in the fragment, which browsers never send. */
export async function deviceLink() {
  const { token } = await request('POST', '/v1/me/tokens');
  return `${location.origin}/#${new URLSearchParams({ device: token })}`;
}

export async function erasePlayer() {
  await request('DELETE', '/v1/me');
  become(null);
}
