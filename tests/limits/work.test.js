// Whoever asks for work pays for it, by address, whatever key or race they try.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { refused } from '../support/client.js';
import { at, eventually, gameOf, soloGame, step, times, waitForGame } from '../support/play.js';
import { endlessArchive } from '../support/scenes.js';
import { resignedArchive } from '../support/short-archive.js';
import { openSocket, requestHead } from '../support/socket.js';
import { countOf, CROWD, crowdedServer, playerAt } from './crowd.js';

const KEYED = { 'idempotency-key': 'once' };

/** How many of a burst and of what has come back since `began` may have been admitted. */
const atMost = (burst, anHour, began) => burst + ((Date.now() - began) * anHour) / 3_600_000 + 1;

describe('a used Idempotency-Key', () => {
  it('with another body counts against the rate', async (t) => {
    const { crowd } = await crowdedServer(t);
    const path = at(await soloGame(crowd), '/messages');
    const began = Date.now();
    await crowd.post(path, { text: 'Hola' }, KEYED);
    const answers = await Promise.all(
      times(100, (n) => crowd.send('POST', path, { body: { text: `${n}` }, headers: KEYED })),
    );
    assert.ok(countOf(answers, 422) >= 59 && countOf(answers, 422) <= atMost(59, 1800, began));
    assert.equal(countOf(answers, 429), 100 - countOf(answers, 422));
    assert.equal((await crowd.post(path, { text: 'Hola' }, KEYED)).seq, 1);
  });

  it('is refused before another file is read, and does not let one be sent for ever', async (t) => {
    const { crowd } = await crowdedServer(t);
    const send = (body) => crowd.send('POST', '/v1/games/import', { body, headers: KEYED });
    const began = Date.now();
    await send(resignedArchive());
    assert.equal((await send('not an archive')).body.code, 'idempotency_mismatch');
    const answers = await Promise.all(times(40, () => send(resignedArchive())));
    assert.ok(countOf(answers, 201) >= 29 && countOf(answers, 201) <= atMost(29, 120, began));
  });
});

it('rematches that race with cancelling count as the challenges that they are', async (t) => {
  const { server, crowd, neighbour } = await crowdedServer(t);
  const players = [crowd, neighbour, ...(await server.players('Cid', 'Dino'))];
  const game = await gameOf(players);
  for (const player of players.slice(1)) await player.post(at(game, '/resign'));
  const challenge = { body: { ruleset: 'doze-canes', seats: ['me', `player:${neighbour.id}`] } };
  while ((await crowd.send('POST', '/v1/games', challenge)).status === 201);

  // Frozen, the server finds both at once, and reads the rematch as standing before either is written.
  for (const rematchFirst of [false, true]) {
    const standing = await neighbour.post(at(game, '/rematch'));
    const heads = [
      [at(standing, '/cancel'), neighbour],
      [at(game, '/rematch'), crowd],
    ].map(([path, { token }]) => requestHead(`POST ${path}`, `Authorization: Bearer ${token}`));
    const sockets = await Promise.all(times(2, () => openSocket(server)));
    await server.api.get('/healthz');
    process.kill(server.pid, 'SIGSTOP');
    for (const [n, head] of (rematchFirst ? heads.reverse() : heads).entries()) await sockets[n].write(head);
    process.kill(server.pid, 'SIGCONT');
    assert.equal(countOf(await Promise.all(sockets.map(({ answer }) => answer)), 201), 0);
  }
});

it('undos have a rate, even those that are refused', async (t) => {
  const { crowd } = await crowdedServer(t);
  const game = await soloGame(crowd, { dice_source: 'manual' });
  const began = Date.now();
  const answers = await Promise.all(times(150, () => crowd.send('POST', at(game, '/undo'))));
  assert.ok(countOf(answers, 409) >= 120 && countOf(answers, 409) <= atMost(120, 1200, began));
});

it("an address that has had its share of a pool's time is refused there, and nobody else is", async (t) => {
  const { server, crowd, neighbour } = await crowdedServer(t, '--work-seconds-per-address', '1');
  const long = await neighbour.post('/v1/games/import', JSON.stringify(endlessArchive()));
  const earlier = at(long, `?at=${long.version - 1}`);
  const answers = await Promise.all(times(100, () => crowd.send('GET', earlier)));
  assert.ok(
    countOf(answers, 200) >= 1 && countOf(answers, 429) >= 50,
    `${countOf(answers, 200)} were served`,
  );
  assert.equal((await neighbour.get(earlier)).version, long.version - 1);

  const another = await playerAt(server, CROWD);
  await refused(another.get(earlier), 'rate_limited');
  await step(another, await soloGame(another));
  assert.equal((await another.get('/v1/me/games')).games.length, 1);
  assert.equal((await another.send('DELETE', '/v1/me')).status, 204);
});

it('an address that holds every place for analyses gives one up, and does not go first', async (t) => {
  const { crowd, neighbour } = await crowdedServer(t);
  const analyse = (player, game) => player.send('GET', at(game, '/analysis'));
  const settings = { ruleset: 'quinze-tablas', seats: ['bot:random', 'me'], first_seat: 0 };
  const games = await Promise.all(times(190, () => crowd.post('/v1/games', settings)));
  const own = await neighbour.post('/v1/games', settings);
  for (const [player, game] of [
    [crowd, games.at(-1)],
    [neighbour, own],
  ])
    await waitForGame(player, game, ({ turn }) => turn.seat === 1);

  const answers = await Promise.all(games.map((game) => analyse(crowd, game)));
  assert.ok(countOf(answers, 429) > 0, 'the crowd never filled the queue');
  assert.equal((await analyse(neighbour, own)).status, 202);
  await eventually(async () => (await analyse(neighbour, own)).status === 200, 'it is analysed');
  const queued = games.filter((_, n) => answers[n].status === 202);
  const later = await Promise.all(queued.map((game) => analyse(crowd, game)));
  assert.ok(countOf(later, 202) > 1, "all of the crowd's went first");
});

it('one address cannot hold all the room for large bodies', async (t) => {
  const { server, crowd, neighbour } = await crowdedServer(t);
  const padded = JSON.stringify(resignedArchive()).padEnd(15 * 1024 * 1024);
  const headers = [`Authorization: Bearer ${crowd.token}`, `X-Forwarded-For: ${CROWD}`];
  const uploads = await Promise.all(times(4, () => openSocket(server)));
  for (const { write } of uploads)
    await write(
      requestHead('POST /v1/games/import', `Content-Length: ${padded.length + 1}`, ...headers) + padded,
    );
  assert.equal((await neighbour.send('POST', '/v1/games/import', { body: padded })).status, 201);
  for (const { socket } of uploads) socket.destroy();
});
