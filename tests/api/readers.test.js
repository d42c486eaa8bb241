// What idle, dead and slow readers cost the server and other players.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { at, eventually, sleep, soloGame, step, times } from '../support/play.js';
import { endlessArchive } from '../support/scenes.js';
import { startServer } from '../support/server.js';
import { openSocket, requestHead } from '../support/socket.js';
import { openStream } from '../support/stream.js';

const CLOSE = { connection: 'close' };

/** Hundredths of a second that a process has spent on a core. */
function cpuTicks(pid) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(' ').slice(13, 15);
  return Number(user) + Number(system);
}

describe('readers', () => {
  it('by the thousand cost no work while they wait, and leave room for a move', async (t) => {
    const server = await startServer(t, { flags: ['--quiet'] });
    const ana = await server.player();
    const game = await soloGame(ana);
    const streams = [];
    while (streams.length < 1100) {
      const query = `?after=${game.version}`;
      streams.push(...(await Promise.all(times(100, () => openStream(ana, game, { query })))));
    }
    const poll = ana.get(at(game, `/events?after=${game.version}&wait=60`));
    await sleep(300);
    const ticks = cpuTicks(server.pid);
    await sleep(1000);
    assert.ok(cpuTicks(server.pid) - ticks < 15, 'the server is busy although nothing happens');

    const { version, events } = await step(ana, game);
    assert.deepEqual((await poll).events, events);
    await Promise.all(streams.map((stream) => stream.reach(version)));
  });

  it('that have died give up their places', async (t) => {
    const server = await startServer(t, { flags: ['--max-waiters', '2', '--heartbeat-seconds', '1'] });
    const ana = await server.player();
    const game = await soloGame(ana);
    const dying = await Promise.all(times(2, () => openStream(ana, game)));
    const { body, headers } = await ana.send('GET', at(game, '/stream'));
    assert.equal(body.code, 'unavailable');
    assert.ok(Number(headers['retry-after']) > 0);
    assert.equal((await step(ana, game)).events[0].type, 'dice_rolled');

    for (const stream of dying) stream.close();
    for (let place = 0; place < 2; place++) {
      const admitted = async () =>
        (await ana.open('GET', at(game, '/stream'))).on('error', () => {}).resume();
      await eventually(async () => (await admitted()).statusCode === 200, 'a place is free');
    }
  });

  it('that stop reading hold up nobody, and are dropped', async (t) => {
    const archive = JSON.stringify(endlessArchive());
    const server = await startServer(t);
    const ana = await server.player();
    const long = await ana.post('/v1/games/import', archive);
    let game = await soloGame(ana);
    server.flags = ['--idle-seconds', '2'];
    await server.restart();

    // Three copies of the stream on one connection are more than the kernel will buffer.
    const path = at(long, '/stream');
    const slow = await openSocket(server);
    slow.socket.pause();
    await slow.write(
      `GET ${path} HTTP/1.1\r\nHost: tablas.test\r\n\r\n`.repeat(2) + requestHead(`GET ${path}`),
    );
    const connections = async () =>
      (await ana.get('/metrics', CLOSE)).match(/^tablas_http_connections (\d+)/m)[1];
    for (let n = 0; n < 20; n++) game = await step(ana, game, undefined, CLOSE);

    await eventually(async () => (await connections()) === '1', 'only the connection that asks is left');
    slow.socket.resume();
    const { body } = await slow.answer;
    const [begun, ended] = ['game_created', 'game_finished'].map((type) => body.split(type).length);
    assert.equal(begun, ended + 1, 'the reader was not cut off in mid-stream');
  });
});
