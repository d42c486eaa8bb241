import { addressOf } from './address.js';

const FIRST_PROBE_MS = 300;
const SLOWEST_PROBE_MS = 3000;
const PROBE_TIMEOUT_MS = 5000;

/** Sends `lost` when the server stops answering and `found` when it is back. */
export const connection = new EventTarget();

/** @type {Promise<void> | null} */
let outage = null;

export const isOffline = () => outage !== null;

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function serverAnswers() {
  const signal = AbortSignal.timeout(PROBE_TIMEOUT_MS);
  const response = await fetch(addressOf('/v1/server'), {
    method: 'HEAD',
    cache: 'no-store',
    signal,
  }).catch(() => null);
  return response?.ok ?? false;
}

/** @param {number} delay */
async function probeUntilFound(delay) {
  connection.dispatchEvent(new Event('lost'));
  do {
    await sleep(delay);
    delay = Math.min(delay * 2, SLOWEST_PROBE_MS);
  } while (!(await serverAnswers()));
  outage = null;
  connection.dispatchEvent(new Event('found'));
}

/**
 * Resolves once the server answers again. All waiting requests share one probe.
 * @param {number} [retryAfterMs] the server's Retry-After
 */
export function reconnected(retryAfterMs) {
  return (outage ??= probeUntilFound(retryAfterMs || FIRST_PROBE_MS));
}

addEventListener('offline', () => reconnected());
