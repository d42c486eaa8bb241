import assert from 'node:assert/strict';
import { before, describe, it } from 'node:test';
import { assertFields, Client, invalid, refused } from '../support/client.js';
import { allPages, at, eventually, idsOf, play, soloGame, times } from '../support/play.js';
import { scratchPath, sql, tablas } from '../support/program.js';
import { startServer, useServer } from '../support/server.js';

const of = ({ id }, route = '') => `/v1/tournaments/${id}${route}`;
const inOrder = ({ seats }) => ({ places: seats.map((_, seat) => seat + 1) });
const openTables = ({ tables }) => tables.filter(({ places }) => !places);

async function withNames(organiser, count, settings) {
  const created = await organiser.post('/v1/tournaments', settings);
  return organiser.post(of(created, '/entrants'), { names: times(count, (n) => `Name ${n}`) });
}

describe('a tournament at real boards', () => {
  const server = useServer();
  let ana, beto;
  before(async () => ([ana, beto] = await server.players('Ana', 'Beto')));

  it('seats 14 for three rounds with no second meeting, takes results at once, and is corrected after its end', async () => {
    let evening = await withNames(ana, 14, { title: 'Tuesday', rounds: 3 });
    await refused(beto.post(of(evening, '/rounds')), 'forbidden');
    await refused(beto.post(of(evening, '/organisers'), { invite: 'wrong' }), 'forbidden');
    await beto.post(of(evening, '/organisers'), {
      invite: (await ana.get(of(evening, '/invite'))).organiser,
    });
    for (let round = 1; round <= 3; round++) {
      const pairings = await Promise.allSettled([ana, beto].map((each) => each.post(of(evening, '/rounds'))));
      assert.deepEqual(pairings.map(({ status }) => status).sort(), ['fulfilled', 'rejected']);
      await refused(ana.post(of(evening, '/rounds')), 'too_early');
      const tables = openTables(await ana.get(of(evening)));
      assert.deepEqual(tables.map(({ seats }) => seats.length).sort(), [3, 3, 4, 4]);
      await Promise.all(
        tables.map((table, n) => [ana, beto][n % 2].put(of(evening, `/tables/${table.id}`), inOrder(table))),
      );
    }
    evening = await server.api.get(of(evening));
    assertFields(evening, { status: 'finished', round: 3, byes: [] });
    const meetings = evening.tables.flatMap(({ seats }) =>
      seats.flatMap((a) => seats.filter((b) => a < b).map((b) => `${a} ${b}`)),
    );
    assert.equal(new Set(meetings).size, meetings.length);

    const table = evening.tables.find(({ seats }) => seats.length === 4);
    const points = ({ standings }) => standings.find(({ entrant }) => entrant === table.seats[1]).points;
    await invalid(ana.put(of(evening, `/tables/${table.id}`), { places: [1, 1, 2, 3] }), 'places');
    const corrected = await beto.put(of(evening, `/tables/${table.id}`), { places: [1, 1, 3, 4] });
    assert.equal(Math.round(6 * (points(corrected) - points(evening))), 1);
    assertFields((await allPages(ana, of(evening, '/log?limit=7'), 'acts')).at(-1), {
      by: beto.id,
      act: 'corrected',
      table: table.id,
    });
    const csv = await ana.get(of(evening, '/standings?format=csv&separator=;'));
    assert.match(
      csv,
      /^entrant;name;rank;points;games;wins;mean_place;opposition\r\n(\d+;Name \d+(;[\d,]+){6}\r\n){14}$/,
    );
    assertFields(await ana.patch(of(evening), { rounds: 4, title: '' }), { status: 'active', title: null });
  });

  it('pairs a latecomer, leaves out who has gone, and takes a pairing back', async () => {
    const evening = await withNames(ana, 4, { ruleset: 'doblet' });
    await invalid(ana.post(of(evening, '/entrants'), { names: ['D’Arcy', "d'arcy"] }), 'names[1]');
    assertFields(await ana.post(of(evening, '/rounds')), { rounds: 3, round: 1 });
    await refused(ana.delete(of(evening, '/entrants/1')), 'forbidden');
    assertFields(await ana.delete(of(evening, '/rounds/1')), { status: 'waiting', rounds: null, tables: [] });
    await ana.post(of(evening, '/entrants'), { names: ['Late', 'Later'] });
    await ana.patch(of(evening, '/entrants/1'), { withdrawn: true });
    const { tables, byes } = await ana.post(of(evening, '/rounds'));
    assert.deepEqual([...tables.flatMap(({ seats }) => seats), byes[0].entrant].sort(), [2, 3, 4, 5, 6]);
    await ana.put(of(evening, `/tables/${tables[0].id}`), { places: [2, 1] });
    await refused(ana.delete(of(evening, '/rounds/1')), 'forbidden');
  });

  it('fills in the result of a game that an organiser keeps, and wakes a long poll', async () => {
    const festival = await withNames(ana, 3, { ruleset: 'doblet', format: 'free' });
    await invalid(ana.post(of(festival, '/tables'), { seats: [1, 1] }), 'seats');
    await ana.post(of(festival, '/tables'), { seats: [3, 1] });
    const keep = (player) => soloGame(player, { ruleset: 'doblet', dice_source: 'manual' });
    await invalid(ana.put(of(festival, '/tables/1'), { game: (await keep(beto)).id }), 'game');
    const game = await keep(ana);
    const { version } = await ana.put(of(festival, '/tables/1'), { game: game.id });
    const poll = server.api.get(of(festival, `?after=${version}&wait=60`));
    await ana.post(at(game, '/resign'), { seat: 0 });
    assertFields((await poll).standings[0], { entrant: 1, rank: 1, wins: 1 });
  });

  it('honours a key, a version and a tag', async () => {
    const festival = await withNames(ana, 4, { format: 'free' });
    const add = (body, headers) => ana.post(of(festival, '/tables'), { seats: [1, 2, 3], ...body }, headers);
    const { etag } = (await ana.send('GET', of(festival))).headers;
    assert.equal((await ana.send('GET', of(festival), { headers: { 'if-none-match': etag } })).status, 304);
    for (let n = 0; n < 2; n++)
      assert.equal((await add({}, { 'idempotency-key': 'once', 'if-match': etag })).tables.length, 1);
    await refused(add({}, { 'if-match': etag }), 'precondition_failed');
    await refused(add({ expected_version: festival.version }), 'stale_version', {
      version: festival.version + 1,
    });
    await refused(ana.delete(of(festival, '/tables/1?expected_version=1')), 'stale_version');
    await invalid(ana.post(of(festival, '/entrants'), { names: times(257, String) }), 'names');
    await refused(ana.post(of(festival, '/entrants'), { names: times(253, String) }), 'no_free_seat');
  });

  it('is listed and named in its page only if public, and loses its texts with its only organiser', async () => {
    const carmen = await server.player('Carmen');
    const title = '"><script>$& Cup';
    const [open, hidden] = [
      await withNames(carmen, 2, { title, rounds: 1 }),
      await withNames(carmen, 2, { title, rounds: 1, visibility: 'unlisted' }),
    ];
    assert.deepEqual(idsOf(await allPages(carmen, '/v1/me/tournaments?limit=1', 'tournaments')), [
      hidden.id,
      open.id,
    ]);
    assert.equal((await server.api.get('/v1/tournaments')).tournaments[0].id, open.id);
    assert.ok(
      (await server.api.get(`/tournaments/${open.id}`)).includes(
        'content="&quot;&gt;&lt;script&gt;$&amp; Cup · Four Seasons"',
      ),
    );
    assert.doesNotMatch(await server.api.get(`/tournaments/${hidden.id}`), /Cup/);
    await carmen.delete('/v1/me');
    const erased = await server.api.get(of(open));
    assert.deepEqual(
      [erased.title, erased.organisers, ...erased.entrants.map(({ name }) => name)],
      [null, [], null, null],
    );
  });
});

