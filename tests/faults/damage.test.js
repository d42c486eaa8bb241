// Damage to one game's record costs only that game, and the operator is told which it is.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { Client, refused } from '../support/client.js';
import { clockStopped } from '../support/clock.js';
import { zeroPage } from '../support/damage.js';
import { gauge, gaugeBecomes } from '../support/gauges.js';
import { at, gameOf, isFinished, play, soloGame, step, times, waitForGame } from '../support/play.js';
import { scratchPath, sql, tablas } from '../support/program.js';
import { startServer } from '../support/server.js';

/** The games that the log names. It is written a little after the fact, so it is whole only after a stop. */
async function setAsideBy(server) {
  await server.stop();
  const lines = server.logLines.filter(({ event }) => event === 'game_set_aside');
  return lines.map(({ game }) => game).sort();
}

/** Deadlines can come from now on. */
function startWithTrueClock(server) {
  server.env = {};
  return server.start();
}

/** A finished game, whose events keep the games before it and after it on different pages. */
const spacer = (player) =>
  soloGame(player, { ruleset: 'doze-canes', autoplay: true }).then((game) => play(player, game));
const space = (player) => Promise.all(times(8, () => spacer(player)));

async function assertOthersGoOn(server, ana, timed) {
  assert.equal((await waitForGame(ana, timed, isFinished)).result.reason, 'last_seat');
  const bots = await ana.post('/v1/games', { ruleset: 'doze-canes', seats: ['bot:easy', 'bot:easy'] });
  await waitForGame(ana, bots, isFinished);
  assert.equal(await gauge(server, 'commit_failures_total'), 0);
  assert.equal((await ana.get('/healthz')).status, 'ok');
}

describe('damage', { concurrency: true }, () => {
  it('to a page of events sets its games aside, and salvage gives a valid database with the rest', async (t) => {
    const server = await startServer(t, { env: clockStopped() });
    const [ana, bo] = await server.players('Ana', 'Bo');
    const clock = { turn_seconds: 3, on_timeout: 'forfeit' };
    await space(ana);
    const played = await soloGame(ana);
    await space(ana);
    const slow = await gameOf([ana, bo]);
    await bo.post(at(slow, '/messages'), { text: 'Hola' });
    await space(ana);
    const ticking = await gameOf([ana, bo], clock);
    await space(ana);
    const timed = await gameOf([ana, bo], clock);
    await server.stop();
    for (const { head } of [played, ticking]) await zeroPage(server.db, 'events', head);
    await startWithTrueClock(server);

    const others = await Promise.all(times(8, () => soloGame(ana)));
    const [refusal] = await Promise.all([
      refused(step(ana, played), 'internal'),
      ...others.map((game) => step(ana, game)),
    ]);
    assert.match(refusal.detail, /malformed|damaged/);
    assert.match((await refused(step(ana, played), 'internal')).detail, /set aside/);
    assert.equal((await ana.get(at(played))).head, played.head);
    await gaugeBecomes(server, 'games_set_aside', 2);
    await assertOthersGoOn(server, ana, timed);
    assert.deepEqual(await setAsideBy(server), [played.id, ticking.id].sort());

    const db = scratchPath('salvaged.db');
    const { stdout } = await tablas(['salvage', '--db', server.db, db]);
    for (const { id } of [played, ticking]) assert.match(stdout, new RegExp(`Left out game ${id}`));
    await tablas(['rebuild', '--db', db]);
    await tablas(['verify', '--db', db]);
    const restored = await startServer(t, { db });
    const players = [ana, bo].map((player) => new Client(restored, player));
    assert.equal((await step(players, slow)).events[0].type, 'dice_rolled');
    assert.equal((await players[0].get(at(slow, '/messages'))).messages[0].text, 'Hola');
    await refused(players[0].get(at(played)), 'not_found');
    assert.equal(await gauge(restored, 'games_set_aside'), 0);
  });

  it('that two writes of one transaction meet is logged once for each', async (t) => {
    const server = await startServer(t, { env: clockStopped() });
    const ana = await server.player();
    const games = [];
    while (games.length < 2) {
      games.push(await soloGame(ana, { turn_seconds: 1, on_timeout: 'forfeit' }));
      await space(ana);
    }
    await server.stop();
    for (const { head } of games) await zeroPage(server.db, 'events', head);
    await startWithTrueClock(server);
    await gaugeBecomes(server, 'games_set_aside', 2);
    assert.deepEqual(await setAsideBy(server), games.map(({ id }) => id).sort());
  });

  it('to the logs of twenty games holds up neither the bots nor the clock', async (t) => {
    const server = await startServer(t, { env: clockStopped() });
    const [ana, bo] = await server.players('Ana', 'Bo');
    const clock = { turn_seconds: 3, on_timeout: 'forfeit' };
    const damaged = await Promise.all(times(20, () => soloGame(ana, clock)));
    const timed = await gameOf([ana, bo], clock);
    await server.stop();
    await sql(
      server.db,
      `DROP TRIGGER events_no_delete; DELETE FROM events WHERE seq = 3 AND game <= 20;
      UPDATE games SET snapshot = NULL, bot_due = 0 WHERE number <= 20`,
    );
    await startWithTrueClock(server);
    await assertOthersGoOn(server, ana, timed);
    await gaugeBecomes(server, 'games_set_aside', 20);
    await refused(ana.get(at(damaged[0])), 'internal');
    assert.deepEqual(await setAsideBy(server), damaged.map(({ id }) => id).sort());
  });

  it('to a page of games costs only the games on it', async (t) => {
    const server = await startServer(t);
    const ana = await server.player();
    const games = [];
    while (games.length < 40) games.push(await soloGame(ana));
    await server.stop();
    await zeroPage(server.db, 'games', games[20].head);
    await server.start();
    await refused(step(ana, games[20]), 'internal');
    await Promise.all([games[0], games[39]].map((game) => step(ana, game)));
    const listed = (await ana.get('/v1/me/games')).games.length;
    assert.ok(listed >= 20 && listed < 40, `${listed} are listed`);
    await server.stop();

    const db = scratchPath('salvaged.db');
    assert.match(
      (await tablas(['salvage', '--db', server.db, db])).stdout,
      new RegExp(`Left out game ${games[20].id}`),
    );
    assert.match((await tablas(['verify', '--db', db])).stdout, new RegExp(`${listed} games`));
  });
});
