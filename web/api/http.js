import { connection, reconnected } from './connection.js';
import { randomHex } from './hex.js';
import { become, me } from './identity.js';

const ANSWER_SECONDS = 15;
const UPLOAD_SECONDS = 300;
/** The Date header is rounded to a second and takes time to arrive, so a smaller gap means nothing. */
const LEAST_CLOCK_SKEW_MS = 3000;

let clockSkew = 0;

/**
 * By the server's clock, since a phone's own may be minutes out.
 * @param {string} deadline
 */
export const secondsUntil = (deadline) =>
  Math.max(0, Math.ceil((Date.parse(deadline) - Date.now() - clockSkew) / 1000));

/** A request that the server refused. The message is its `detail`, which is written for people. */
export class Problem extends Error {
  /**
   * @param {number} status
   * @param {{code?: string, detail?: string} | null} body
   */
  constructor(status, body) {
    super(body?.detail ?? `The server answered with status ${status}.`);
    this.status = status;
    this.code = body?.code;
  }
}

/**
 * @typedef {object} RequestOptions
 * @property {object | Blob} [body]
 * @property {string} [key] the Idempotency-Key
 * @property {string} [token] instead of this browser's own
 * @property {number} [wait] seconds that the server may hold the request
 */

/**
 * @param {string} method
 * @param {string} path
 * @param {RequestOptions} options
 * @returns {Promise<{response: Response, text: string} | null>} null if no whole answer came
 */
async function attempt(method, path, { body, key, token, wait = 0 }) {
  const headers = new Headers();
  if (token) headers.set('Authorization', `Bearer ${token}`);
  if (key) headers.set('Idempotency-Key', key);
  if (body) headers.set('Content-Type', 'application/json');

  const isFile = body instanceof Blob;
  const controller = new AbortController();
  const { signal } = controller;
  const timer = setTimeout(
    () => controller.abort(),
    ((isFile ? UPLOAD_SECONDS : ANSWER_SECONDS) + wait) * 1000,
  );
  // A long poll on a dead connection would otherwise hang until its timer.
  if (wait) connection.addEventListener('lost', () => controller.abort(), { signal });
  try {
    const payload = isFile ? body : JSON.stringify(body);
    const response = await fetch(path, { method, headers, signal, cache: 'no-store', body: payload });
    return { response, text: await response.text() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
    controller.abort();
  }
}

/** @param {Response} response */
function noteServerTime(response) {
  const skew = Date.parse(response.headers.get('Date') ?? '') - Date.now();
  clockSkew = Math.abs(skew) > LEAST_CLOCK_SKEW_MS ? skew : 0;
}

/**
 * Sends a request until the server answers it, however long it is away.
 * @param {string} method
 * @param {string} path
 * @param {RequestOptions} [options]
 * @returns {Promise<any>} the answer's JSON
 * @throws {Problem}
 */
export async function request(method, path, options = {}) {
  const token = options.token ?? me()?.token;
  for (;;) {
    const answer = await attempt(method, path, { ...options, token });
    if (!answer || answer.response.status > 500) {
      await reconnected(Number(answer?.response.headers.get('Retry-After')) * 1000);
      continue;
    }
    const { response, text } = answer;
    noteServerTime(response);
    const body = response.headers.get('Content-Type')?.includes('json') && text ? JSON.parse(text) : null;
    if (response.ok) return body;
    if (response.status === 401) {
      if (token === me()?.token) become(null);
      throw new Problem(401, { code: body?.code, detail: 'This device has been signed out.' });
    }
    throw new Problem(response.status, body);
  }
}

/** @param {string} path */
export const get = (path) => request('GET', path);

/**
 * A change under /v1/games. Every retry carries the same key, so it happens once.
 * @param {string} path
 * @param {object | Blob} [body]
 * @param {string} [key]
 */
export const change = (path, body = {}, key = randomHex()) => request('POST', path, { body, key });