describe('an online tournament', { concurrency: true }, () => {
  const token = 'the token of the operator';
  async function start(t, count, settings) {
    const server = await startServer(t, { flags: ['--admin-token', token] });
    const players = await server.players(...times(count, (n) => `Player ${n}`));
    const league = await players[0].post('/v1/tournaments', { venue: 'online', ...settings });
    const { entrant: invite } = await players[0].get(of(league, '/invite'));
    for (const player of [...players, players[1]]) await player.post(of(league, '/entrants'), { invite });
    await players[1].put(`/v1/me/blocks/${players[0].id}`);
    return { server, players, league: await players[0].post(of(league, '/rounds')) };
  }

  it('plays all against all by itself, across a crash, though one player vanishes', async (t) => {
    const { server, players, league } = await start(t, 6, {
      ruleset: 'seys-dos-y-as',
      turn_seconds: 8,
      on_timeout: 'forfeit',
    });
    await server.kill();
    await server.start();
    const [vanished] = league.tables[0].seats;
    const final = await eventually(async () => {
      const now = await server.api.get(of(league));
      for (const { game: id, seats } of openTables(now)) {
        const game = await server.api.get(at({ id }));
        const seated = seats.map((entrant) => players[entrant - 1]);
        const until = ({ turn }) => seats[turn.seat] === vanished;
        if (!seats.includes(vanished)) await seated[1].post(at(game, '/resign')).catch(() => {});
        else await play(seated, game, { until });
      }
      return now.status === 'finished' && now;
    }, 'the league ends');
    assertFields(final, { round: 5, rounds: 5 });
    const game = await server.api.get(at({ id: final.tables[0].game }));
    assertFields(game, { tournament: league.id, autoplay: true, creator: players[vanished - 1].id });
    assertFields(await server.api.get(at(game, '/audit')), { ok: true });
    assert.deepEqual(
      final.entrants.filter(({ withdrawn }) => withdrawn).map(({ id }) => id),
      [vanished],
    );
    const meetings = final.tables.map(({ seats }) => String([...seats].sort()));
    assert.equal(new Set(meetings).size, meetings.length);

    await server.stop();
    const salvaged = scratchPath('salvaged.db');
    await tablas(['salvage', '--db', server.db, salvaged]);
    assert.equal((await sql(salvaged, 'SELECT 1 FROM tournament_tables')).length, final.tables.length);
  });

  it('abandons a game that is overruled or cancelled, and withdraws the suspended and the erased', async (t) => {
    const { server, players, league } = await start(t, 7, { rounds: 3 });
    const [organiser] = players;
    const gameOf = ({ game }) => server.api.get(at({ id: game }));
    assert.deepEqual(
      (await Promise.all(league.tables.map(gameOf))).map(({ options }) => options.players).sort(),
      [3, 4],
    );
    await refused(players[2].patch(of(league, '/entrants/2'), { withdrawn: true }), 'forbidden');
    await players[1].patch(of(league, '/entrants/2'), { withdrawn: true });
    await new Client(server, { token }).put(`/v1/admin/players/${players[2].id}/suspension`);
    await players[3].delete('/v1/me');
    await refused(organiser.post(of(league, '/finish')), 'too_early');
    for (const table of league.tables) await organiser.put(of(league, `/tables/${table.id}`), inOrder(table));
    assert.equal((await gameOf(league.tables[0])).result.reason, 'abandoned');
    const next = await eventually(
      async () => openTables(await organiser.get(of(league)))[0],
      'round 2 is paired',
    );
    assert.deepEqual([...next.seats].sort(), [1, 5, 6, 7]);
    assert.equal((await organiser.post(of(league, '/cancel'))).entrants[3].name, null);
    assert.equal((await gameOf(next)).result.reason, 'abandoned');
  });
});
