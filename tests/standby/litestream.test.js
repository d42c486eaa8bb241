// The continuous copy, with the configuration that is shipped.
import assert from 'node:assert/strict';
import { readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { describe, it } from 'node:test';
import { Load, LONG } from '../faults/load.js';
import { Client } from '../support/client.js';
import { gauge, gaugeBecomes } from '../support/gauges.js';
import { at, eventually, history, sleep, soloGame, step } from '../support/play.js';
import { jsonLines, program, tablas } from '../support/program.js';
import { Server, startServer } from '../support/server.js';
import { arrange, end, skip } from './arrange.js';

const MOST_LOST_MS = 4000;

describe('a server copied by Litestream', { skip, concurrency: true }, () => {
  it('is killed with it under full load, and play goes on elsewhere, with only the last seconds lost', async (t) => {
    const { db, server, replicate, listening, restore } = arrange();
    const litestream = replicate();
    await listening();
    await server.start();
    const [ana, gone] = await server.players('Ana', 'Zebedee Forgotten');
    const load = new Load(ana, 32);
    await load.advance(500);
    await gone.delete('/v1/me');
    const holds = (file) => readFileSync(file).includes('Zebedee');
    await eventually(() => ![db, `${db}-wal`].some(holds), 'the erased name is gone', 10);
    let largest = 0;
    for (const until = Date.now() + (LONG ? 60_000 : 6000); Date.now() < until; await sleep(20)) {
      largest = Math.max(largest, statSync(`${db}-wal`).size);
    }
    const [killedAt, { retries }] = [Date.now(), load];
    await Promise.all([end(litestream, 'SIGKILL'), server.kill()]);
    assert.ok(largest < 64 * 2 ** 20, `the write-ahead log reached ${largest} bytes`);
    assert.equal(retries, 0);
    assert.doesNotMatch(server.log, /copy_failed|write_failed/);

    const restored = await restore();
    const audits = jsonLines((await tablas(['verify', '--db', restored, '--json'])).stdout);
    let lostSince = killedAt;
    for (const [id, events] of load.games) {
      const kept = audits.find(({ game }) => game === id);
      if (events[kept?.events - 1]) assert.equal(kept.head, events[kept.events - 1].hash);
      const firstLost = events[kept?.events ?? 0];
      if (firstLost) lostSince = Math.min(lostSince, Date.parse(firstLost.at));
    }
    t.diagnostic(
      `lost the last ${killedAt - lostSince} ms of ${load.events} events; the log reached ${largest} bytes`,
    );
    assert.ok(killedAt - lostSince < MOST_LOST_MS);

    const there = new Client(await startServer(t, { db: restored }), ana);
    const { games } = await there.get('/v1/me/games?turn=mine');
    const game = await step(there, await there.get(at(games[0])));
    assert.equal((await history(there, game)).length, game.version);
    await tablas(['verify', '--db', restored]);
    await tablas(['verify', '--db', db]);
  });

  it('plays on while Litestream is away, says so, and is copied whole when it is back', async (t) => {
    const { server, replicate, listening, restore } = arrange();
    let litestream = replicate();
    await listening();
    t.after(() => server.stop());
    await server.start();
    const [ana, gone] = await server.players('Ana', 'Bo');
    await end(litestream, 'SIGKILL');
    let game = await step(ana, await soloGame(ana));
    await gone.delete('/v1/me'); // This makes the server empty the log itself.
    await eventually(() => server.log.includes('copy_failed'), 'the operator is told');
    litestream = replicate();
    game = await step(ana, game);
    await eventually(() => server.log.includes('copy_recovered'), 'it is back');
    await server.stop();
    await end(litestream, 'SIGTERM');
    await tablas(['verify', '--db', await restore(), '--head', game.head]);
  });

  it('reports a broken store, and catches up with no further write when it is repaired', async (t) => {
    const { db, store, server, replicate, listening, restore } = arrange({ snapshotEvery: '2s' });
    const litestream = replicate();
    await listening();
    t.after(() => server.stop().finally(() => end(litestream, 'SIGKILL')));
    await server.start();
    const [ana, gone] = await server.players('Ana', 'Zebedee Forgotten');
    await eventually(() => statSync(`${db}-wal`).size < 8192, 'the players are copied');
    await gaugeBecomes(server, 'copy_age_seconds', 0);
    renameSync(store, `${store}.away`);
    writeFileSync(store, '');
    await eventually(() => litestream.output.stderr.includes('level=9'), 'a snapshot has failed');
    const { head } = await step(ana, await soloGame(ana));
    await gone.delete('/v1/me');
    await eventually(() => server.log.includes('copy_behind'), 'the operator is told');
    assert.ok((await gauge(server, 'copy_age_seconds')) >= 10);
    for (const file of [db, `${db}-wal`]) assert.ok(!readFileSync(file).includes('Zebedee'), file);

    const commits = await gauge(server, 'commits_total');
    rmSync(store);
    renameSync(`${store}.away`, store);
    await eventually(() => server.log.includes('copy_caught_up'), 'it has caught up');
    await gaugeBecomes(server, 'copy_age_seconds', 0);
    assert.equal(await gauge(server, 'commits_total'), commits);
    await tablas(['verify', '--db', await restore(), '--head', head]);
  });

  it("loses nothing in an orderly stop, when started by the unit's own command", async () => {
    const { db, shipped, replicate, restore } = arrange();
    const [, command] = shipped('litestream.conf').match(/^ExecStart=litestream replicate -exec "(.*)"$/m);
    const env = {
      PATH: `${dirname(program)}:${process.env.PATH}`,
      TABLAS_DB: db,
      TABLAS_LISTEN: '127.0.0.1:0',
    };
    const both = replicate(['-exec', command], env);
    const port = await eventually(
      () => both.output.stdout.match(/serving http:\S+:(\d+)\n/)?.[1],
      'it serves',
    );
    const ana = await Object.assign(new Server(), { port }).player();
    const { head } = await step(ana, await soloGame(ana));
    await end(both, 'SIGTERM');
    assert.doesNotMatch(both.output.stderr, /copy_failed/);
    await tablas(['verify', '--db', await restore(), '--head', head]);
  });
});
