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
 * Long-polls a log (events or chat) for what follows `after`. A browser allows six connections to a
 * host, so a hidden tab holds none and looks in now and then instead.
 * @param {string} path
 * @param {number} after
 */
export async function poll(path, after) {
  if (document.hidden) await restWhileHidden();
  const wait = document.hidden ? 0 : WAIT_SECONDS;
  return request('GET', `${path}?after=${after}${wait ? `&wait=${wait}` : ''}`, { wait });
}
