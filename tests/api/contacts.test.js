import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { invalid, refused } from '../support/client.js';
import { allPages, at, gameOf, idsOf, step, times } from '../support/play.js';
import { sql } from '../support/program.js';
import { useServer } from '../support/server.js';
import { openPlayerStream } from '../support/stream.js';

const block = (player, other) => player.put(`/v1/me/blocks/${other.id}`);
const unblock = (player, other) => player.delete(`/v1/me/blocks/${other.id}`);
const say = (player, game, text) => player.post(at(game, '/messages'), { text });
const chat = async (player, game, query = '') =>
  (await player.get(at(game, `/messages${query}`))).messages.map(({ text }) => text);

describe('other people', () => {
  const server = useServer();

  it('are contacts once played, latest first and once each, unless blocked or erased', async () => {
    const [ana, ...others] = await server.players('Ana', 'Beto', 'Carmen', 'Diego', 'Elvira', 'Fernando');
    const [beto, carmen, diego, elvira, fernando] = others;
    await gameOf([ana, elvira]);
    await gameOf([beto, ana, carmen, diego]);
    const latest = await gameOf([carmen, ana]);
    await ana.post(at(latest, '/resign'));
    const unplayed = await ana.post('/v1/games', { seats: ['me', 'open', 'open', 'open'] });
    await fernando.post(at(unplayed, '/seats'));
    await ana.post(at(unplayed, '/cancel'));

    const contacts = () => allPages(ana, '/v1/me/contacts?limit=1', 'players');
    const found = await contacts();
    assert.deepEqual(found[0], { id: carmen.id, name: 'Carmen', game: latest.id });
    assert.deepEqual(idsOf(found.slice(1, 3)).sort(), [beto.id, diego.id].sort());
    assert.deepEqual(idsOf(found.slice(3)), [elvira.id]);
    await block(ana, beto);
    await diego.delete('/v1/me');
    assert.deepEqual(idsOf(await contacts()), [carmen.id, elvira.id]);
  });

  it('are blocked and unblocked any number of times, and stay so after a crash', async () => {
    const [ana, beto, carmen] = await server.players('Ana', 'Beto', 'Carmen');
    await Promise.all([block(ana, beto), block(ana, beto)]);
    await block(ana, carmen);
    await invalid(block(ana, ana), 'player');
    await refused(block(ana, { id: 'nobody' }), 'not_found');
    await server.kill();
    await server.start();
    const blocks = () => allPages(ana, '/v1/me/blocks?limit=1', 'players');
    assert.deepEqual(
      await blocks(),
      [carmen, beto].map(({ id, name }) => ({ id, name })),
    );
    await Promise.all([unblock(ana, carmen), unblock(ana, carmen)]);
    assert.deepEqual(idsOf(await blocks()), [beto.id]);
  });

  it("once blocked, can neither challenge one nor sit at one's table, but play on", async () => {
    const [ana, beto] = await server.players('Ana', 'Beto');
    const running = await gameOf([ana, beto]);
    const table = await ana.post('/v1/games', { ruleset: 'doze-canes', seats: ['me', 'open'] });
    await block(ana, beto);
    await refused(
      beto.post('/v1/games', { ruleset: 'doze-canes', seats: ['me', `player:${ana.id}`] }),
      'forbidden',
    );
    await refused(beto.post(at(table, '/seats')), 'forbidden');
    await step([ana, beto], running);
    await unblock(ana, beto);
    assert.equal((await beto.post(at(table, '/seats'))).status, 'active');
  });

  it('once blocked, are not heard, until the block is lifted', async () => {
    const [ana, beto] = await server.players('Ana', 'Beto');
    const game = await gameOf([ana, beto]);
    await say(beto, game, 'one');
    await block(ana, beto);
    const stream = await openPlayerStream(ana);
    const waiting = chat(ana, game, '?wait=30');
    await say(beto, game, 'two');
    await say(ana, game, 'three');
    assert.deepEqual(await waiting, ['three']);
    assert.deepEqual(await stream.next('message'), { game: game.id, seq: 3 });
    assert.deepEqual(await chat(beto, game), ['one', 'two', 'three']);
    await unblock(ana, beto);
    assert.deepEqual(await chat(ana, game), ['one', 'two', 'three']);
  });

  it('hide nothing else, however long the runs of their chat that one cannot see', async () => {
    const [ana, beto, carmen, diego] = await server.players('Ana', 'Beto', 'Carmen', 'Diego');
    const table = await beto.post('/v1/games', { seats: ['me', 'open', 'open', 'open'] });
    const flood = (player, count) => Promise.all(times(count, () => say(player, table, 'unseen')));
    await flood(beto, 40);
    for (const player of [ana, carmen]) await player.post(at(table, '/seats'));
    await say(beto, table, 'first');
    await flood(carmen, 16);
    await say(ana, table, 'second');
    await flood(carmen, 17);
    await say(beto, table, 'third');
    await diego.post(at(table, '/seats'));
    await flood(diego, 40);
    await say(ana, table, 'last');
    await flood(carmen, 40);
    await block(ana, carmen);
    await diego.delete('/v1/me');

    assert.deepEqual(await chat(ana, table), ['first', 'second', 'third', 'last']);
    assert.equal((await ana.get(at(table, '/messages?limit=3'))).more, true);
    assert.equal((await ana.get(at(table, '/messages?limit=4'))).more, false);
    assert.deepEqual(await chat(ana, table, '?after=2147483647'), []);
  });

  it('can be blocked up to a thousand', async () => {
    const [ana, beto, carmen] = await server.players('Ana', 'Beto', 'Carmen');
    await server.stop();
    await sql(
      server.db,
      `INSERT INTO players (id, name, created_at) SELECT 'p' || value, 'P', 0 FROM generate_series(1, 999);
      INSERT INTO blocks (blocker, blocked) SELECT '${ana.id}', id FROM players WHERE name = 'P'`,
    );
    await server.start();
    await block(ana, beto);
    await block(ana, beto);
    await invalid(block(ana, carmen), 'blocks');
  });
});
