import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertFields, invalid, refused } from '../support/client.js';
import { at, botGame, eventually, history, isFinished, RULESETS, SEAT_COUNTS } from '../support/play.js';
import { soloGame, step, times, waitForGame } from '../support/play.js';
import { tablas } from '../support/program.js';
import { startServer, useServer } from '../support/server.js';

const LEVELS = ['hard', 'easy', 'random', 'easy'];

describe('bots', () => {
  const server = useServer();

  for (const ruleset of RULESETS) {
    it(`of every level play ${ruleset} to the end by themselves`, async () => {
      const levels = LEVELS.slice(0, SEAT_COUNTS[ruleset]);
      const game = await botGame(await server.player(), {
        ruleset,
        seats: levels.map((level) => `bot:${level}`),
      });
      levels.forEach((bot, seat) => assertFields(game.seats[seat], { bot, player: null }));
      const deciders = (await history(server.api, game)).flatMap(({ by }) => by ?? []);
      assert.deepEqual(new Set(deciders), new Set(['bot']));
      assertFields(await server.api.get(at(game, '/audit')), { ok: true, dice: 'ok' });
    });
  }

  it('answer a person, and wait for them', async () => {
    const ana = await server.player();
    let game = await ana.post('/v1/games', { ruleset: 'doze-canes', seats: ['me', 'bot:easy'] });
    const isHers = (state) => isFinished(state) || state.turn.seat === 0;
    while (!isFinished((game = await waitForGame(ana, game, isHers)))) await step(ana, game);
    for (const { seat, by } of await history(ana, game)) if (by) assert.equal(by, ['player', 'bot'][seat]);
  });

  it('are given free seats by the creator alone', async () => {
    const [ana, beto] = await server.players('Ana', 'Beto');
    const game = await ana.post('/v1/games', { seats: ['me', 'open', 'invite', `player:${beto.id}`] });
    const fill = (player, body) => player.post(at(game, '/seats'), body);
    await refused(fill(beto, { bot: 'easy' }), 'forbidden');
    assert.match((await invalid(fill(ana, { bot: 'perfect' }), 'bot')).detail, /random.*easy.*hard/);
    const { events } = await fill(ana, { bot: 'hard', seat: 2 });
    assertFields(events[0], { type: 'seat_taken', seat: 2, player: null, bot: 'hard', entropy: '' });
    assert.equal((await fill(ana, { bot: 'easy' })).seats[1].bot, 'easy');
    await refused(fill(ana, { bot: 'easy' }), 'no_free_seat');

    const manual = await ana.post('/v1/games', { dice_source: 'manual' });
    await invalid(ana.post(at(manual, '/seats'), { bot: 'easy' }), 'bot');
  });

  it('in a hundred games at once starve nobody, and carry on after a crash without moving twice', async (t) => {
    const own = await startServer(t, { flags: ['--quiet'] });
    const ana = await own.player();
    let hers = await soloGame(ana, { visibility: 'unlisted' });
    const running = async () => (await ana.get('/v1/games?status=active&limit=1')).games.length > 0;
    const seats = times(4, () => 'bot:easy');
    await Promise.all(times(100, () => ana.post('/v1/games', { seats })));

    for (let n = 0; n < 10; n++) hers = await step(ana, hers);
    assert.ok(await running(), 'her moves had to wait until the bots were done');
    await own.kill();
    await own.start();
    await eventually(async () => !(await running()), 'every bot game has ended', 120);

    assert.equal((await ana.get('/v1/games?status=finished&limit=200')).games.length, 100);
    await tablas(['verify', '--db', own.db]);
  });
});
