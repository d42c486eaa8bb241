// An HTTP client that holds every answer to the server's own OpenAPI document.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { Contract } from './contract.js';
import { asBytes } from './program.js';

const ANSWER_MS = 70_000;
// Shorter than any server's idle limit, so that no request is sent on a connection that is closing.
const KEEP_ALIVE_MS = 500;

const agents = new WeakMap();
let contract;

/** A 4xx or 5xx answer. */
class Refusal extends Error {
  constructor(method, path, answer) {
    super(`${method} ${path} answered ${answer.status} ${answer.text}`);
    this.answer = answer;
  }
}

export class Client {
  constructor(server, { id, name, token } = {}) {
    Object.assign(this, { server, id, name, token });
  }

  // These five give the body of a success, and throw a Refusal otherwise.
  get(path, headers) {
    return this.#succeed('GET', path, { headers });
  }

  post(path, body, headers) {
    return this.#succeed('POST', path, { body, headers });
  }

  put(path, body) {
    return this.#succeed('PUT', path, { body });
  }

  patch(path, body) {
    return this.#succeed('PATCH', path, { body });
  }

  delete(path) {
    return this.#succeed('DELETE', path);
  }

  /** Gives { status, headers, text, body } whatever the status. Text and bytes are sent as they are. */
  async send(method, path, options = {}) {
    const response = await this.open(method, path, options);
    const text = new TextDecoder('utf-8', { fatal: true }).decode(await buffer(response));
    const isJson = text && /json/.test(response.headers['content-type']);
    const answer = { status: response.statusCode, headers: response.headers, text };
    answer.body = isJson ? JSON.parse(text) : text;
    (await this.contract()).check({ method, path, body: options.body }, answer);
    return answer;
  }

  /** Gives the response as soon as its headers arrive, unread and unchecked. */
  async open(method, path, { body, headers = {} } = {}) {
    const { server, token } = this;
    const bytes = body === undefined ? undefined : asBytes(body);
    if (!agents.has(server)) agents.set(server, new Agent({ keepAlive: true, timeout: KEEP_ALIVE_MS }));
    const outgoing = request({
      host: '127.0.0.1',
      port: server.port,
      agent: agents.get(server),
      timeout: ANSWER_MS,
      method,
      path,
      headers: {
        ...(token && { authorization: `Bearer ${token}` }),
        ...(bytes && !headers['transfer-encoding'] && { 'content-length': bytes.length }),
        ...headers,
      },
    });
    outgoing.on('timeout', () => outgoing.destroy(new Error(`${method} ${path} got no answer`)));
    outgoing.on('error', () => {}); // Once the response has begun, its reader is the one who is told.
    const [response] = await once(outgoing.end(bytes), 'response');
    return response;
  }

  /** The served document is the same for every server of a test run, so it is fetched once. */
  async contract() {
    contract ??= this.open('GET', '/openapi.json')
      .then(buffer)
      .then((bytes) => new Contract(JSON.parse(bytes)));
    return contract;
  }

  /** Closes every kept-alive connection to the server. */
  disconnect() {
    agents.get(this.server)?.destroy();
    agents.delete(this.server);
  }

  async #succeed(method, path, options) {
    const answer = await this.send(method, path, options);
    if (answer.status >= 400) throw new Refusal(method, path, answer);
    return answer.body;
  }
}

/** Requires that `actual` has each field of `expected`, deeply equal; it may have others. */
export function assertFields(actual, expected, message) {
  const found = Object.fromEntries(Object.keys(expected).map((name) => [name, actual?.[name]]));
  assert.deepEqual(found, expected, message);
}

/** Requires that a request is refused with the problem `code` and those `fields`, and gives the problem. */
export async function refused(pending, code, fields = {}) {
  const outcome = await pending.catch((error) => error);
  if (!(outcome instanceof Error))
    assert.fail(`expected ${code}, got ${JSON.stringify(outcome).slice(0, 300)}`);
  if (!(outcome instanceof Refusal)) throw outcome;
  const expected = { code, ...fields };
  assertFields(outcome.answer.body, expected, `expected ${JSON.stringify(expected)}, but ${outcome.message}`);
  return outcome.answer.body;
}

export const invalid = (pending, field) => refused(pending, 'invalid_field', { field });
