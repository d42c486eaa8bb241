import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertFields, Client } from '../support/client.js';
import { at, eventually, gameOf, play, step, times } from '../support/play.js';
import { useServer } from '../support/server.js';
import { openPlayerStream } from '../support/stream.js';

const update = ({ id, version, status }, my_turn) => ({ id, version, status, my_turn });

describe("a player's stream", () => {
  const server = useServer();
  const challenge = (from, to) =>
    from.post('/v1/games', { ruleset: 'doze-canes', seats: ['me', `player:${to.id}`], first_seat: 1 });

  it('follows a challenge through to the end of its game', async () => {
    const [ana, beto] = await server.players('Ana', 'Beto');
    const stream = await openPlayerStream(beto);
    const expectInbox = async (turns, challenges) => {
      assert.deepEqual(await stream.next('inbox'), { turns, challenges });
      assert.deepEqual((await beto.get('/v1/me')).inbox, { turns, challenges });
    };
    await expectInbox(0, 0);
    let game = await challenge(ana, beto);
    assert.deepEqual(await stream.next('game'), update(game, false));
    await expectInbox(0, 1);
    assert.deepEqual((await ana.get('/v1/me')).inbox, { turns: 0, challenges: 0 });

    game = await beto.post(at(game, '/seats'));
    assert.deepEqual(await stream.next('game'), update(game, true));
    await expectInbox(1, 0);
    game = await step(beto, game);
    assert.deepEqual(await stream.next('game'), update(game, true));
    await ana.post(at(game, '/messages'), { text: 'Hola' });
    assert.deepEqual(await stream.next('message'), { game: game.id, seq: 1 });
    game = await ana.post(at(game, '/resign'));
    assert.deepEqual(await stream.next('game'), update(game, false));
    await expectInbox(0, 0);
    assert.deepEqual(stream.unread, []);
  });

  it('tells a creator who has no seat, and a player who has just lost theirs, but no stranger', async () => {
    const players = await server.players('Ana', 'Beto', 'Carmen');
    const [ana, beto, carmen] = players;
    const table = await ana.post('/v1/games', { ruleset: 'doze-canes', seats: ['open', 'open'] });
    const streams = await Promise.all(players.map(openPlayerStream));
    for (const change of [() => beto.post(at(table, '/seats')), () => ana.delete(at(table, '/seats/0'))]) {
      const game = await change();
      for (const stream of streams.slice(0, 2))
        assert.deepEqual(await stream.next('game'), update(game, false));
    }
    assert.equal((await carmen.post('/v1/games')).id, (await streams[2].next('game')).id);
  });

  it('tells of a request to abandon, of time away and of a rematch, which leave the version alone', async () => {
    const [ana, beto] = await server.players('Ana', 'Beto');
    let game = await gameOf([ana, beto], { first_seat: 0, turn_seconds: 86_400 });
    const stream = await openPlayerStream(beto);
    await ana.post(at(game, '/abandon'));
    assert.deepEqual(await stream.next('game'), update(game, false));
    await ana.put('/v1/me/away', { until: new Date(Date.now() + 5 * 86_400_000).toISOString() });
    assert.deepEqual(await stream.next('game'), update(game, false));
    game = await beto.post(at(game, '/abandon'));
    assert.deepEqual(await stream.next('game'), update(game, false));
    const rematch = await ana.post(at(game, '/rematch'));
    const told = [await stream.next('game'), await stream.next('game')];
    assert.deepEqual(told.map(({ id }) => id).sort(), [game.id, rematch.id].sort());
  });

  it('keeps a true count when it is opened in the midst of many games', async () => {
    const players = await server.players('Ana', 'Beto');
    const games = await Promise.all(times(12, () => gameOf(players)));
    const playing = games.map((game, seed) =>
      play(players, game, { seed, until: ({ version }) => version > 10 + seed }),
    );
    const stream = await openPlayerStream(players[0]);
    const turns = (await Promise.all(playing)).filter(({ turn }) => turn.seat === 0).length;
    await challenge(players[1], players[0]);
    const inbox = await eventually(
      () => stream.unread.find(({ data }) => data.challenges === 1),
      'the challenge is counted',
    );
    assertFields(inbox.data, { turns });
  });

  it('ends with its own token and no other, and with its player', async () => {
    const ana = await server.player();
    const second = await ana.post('/v1/me/tokens');
    const [kept, revoked] = await Promise.all([ana, new Client(server, second)].map(openPlayerStream));
    await ana.delete(`/v1/me/tokens/${second.id}`);
    await revoked.end();
    assert.equal((await ana.post('/v1/games')).id, (await kept.next('game')).id);
    await ana.delete('/v1/me');
    await kept.end();
  });
});
