// Keeps every thread of the server busy at once. Run against a ThreadSanitizer build, it finds races.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { Client } from '../support/client.js';
import { at, botGame, eventually, gameOf, history, isFinished, play } from '../support/play.js';
import { seededPicker, sleep, soloGame, step, times, typesOf, waitForGame } from '../support/play.js';
import { scratchPath, sql, tablas } from '../support/program.js';
import { startWithReceiver } from '../support/receiver.js';
import { resignedArchive } from '../support/short-archive.js';
import { openSocket, requestHead } from '../support/socket.js';
import { openStream } from '../support/stream.js';
import { Load, LONG } from './load.js';

const SECONDS = LONG ? 60 : 4;
const SHORT_GAME = { ruleset: 'doze-canes' };

const ACTIVITIES = {
  async 'people play, watched by a stream and a long poll'(server, round) {
    const players = await server.players('Ana', 'Bo');
    const game = await gameOf(players, { ...SHORT_GAME, turn_seconds: 3600 });
    const stream = await openStream(server.api, game);
    const [played, followed] = await Promise.all([
      play(players, game, { seed: round }),
      waitForGame(server.api, game, isFinished),
    ]);
    await stream.end();
    assert.equal(followed.head, played.head);
    assert.deepEqual(stream.events, await history(server.api, game));
  },

  async 'bots play, and are audited'(server, round) {
    const player = await server.player();
    const game = await botGame(player, { ...SHORT_GAME, seats: ['bot:expert', 'bot:easy'] });
    assert.equal((await player.get(at(game, '/audit'))).head, game.head);
    const seq = 1 + (round % game.version);
    assert.equal((await player.get(at(game, `?at=${seq}`))).version, seq);
    assert.match(await player.get(at(game, '/export?format=text')), /White/);
  },

  async 'a clock runs out'(server) {
    const game = await soloGame(await server.player(), {
      ...SHORT_GAME,
      turn_seconds: 1,
      on_timeout: 'forfeit',
    });
    await waitForGame(server.api, game, isFinished);
    assert.ok(typesOf(await history(server.api, game)).includes('timed_out'));
  },

  async 'a player asks for a hint, repeats a request, chats and is erased'(server) {
    const player = await server.player();
    const game = await soloGame(player);
    const [rolled, again] = await Promise.all(
      times(2, () => step(player, game, undefined, { 'idempotency-key': 'roll' })),
    );
    assert.deepEqual(again.events, rolled.events);
    assert.ok((await player.get(at(game, '/hint'))).plays.length > 0);
    const phone = new Client(server, await player.post('/v1/me/tokens'));
    const [heard, said] = await Promise.all([
      phone.get(at(game, '/messages?wait=60')),
      player.post(at(game, '/messages'), { text: 'Good luck' }),
    ]);
    assert.deepEqual(heard.messages, [said]);
    await player.delete('/v1/me');
    assert.equal((await server.api.get(at(game))).status, 'finished');
  },

  async 'an archive is imported twice at once'(server, round) {
    const player = await server.player();
    const archive = resignedArchive(`game${round}`);
    const answers = await Promise.all(
      times(2, () => player.send('POST', '/v1/games/import', { body: archive })),
    );
    assert.deepEqual(answers.map(({ status }) => status).sort(), [200, 201]);
  },

  async 'two people call a game off and ask for a rematch together, followed on a stream'(server) {
    const players = await server.players('Ana', 'Bo');
    const stream = (await players[0].open('GET', '/v1/me/stream')).on('error', () => {}).resume();
    const game = await gameOf(players, { ruleset: 'emperador' });
    await players[1].send('PUT', '/v1/me/away', {
      body: { until: new Date(Date.now() + 86_400_000).toISOString() },
    });
    await Promise.all(players.map((player) => player.post(at(game, '/abandon'))));
    const [one, other] = await Promise.all(players.map((player) => player.post(at(game, '/rematch'))));
    assert.equal(one.id, other.id);
    const { code } = await players[0].post('/v1/me/links');
    assert.ok((await server.api.post('/v1/tokens', { code })).token);
    assert.equal((await players[0].get('/v1/me/contacts')).players.length, 1);
    stream.destroy();
  },

  async 'a score is kept, taken back, read in again and analysed'(server) {
    const player = await server.player();
    const game = await soloGame(player, { ...SHORT_GAME, dice_source: 'manual', details: { title: 'Fair' } });
    await player.post(at(game, '/roll'), { dice: [6, 6] });
    await player.post(at(game, '/undo'));
    await step(player, await player.post(at(game, '/roll'), { dice: [1, 2] }));
    const copy = await player.post(
      '/v1/games/import?format=text',
      await player.get(at(game, '/export?format=text')),
    );
    assert.deepEqual(copy.position, (await player.get(at(game))).position);
    await eventually(async () => (await player.get(at(copy, '/analysis'))).turns, 'the analysis is ready');
    await Promise.all(['/v1/standings', '/v1/games?title=fair&format=csv'].map((path) => player.get(path)));
  },

  async 'visitors browse, and hang up'(server, round) {
    await Promise.all(['/healthz', '/metrics', '/'].map((path) => server.api.get(path)));
    const { games } = await server.api.get('/v1/games?limit=5');
    for (const game of games) {
      const { socket, write } = await openSocket(server);
      const route = seededPicker(round)(['/stream', '/audit', `/events?after=${game.version}&wait=60`]);
      await write(requestHead(`GET ${at(game, route)}`));
      await sleep(round % 5);
      socket.resetAndDestroy();
    }
  },

  async 'the operator takes a backup'(server) {
    await tablas(['backup', '--db', server.db, scratchPath('copy.db')]);
    await sleep(SECONDS * 200);
  },
};

it('a mixed load is served without a fault, and leaves a database that verifies', async (t) => {
  const { server, receiver } = await startWithReceiver(t, ['--heartbeat-seconds', '1']);
  const load = new Load(await server.player(), 4);
  const end = Date.now() + SECONDS * 1000;
  await Promise.all(
    Object.entries(ACTIVITIES).map(async ([name, activity]) => {
      let round = 0;
      do await activity(server, ++round);
      while (Date.now() < end);
      t.diagnostic(`${name}: ${round} times`);
    }),
  );
  await load.finish();
  assert.equal(load.retries, 0);

  await eventually(
    async () => (await sql(server.db, 'SELECT 1 FROM outbox LIMIT 1')).length === 0,
    'every webhook is delivered',
  );
  const ids = receiver.attempts.map(({ id }) => id);
  assert.equal(new Set(ids).size, ids.length);
  await receiver.next('game.finished');
  await server.stop();
  await load.assertNoneLost();
  t.diagnostic(`${load.events} events acknowledged to steady players, ${ids.length} webhooks`);
});
