import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { refused } from '../support/client.js';
import { gauge, gaugeBecomes } from '../support/gauges.js';
import { at, sleep, soloGame, step, times } from '../support/play.js';
import { program } from '../support/program.js';
import { startServer } from '../support/server.js';
import { exchange, openSocket, requestHead } from '../support/socket.js';
import { openStream } from '../support/stream.js';

const IDLE_MS = 2000;
const HEALTH = 'GET /healthz HTTP/1.1\r\nHost: tablas.test\r\n\r\n';

/** Sends each piece, with a pause after it, until the server hangs up. Gives how long that took. */
async function trickle(server, pieces) {
  const began = Date.now();
  const { socket, answer } = await openSocket(server);
  const closed = answer.then((result) => ({ ...result, ms: Date.now() - began }));
  for (const piece of pieces) {
    if (socket.destroyed) break;
    socket.write(piece);
    await sleep(250);
  }
  return closed;
}

describe('a connection', { concurrency: true }, () => {
  const start = (t) => startServer(t, { flags: ['--idle-seconds', String(IDLE_MS / 1000)] });

  for (const [what, pieces, status] of [
    ['that says nothing', [], NaN],
    ['that falls silent after an answer', [HEALTH], 200],
    ['that falls silent in mid-body', [requestHead('POST /v1/players', 'Content-Length: 14'), '{'], NaN],
  ]) {
    it(`${what} is closed once it has been idle too long`, async (t) => {
      const closed = await trickle(await start(t), pieces);
      assert.equal(closed.status, status);
      assert.ok(closed.ms >= IDLE_MS - 100, `closed after ${closed.ms} ms`);
    });
  }

  const body = `{"name":"${'a'.repeat(40)}"}`;
  const head = requestHead('POST /v1/players', `Content-Length: ${body.length}`);
  for (const [what, pieces] of [
    ['head', [...head, body]],
    ['body', [head, ...body]],
  ]) {
    it(`that trickles a ${what} is never idle, but is closed after twice that time with nothing done`, async (t) => {
      const server = await start(t);
      const commits = await gauge(server, 'commits_total');
      const closed = await trickle(server, pieces);
      assert.equal(closed.head, '');
      assert.ok(closed.ms >= 2 * IDLE_MS - 100, `closed after ${closed.ms} ms`);
      assert.equal(await gauge(server, 'commits_total'), commits);
    });
  }

  it('that is slow but in time is served', async (t) => {
    const pieces = [head.slice(0, 9), head.slice(9), body.slice(0, 9), body.slice(9)];
    assert.equal((await trickle(await start(t), pieces)).status, 201);
  });

  it('that keeps asking stays open past both limits', async (t) => {
    const { body } = await trickle(await start(t), [...times(20, () => HEALTH), requestHead('GET /healthz')]);
    assert.equal(body.split('"ok"').length - 1, 21);
  });

  it('that waits in a long poll stays open past both limits', async (t) => {
    const server = await start(t);
    const game = await soloGame(await server.player());
    const poll = requestHead(`GET ${at(game, `/events?after=${game.version}&wait=5`)}`);
    assert.deepEqual(JSON.parse((await exchange(server, poll)).body).events, []);
  });

  it('whose token is revoked while its body is on the way changes nothing', async (t) => {
    const server = await startServer(t);
    const ana = await server.player();
    const game = await soloGame(ana);
    const phone = await ana.post('/v1/me/tokens');
    const { write, answer } = await openSocket(server);
    await write(
      requestHead(`POST ${at(game, '/roll')}`, `Authorization: Bearer ${phone.token}`, 'Content-Length: 2'),
    );
    await ana.get(at(game));
    await ana.delete(`/v1/me/tokens/${phone.id}`);
    await write('{}');
    assert.equal((await answer).status, 401);
    assert.equal((await ana.get(at(game))).version, game.version);
  });
});

describe('moves go through', { concurrency: true }, () => {
  it('beside more half-sent requests than libmicrohttpd allows by default', async (t) => {
    const server = await startServer(t);
    const ana = await server.player();
    const game = await soloGame(ana);
    const idlers = await Promise.all(times(1100, () => openSocket(server)));
    await Promise.all(idlers.map(({ write }) => write('GET /heal')));
    ana.disconnect();
    await gaugeBecomes(server, 'http_connections', idlers.length + 1);
    ana.disconnect();
    assert.equal((await step(ana, game)).events[0].type, 'dice_rolled');
    for (const { socket } of idlers) socket.destroy();
  });

  it('when streams and both kinds of long poll fill --max-waiters, until one hangs up', async (t) => {
    const server = await startServer(t, { flags: ['--max-waiters', '3'] });
    const ana = await server.player();
    const [game, other] = [await soloGame(ana), await soloGame(ana)];
    const waits = ['/stream', `/events?after=${game.version}&wait=60`, '/messages?wait=60'];
    const hold = async (route) => {
      const { socket, write } = await openSocket(server);
      await write(requestHead(`GET ${at(game, route)}`, `Authorization: Bearer ${ana.token}`));
      return socket;
    };
    const held = await Promise.all(waits.map(hold));
    await gaugeBecomes(server, 'waiters', 3);
    for (const route of waits) await refused(ana.get(at(game, route)), 'unavailable');
    const { events } = await step(ana, other);
    assert.deepEqual((await ana.get(at(other, `/events?after=${other.version}&wait=60`))).events, events);

    // A place is free again at once, not at the next heartbeat or the end of the wait.
    for (const [place, socket] of held.entries()) {
      socket.destroy();
      await gaugeBecomes(server, 'waiters', 2 - place);
    }
    await (await openStream(ana, game)).reach(game.version);
  });

  it('when the limit on open files is too low for --max-waiters', async (t) => {
    const server = await startServer(t, { command: ['prlimit', '--nofile=300', program] });
    const ana = await server.player();
    const game = await soloGame(ana);
    let streams = 0;
    while ((await ana.open('GET', at(game, '/stream'))).on('error', () => {}).resume().statusCode === 200) {
      streams++;
    }
    assert.ok(streams > 100, `only ${streams} streams were admitted`);
    assert.ok(server.logLines.some(({ event }) => event === 'file_limit'));
    const roll = requestHead(`POST ${at(game, '/roll')}`, `Authorization: Bearer ${ana.token}`);
    assert.equal((await exchange(server, roll)).status, 200);
  });
});
