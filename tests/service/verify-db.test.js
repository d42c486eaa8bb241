import assert from 'node:assert/strict';
import { before, describe, it } from 'node:test';
import { assertFields } from '../support/client.js';
import { at, gameOf, idsOf, play, soloGame, step } from '../support/play.js';
import { jsonLines, program, readData, run, scratchPath, sql, tablas } from '../support/program.js';
import { startServer, useServer } from '../support/server.js';

const UNLOCK_LOG = 'DROP TRIGGER events_no_update; DROP TRIGGER events_no_delete;';

describe('a whole database', () => {
  const server = useServer();
  let ana, beto, finished, running, waiting, imported;

  before(async () => {
    [ana, beto] = await server.players('Ana', 'Beto');
    finished = await play([ana, beto], await gameOf([ana, beto], { ruleset: 'doze-canes' }));
    running = await gameOf([ana, beto], { turn_seconds: 86400, first_seat: 0, visibility: 'unlisted' });
    running = await step(ana, running);
    waiting = await ana.post('/v1/games', { seats: ['me', 'invite', 'open', `player:${beto.id}`] });
    imported = await ana.post('/v1/games/import', readData('sample-game.json'));
    await ana.post(at(running, '/messages'), { text: 'Hola' });
  });

  const numberOf = (game) => `(SELECT number FROM games WHERE id = '${game.id}')`;

  async function damagedCopy(statements) {
    const db = scratchPath('damaged.db');
    await tablas(['backup', '--db', server.db, db]);
    await sql(db, statements);
    return db;
  }

  async function faultsIn(db) {
    const { stdout } = await tablas(['verify', '--db', db, '--json'], { status: 1 });
    return jsonLines(stdout).filter(({ ok }) => !ok);
  }

  /** All that the two players can see on a server. */
  function viewFrom({ api }) {
    const lists = ['/v1/games', '/v1/games?open=true', '/v1/me/games', '/v1/me/games?turn=mine'];
    const games = [finished, running, waiting, imported].map((game) => at(game));
    const paths = [...lists, ...games, at(waiting, '/invite'), at(running, '/messages')];
    const read = async (path, { token }) =>
      (await api.send('GET', path, { headers: { authorization: `Bearer ${token}` } })).body;
    return Promise.all(paths.flatMap((path) => [read(path, ana), read(path, beto)]));
  }

  it('is verified game by game, with unfinished ones counted as valid', async () => {
    const { stdout, stderr } = await tablas(['verify', '--db', server.db, '--json']);
    const verdicts = jsonLines(stdout).map(({ game, ok, finished }) => [game, ok, finished]);
    const games = [finished, running, waiting, imported];
    assert.deepEqual(
      verdicts,
      games.map(({ id, status }) => [id, true, status === 'finished']),
    );
    assert.ok(!stderr.includes('\r'), 'progress was written to a pipe');
  });

  it('shows progress on a terminal', async () => {
    const { status, stdout } = await run('script', ['-qec', '"$PROGRAM" verify --db "$DB"', '/dev/null'], {
      env: { PROGRAM: program, DB: server.db },
    });
    assert.equal(status, 0);
    assert.match(stdout, /\r(?!\n).*\d/);
  });

  it('is searched for a kept hash', async () => {
    await tablas(['verify', '--db', server.db, '--head', running.events[0].hash]);
    await tablas(['verify', '--db', server.db, '--head', '0'.repeat(64)], { status: 1 });
  });

  const DERIVED_DAMAGE = {
    "another game's snapshot": () =>
      `UPDATE games SET snapshot = (SELECT snapshot FROM games WHERE id = '${finished.id}') WHERE id = '${running.id}'`,
    'an unreadable snapshot': () => `UPDATE games SET snapshot = x'ff00ff' WHERE id = '${running.id}'`,
    'a wrong status': () =>
      `UPDATE games SET status = (SELECT status FROM games WHERE id = '${finished.id}') WHERE id = '${running.id}'`,
    'a lost inbox entry': () => `UPDATE games SET waits_for = NULL WHERE id = '${running.id}'`,
    'a wrong deadline': () => `UPDATE games SET deadline = deadline + 1 WHERE id = '${running.id}'`,
    'lost members': () => `DELETE FROM members WHERE game = ${numberOf(running)}`,
  };

  for (const [what, damage] of Object.entries(DERIVED_DAMAGE)) {
    it(`with ${what} fails, and is made whole again by rebuild`, async (t) => {
      const db = await damagedCopy(damage());
      assert.deepEqual(
        (await faultsIn(db)).map(({ game }) => game),
        idsOf([running]),
      );
      await tablas(['rebuild', '--db', db]);
      await tablas(['verify', '--db', db]);
      assert.deepEqual(await viewFrom(await startServer(t, { db })), await viewFrom(server));
    });
  }

  it('with an edited log fails at that event, and rebuild does not hide it', async () => {
    const db = await damagedCopy(
      `${UNLOCK_LOG} UPDATE events SET at = at + 1 WHERE game = ${numberOf(finished)} AND seq = 5`,
    );
    const [fault, ...others] = await faultsIn(db);
    assertFields(
      { ...fault, ...fault.problem, others },
      { game: finished.id, chain: 'failed', seq: 5, others: [] },
    );
    await run(program, ['rebuild', '--db', db]);
    assert.equal((await faultsIn(db)).length, 1);
  });

  it('with the last event of a log removed fails', async () => {
    const db = await damagedCopy(
      `${UNLOCK_LOG} DELETE FROM events WHERE game = ${numberOf(running)} AND seq = ${running.version}`,
    );
    assertFields((await faultsIn(db))[0], { game: running.id });
  });

  it('is read afresh by the audit route, which sees an edit made behind its back', async (t) => {
    const copy = await startServer(t, { db: await damagedCopy(UNLOCK_LOG) });
    const audit = () => copy.api.get(at(finished, '/audit'));
    assertFields(await audit(), { ok: true });
    await sql(copy.db, `UPDATE events SET fields = '{' WHERE game = ${numberOf(finished)} AND seq = 5`);
    const report = await audit();
    assert.deepEqual([report.ok, report.problem.seq], [false, 5]);
    assertFields((await copy.api.send('GET', at(finished, '?at=6'))).body, { code: 'internal' });
  });

  it('cannot be rebuilt under a running server', async () => {
    assert.match((await tablas(['rebuild', '--db', server.db], { status: 1 })).stderr, /server|in use/i);
  });

  it('verifies while it is being played in', async (t) => {
    const busy = await startServer(t);
    const carmen = await busy.player();
    let isDone = false;
    const playing = play(carmen, await soloGame(carmen, { ruleset: 'el-mundo' }), { until: () => isDone });
    try {
      for (let round = 0; round < 5; round++) await tablas(['verify', '--db', busy.db]);
    } finally {
      isDone = true;
      await playing;
    }
  });
});
