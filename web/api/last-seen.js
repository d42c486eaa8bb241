// What the player saw last, to show while the server cannot be reached.
import { ROOT } from './address.js';
import { connection, isOffline } from './connection.js';
import { identityChanges, me } from './identity.js';

const NAME = `${ROOT}last-seen`;
const MOST_KEPT = 100;

/** @param {string} key */
const entryOf = (key) => `${NAME}/${me()?.id}/${key}`;

/** Plain HTTP has no cache storage, and a full disk refuses it: then nothing is kept. */
const openCache = async () => caches.open(NAME);

/**
 * @param {string} key
 * @param {unknown} value
 */
export function keep(key, value) {
  if (!me()) return;
  const entry = entryOf(key);
  openCache()
    .then(async (cache) => {
      await cache.put(entry, Response.json(value));
      for (const old of (await cache.keys()).slice(0, -MOST_KEPT)) await cache.delete(old);
    })
    .catch(() => {});
}

/**
 * The fresh value; or, if the connection is lost before that comes, the one that was kept.
 * @template Value
 * @param {string} key
 * @param {Promise<Value>} fresh
 * @param {boolean} [keeps] whether to keep the fresh one
 * @returns {Promise<Value>}
 */
export function orLastSeen(key, fresh, keeps = true) {
  return new Promise((resolve, reject) => {
    const recall = () =>
      openCache()
        .then(async (cache) => (await cache.match(entryOf(key)))?.json().then(resolve))
        .catch(() => {});
    if (isOffline()) recall();
    connection.addEventListener('lost', recall);
    fresh
      .then((value) => {
        if (keeps) keep(key, value);
        resolve(value);
      }, reject)
      .finally(() => connection.removeEventListener('lost', recall));
  });
}

identityChanges.addEventListener('change', () => me() || window.caches?.delete(NAME));
