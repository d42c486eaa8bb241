// The headers by which a request depends on what has happened before.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { refused } from '../support/client.js';
import { at, soloGame, step } from '../support/play.js';
import { useServer } from '../support/server.js';
import { exchange, requestHead } from '../support/socket.js';

describe('conditional requests', () => {
  const server = useServer();

  async function taggedGame() {
    const ana = await server.player();
    const game = await soloGame(ana);
    const { headers } = await ana.send('GET', at(game));
    return { ana, game, tag: headers.etag, length: headers['content-length'] };
  }

  it('get a 304 with the length of the 200, from any line of If-None-Match', async () => {
    const { game, tag, length } = await taggedGame();
    const lines = [`If-None-Match: ${tag}`, 'If-None-Match: "a"', 'If-None-Match: "b"'];
    const { status, head, body } = await exchange(server, requestHead(`GET ${at(game)}`, ...lines));
    assert.deepEqual([status, body], [304, '']);
    assert.equal(head.match(/content-length: (\d+)/i)?.[1] ?? length, length);
  });

  it("change a game only if If-Match names the game's tag", async () => {
    const { ana, game, tag } = await taggedGame();
    const roll = (headers) => ana.post(at(game, '/roll'), {}, headers);
    await refused(roll({ 'if-match': '"0123456789abcdef"' }), 'precondition_failed');
    await refused(roll({ 'if-none-match': tag }), 'precondition_failed');
    assert.equal((await ana.get(at(game), { 'if-match': tag })).version, game.version);
    const rolled = await roll({ 'if-match': `"a", ${tag}` });
    await refused(ana.get(at(game), { 'if-match': tag }), 'precondition_failed');
    await refused(step(ana, rolled, undefined, { 'if-match': tag }), 'precondition_failed');
    await step(ana, rolled, undefined, { 'if-match': '*' });
  });

  it('fail on what has no tag', async () => {
    const { ana, tag } = await taggedGame();
    await refused(ana.get('/v1/me', { 'if-match': tag }), 'precondition_failed');
    await refused(ana.post('/v1/games', {}, { 'if-match': tag }), 'precondition_failed');
    assert.equal((await ana.get('/v1/me/games')).games.length, 1);
  });

  it('take an idempotency key to be the same in quotes', async () => {
    const { ana, game } = await taggedGame();
    const rolled = await ana.post(at(game, '/roll'), {}, { 'idempotency-key': '"k\\"1"' });
    assert.deepEqual(await ana.post(at(game, '/roll'), {}, { 'idempotency-key': 'k"1' }), rolled);
  });

  it("let a page read the server's date, and name each problem's type", async () => {
    const { headers, body } = await server.api.send('GET', '/v1/me');
    assert.match(headers['access-control-expose-headers'], /\bDate\b/);
    assert.equal(body.type, 'urn:tablas:problem:unauthorized');
  });
});
