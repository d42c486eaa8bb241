import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { before, describe, it } from 'node:test';
import { assertFields } from '../support/client.js';
import { at, play, soloGame } from '../support/play.js';
import { dataPath, jsonLines, readData, scratchFile, scratchPath, tablas } from '../support/program.js';
import { asExported, forge } from '../support/record.js';
import { startServer, useServer } from '../support/server.js';

const sample = readData('sample-game.json');

describe('tablas export and import', () => {
  const server = useServer();
  const games = [];
  let archives;

  before(async () => {
    const ana = await server.player('Aña 🎲');
    while (games.length < 2) games.push(await play(ana, await soloGame(ana, { ruleset: 'doze-canes' })));
    games.push(await soloGame(ana));
    archives = await Promise.all(games.map((game) => ana.get(at(game, '/export'))));
  });

  const exported = async (db, ...ids) => jsonLines((await tablas(['export', '--db', db, ...ids])).stdout);

  it('write what the route gives, a game a line, while the server runs', async () => {
    assert.deepEqual(await exported(server.db), archives);
    assert.deepEqual(await exported(server.db, games[1].id), [archives[1]]);
  });

  it('name a game or a database that is not there, and create nothing', async () => {
    assert.match(
      (await tablas(['export', '--db', server.db, 'NoSuchGame'], { status: 1 })).stderr,
      /NoSuchGame/,
    );
    const missing = scratchPath('missing.db');
    assert.ok((await tablas(['export', '--db', missing], { status: 1 })).stderr.includes(missing));
    assert.ok(!existsSync(missing));
  });

  it('carry finished games through a pipe to a new database, once', async (t) => {
    const { stdout: input } = await tablas(['export', '--db', server.db, games[0].id, games[1].id]);
    const db = scratchPath('new.db');
    await tablas(['verify', '-'], { input });
    for (let round = 0; round < 2; round++) await tablas(['import', '--db', db, '-'], { input });
    assert.deepEqual(await exported(db), archives.slice(0, 2));

    const [{ game: id }] = jsonLines((await tablas(['verify', '--json', '--db', db])).stdout);
    const copy = await startServer(t, { db });
    assertFields(await copy.api.get(at({ id })), { head: games[0].head, imported: true });
  });

  it('store nothing of a forged or unfinished game', async () => {
    const db = scratchPath('new.db');
    await tablas(['import', '--db', db, dataPath('sample-game.json')]);
    const forged = forge(sample, (events) => (events.at(-1).winner = 0));
    assert.match((await tablas(['import', '--db', db, scratchFile(forged)], { status: 1 })).text, /438/);
    assert.match(
      (await tablas(['import', '--db', db, scratchFile(archives[2])], { status: 1 })).text,
      /unfinished/i,
    );
    assert.deepEqual(await exported(db), [asExported(sample)]);
  });

  it('do not import under a running server, and point to the route', async () => {
    const { stderr } = await tablas(['import', '--db', server.db, dataPath('sample-game.json')], {
      status: 1,
    });
    assert.match(stderr, /\/v1\/games\/import/);
    assert.deepEqual(await exported(server.db), archives);
  });
});
