import assert from 'node:assert/strict';
import { before, describe, it } from 'node:test';
import { assertFields, invalid } from '../support/client.js';
import { at, eventually, history, play, soloGame, step, times } from '../support/play.js';
import { startServer, useServer } from '../support/server.js';
import { openStream } from '../support/stream.js';

describe('a stream', { concurrency: true }, () => {
  const server = useServer();
  let ana;
  before(async () => (ana = await server.player()));

  const shortGame = () => soloGame(ana, { ruleset: 'doze-canes' });
  const resumeFrom = (seq) => ({ headers: { 'last-event-id': seq } });

  async function readAll(game, options) {
    const stream = await openStream(server.api, game, options);
    await stream.end();
    return stream.events;
  }

  it('gives each of two devices every event as it happens, and ends with the game', async () => {
    let game = await shortGame();
    const devices = await Promise.all(times(2, () => openStream(server.api, game)));
    while (game.status === 'active') {
      game = await step(ana, game);
      await Promise.all(devices.map((device) => device.reach(game.version)));
    }
    for (const device of devices) {
      await device.end();
      assert.deepEqual(device.events, await history(ana, game));
    }
  });

  it('resumes from any event, by header or by query', async () => {
    const game = await play(ana, await shortGame());
    const events = await history(ana, game);
    const check = async (seq) => {
      assert.deepEqual(await readAll(game, resumeFrom(seq)), events.slice(seq));
      assert.deepEqual(await readAll(game, { query: `?after=${seq}` }), events.slice(seq));
    };
    await Promise.all(times(game.version, check));
    assert.deepEqual(await readAll(game, { query: '?after=1', ...resumeFrom(5) }), events.slice(5));
  });

  it('skips and repeats nothing for readers who arrive during play', async () => {
    let game = await soloGame(ana);
    const readers = [];
    for (let n = 0; n < 40; n++) {
      const after = game.version - (n % 3);
      readers.push({ after, events: readAll(game, resumeFrom(after)) });
      game = await step(ana, game);
    }
    for (const seat of [0, 1, 2]) await ana.post(at(game, '/resign'), { seat });
    const all = await history(ana, game);
    for (const { after, events } of readers) assert.deepEqual(await events, all.slice(after));
  });

  it('tells a browser to stop reconnecting once it has the end', async () => {
    const game = await play(ana, await shortGame());
    for (const seq of [game.version, game.version + 5]) {
      const { status, headers } = await server.api.send('GET', at(game, '/stream'), resumeFrom(seq));
      assert.deepEqual([status, headers['access-control-allow-origin']], [204, '*']);
    }
  });

  it('stays open past the idle limit with heartbeats, fit for proxies and other origins', async (t) => {
    const impatient = await startServer(t);
    const beto = await impatient.player('Beto');
    const game = await soloGame(beto);
    impatient.flags = ['--heartbeat-seconds', '1', '--idle-seconds', '2'];
    await impatient.restart();
    const stream = await openStream(beto, game, { headers: { origin: 'https://frontend.test' } });
    assertFields(stream.headers, { 'access-control-allow-origin': '*', 'x-accel-buffering': 'no' });
    assert.match(stream.headers['cache-control'], /no-cache|no-store/);
    await eventually(() => stream.heartbeats >= 6, 'six heartbeats have come');
    const { version } = await step(beto, game);
    await stream.reach(version);
    stream.close();
  });

  it('refuses a resume point that is not an event of the game', async () => {
    const game = await shortGame();
    await invalid(ana.get(at(game, '/stream'), { 'last-event-id': 'abc' }), 'Last-Event-ID');
    await invalid(ana.get(at(game, '/stream?after=x')), 'after');
    await invalid(ana.get(at(game, `/stream?after=${game.version + 1}`)), 'after');
  });
});
