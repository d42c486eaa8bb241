// Erasure holds nobody up, is finished whatever happens, and leaves nothing in the files.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, it } from 'node:test';
import { Client } from '../support/client.js';
import { at, eventually, gameOf, soloGame, times } from '../support/play.js';
import { sql, tablas } from '../support/program.js';
import { startServer } from '../support/server.js';

const count = async ({ db }, rows) => (await sql(db, `SELECT count(*) AS n FROM ${rows}`))[0].n;
const running = (server) => count(server, `games WHERE status = 'active'`);
const allHaveLeft = (server) =>
  eventually(async () => (await count(server, 'leavers')) === 0, 'every game is left');

/** Those of `marks` that are in some file of the database. */
function tracesOf({ db }, marks) {
  const files = readdirSync(dirname(db)).map((name) => readFileSync(join(dirname(db), name)));
  return marks.filter((mark) => files.some((bytes) => bytes.includes(mark)));
}

describe('erasure', () => {
  it('leaves more games than one request waits for, even if the server is killed', async (t) => {
    const server = await startServer(t);
    const ana = await server.player();
    const body = { ruleset: 'doze-canes', seats: ['me', 'me'], details: { title: 'A long winter' } };
    for (let made = 0; made < 600; made += 50) {
      await Promise.all(times(50, async () => (await ana.open('POST', '/v1/games', { body })).resume()));
    }
    await ana.delete('/v1/me');
    await server.kill();
    assert.ok((await running(server)) <= 600 - 256);
    await server.start();
    await allHaveLeft(server);
    assert.equal(await running(server), 0);
    assert.equal(await count(server, `events WHERE type = 'game_finished'`), 600);
    await eventually(() => tracesOf(server, ['A long winter']).length === 0, 'no title is left', 10);
    await tablas(['verify', '--db', server.db]);
  });

  it('passes over a damaged game, and leaves it once it has been repaired', async (t) => {
    const server = await startServer(t);
    const ana = await server.player();
    for (let made = 0; made < 3; made++) await soloGame(ana);
    await server.stop();
    const renumber = (from, to) =>
      sql(server.db, `UPDATE events SET seq = ${to} WHERE game = 2 AND seq = ${from}`);
    await sql(server.db, 'DROP TRIGGER events_no_update; UPDATE games SET snapshot = NULL WHERE number = 2');
    await renumber(2, 99);
    await server.start();
    await ana.delete('/v1/me');
    assert.equal(await running(server), 1);
    await server.stop();
    await renumber(99, 2);
    await server.start();
    await allHaveLeft(server);
    assert.equal(await running(server), 0);
  });

  it('takes what a player wrote out of every file within ten seconds, with readers at work', async (t) => {
    const server = await startServer(t);
    const beto = await server.player('Beto');
    const marks = [];
    const mark = (kind) => marks[marks.push(`${kind}-${marks.length}-to-forget`) - 1];
    const erased = await Promise.all(
      times(100, async (n) => {
        const account = { name: mark('first-name'), label: mark('label') };
        const player = new Client(server, await server.api.post('/v1/players', account));
        const game = await gameOf([player, beto], {
          details: { title: mark('title'), place: mark('place') },
        });
        await player.post(at(game, '/messages'), { text: `${'.'.repeat(4 * n)} ${mark('chat')}` });
        await beto.post(at(game, '/messages'), { text: 'This stays' });
        await player.patch('/v1/me', { name: mark('a-longer-second-name') });
        return player;
      }),
    );
    const [ana] = erased;
    await ana.post('/v1/me/links');
    await ana.put('/v1/me/away', { until: new Date(Date.now() + 86_400_000).toISOString() });
    await ana.put(`/v1/me/blocks/${beto.id}`);
    await beto.put(`/v1/me/blocks/${ana.id}`);
    assert.equal(tracesOf(server, marks).length, marks.length);

    let reading = true;
    const readers = times(3, async () => {
      while (reading) (await beto.open('GET', '/v1/me/games?limit=200')).resume();
    });
    try {
      await Promise.all(erased.map((player) => player.delete('/v1/me')));
      await eventually(() => tracesOf(server, marks).length === 0, 'nothing is left', 10).catch(() =>
        assert.deepEqual(tracesOf(server, marks), []),
      );
    } finally {
      reading = false;
      await Promise.all(readers);
    }
    assert.deepEqual(tracesOf(server, ['This stays']), ['This stays']);
    for (const table of ['links', 'blocks', 'absences']) assert.equal(await count(server, table), 0, table);
  });
});
