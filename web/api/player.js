import { deviceLabel } from './devices.js';
import { get, isRefusal, request } from './http.js';
import { become, me } from './identity.js';
import { keep, recall } from './storage.js';

export const GUEST_NAME = 'Guest';

/**
 * What a newcomer has typed, on whichever page.
 * @returns {{name: string, code: string}}
 */
export const typed = () => ({ name: '', code: '', ...recall('newcomer') });

/** @param {{name?: string, code?: string}} fields */
export const noteTyped = (fields) => keep('newcomer', { ...typed(), ...fields });

/** @type {Promise<Identity> | null} */
let signingUp = null;

async function signUp() {
  const name = typed().name.trim() || GUEST_NAME;
  const code = typed().code.trim() || null;
  const { id, token, ...player } = await request('POST', '/v1/players', {
    body: { name, code, label: deviceLabel() },
  }).catch((error) => {
    if (!isRefusal(error, 'forbidden')) throw error;
    throw new Error(
      `${code ? 'That is not this server’s code' : 'To play here you need this server’s code'}. Ask whoever runs it.`,
    );
  });
  const identity = { id, name: player.name, token };
  become(identity);
  keep('newcomer', null);
  return identity;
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

/** Picks up a rename made on another device. */
export async function refreshName() {
  const known = me();
  const current = known && (await get('/v1/me'));
  if (current && current.id === me()?.id && current.name !== known.name)
    become({ ...known, name: current.name });
}

export async function erasePlayer() {
  await request('DELETE', '/v1/me');
  become(null);
}
