import { t } from '../text/messages.js';
import { deviceLabel } from './devices.js';
import { get, isRefusal, request } from './http.js';
import { setIdentity, me } from './identity.js';
import { readStored, writeStored } from './storage.js';

export const guestName = () => t('guest_name');

/**
 * The sign-up fields, which are stored so that every page shows the same.
 * @returns {{name: string, code: string}}
 */
export const signUpForm = () => ({ name: '', code: '', ...readStored('newcomer') });

/** @param {{name?: string, code?: string}} fields */
export const updateSignUpForm = (fields) => writeStored('newcomer', { ...signUpForm(), ...fields });

/** @type {Promise<Identity> | null} */
let signingUp = null;

async function signUp() {
  const name = signUpForm().name.trim() || guestName();
  const code = signUpForm().code.trim() || null;
  const { id, token, ...player } = await request('POST', '/v1/players', {
    body: { name, code, label: deviceLabel() },
  }).catch((error) => {
    if (!isRefusal(error, 'forbidden')) throw error;
    throw new Error(code ? t('signup_code_wrong') : t('signup_code_needed'));
  });
  const identity = { id, name: player.name, token };
  setIdentity(identity);
  writeStored('newcomer', null);
  return identity;
}

/**
 * This browser's player, made on first need.
 * @returns {Promise<Identity>}
 */
export const ensurePlayer = async () => me() ?? (signingUp ??= signUp().finally(() => (signingUp = null)));

/** @param {string} name */
export async function rename(name) {
  setIdentity({ ...(await ensurePlayer()), ...(await request('PATCH', '/v1/me', { body: { name } })) });
}

/** Picks up a rename made on another device. */
export async function refreshName() {
  const known = me();
  const current = known && (await get('/v1/me'));
  if (current && current.id === me()?.id && current.name !== known.name)
    setIdentity({ ...known, name: current.name });
}

export async function erasePlayer() {
  await request('DELETE', '/v1/me');
  setIdentity(null);
}
