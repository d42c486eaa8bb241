// Registers the service worker, and stores what it needs to open this edition with no connection.
import { ROOT, addressOf } from '../api/address.js';
import { CATALOGUE_URL } from '../text/messages.js';

const EDITION = new URL('.', import.meta.url).pathname;

/** Browsers offer a worker only over HTTPS, or on localhost. */
export const hasWorker = 'serviceWorker' in navigator;

export async function startWorker() {
  await navigator.serviceWorker.register(addressOf('/service-worker.js'));
  return navigator.serviceWorker.ready;
}

export async function storeEdition() {
  await startWorker();
  const cache = await caches.open(EDITION);
  if (await cache.match(CATALOGUE_URL, { ignoreVary: true })) return;
  const files = ['main.js', 'main.css', 'icon.svg'].map((name) => EDITION + name);
  await cache.addAll([ROOT, addressOf('/games/-'), ...files, CATALOGUE_URL]);
  for (const name of await caches.keys())
    if (name.startsWith(`${ROOT}web-`) && name !== EDITION) await caches.delete(name);
}
