import { addressOf } from './address.js';
import { connection, reconnected, sleep } from './connection.js';
import { get } from './http.js';

/** Three of the server's usual heartbeats. */
export const SILENCE_MS = 45_000;
const REFUSED_REST_MS = 10_000;

/**
 * One of the stream's own events; or `alive`, which only says so; or `gap`, after which anything may
 * have changed unannounced.
 * @typedef {{type: string, data?: any}} Item
 */

/**
 * @param {string} block the lines of one Server-Sent Event
 * @returns {Item}
 */
function parse(block) {
  const type = block.match(/^event: ?(.*)$/m)?.[1];
  return type ? { type, data: JSON.parse(block.match(/^data: ?(.*)$/m)?.[1] ?? 'null') } : { type: 'alive' };
}

/**
 * `EventSource` cannot send a token, so the stream is read with `fetch`.
 * @param {string} token
 * @param {(item: Item) => void} tell
 * @param {AbortSignal} unwanted
 * @returns {Promise<boolean>} once the connection has ended: whether the server refused it
 */
async function readOnce(token, tell, unwanted) {
  const controller = new AbortController();
  const { signal } = controller;
  const abort = () => controller.abort();
  unwanted.addEventListener('abort', abort, { signal });
  connection.addEventListener('lost', abort, { signal });
  let timer = setTimeout(abort, SILENCE_MS);
  try {
    const headers = { Authorization: `Bearer ${token}` };
    const response = await fetch(addressOf('/v1/me/stream'), { headers, signal, cache: 'no-store' });
    if (!response.ok || !response.body) return true;
    tell({ type: 'gap' });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = '', chunk; !(chunk = await reader.read()).done;) {
      clearTimeout(timer);
      timer = setTimeout(abort, SILENCE_MS);
      const blocks = (rest + chunk.value).split('\n\n');
      rest = blocks.pop() ?? '';
      blocks.map(parse).forEach(tell);
    }
    return false;
  } catch {
    return false;
  } finally {
    clearTimeout(timer);
    abort();
  }
}

/**
 * Reads the player's stream, connecting again whenever it ends.
 * @param {string} token
 * @param {(item: Item) => void} tell
 * @param {AbortSignal} unwanted
 */
export async function readStream(token, tell, unwanted) {
  while (!unwanted.aborted) {
    const wasRefused = await readOnce(token, tell, unwanted);
    if (unwanted.aborted) return;
    // Pages that look for themselves find out what is wrong, and get by while a full server has no stream.
    tell({ type: 'gap' });
    if (!wasRefused) await reconnected();
    // Asking who we are signs the browser out, if the stream was closed by revoking its token.
    const player = await get('/v1/me').catch(() => null);
    if (player && !unwanted.aborted) tell({ type: 'inbox', data: player.inbox });
    if (wasRefused) await sleep(REFUSED_REST_MS);
  }
}
