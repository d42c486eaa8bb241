import { withQuery } from './address.js';
import { request } from './http.js';

const WAIT_SECONDS = 25;
const HIDDEN_REST_MS = 10_000;

function restWhileHidden() {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      document.removeEventListener('visibilitychange', wake);
      resolve(undefined);
    };
    const timer = setTimeout(wake, HIDDEN_REST_MS);
    document.addEventListener('visibilitychange', wake);
  });
}

/**
 * Long-polls a log for what follows `after`. A browser allows six connections to a host, so a page that
 * is hidden, or left for another, gives its own up at once and looks in now and then instead.
 * @param {string} path
 * @param {number} after
 * @returns {Promise<any>}
 */
export async function poll(path, after) {
  if (document.hidden) await restWhileHidden();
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
    await restWhileHidden();
    return request('GET', withQuery(path, { after }));
  } finally {
    controller.abort();
  }
}
