import assert from 'node:assert/strict';
import { before, describe, it } from 'node:test';
import { assertFields, invalid, refused } from '../support/client.js';
import { at, idsOf, soloGame, typesOf } from '../support/play.js';
import { sha256 } from '../support/record.js';
import { useServer } from '../support/server.js';

const statusesOf = (game) => game.seats.map(({ status }) => status);

describe('seats', () => {
  const server = useServer();
  let ana, beto, carmen;
  before(async () => ([ana, beto, carmen] = await server.players('Ana', 'Beto', 'Carmen')));

  const table = (...seats) =>
    ana.post('/v1/games', { ruleset: seats.length === 2 ? 'doze-canes' : 'four-seasons', seats });
  const join = (player, game, body) => player.post(at(game, '/seats'), body);
  const free = (player, game, seat) => player.delete(at(game, `/seats/${seat}`));
  const inviteOf = async (game) => (await ana.get(at(game, '/invite'))).invite;

  it('that are open go to anyone, and the last one starts the game', async () => {
    const game = await table('me', 'open');
    const joined = await join(beto, game, { entropy: '0f' });
    assert.deepEqual(typesOf(joined.events), ['seat_taken', 'game_started']);
    assertFields(joined.events[0], { seat: 1, player: beto.id, entropy: '0f' });
    assertFields(joined.seats[1], { status: 'playing', player: { id: beto.id, name: 'Beto' }, bot: null });
    assert.equal(joined.status, 'active');
    await refused(join(carmen, game), 'no_free_seat', { version: joined.version });
  });

  it('can be chosen, several by one player, but not twice', async () => {
    const game = await table('open', 'open', 'open', 'open');
    await join(beto, game, { seat: 2 });
    assert.deepEqual(statusesOf(await join(beto, game)), ['playing', 'open', 'playing', 'open']);
    await refused(join(carmen, game, { seat: 2 }), 'no_free_seat');
    await invalid(join(carmen, game, { seat: 4 }), 'seat');
    await invalid(join(carmen, await table('me', 'open'), { seat: 2 }), 'seat');
    await invalid(join(carmen, game, { entropy: 'xyz' }), 'entropy');
  });

  it("by invitation need that game's code, which only the creator can read", async () => {
    const [game, other] = [await table('me', 'invite', 'invite', 'invite'), await table('me', 'invite')];
    const invite = await inviteOf(game);
    for (const wrong of [undefined, invite.slice(0, -1), await inviteOf(other)]) {
      await refused(join(beto, game, { invite: wrong }), 'forbidden');
      await refused(join(beto, game, { invite: wrong, seat: 1 }), 'forbidden');
    }
    await join(beto, game, { invite });
    await refused(beto.get(at(game, '/invite')), 'forbidden');
    await join(carmen, game, { invite });
    assert.equal((await join(ana, game)).status, 'active');
  });

  it('are given out as challenge first, then invitation, then open', async () => {
    const game = await table('open', 'invite', `player:${beto.id}`, `player:${carmen.id}`);
    const invite = await inviteOf(game);
    for (const seat of [2, 1, 0]) assert.equal((await join(beto, game, { invite })).events[0].seat, seat);
    await refused(join(beto, game, { invite }), 'forbidden');
  });

  it("that challenge a player show in that player's list, and can be accepted", async () => {
    const diego = await server.player('Diego');
    const game = await table('me', `player:${diego.id}`);
    assertFields(game.seats[1], { status: 'challenged', player: { id: diego.id, name: 'Diego' } });
    assert.deepEqual(idsOf((await diego.get('/v1/me/games?status=waiting')).games), [game.id]);
    await refused(join(carmen, game, { seat: 1, invite: await inviteOf(game) }), 'forbidden');
    assert.equal((await join(diego, game)).status, 'active');
  });

  it('become invitations when a challenge is declined', async () => {
    const diego = await server.player('Diego');
    const game = await table('me', `player:${diego.id}`);
    const declined = await free(diego, game, 1);
    assertFields(declined.events[0], { type: 'seat_freed', seat: 1, player: diego.id });
    assertFields(declined.seats[1], { status: 'invite', player: null });
    assert.deepEqual((await diego.get('/v1/me/games')).games, []);
    await refused(join(diego, game), 'forbidden');
  });

  it('can be kept for the creator, who sits down after seeing the commitment', async () => {
    const game = await table(`player:${ana.id}`, 'me');
    assert.deepEqual(statusesOf(game), ['challenged', 'playing']);
    assertFields(await join(ana, game, { entropy: 'abc' }), {
      status: 'active',
      commitment: game.commitment,
    });
  });

  it('are freed by their player or the creator, and by nobody else', async () => {
    const game = await table('me', 'open', 'open', 'bot:easy');
    await join(beto, game);
    await refused(free(carmen, game, 1), 'forbidden');
    await refused(free(beto, game, 0), 'forbidden');
    await refused(free(beto, game, 3), 'forbidden');
    await free(beto, game, 1);
    assertFields((await free(ana, game, 3)).events[0], { type: 'seat_freed', seat: 3, player: ana.id });
    assert.deepEqual(statusesOf(await free(ana, game, 0)), ['invite', 'open', 'open', 'invite']);
    assert.deepEqual((await free(ana, game, 2)).events, []);
    for (const seat of ['4', '-1', 'one']) await invalid(free(ana, game, seat), 'seat');
  });

  it('once freed give their former player no say in the game', async () => {
    const game = await ana.post('/v1/games', { seats: ['open', 'open', 'me', 'me'], first_seat: 0 });
    await join(beto, game);
    await free(ana, game, 0);
    await join(carmen, game);
    await join(carmen, game);
    for (const route of ['/roll', '/resign']) await refused(beto.post(at(game, route)), 'forbidden');
    await refused(beto.post(at(game, '/messages'), { text: 'Let me back' }), 'forbidden');
    assert.ok(!idsOf((await beto.get('/v1/me/games')).games).includes(game.id));
    assert.equal((await carmen.post(at(game, '/roll'))).events[0].seat, 0);
  });

  it('are fixed once the game has begun', async () => {
    const game = await soloGame(ana);
    await refused(free(ana, game, 1), 'game_not_waiting', { version: game.version });
    await refused(ana.post(at(game, '/cancel')), 'game_not_waiting', { version: game.version });
  });

  it('close when the creator cancels the game', async () => {
    const game = await table('me', 'open', 'open', 'open');
    await join(beto, game);
    await refused(beto.post(at(game, '/cancel')), 'forbidden');
    const cancelled = await ana.post(at(game, '/cancel'));
    assertFields(cancelled, {
      status: 'finished',
      result: { reason: 'cancelled', winner: null, ranking: [] },
    });
    assert.equal(sha256(Buffer.from(cancelled.secret, 'hex')), game.commitment);
    assert.equal((await carmen.send('POST', at(game, '/seats'))).status, 409);
    await refused(ana.post(at(game, '/cancel')), 'game_not_waiting');
    assertFields(await ana.get(at(game, '/audit')), { ok: true, finished: true });
  });
});
