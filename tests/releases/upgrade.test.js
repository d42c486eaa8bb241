// Holds this version to what each release wrote. Those files are never made again.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { after, before, describe, it } from 'node:test';
import { assertFields, Client, refused } from '../support/client.js';
import { at, eventually, history, without } from '../support/play.js';
import { dataPath, jsonLines, readData, scratchFile, scratchPath, sql, tablas } from '../support/program.js';
import { Server, startServer } from '../support/server.js';
import { playOn } from './sequel.js';

/** `now`, without the fields that `then` did not have. */
function asOf(then, now) {
  if (Array.isArray(then) && Array.isArray(now)) return now.map((item, index) => asOf(then[index], item));
  if (then?.constructor !== Object || now?.constructor !== Object) return now;
  return Object.fromEntries(Object.keys(then).map((name) => [name, asOf(then[name], now[name])]));
}

const assertStillSays = (now, then, what) => assert.deepEqual(asOf(then, now), then, what);
const logsOf = (archives) => archives.map(({ names, events }) => JSON.stringify({ names, events }));

for (const version of readdirSync(dataPath('fixtures')).filter((name) => /^[\d.]+$/.test(name))) {
  const { people, spare, revoked, keyed, answers, sequels } = readData(`fixtures/${version}/record.json`);
  const bytes = readFileSync(dataPath(`fixtures/${version}/tablas.db`));
  const archives = jsonLines(readFileSync(dataPath(`fixtures/${version}/archives.jsonl`), 'utf8'));
  const finished = archives.filter(({ events }) => events.at(-1).type === 'game_finished');

  describe(`the files of version ${version}`, () => {
    it('are verified, exported and backed up without being changed', async () => {
      const [db, copy] = [scratchFile(bytes, 'tablas.db'), scratchPath('copy.db')];
      assert.match((await tablas(['verify', '--db', db])).stdout, new RegExp(`${archives.length} games`));
      await tablas(['backup', '--db', db, copy]);
      for (const file of [db, copy]) {
        assert.deepEqual(
          logsOf(jsonLines((await tablas(['export', '--db', file])).stdout)),
          logsOf(archives),
        );
      }
      assert.ok(bytes.equals(readFileSync(db)));
    });

    it('have archives that verify, and are imported and exported as they were written', async () => {
      const [db, file] = [scratchPath('tablas.db'), scratchFile(finished)];
      await tablas(['verify', file]);
      await tablas(['import', '--db', db, file]);
      assert.deepEqual(logsOf(jsonLines((await tablas(['export', '--db', db])).stdout)), logsOf(finished));
    });

    it('have a stale snapshot remade by the first request for it, once', async (t) => {
      const server = await startServer(t, { db: scratchFile(bytes, 'tablas.db') });
      await eventually(() => server.log.includes('snapshots_remade'), 'the upgrade is done');
      await server.stop();
      await sql(server.db, "UPDATE games SET snapshot = x'00'");
      await server.start();
      const [first, second] = Object.keys(sequels).map((id) => ({ id }));
      assertStillSays(await server.api.get(at(first)), answers[at(first)]);
      assert.equal((await server.api.get(at(second, '/events?after=1&limit=1'))).events[0].seq, 2);
      // Bots and clocks that are due have their games remade too, so only ended games are sure to wait.
      const mended = (await sql(server.db, 'SELECT id FROM games WHERE length(snapshot) > 1')).map(
        ({ id }) => id,
      );
      assert.ok(mended.includes(first.id) && mended.includes(second.id));
      assert.deepEqual(
        mended.filter((id) => answers[at({ id })].status === 'finished'),
        [],
      );
    });
  });

  describe(`a database of version ${version}, when served`, () => {
    const server = new Server({ db: scratchFile(bytes, 'tablas.db') });
    const [ana, li] = people.map((person) => new Client(server, person));
    before(async () => {
      await sql(server.db, `UPDATE receipts SET at = ${Date.now()}`); // They are kept for a day.
      await server.start();
    });
    after(() => server.stop());

    it('gives the same answers, from the first moment', async () => {
      for (const [path, answer] of Object.entries(answers))
        assertStillSays(await ana.get(path), answer, path);
    });

    it('serves every event as it was written', async () => {
      const served = Object.values(answers).filter(({ head, id }) => head && id);
      for (const { events } of archives) {
        const game = served.find(({ head }) => head === events.at(-1).hash);
        assert.equal(JSON.stringify(await history(ana, game)), JSON.stringify(events));
      }
    });

    it('honours its tokens and its idempotency keys', async () => {
      assertFields(await new Client(server, { token: spare }).get('/v1/me'), { id: ana.id });
      await refused(new Client(server, { token: revoked }).get('/v1/me'), 'unauthorized');
      for (const { path, body, headers, answer } of keyed)
        assertStillSays(await ana.post(path, body, headers), answer, path);
    });

    it('has its snapshots remade by itself, and says so', async () => {
      await eventually(() => server.log.includes('snapshots_remade'), 'the upgrade is done');
      assert.match(server.logLines.find(({ event }) => event === 'remaking_snapshots').detail, /^\d+ games/);
      assert.deepEqual(await sql(server.db, 'SELECT count(DISTINCT derived_version) AS n FROM games'), [
        { n: 1 },
      ]);
    });

    it('plays on just as that version did, and verifies', async () => {
      for (const [id, sequel] of Object.entries(sequels)) {
        const game = await ana.get(at({ id }));
        await playOn(
          game.seats.map(({ seat }) => (seat % 2 ? li : ana)),
          game,
        );
        assert.deepEqual(
          (await history(ana, game, game.version)).map((event) => without(event, 'at', 'hash')),
          sequel,
        );
      }
      for (const waiting of answers['/v1/me/games?limit=200'].games.filter(
        ({ status }) => status === 'waiting',
      )) {
        const { invite } = await ana.get(at(waiting, '/invite'));
        let game = waiting;
        while (game.status === 'waiting') game = await li.post(at(game, '/seats'), { invite });
        assert.equal(game.status, 'active');
      }
      await tablas(['verify', '--db', server.db]);
    });
  });
}
