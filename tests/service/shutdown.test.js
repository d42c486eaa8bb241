import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { gaugeBecomes } from '../support/gauges.js';
import { allPages, at, eventually, history, idsOf, soloGame, times } from '../support/play.js';
import { startServer } from '../support/server.js';
import { openStream } from '../support/stream.js';

describe('stopping the server', { concurrency: true }, () => {
  for (const signal of ['SIGTERM', 'SIGINT']) {
    it(`with ${signal} answers every change that it has made, and exits 0`, async (t) => {
      const server = await startServer(t);
      const ana = await server.player();
      const acknowledged = [];
      const createUntilRefused = async () => {
        for (;;) acknowledged.push(await ana.post('/v1/games'));
      };
      const clients = Promise.allSettled(times(16, createUntilRefused));
      await eventually(() => acknowledged.length > 50, 'games are being created');
      await server.stop(signal);
      for (const { reason } of await clients) {
        assert.match(
          reason.answer?.body.code ?? reason.code,
          /^(unavailable|ECONNRESET|ECONNREFUSED|EPIPE)$/,
        );
      }

      await server.start();
      const stored = await allPages(ana, '/v1/me/games?limit=200');
      assert.deepEqual(idsOf(stored).sort(), idsOf(acknowledged).sort());
    });
  }

  it('ends streams and long polls, which resume afterwards with nothing lost', async (t) => {
    const server = await startServer(t);
    const ana = await server.player();
    const game = await soloGame(ana, { ruleset: 'doze-canes' });
    const streams = await Promise.all(times(10, () => openStream(ana, game)));
    const poll = ana.get(at(game, `/events?after=${game.version}&wait=60`));
    await Promise.all([
      gaugeBecomes(server, 'waiters', 11),
      ...streams.map((stream) => stream.reach(game.version)),
    ]);

    await server.restart();
    assert.deepEqual((await poll).events, []);
    await Promise.all(streams.map((stream) => stream.end()));
    await ana.post(at(game, '/resign'), { seat: 0 });
    const resumed = await openStream(ana, game, { headers: { 'last-event-id': game.version } });
    await resumed.end();
    assert.deepEqual([...streams[0].events, ...resumed.events], await history(ana, game));
  });
});
