import assert from 'node:assert/strict';
import { generateKeyPairSync, sign } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { before, describe, it } from 'node:test';
import { assertFields, refused } from '../support/client.js';
import { at, eventually, idsOf, soloGame, times, without } from '../support/play.js';
import { jsonLines, scratchFile, scratchPath, sql, tablas } from '../support/program.js';
import { forge, NO_DETAILS } from '../support/record.js';
import { startServer, useServer } from '../support/server.js';

const details = { date: '2026-01-31', names: null, place: 'Loevestein', title: 'The final' };
const pair = generateKeyPairSync('ed25519');
const key = Buffer.from(pair.publicKey.export({ format: 'jwk' }).x, 'base64url').toString('hex');

/** As another server would. The labels' keys must be in canonical order. */
function signed(archive) {
  const { names, events } = archive;
  const text = JSON.stringify({ details: archive.details, head: events.at(-1).hash, names });
  return {
    ...archive,
    signature: { key, value: sign(null, Buffer.from(text), pair.privateKey).toString('hex') },
  };
}

const HOLDS = { signature: 'ok', signed_by: key };
const FAILS = { signature: 'failed', signed_by: null };
const UNSIGNED = { signature: 'none', signed_by: null };
const SAME = { same: true, differs: [] };
const retitled = (archive, title = 'A friendly') => ({ ...archive, details: { ...archive.details, title } });
const anonymous = (archive) => ({ ...without(archive, 'signature'), names: {}, details: NO_DETAILS });
const remove = (player, game) => player.delete(`/v1/me/imports/${game.id}`);
const listOf = async (player) => idsOf((await player.get('/v1/me/games?imported=true')).games);
const exportOf = (player, game) => player.get(at(game, '/export'));

async function upload(player, body, status, headers) {
  const answer = await player.send('POST', '/v1/games/import', { body, headers });
  assert.equal(answer.status, status, answer.text);
  return answer.body;
}

