import { withQuery } from './address.js';
import { request } from './http.js';

const WAIT_SECONDS = 25;
const HIDDEN_INTERVAL_MS = 10_000;

function pauseWhileHidden() {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      document.removeEventListener('visibilitychange', wake);
      resolve(undefined);
    };
    const timer = setTimeout(wake, HIDDEN_INTERVAL_MS);
    document.addEventListener('visibilitychange', wake);
  });
}

/**
 * Long-polls a log for what follows `after`. A browser allows six connections to a host, so a page that
 * is hidden, or left for another, drops its long poll at once and polls at intervals instead.
 * @param {string} path
 * @param {number} after
 * @returns {Promise<any>}
 */
export async function poll(path, after) {
  if (document.hidden) await pauseWhileHidden();
  if (document.hidden) return request('GET', withQuery(path, { after }));

  const controller = new AbortController();
  const { signal } = controller;
  for (const type of ['visibilitychange', 'pagehide'])
    addEventListener(type, () => controller.abort(), { signal });
  try {
    const wait = WAIT_SECONDS;
    return await request('GET', withQuery(path, { after, wait }), { wait, signal });
  } catch (error) {
    if (!signal.aborted) throw error;
    await pauseWhileHidden();
    return request('GET', withQuery(path, { after }));
  } finally {
    controller.abort();
  }
}
