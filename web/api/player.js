import { linkTo } from './address.js';
import { request } from './http.js';
import { become, me } from './identity.js';
import { keep, recall } from './storage.js';

export const GUEST_NAME = 'Guest';

/**
 * What a newcomer has typed as their name, on whichever page.
 * @returns {string}
 */
export const typedName = () => recall('name') ?? '';

/** @param {string} name */
export const noteTypedName = (name) => keep('name', name || null);

/** @type {Promise<Identity> | null} */
let signingUp = null;

async function signUp() {
  const player = await request('POST', '/v1/players', { body: { name: typedName().trim() || GUEST_NAME } });
  become(player);
  noteTypedName('');
  return player;
}

/**
 * This browser's player, made on first need.
 * @returns {Promise<Identity>}
 */
export const ensurePlayer = async () => me() ?? (signingUp ??= signUp().finally(() => (signingUp = null)));

/** @param {string} name */
export async function rename(name) {
  become({ ...(await ensurePlayer()), ...(await request('PATCH', '/v1/me', { body: { name } })) });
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
  return linkTo('/', { device: token });
}

export async function erasePlayer() {
  await request('DELETE', '/v1/me');
  become(null);
}
