import { t } from '../text/messages.js';
import { readStored, writeStored } from './storage.js';

/** Sends `change` when this browser's player is made, renamed, replaced or signed out. */
export const identityChanges = new EventTarget();

/** @returns {Identity | null} */
export const me = () => readStored('identity');

/** @param {Identity | null} identity */
export function setIdentity(identity) {
  if (!writeStored('identity', identity)) throw new Error(t('storage_blocked'));
  identityChanges.dispatchEvent(new Event('change'));
}

// Another tab has signed in or out.
addEventListener(
  'storage',
  ({ key }) => key?.endsWith(':identity') && identityChanges.dispatchEvent(new Event('change')),
);
