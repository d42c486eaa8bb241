// A step of the wall clock costs nobody a game, and leaves clocks working. libfaketime makes the steps.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertFields, refused } from '../support/client.js';
import { movableClock } from '../support/clock.js';
import { at, eventually, gameOf, history, isFinished, play, step } from '../support/play.js';
import { sql, tablas } from '../support/program.js';
import { startServer } from '../support/server.js';

const [HOUR, DAY, YEAR] = [3600, 86400, 365 * 86400];

/** A server with two players, and `set`, which puts its clock so many seconds from the true time. */
async function startWithClock(t, flags = []) {
  const { env, set: write } = movableClock();
  const server = await startServer(t, { env, flags });
  const steps = () => server.logLines.filter(({ event }) => event === 'clock_stepped').length;
  async function set(seconds) {
    const before = steps();
    write(seconds);
    await eventually(() => steps() > before, 'the step is logged');
  }
  return { server, set, write, players: await server.players('Ana', 'Beto') };
}

const duel = (players, turn_seconds) =>
  gameOf(players, { ruleset: 'doze-canes', first_seat: 0, turn_seconds, on_timeout: 'forfeit' });
const secondsFromNow = (time) => (Date.parse(time) - Date.now()) / 1000;
const comesTo = (client, game, wanted) =>
  eventually(async () => [await client.get(at(game))].find(wanted), `the game satisfies ${wanted}`);
const firstTurn = (players, game) => play(players, game, { until: ({ turn }) => turn.seat === 1 });

describe('a step of the wall clock', { concurrency: true }, () => {
  for (const how of ['while it runs', 'while it is down'])
    it(`back from a year ahead, ${how}, leaves no turn and no later event in the future`, async (t) => {
      const { server, set, write, players } = await startWithClock(t);
      let [slow, free] = [await duel(players, DAY), await duel(players)];
      await set(YEAR);
      [slow, free] = [await firstTurn(players, slow), await firstTurn(players, free)];
      const quick = await duel(players, 3);
      assert.ok(secondsFromNow(slow.turn.deadline) > YEAR);
      if (how === 'while it runs') await set(0);
      else
        await server
          .kill()
          .then(() => write(0))
          .then(() => server.start());

      const restarted = await comesTo(server.api, slow, ({ turn }) => secondsFromNow(turn.deadline) <= DAY);
      assert.ok(secondsFromNow(restarted.turn.deadline) > DAY - 60);
      await comesTo(server.api, free, ({ claimable_at }) => secondsFromNow(claimable_at) <= 14 * DAY);
      const [row] = await sql(server.db, `SELECT deadline FROM games WHERE id = '${slow.id}'`);
      assert.equal(row.deadline, Date.parse(restarted.turn.deadline));
      const rolled = await step(players, slow);
      assert.ok(secondsFromNow(rolled.updated_at) <= 0);
      assert.equal(rolled.turn.deadline, restarted.turn.deadline);

      await comesTo(server.api, quick, isFinished);
      const [timeout, left] = await history(server.api, quick, quick.version);
      assertFields(timeout, { type: 'timed_out', at: quick.turn.deadline });
      assert.ok(secondsFromNow(left.at) <= 0);
      await tablas(['verify', '--db', server.db]);
    });

  it('an hour back does not stop a 2-second clock', async (t) => {
    const { server, set, players } = await startWithClock(t);
    const game = await duel(players, 2);
    await set(-HOUR);
    assertFields((await comesTo(server.api, game, isFinished)).result, { winner: 1 });
    assertFields(await server.api.get(at(game, '/audit')), { ok: true });
  });

  it('forward forfeits no turn and allows no claim, and a jump that is undone changes nothing', async (t) => {
    const { server, set, players } = await startWithClock(t, ['--absent-seconds', '600']);
    const [slow, free] = [await duel(players, DAY), await duel(players)];
    const keyed = () => players[0].post(at(slow, '/roll'), {}, { 'idempotency-key': 'once' });
    const rolled = await keyed();
    const quick = await duel(players, 4);
    const steppedAt = Date.now();
    await set(2 * DAY);
    await refused(players[1].post(at(free, '/claim')), 'too_early');
    await comesTo(server.api, slow, ({ turn }) => secondsFromNow(turn.deadline) > 3 * DAY - 60);
    const { updated_at } = await comesTo(server.api, quick, isFinished);
    assert.ok(Date.parse(updated_at) >= steppedAt + (2 * DAY + 3.9) * 1000, `it ended at ${updated_at}`);

    await set(0);
    await comesTo(server.api, slow, ({ turn }) => turn.deadline === slow.turn.deadline);
    assert.deepEqual(await keyed(), rolled);
  });
});
