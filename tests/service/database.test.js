import assert from 'node:assert/strict';
import { readFileSync, statSync, symlinkSync } from 'node:fs';
import { describe, it } from 'node:test';
import { at, history, soloGame, step } from '../support/play.js';
import { dataPath, scratchFile, scratchPath, sql, tablas } from '../support/program.js';
import { startServer } from '../support/server.js';

const SERVE = ['serve', '--listen', '127.0.0.1:0'];

async function serverWithGame(t) {
  const server = await startServer(t);
  const ana = await server.player();
  return { server, ana, game: await step(ana, await soloGame(ana)) };
}

/** Every command must refuse the file, say why, and leave each byte of it alone. */
async function assertRefused(db, cause) {
  const bytes = readFileSync(db);
  const commands = [SERVE, ['verify'], ['export'], ['rebuild'], ['import', dataPath('sample-game.json')]];
  for (const command of commands) {
    const { stderr } = await tablas([...command, '--db', db], { status: 1, seconds: 20 });
    assert.ok(stderr.includes(db), stderr);
    assert.match(stderr, cause);
    assert.ok(bytes.equals(readFileSync(db)), `${command[0]} changed the file`);
  }
}

describe('the database', { concurrency: true }, () => {
  it('shows its log to the sqlite3 shell', async (t) => {
    const { server, ana, game } = await serverWithGame(t);
    const rows = await sql(server.db, `SELECT * FROM event_log WHERE game = '${game.id}' ORDER BY seq`);
    assert.deepEqual(
      rows.map(({ seq, type, at, hash, fields }) => ({ seq, type, at, hash, ...JSON.parse(fields) })),
      await history(ana, game),
    );
  });

  it('refuses to change, replace or delete an event', async (t) => {
    const { server, ana, game } = await serverWithGame(t);
    const events = await history(ana, game);
    await server.stop();
    for (const statement of [
      'UPDATE events SET at = 0',
      'DELETE FROM events WHERE seq = 7',
      'DELETE FROM events',
      'REPLACE INTO events SELECT game, seq, type, 0, fields, hash FROM events',
    ]) {
      await assert.rejects(sql(server.db, statement), /append/i, statement);
    }
    await server.start();
    assert.deepEqual(await history(ana, game), events);
  });

  it('is in WAL mode, and private to its owner', async (t) => {
    const { server } = await serverWithGame(t);
    for (const suffix of ['', '-wal', '-shm']) assert.equal(statSync(server.db + suffix).mode & 0o777, 0o600);
    assert.deepEqual(await sql(server.db, 'PRAGMA journal_mode'), [{ journal_mode: 'wal' }]);
  });

  it('takes one server at a time, under any of its names', async (t) => {
    const { server, ana, game } = await serverWithGame(t);
    const link = scratchPath('link.db');
    symlinkSync(server.db, link);
    for (const db of [server.db, link]) {
      const { stderr } = await tablas([...SERVE, '--db', db], { status: 1, seconds: 20 });
      assert.match(stderr, /another|already|in use/i);
    }
    const { head } = await step(ana, game);
    await server.kill();
    await server.start();
    assert.equal((await ana.get(at(game))).head, head);
  });

  it('is refused if a newer version wrote it', async (t) => {
    const { server } = await serverWithGame(t);
    await server.stop();
    await sql(server.db, 'PRAGMA user_version = 999');
    await assertRefused(server.db, /newer/i);
  });

  it("is refused if it is another program's", async () => {
    for (const pragma of ['', 'PRAGMA user_version = 1;', 'PRAGMA application_id = 7;']) {
      const db = scratchPath('recipes.db');
      await sql(db, `${pragma} CREATE TABLE recipes (name); INSERT INTO recipes VALUES ('olla');`);
      await assertRefused(db, /not a Tablas database|another program/i);
    }
  });

  it('is refused if it is no database at all', () =>
    assertRefused(scratchFile('Dear diary\n'.repeat(100), 'diary.db'), /not a.* database/i));
});
