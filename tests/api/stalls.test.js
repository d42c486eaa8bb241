// Calling a game off, claiming a seat, and tables that nobody comes to.
import assert from 'node:assert/strict';
import { before, describe, it } from 'node:test';
import { assertFields, refused } from '../support/client.js';
import { at, eventually, gameOf, idsOf, sleep, soloGame, step, times, typesOf } from '../support/play.js';
import { tablas } from '../support/program.js';
import { forge } from '../support/record.js';
import { startServer, useServer } from '../support/server.js';

const DUEL = { ruleset: 'doze-canes', first_seat: 0 };
const ABANDONED = { reason: 'abandoned', winner: null, ranking: [] };
const offer = (player, game, body) => player.post(at(game, '/abandon'), body);
const claim = (player, game, body) => player.post(at(game, '/claim'), body);
const until = (time) => sleep(Math.max(0, Date.parse(time) - Date.now()) + 5);

describe('a game that has stalled', { concurrency: true }, () => {
  const server = useServer({ flags: ['--absent-seconds', '2', '--waiting-seconds', '3'] });
  let ana, beto, carmen, diego;
  before(async () => ([ana, beto, carmen, diego] = await server.players('Ana', 'Beto', 'Carmen', 'Diego')));

  /** A stall of the server earns grace, so a claim may have to be made again. */
  const claimInTime = (player, game) =>
    eventually(async () => {
      const { body } = await player.send('POST', at(game, '/claim'));
      return body.code === 'too_early' ? until(body.claimable_at) : body;
    }, 'the claim is taken');

  it('is abandoned once every person asks, and a roll or a withdrawal undoes the asking', async () => {
    let game = await gameOf([ana, beto], DUEL);
    for (let tap = 0; tap < 2; tap++)
      assertFields(await offer(beto, game), { abandon_offers: [1], version: game.version, events: [] });
    assert.deepEqual((await server.api.get(at(game))).abandon_offers, [1]);
    assert.deepEqual((await ana.delete(at(game, '/abandon'))).abandon_offers, [1]);
    assert.deepEqual((await beto.delete(at(game, '/abandon'))).abandon_offers, []);
    await offer(beto, game);
    game = await step(ana, game);
    assert.deepEqual(game.abandon_offers, []);
    await refused(offer(ana, game, { expected_version: game.version - 1 }), 'stale_version');
    await refused(offer(carmen, game), 'forbidden');
    await offer(ana, game);
    assert.deepEqual((await step(ana, game)).abandon_offers, [0]);

    assertFields(await offer(beto, game), { result: ABANDONED, abandon_offers: [], claimable_at: null });
    assertFields(await ana.get(at(game, '/audit')), { ok: true, dice: 'ok' });
    await refused(offer(beto, game), 'game_not_active');
  });

  it('is abandoned when the only one who has not asked leaves, and at once among bots', async () => {
    const game = await gameOf([ana, beto, ana, carmen]);
    assert.deepEqual((await offer(ana, game)).abandon_offers, [0, 2]);
    await offer(beto, game);
    const left = await carmen.post(at(game, '/resign'));
    assert.deepEqual([typesOf(left.events), left.result], [['seat_left', 'game_finished'], ABANDONED]);
    const alone = await ana.post('/v1/games', { ...DUEL, seats: ['me', 'bot:easy'] });
    assert.deepEqual((await offer(ana, alone)).result, ABANDONED);
  });

  it('lets either a roll or the last consent win their race, never both', async () => {
    const race = async (n) => {
      const game = await gameOf([ana, beto], DUEL);
      await offer(ana, game);
      const calls = [() => ana.send('POST', at(game, '/roll')), () => offer(beto, game)];
      const answers = await Promise.all((n % 2 ? calls : calls.reverse()).map((call) => call()));
      const { body } = answers.find((answer) => answer.body);
      const expected = body.code ? { result: ABANDONED } : { status: 'active', abandon_offers: [1] };
      assertFields(await ana.get(at(game)), { ...expected, version: game.version + 1 });
    };
    await Promise.all(times(10, race));
  });

  it('lets another person claim the seat to act, once it has been silent long enough', async () => {
    const game = await step(ana, await gameOf([ana, beto, carmen, diego], { first_seat: 0 }));
    assert.equal(Date.parse(game.claimable_at) - Date.parse(game.updated_at), 2000);
    await diego.post(at(game, '/resign'));
    const early = await refused(claim(beto, game), 'too_early');
    assert.ok(early.claimable_at > game.claimable_at);
    await refused(claim(beto, game, { expected_version: game.version }), 'stale_version');
    for (const player of [ana, diego]) await refused(claim(player, game), 'forbidden');

    const claimed = await claimInTime(beto, game);
    assertFields(claimed.events[0], { type: 'seat_left', seat: 0, reason: 'absent' });
    assert.ok(claimed.events[0].at >= early.claimable_at);
    const reasons = claimed.seats.map((seat) => seat.left_reason);
    assert.deepEqual(reasons, ['absent', null, null, 'resigned']);
    await refused(claim(claimed.turn.seat === 1 ? carmen : beto, game), 'too_early');
    assertFields(await ana.get(at(game, '/audit')), { ok: true });

    const active = async (player, query) =>
      idsOf((await player.get(`/v1/me/games?status=active${query}`)).games).includes(game.id);
    const listed = [active(ana, ''), active(ana, '&playing=true'), active(beto, '&playing=true')];
    assert.deepEqual(await Promise.all(listed), [true, false, true]);
  });

  it('takes no claim with a clock, or with nobody else playing', async () => {
    for (const game of [await gameOf([beto, ana], { ...DUEL, turn_seconds: 60 }), await soloGame(ana)]) {
      assert.equal(game.claimable_at, null);
      await refused(claim(ana, game), 'forbidden');
    }
  });

  it('lets either a claim or the roll win their race, never both', async () => {
    const race = async (n) => {
      const game = await gameOf([ana, beto], DUEL);
      await until(game.claimable_at);
      const calls = [() => ana.send('POST', at(game, '/roll')), () => beto.send('POST', at(game, '/claim'))];
      const answers = await Promise.all((n % 2 ? calls : calls.reverse()).map((call) => call()));
      const codes = answers.map(({ body }) => body.code ?? body.events[0].type).sort();
      assert.match(codes.join(), /^(dice_rolled,too_early|game_not_active,seat_left)$/);
    };
    await Promise.all(times(10, race));
  });

  it('passes the audit only where the rules allow an absence or an abandoning', async () => {
    const game = await claimInTime(beto, await gameOf([ana, beto], DUEL));
    const archive = await ana.get(at(game, '/export'));
    const forgeries = [
      [/not the one to act/, (events) => (events[4].seat = 1)],
      [/has a clock/, (events) => (events[0].turn_seconds = 60)],
      [/No other person/, (events) => (events[2].player = ana.id)],
      [/`winner`|`ranking`/, (events) => events.splice(4, 2, { ...events[5], reason: 'abandoned' })],
      [/cancelled/, (events) => events.splice(2, 4, { ...events[5], ...ABANDONED })],
    ];
    for (const [cause, change] of forgeries)
      assert.match(
        (await refused(ana.post('/v1/games/import', forge(archive, change)), 'invalid_archive')).detail,
        cause,
      );
  });

  it('keeps offers through kill -9, and gives the absent their grace after it', async (t) => {
    const own = await startServer(t, { flags: ['--absent-seconds', '2'] });
    const players = await own.players('Ana', 'Beto');
    const game = await gameOf(players, DUEL);
    await offer(players[0], game);
    await own.kill();
    await until(game.claimable_at);
    const restarted = Date.now();
    await own.start();
    assert.deepEqual((await own.api.get(at(game))).abandon_offers, [0]);
    const claimed = await claimInTime(players[1], game);
    assert.ok(Date.parse(claimed.events[0].at) >= restarted + 2000);
    await tablas(['verify', '--db', own.db]);
  });

  it('leaves the open list when its creator has left it empty, or it has been idle too long', async () => {
    const host = await server.player('Host');
    const isOpen = async ({ id }) =>
      idsOf((await host.get('/v1/games?open=true&limit=200')).games).includes(id);
    const game = await host.post('/v1/games', { seats: ['me', 'open', 'open', 'bot:easy'] });
    await host.delete(at(game, '/seats/0'));
    assert.equal(await isOpen(game), false);
    await beto.post(at(game, '/seats'));
    assert.equal(await isOpen(game), true);
    assert.equal(await isOpen(await host.post('/v1/games', { ...DUEL, seats: ['open', 'open'] })), true);
    await eventually(async () => !(await isOpen(game)), 'the quiet table is left out');
    await carmen.post(at(game, '/seats'));
    await carmen.delete(at(game, '/seats/2'));
    assert.equal(await isOpen(game), true);
  });
});

describe('a table whose seats are taken and freed without end', () => {
  it('takes nobody more after 500 events, lets those seated go, and can be imported', async (t) => {
    const [home, away] = await Promise.all([startServer(t), startServer(t)]);
    const [ana, beto] = await home.players('Ana', 'Beto');
    const game = await ana.post('/v1/games', { seats: ['me', 'open', 'open', 'open'] });
    const sendUnchecked = async (method, route) =>
      (await beto.open(method, at(game, route))).resume().statusCode;
    let rounds = 0;
    for (; rounds < 300 && (await sendUnchecked('POST', '/seats')) === 200; rounds++)
      assert.equal(await sendUnchecked('DELETE', '/seats/1'), 200);
    assert.equal(rounds, 249);
    assert.match((await refused(beto.post(at(game, '/seats')), 'forbidden')).detail, /too often/);
    assert.deepEqual((await ana.get('/v1/games?open=true')).games, []);
    await ana.delete(at(game, '/seats/0'));
    await ana.post(at(game, '/cancel'));
    const archive = await ana.get(at(game, '/export'));
    assert.equal((await (await away.player()).post('/v1/games/import', archive)).version, 502);
  });
});
