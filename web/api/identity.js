import { keep, recall } from './storage.js';

/** Sends `change` when this browser's player is made, renamed, replaced or signed out. */
export const identityChanges = new EventTarget();

/** @returns {Identity | null} */
export const me = () => recall('identity');

/** @param {Identity | null} identity */
export function become(identity) {
  if (!keep('identity', identity))
    throw new Error('This browser does not let the page remember you. Allow site data for it to play.');
  identityChanges.dispatchEvent(new Event('change'));
}

// Another tab has signed in or out.
addEventListener(
  'storage',
  ({ key }) => key?.endsWith(':identity') && identityChanges.dispatchEvent(new Event('change')),
);
