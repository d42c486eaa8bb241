import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { Client, refused } from '../support/client.js';
import { at, gameOf, idsOf, play, waitForGame } from '../support/play.js';
import { useServer } from '../support/server.js';

const token = 'the token of the operator';

describe('between people', () => {
  const server = useServer({ flags: ['--admin-token', token] });

  it("a request to call off outlasts a bot's roll and autoplay's, but not a person's move", async () => {
    const [ana, beto] = await server.players('Ana', 'Beto');
    const seats = ['me', 'bot:easy', 'open', 'bot:easy'];
    let game = await ana.post('/v1/games', { seats, autoplay: true, first_seat: 0 });
    await beto.post(at(game, '/seats'), {});
    // Autoplay leaves a person only choices, though the first move of one may be forced.
    const waitsForPerson = ({ turn }) => turn.seat % 2 === 0;
    const either = await waitForGame(ana, game, waitsForPerson);
    const players = [ana, null, beto];
    const mover = either.turn.seat;
    await play(players, either, { until: ({ turn }) => turn.seat !== mover });
    await players[mover].post(at(game, '/abandon'));
    game = await waitForGame(ana, game, waitsForPerson);
    assert.deepEqual(game.abandon_offers, [mover]);
    const moved = await players[game.turn.seat].post(at(game, '/moves'), { moves: [game.legal_moves[0]] });
    assert.deepEqual(moved.abandon_offers, []);
  });

  it('a replaced invite lets nobody in', async () => {
    const [ana, beto] = await server.players('Ana', 'Beto');
    const game = await ana.post('/v1/games');
    const old = await ana.get(at(game, '/invite'));
    await refused(beto.post(at(game, '/invite')), 'forbidden');
    const fresh = await ana.post(at(game, '/invite'));
    await refused(beto.post(at(game, '/seats'), old), 'forbidden');
    await beto.post(at(game, '/seats'), fresh);
  });

  it('a block declines every waiting challenge, and ends no game', async () => {
    const [ana, beto] = await server.players('Ana', 'Beto');
    const running = await gameOf([ana, beto]);
    for (let n = 0; n < 40; n++)
      await ana.post('/v1/games', { ruleset: 'doblet', seats: ['me', `player:${beto.id}`] });
    await beto.put(`/v1/me/blocks/${ana.id}`);
    assert.equal((await beto.get('/v1/me')).inbox.challenges, 0);
    assert.equal((await beto.get(at(running))).status, 'active');
  });

  it("a suspended player's table is not on offer", async () => {
    const ana = await server.player();
    const game = await ana.post('/v1/games', { ruleset: 'doblet', seats: ['me', 'open'] });
    const isOffered = async () =>
      idsOf((await server.api.get('/v1/games?open=true')).games).includes(game.id);
    assert.ok(await isOffered());
    await new Client(server, { token }).put(`/v1/admin/players/${ana.id}/suspension`);
    assert.ok(!(await isOffered()));
  });
});
