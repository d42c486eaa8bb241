// Version 1.0.0 wrote these files. They are never regenerated: every later version must read them as they are.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { assertFields, Client } from '../support/client.js';
import { at, idsOf, play, RULESETS } from '../support/play.js';
import { dataPath, jsonLines, readData, scratchFile, scratchPath, tablas } from '../support/program.js';
import { asExported } from '../support/record.js';
import { startServer } from '../support/server.js';

describe('what version 1.0.0 wrote', { concurrency: true }, () => {
  for (const ruleset of RULESETS) {
    it(`a game of ${ruleset} verifies, replays, imports and exports unchanged`, async () => {
      const [name, db] = [`fixtures/${ruleset}.json`, scratchPath('tablas.db')];
      const archive = readData(name);
      const { stdout } = await tablas(['verify', '--json', dataPath(name)]);
      assertFields(JSON.parse(stdout), {
        ok: true,
        finished: true,
        dice: 'ok',
        head: archive.events.at(-1).hash,
      });
      assert.match((await tablas(['replay', dataPath(name)])).stdout, /^Result: \w+ wins/m);
      await tablas(['import', '--db', db, dataPath(name)]);
      assert.deepEqual(jsonLines((await tablas(['export', '--db', db])).stdout), [asExported(archive)]);
    });
  }

  it('a database opens and verifies, and its players, games and chat carry on', async (t) => {
    const db = scratchFile(readFileSync(dataPath('fixtures/schema-1.db')), 'tablas.db');
    const { players, games, invite, chat } = readData('fixtures/schema-1.json');
    const server = await startServer(t, { db });
    await tablas(['verify', '--db', db]);

    const [ana, li] = players.map((player) => new Client(server, player));
    for (const player of [ana, li])
      assertFields(await player.get('/v1/me'), { id: player.id, name: player.name });
    for (const game of Object.values(games)) assertFields(await server.api.get(at(game)), game);
    assert.deepEqual(idsOf((await ana.get('/v1/me/games?turn=mine')).games), [games.running.id]);
    assert.deepEqual(
      (await li.get(at(games.running, '/messages'))).messages.map(({ text }) => text),
      chat,
    );

    assert.equal((await li.post(at(games.waiting, '/seats'), { invite })).status, 'active');
    const finished = await play([ana, li], await ana.get(at(games.running)));
    assertFields(await ana.get(at(finished, '/audit')), { ok: true, finished: true, dice: 'ok' });
    await tablas(['verify', '--db', db]);
  });
});