describe('an import', () => {
  const server = useServer();
  let ana, played, own, count;
  before(async () => {
    ana = await server.player('Ana');
    played = await soloGame(ana, { ruleset: 'doze-canes', details });
    await ana.post(at(played, '/abandon'));
    own = await exportOf(ana, played);
    count = 0;
  });

  /** A signed game that no server here has seen. */
  function foreign(name = 'Violante') {
    const archive = forge(own, (events) => (events[0].game = `elsewhere-${++count}`));
    return signed({ ...archive, names: { [ana.id]: name }, details });
  }

  it('of a game played here is answered with that game, and a verdict on the file', async () => {
    const { public_key } = await server.api.get('/v1/server');
    const cases = [
      [own, { signature: 'ok', signed_by: public_key, ...SAME }],
      [without(own, 'signature'), { ...UNSIGNED, ...SAME }],
      [retitled(own), { ...FAILS, same: false, differs: ['title'] }],
      [
        { ...own, names: { [ana.id]: 'Beto' } },
        { ...FAILS, same: false, differs: ['names'] },
      ],
      [
        { ...own, details: { ...details, names: ['A', 'B'] } },
        { ...FAILS, same: false, differs: ['names'] },
      ],
      [
        signed({ ...own, details: { ...details, date: null, place: 'Toledo' } }),
        { ...HOLDS, same: false, differs: ['place', 'date'] },
      ],
    ];
    for (const [file, verdict] of cases) {
      const game = await upload(ana, file, 200);
      assertFields(game, { id: played.id, origin: 'played', details });
      assert.deepEqual(game.file, verdict);
    }
    assert.deepEqual(await listOf(ana), []);
  });

  it('of an edited file after the real one says so, on a retry too', async () => {
    const real = foreign();
    const copy = await upload(ana, real, 201);
    assertFields(copy, { origin: 'archive', file: { ...HOLDS, ...SAME } });
    const edits = { title: retitled(real), names: { ...real, names: { [ana.id]: 'Beto' } } };
    for (const [part, file] of Object.entries(edits)) {
      for (let round = 0; round < 2; round++) {
        const game = await upload(ana, file, 200, { 'idempotency-key': part });
        assertFields(game, { id: copy.id, details, file: { ...FAILS, same: false, differs: [part] } });
      }
    }
  });

  it('of the real file is never answered with an edited or unsigned copy', async () => {
    const beto = await server.player();
    for (const second of [ana, beto]) {
      for (const spoil of [
        retitled,
        (file) => without(file, 'signature'),
        (file) => signed(retitled(file)),
      ]) {
        const real = foreign();
        const first = await upload(ana, spoil(real), 201);
        const game = await upload(second, real, 201);
        assert.deepEqual(await exportOf(ana, game), real);
        assert.deepEqual(await exportOf(ana, first), spoil(real));
      }
    }
  });

  it("that matches nothing is answered with the sender's signed copy, and never with another's", async () => {
    const real = foreign();
    await upload(ana, retitled(real), 201);
    const { id } = await upload(ana, real, 201);
    assertFields(await upload(ana, retitled(real, 'A third'), 200), { id });
    assertFields((await upload(await server.player(), retitled(real, 'Mine'), 201)).details, {
      title: 'Mine',
    });
  });

  it('with a signature that fails never looks merely unsigned, here or further on', async () => {
    const game = await upload(ana, retitled(foreign()), 201);
    assert.deepEqual(game.file, { ...FAILS, ...SAME });
    assertFields(await ana.get(at(game, '/audit')), { ok: true, ...FAILS });

    const malformed = [{ key }, 'signed', { key: 'x', value: 'y' }].map((signature) => ({
      ...foreign(),
      signature,
    }));
    const db = scratchPath('further.db');
    await tablas(['import', '--db', db, scratchFile([await exportOf(ana, game), ...malformed])]);
    const { stdout: input } = await tablas(['export', '--db', db]);
    const { stdout } = await tablas(['verify', '--json', '-'], { input });
    assert.deepEqual(
      jsonLines(stdout).map(({ signature }) => signature),
      times(4, () => 'failed'),
    );
  });

  it('keeps a signature that holds only as it was written, but never for other names', async () => {
    const real = foreign('V'.repeat(50));
    const game = await upload(ana, real, 201);
    assertFields(game, { file: { ...HOLDS, ...SAME } });
    assert.equal(game.seats[0].player.name, 'V'.repeat(40));
    assertFields(await ana.get(at(game, '/audit')), HOLDS);
    assert.deepEqual(await exportOf(ana, game), real);
    assertFields(await upload(await server.player(), real, 200), { id: game.id });

    const db = scratchPath('copy.db');
    await tablas(['import', '--db', db, scratchFile(real)]);
    assert.deepEqual(jsonLines((await tablas(['export', '--db', db])).stdout), [real]);
    await sql(db, "UPDATE games SET labels = replace(labels, 'VV', 'W')");
    assertFields(jsonLines((await tablas(['verify', '--json', '--db', db])).stdout)[0], FAILS);
  });

  it('never passes the control characters of a signed name to a terminal', async () => {
    const real = foreign('\x1b[2J\x7f\x9b2J \u202e é? 🎲');
    const { id } = await upload(ana, real, 201);
    const { stdout } = await tablas(['export', '--db', server.db, id]);
    assert.deepEqual(jsonLines(stdout), [real]);
    assert.doesNotMatch(stdout.trimEnd(), /[\p{Cc}\u202e]/u);
  });

  it('of a score sheet is said to be typed, wherever it goes', async (t) => {
    const { text: sheet } = await ana.send('GET', at(played, '/export?format=text'));
    const game = await ana.post('/v1/games/import?format=text', sheet);
    const archive = await exportOf(ana, game);
    const { stdout } = await tablas(['verify', scratchFile(archive), scratchFile(sheet), scratchFile(own)]);
    assert.deepEqual(stdout.match(/typed in by .*/g), [
      'typed in by Ana: nothing vouches for its throws or names.',
      'typed in by one person: nothing vouches for its throws or names.',
    ]);
    assertFields(await ana.get(at(played, '/audit')), { typed_by: null });

    const db = scratchPath('elsewhere.db');
    await tablas(['import', '--db', db, scratchFile(archive), scratchFile(sheet)]);
    const { api } = await startServer(t, { db });
    const [copy, stored] = await sql(db, 'SELECT id FROM games ORDER BY number');
    assertFields(await api.get(at(copy)), { origin: 'archive', imported: true });
    assertFields(await api.get(at(copy, '/audit')), { typed_by: { id: ana.id, name: 'Ana' } });
    assertFields(await api.get(at(stored)), { origin: 'sheet', imported: true });
    assertFields(await api.get(at(stored, '/audit')), {
      ...UNSIGNED,
      typed_by: { id: 'scorekeeper', name: null },
    });
  });

  it('is removed with its labels, by its importer alone, and can be brought again', async () => {
    const [beto, stranger] = await server.players('Beto', 'Stranger');
    const real = foreign();
    const game = await upload(beto, real, 201, { 'idempotency-key': 'first' });
    const { etag } = (await beto.send('GET', at(game))).headers;
    await refused(remove(stranger, game), 'not_found');
    await refused(remove(ana, played), 'not_found');
    assert.deepEqual(await exportOf(ana, game), real);

    await remove(beto, game);
    await refused(remove(beto, game), 'not_found');
    assert.deepEqual(await listOf(beto), []);
    assert.deepEqual(await exportOf(ana, game), anonymous(real));
    assert.equal((await beto.get(at(game), { 'if-none-match': etag })).seats[0].player.name, null);
    const retry = await upload(beto, real, 201, { 'idempotency-key': 'first' });
    assertFields(retry, { id: game.id, details: NO_DETAILS });
    assertFields(retry.file, { ...HOLDS, same: false });

    assert.deepEqual(await exportOf(ana, await upload(beto, real, 201)), real);
    assert.deepEqual(await exportOf(ana, game), anonymous(real));
  });

  it('that two players sent keeps its labels until both have removed it, in either order', async () => {
    const players = await server.players('Beto', 'Carmen');
    for (const [one, other] of [players, [...players].reverse()]) {
      const real = foreign();
      const game = await upload(players[0], real, 201);
      await upload(players[1], real, 200);
      await remove(one, game);
      assert.deepEqual([await listOf(one), await listOf(other)], [[], [game.id]]);
      assert.deepEqual(await exportOf(ana, game), real);
      await upload(other, retitled(real), 200);
      await remove(other, game);
      assert.deepEqual(await exportOf(ana, game), anonymous(real));
    }
  });

  it('by the operator is never touched, whoever sent it first', async (t) => {
    const club = await startServer(t);
    const beto = await club.player();
    const files = [foreign(), foreign()];
    const games = [await upload(beto, files[0], 201)];
    await club.stop();
    await tablas(['import', '--db', club.db, scratchFile(files)]);
    await club.start();
    games.push(await upload(beto, files[1], 200));
    for (const game of games) await remove(beto, game);
    for (const file of files) await upload(beto, file, 200);
    await beto.delete('/v1/me');
    assert.deepEqual(await Promise.all(games.map((game) => exportOf(club.api, game))), files);
  });

  it("loses its labels with its importer's erasure, however many there are", async (t) => {
    const club = await startServer(t);
    const beto = await club.player();
    const files = times(210, (n) => foreign(`Urraca ${'u'.repeat(n % 2 ? 50 : 1)}`));
    await Promise.all(
      times(5, async (n) => {
        for (const file of files.slice(42 * n, 42 * (n + 1))) await upload(beto, file, 201);
      }),
    );
    await beto.delete('/v1/me');
    await eventually(
      async () => !(await sql(club.db, 'SELECT 1 FROM leavers')).length,
      'the erasure is done',
    );
    await club.stop();
    const left = jsonLines((await tablas(['export', '--db', club.db])).stdout);
    assert.deepEqual(
      left.map((archive) => without(archive, 'events')),
      files.map((file) => without(anonymous(file), 'events')),
    );
    assert.ok(!readFileSync(club.db).includes('Urraca'));
  });

  it('comes whole through backup, salvage and rebuild', async () => {
    await server.stop();
    const contents = async (db) => [
      (await tablas(['export', '--db', db])).stdout,
      await sql(db, 'SELECT id, from_sheet, holds FROM games LEFT JOIN signatures ON game = number'),
      await sql(db, 'SELECT * FROM imports'),
    ];
    const expected = await contents(server.db);
    for (const command of ['backup', 'salvage']) {
      const db = scratchPath('copy.db');
      await tablas([command, '--db', server.db, db]);
      await tablas(['rebuild', '--db', db]);
      await tablas(['verify', '--db', db]);
      assert.deepEqual(await contents(db), expected, command);
    }
  });
});
