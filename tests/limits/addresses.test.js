import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { refused } from '../support/client.js';
import { gaugeBecomes } from '../support/gauges.js';
import { at, soloGame, step, times } from '../support/play.js';
import { startServer } from '../support/server.js';
import { exchange, openSocket, requestHead } from '../support/socket.js';
import { openStream } from '../support/stream.js';

const NEIGHBOUR = '127.0.0.2';
const limited = (t) => startServer(t, { rateLimit: true, flags: ['--max-waiters-per-address', '2'] });

describe('one address', { concurrency: true }, () => {
  it("cannot take another's streams and long polls, and can still move", async (t) => {
    const server = await limited(t);
    const ana = await server.player();
    const game = await soloGame(ana);
    const poll = at(game, `/events?after=${game.version}&wait=30`);
    const streams = await Promise.all(times(2, () => openStream(ana, game)));
    await refused(ana.get(poll), 'rate_limited');
    const neighbours = exchange(server, requestHead(`GET ${poll}`), NEIGHBOUR);
    await gaugeBecomes(server, 'waiters', 3);
    await step(ana, game);
    assert.equal((await neighbours).status, 200);
    streams[0].close();
    await gaugeBecomes(server, 'waiters', 1);
    await openStream(ana, game);
  });

  it("cannot take another's connections", async (t) => {
    const server = await limited(t);
    const health = async (from) => (await exchange(server, requestHead('GET /healthz'), from)).status;
    const held = [];
    while (held.length < 2 + 1024) held.push(await openSocket(server, NEIGHBOUR));
    assert.deepEqual([await health(NEIGHBOUR), await health()], [NaN, 200]);
    for (const { socket } of held) socket.destroy();
    server.api.disconnect();
    await gaugeBecomes(server, 'http_connections', 1);
    assert.equal(await health(NEIGHBOUR), 200);
  });
});

it('a keyed retry counts against no rate limit', async (t) => {
  const ana = await (await limited(t)).player();
  const game = await soloGame(ana);
  const say = (key) => ana.post(at(game, '/messages'), { text: 'Hola' }, { 'idempotency-key': key });
  const first = await say('first');
  for (let retry = 0; retry < 70; retry++) assert.deepEqual(await say('first'), first);
  const outcomes = await Promise.allSettled(times(90, (n) => say(`new ${n}`)));
  const said = outcomes.filter(({ status }) => status === 'fulfilled').length;
  assert.ok(said >= 59 && said < 90, `${said} were let through`);
  assert.deepEqual(await say('first'), first);
});
