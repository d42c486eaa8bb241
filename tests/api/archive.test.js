import assert from 'node:assert/strict';
import { before, describe, it } from 'node:test';
import { assertFields, invalid, refused } from '../support/client.js';
import { at, gameOf, history, idsOf, play, soloGame, times, without } from '../support/play.js';
import { readData } from '../support/program.js';
import { asExported, forge, NO_DETAILS } from '../support/record.js';
import { useServer } from '../support/server.js';

const sample = readData('sample-game.json');

describe('an archive', () => {
  const server = useServer();
  const elsewhere = useServer();
  let ana, li, finished;
  before(async () => {
    [ana, li] = await server.players('Ana "\\ /..', '李白');
    finished = await play([ana, li], await gameOf([ana, li], { ruleset: 'doze-canes' }));
  });

  const upload = (player, body) => player.send('POST', '/v1/games/import', { body });

  it('is the log with the names beside it', async () => {
    assert.deepEqual(without(await server.api.get(at(finished, '/export')), 'signature'), {
      format: 'tablas-game',
      format_version: 1,
      names: { [ana.id]: ana.name, [li.id]: li.name },
      details: NO_DETAILS,
      events: await history(ana, finished),
    });
    assert.match((await invalid(ana.get(at(finished, '/export?format=pdf')), 'format')).detail, /json.*text/);
  });

  it('downloads under an ASCII name, whatever the players are called', async () => {
    for (const [format, suffix] of Object.entries({ json: 'json', text: 'txt' })) {
      const { headers, text } = await server.api.send('GET', at(finished, `/export?format=${format}`));
      const name = `tablas-doze-canes-${finished.id}.${suffix}`;
      assert.equal(headers['content-disposition'], `attachment; filename="${name}"`);
      assert.ok(text.includes('李白'));
    }
  });

  it('moves to another server whole, under a new id', async () => {
    const archive = await ana.get(at(finished, '/export'));
    const { status, headers, body: copy } = await upload(await elsewhere.player(), archive);
    assert.deepEqual([status, headers.location], [201, at(copy)]);
    assert.notEqual(copy.id, finished.id);
    const { head, result, position, seats, secret } = finished;
    assertFields(copy, { head, result, position, seats, secret, imported: true, visibility: 'unlisted' });
    assert.deepEqual(await elsewhere.api.get(at(copy, '/export')), archive);
    assert.deepEqual((await elsewhere.api.get('/v1/games')).games, []);
  });

  it('from another implementation imports once, however many send it together', async () => {
    const answers = await Promise.all(times(4, (n) => upload(n % 2 ? ana : li, sample)));
    assert.deepEqual(answers.map(({ status }) => status).sort(), [200, 200, 200, 201]);
    assert.equal(new Set(answers.map(({ body }) => body.id)).size, 1);
    const game = answers[0].body;
    assert.equal(game.seats[0].player.name, 'Doña Violante');
    assert.deepEqual(await history(ana, game), sample.events);
    assertFields(await ana.get(at(game, '/audit')), {
      ok: true,
      dice: 'ok',
      head: sample.events.at(-1).hash,
    });
    assertFields((await ana.get(at(game, '?at=7'))).turn, { seat: 3, dice: [7, 5] });
  });

  it('of a game played here leads back to that game', async () => {
    const { status, body } = await upload(li, await ana.get(at(finished, '/export')));
    assertFields({ ...body, status }, { status: 200, id: finished.id, imported: false });
  });

  it("that uses a local player's id is not tied to that player", async () => {
    const carmen = await server.player('Carmen');
    const [[theirId]] = Object.entries(sample.names);
    const relabelled = JSON.parse(JSON.stringify(sample).replaceAll(theirId, carmen.id));
    const archive = forge(relabelled, () => {});
    const game = (await upload(ana, archive)).body;

    assert.deepEqual(game.seats[0].player, { id: carmen.id, name: 'Doña Violante' });
    assert.deepEqual(idsOf((await carmen.get('/v1/me/games')).games), []);
    for (const player of [carmen, ana]) {
      await refused(player.post(at(game, '/messages'), { text: 'Mine?' }), 'forbidden');
      await refused(player.get(at(game, '/invite')), 'forbidden');
      for (const route of ['/roll', '/resign', '/cancel', '/seats']) {
        assert.ok([403, 409].includes((await player.send('POST', at(game, route))).status), route);
      }
    }
    await carmen.delete('/v1/me');
    assert.deepEqual(await ana.get(at(game, '/export')), asExported(archive));
  });

  it("without names shows none, not a local player's", async () => {
    const archive = forge({ ...sample, names: {} }, (events) => (events[1].player = li.id));
    assert.deepEqual((await upload(ana, archive)).body.seats[0].player, { id: li.id, name: null });
  });

  it('of a running game is valid so far, with its dice pending, but cannot be imported', async () => {
    const game = await play(ana, await soloGame(ana), { until: ({ version }) => version > 20 });
    const passed = { ok: true, finished: false, chain: 'ok', rules: 'ok', dice: 'pending', problem: null };
    assertFields(await ana.get(at(game, '/audit')), { ...passed, events: game.version, head: game.head });
    const request = ana.post('/v1/games/import', await ana.get(at(game, '/export')));
    assert.match((await refused(request, 'invalid_archive')).detail, /unfinished/i);
  });
});
