import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertFields, invalid, refused } from '../support/client.js';
import { movableClock } from '../support/clock.js';
import { allPages, at, eventually, gameOf, idsOf, soloGame, step, times } from '../support/play.js';
import { sql, tablas } from '../support/program.js';
import { startServer, useServer } from '../support/server.js';

const DAY = 86_400_000;
const DUEL = { ruleset: 'doze-canes', first_seat: 0 };
const after = (time, days) => new Date(new Date(time).getTime() + days * DAY).toISOString();
const inDays = (days) => after(Date.now(), days);
const goAway = (player, until) => player.put('/v1/me/away', { until });

describe('time away', () => {
  const server = useServer({ flags: ['--absent-seconds', '1'] });

  it('puts off long clocks and claims until a day after the return, outside the log', async () => {
    const [ana, beto] = await server.players('Ana', 'Beto');
    const clocks = [86400, 86399, 20 * 86400, undefined];
    const games = await Promise.all(
      clocks.map((turn_seconds) => gameOf([ana, beto], { ...DUEL, turn_seconds })),
    );
    const [daily, quick, slow, free] = games;
    const now = () => Promise.all(games.map((game) => server.api.get(at(game))));
    await now();
    const until = inDays(4.5);
    for (let tap = 0; tap < 2; tap++)
      assert.deepEqual(await goAway(ana, until), { away_until: until, away_days_left: 25 });
    await server.kill();
    await server.start();

    const deadlines = [after(until, 1), quick.turn.deadline, slow.turn.deadline, null];
    for (const [n, game] of (await now()).entries()) {
      assert.deepEqual([game.turn.deadline, game.version], [deadlines[n], games[n].version]);
      assert.deepEqual(
        game.seats.map((seat) => seat.away_until),
        [until, null],
      );
    }
    await refused(beto.post(at(free, '/claim')), 'too_early', { claimable_at: after(until, 1) });
    assert.equal((await beto.get(at(free))).claimable_at, after(until, 1));
    await tablas(['verify', '--db', server.db]);

    const rolled = await step(ana, quick);
    assert.equal(rolled.seats[0].away_until, null);
    assertFields(await ana.get('/v1/me'), { away_until: null, away_days_left: 29 });
    const { turn } = await beto.get(at(daily));
    assert.ok(turn.deadline >= after(rolled.updated_at, 1) && turn.deadline <= inDays(1));
  });

  it('costs whole days, of thirty in any 365', async () => {
    const ana = await server.player();
    for (const until of [
      inDays(30.01),
      inDays(-0.01),
      'soon',
      '2030-02-30T00:00:00Z',
      '2030-01-01T00:00:00',
      5,
    ])
      await invalid(goAway(ana, until), 'until');
    assert.deepEqual(await ana.delete('/v1/me/away'), { away_until: null, away_days_left: 30 });
    assert.equal((await goAway(ana, inDays(30))).away_days_left, 0);
    const day = inDays(3).slice(0, 10);
    assert.equal((await goAway(ana, `${day}T02:00:00+02:00`)).away_until, `${day}T00:00:00.000Z`);
    assert.deepEqual(await ana.delete('/v1/me/away'), { away_until: null, away_days_left: 29 });
    assert.match((await invalid(goAway(ana, inDays(29.5)), 'until')).detail, /30 days, but you have 29/);

    const tenDays = (ago) => `began = ${Date.now() - ago * DAY}, until = ${Date.now() - (ago - 9.9) * DAY}`;
    for (const [ago, left] of [
      [100, 20],
      [364.5, 20],
      [368.5, 24],
      [375, 30],
    ]) {
      await sql(server.db, `UPDATE absences SET ${tenDays(ago)} WHERE player = '${ana.id}'`);
      assert.equal((await ana.delete('/v1/me/away')).away_days_left, left, `${ago} days ago`);
    }
  });

  it('is no longer shown once it has run out', async (t) => {
    const clock = movableClock();
    const own = await startServer(t, { env: clock.env });
    const ana = await own.player();
    const game = await soloGame(ana);
    const until = inDays(1);
    await goAway(ana, until);
    const shown = async () => (await own.api.get(at(game))).seats[0].away_until;
    assert.equal(await shown(), until);
    clock.set(DAY / 1000 + 1);
    await eventually(async () => (await shown()) === null, 'she is back');
  });

  it('reorders the inbox of a player with many games, and is erased with them', async () => {
    const ana = await server.player();
    const game = (turn_seconds) => soloGame(ana, { ...DUEL, turn_seconds });
    const daily = await Promise.all(times(70, () => game(86400)));
    const last = await game(86399);
    const until = inDays(2);
    await goAway(ana, until);
    const stored = `SELECT 1 FROM games WHERE waits_for = '${ana.id}' AND deadline = ${Date.parse(after(until, 1))}`;
    await eventually(
      async () => (await sql(server.db, stored)).length === daily.length,
      'every row has followed',
    );
    assert.equal(idsOf(await allPages(ana, '/v1/me/games?turn=mine'))[0], last.id);
    await ana.delete('/v1/me');
    assert.deepEqual(await sql(server.db, `SELECT 1 FROM absences WHERE player = '${ana.id}'`), []);
  });
});
