import assert from 'node:assert/strict';
import { existsSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { describe, it } from 'node:test';
import { Client } from '../support/client.js';
import { at, history, play, soloGame, times } from '../support/play.js';
import { scratchFile, scratchPath, sql, tablas } from '../support/program.js';
import { startServer, useServer } from '../support/server.js';

describe('tablas backup', () => {
  const server = useServer();
  const backUp = (copy, status = 0) => tablas(['backup', '--db', server.db, copy], { status });

  it('copies a database during play, and play goes on from the copy with the same dice', async (t) => {
    const ana = await server.player();
    const games = await Promise.all(times(4, () => soloGame(ana, { ruleset: 'el-mundo' })));
    let isCopied = false;
    const playing = Promise.all(games.map((game) => play(ana, game, { until: () => isCopied })));
    const short = await soloGame(ana, { ruleset: 'doze-canes' });
    const db = scratchPath('copy.db');
    await backUp(db).finally(() => (isCopied = true));
    await playing;

    assert.equal(statSync(db).mode & 0o777, 0o600);
    await tablas(['verify', '--db', db]);
    const restored = new Client(await startServer(t, { db }), ana);
    for (const game of games) {
      const copied = await history(restored, game);
      assert.deepEqual(copied, (await history(ana, game)).slice(0, copied.length));
    }
    const [there, here] = await Promise.all([restored, ana].map((player) => play(player, short)));
    assert.deepEqual([there.result, there.position, there.secret], [here.result, here.position, here.secret]);
    assert.equal((await restored.get(at(short, '/audit'))).ok, true);
    assert.deepEqual(await sql(db, 'PRAGMA journal_mode'), [{ journal_mode: 'wal' }]);
  });

  it('never overwrites a file, even an empty one or the database itself', async () => {
    for (const content of ['precious', '']) {
      const path = scratchFile(content, 'copy.db');
      assert.match((await backUp(path, 1)).stderr, /exists/);
      assert.equal(readFileSync(path, 'utf8'), content);
    }
    await backUp(server.db, 1);
    await tablas(['verify', '--db', server.db]);
  });

  it('does not write through a dangling link', async () => {
    const [link, target] = [scratchPath('link.db'), scratchPath('target.db')];
    symlinkSync(target, link);
    await backUp(link, 1);
    assert.ok(!existsSync(target));
  });

  it('leaves no file behind when it fails', async () => {
    const copy = scratchPath('copy.db');
    await tablas(['backup', '--db', scratchFile('not a database', 'notes.db'), copy], { status: 1 });
    assert.ok(!existsSync(copy));
    assert.match((await backUp(`${copy}/nowhere/copy.db`, 1)).stderr, /nowhere/);
  });
});
