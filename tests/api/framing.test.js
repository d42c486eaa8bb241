import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { refused } from '../support/client.js';
import { at, soloGame, times } from '../support/play.js';
import { sql } from '../support/program.js';
import { useServer } from '../support/server.js';
import { exchange, openSocket, requestHead } from '../support/socket.js';

const BODY = '{"name":"Ana"}';
const CHUNKED_BODY = `e\r\n${BODY}\r\n0\r\n\r\n`;

describe('HTTP framing', () => {
  const server = useServer();
  const post = (body, ...headers) => exchange(server, requestHead('POST /v1/players', ...headers) + body);

  function assertProblem(answer, status, code) {
    assert.equal(answer.status, status);
    assert.equal(JSON.parse(answer.body).code, code);
    assert.match(answer.head, /access-control-allow-origin: \*/i);
  }

  /** Newer versions of libmicrohttpd refuse these themselves, with a page of their own. */
  function assertBadFraming(answer) {
    if (/content-type: application\/problem/i.test(answer.head)) assertProblem(answer, 400, 'bad_request');
    else assert.ok([400, 501].includes(answer.status), answer.head);
  }

  it('takes a body with one length, or in chunks', async () => {
    assert.equal((await post(BODY, 'Content-Length: 14')).status, 201);
    assert.equal((await post(CHUNKED_BODY, 'Transfer-Encoding: chunked')).status, 201);
  });

  it('refuses two lengths', async () => {
    assertBadFraming(await post(BODY, 'Content-Length: 14', 'Content-Length: 2'));
  });

  it('refuses a length beside chunks', async () => {
    const answer = await post(CHUNKED_BODY, 'Content-Length: 14', 'Transfer-Encoding: chunked');
    assertBadFraming(answer);
  });

  it('refuses a compressed transfer instead of hanging', async () => {
    assertBadFraming(await post(BODY, 'Transfer-Encoding: gzip'));
    assertProblem(await post(CHUNKED_BODY, 'Transfer-Encoding: gzip, chunked'), 400, 'bad_request');
  });

  it('refuses an oversized body before it is sent', async () => {
    assertProblem(await post('', 'Content-Length: 1000000000'), 413, 'too_large');
    const { token } = await server.player();
    const headers = [`Authorization: Bearer ${token}`, `Content-Length: ${16 * 2 ** 20 + 1}`];
    assertProblem(await exchange(server, requestHead('POST /v1/games/import', ...headers)), 413, 'too_large');
  });

  it('routes a path before decoding it', async () => {
    const game = await soloGame(await server.player());
    for (const path of [
      '/healthz%00x',
      '/v1%2Frulesets',
      at(game, '%2Fevents'),
      at(game, '%00'),
      '/v2/games',
    ]) {
      await refused(server.api.get(path), 'not_found');
    }
  });

  it('has room for the headers of a browser with many cookies, and survives more', async () => {
    const withCookie = (size) =>
      exchange(server, requestHead('GET /healthz', `Cookie: a=${'b'.repeat(size)}`));
    assert.equal((await withCookie(4000)).status, 200);
    assert.notEqual((await withCookie(40000)).status, 200);
    assert.equal((await server.api.get('/healthz')).status, 'ok');
  });

  it('either carries a request out and answers it, or refuses it with 431, whatever the size of its head', async () => {
    const countPlayers = async () => (await sql(server.db, 'SELECT count(*) AS n FROM players'))[0].n;
    const before = await countPlayers();
    const headers = [
      ...times(14, (n) => `Cookie: a=${'b'.repeat(7400 + 50 * n)}`),
      ...times(22, (n) => `X-Padding: ${'b'.repeat(14800 + 50 * n)}`),
    ];
    const answers = await Promise.all(headers.map((header) => post(BODY, 'Content-Length: 14', header)));
    const statuses = answers.map(({ status }) => status);
    assert.deepEqual([...new Set(statuses)], [201, 431]);
    assert.equal((await countPlayers()) - before, statuses.filter((status) => status === 201).length);
    assertProblem(answers[statuses.indexOf(431)], 431, 'headers_too_large');
  });

  it('takes a whole URL as its target', async () => {
    const { status, body } = await exchange(server, requestHead('GET http://tablas.test/v1/games?limit=1'));
    assert.deepEqual([status, Object.keys(JSON.parse(body))], [200, ['games', 'next']]);
  });

  it('sends no body after HEAD on a stream', async () => {
    const game = await soloGame(await server.player());
    const { status, body } = await exchange(server, requestHead(`HEAD ${at(game, '/stream')}`));
    assert.deepEqual({ status, body }, { status: 405, body: '' });
  });

  it('answers pipelined requests in order, a refusal among them', async () => {
    const kept = (line) => `${line} HTTP/1.1\r\nHost: tablas.test\r\n\r\n`;
    const requests = kept('POST /v1/players') + kept('GET /nowhere') + requestHead('GET /healthz');
    const { head, body } = await exchange(server, requests);
    assert.deepEqual((head + body).match(/(?<=HTTP\/1.1 )\d+/g), ['422', '404', '200']);
  });

  it('outlives clients that hang up before their answer', async () => {
    const requests = [
      requestHead('GET /openapi.json'),
      requestHead('POST /v1/players', 'Content-Length: 14') + BODY,
      requestHead('POST /v1/players', 'Content-Length: 14') + BODY.slice(0, 5),
    ];
    const hangUp = async (n) => {
      const { socket, write } = await openSocket(server);
      await write(requests[n % requests.length]);
      socket.resetAndDestroy();
    };
    await Promise.all(times(30, hangUp));
    assert.equal((await server.player('Beto')).name, 'Beto');
  });
});
