import { addressOf } from './address.js';
import { connection, reconnected, sleep } from './connection.js';
import { get } from './http.js';

/** Three of the server's usual heartbeats. */
export const SILENCE_MS = 45_000;
const RETRY_AFTER_REFUSAL_MS = 10_000;

/**
 * An event of the stream, or one of two made here: `alive` is a heartbeat, and `gap` says that events may
 * have been missed.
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
 * @param {(item: Item) => void} emit
 * @param {AbortSignal} outerSignal
 * @returns {Promise<boolean>} once the connection has ended: whether the server refused it
 */
async function readOnce(token, emit, outerSignal) {
  const controller = new AbortController();
  const { signal } = controller;
  const abort = () => controller.abort();
  outerSignal.addEventListener('abort', abort, { signal });
  connection.addEventListener('lost', abort, { signal });
  let timer = setTimeout(abort, SILENCE_MS);
  try {
    const headers = { Authorization: `Bearer ${token}` };
    const response = await fetch(addressOf('/v1/me/stream'), { headers, signal, cache: 'no-store' });
    if (!response.ok || !response.body) return true;
    emit({ type: 'gap' });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = '', chunk; !(chunk = await reader.read()).done;) {
      clearTimeout(timer);
      timer = setTimeout(abort, SILENCE_MS);
      const blocks = (rest + chunk.value).split('\n\n');
      rest = blocks.pop() ?? '';
      blocks.map(parse).forEach(emit);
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
 * @param {(item: Item) => void} emit
 * @param {AbortSignal} outerSignal
 */
export async function readStream(token, emit, outerSignal) {
  while (!outerSignal.aborted) {
    const wasRefused = await readOnce(token, emit, outerSignal);
    if (outerSignal.aborted) return;
    // Pages refetch on a gap, so they keep up even while a full server refuses streams.
    emit({ type: 'gap' });
    if (!wasRefused) await reconnected();
    // Asking who we are signs the browser out, if the stream was closed by revoking its token.
    const player = await get('/v1/me').catch(() => null);
    if (player && !outerSignal.aborted) emit({ type: 'inbox', data: player.inbox });
    if (wasRefused) await sleep(RETRY_AFTER_REFUSAL_MS);
  }
}
