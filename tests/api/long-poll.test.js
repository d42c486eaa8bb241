import assert from 'node:assert/strict';
import { before, describe, it } from 'node:test';
import { gaugeBecomes } from '../support/gauges.js';
import { at, history, play, soloGame, step, times } from '../support/play.js';
import { startServer, useServer } from '../support/server.js';

// Each wait of 60 seconds must be cut short, or the test runs out of time.
describe('a long poll', { concurrency: true, timeout: 45_000 }, () => {
  const server = useServer();
  let ana;
  before(async () => (ana = await server.player()));

  const poll = (game, after, wait = 60) => server.api.get(at(game, `/events?after=${after}&wait=${wait}`));

  it('answers at once if there is something to tell, or never will be', async () => {
    const game = await soloGame(ana, { ruleset: 'doze-canes' });
    assert.deepEqual((await poll(game, 1)).events, game.events.slice(1));
    const { version } = await play(ana, game);
    assert.deepEqual(await poll(game, version), { events: [], version, more: false });
  });

  it("is woken by its own game's next change, on every device", async (t) => {
    const own = await startServer(t);
    const bo = await own.player('Bo');
    const [game, other] = await Promise.all(times(2, () => soloGame(bo)));
    const polls = times(3, () => own.api.get(at(game, `/events?after=${game.version}&wait=60`)));
    await gaugeBecomes(own, 'waiters', 3);
    await step(bo, other);
    await bo.post(at(game, '/messages'), { text: 'Chat is not an event' });
    const { events, version } = await step(bo, game);
    for (const answer of await Promise.all(polls)) assert.deepEqual(answer, { events, version, more: false });
  });

  it('answers with nothing when its time is up', async () => {
    const game = await soloGame(ana);
    const asked = Date.now();
    assert.deepEqual(await poll(game, game.version, 1), { events: [], version: game.version, more: false });
    assert.ok(Date.now() - asked >= 990);
  });

  it('never misses a change that races it', async () => {
    let game = await soloGame(ana);
    const received = [...game.events];
    for (let n = 0; n < 100; n++) {
      const [next, { events }] = await Promise.all([step(ana, game), poll(game, game.version)]);
      received.push(...events);
      game = next;
    }
    assert.deepEqual(received, await history(ana, game));
  });
});
