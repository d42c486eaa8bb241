import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { allPages, at, gameOf, idsOf, play, soloGame, step, times } from '../support/play.js';
import { blockade } from '../support/scenes.js';
import { useServer } from '../support/server.js';

describe('the inbox', () => {
  const server = useServer();
  const inbox = (player, limit = 50) => allPages(player, `/v1/me/games?turn=mine&limit=${limit}`);

  it('pages through 250 games whole, by deadline, with unclocked games last', async () => {
    const ana = await server.player();
    const clock = (n) => (n % 5 ? 3600 * (1 + ((n * 7) % 11)) : null);
    const games = await Promise.all(times(250, (n) => soloGame(ana, { turn_seconds: clock(n) })));
    for (const limit of [17, 200]) {
      const listed = await inbox(ana, limit);
      assert.deepEqual(idsOf(listed).sort(), idsOf(games).sort());
      const deadlines = listed.map(({ turn }) => turn.deadline ?? 'never');
      assert.deepEqual(deadlines, [...deadlines].sort());
    }
  });

  it('holds a game only for the player who has to act, passed dice included', async () => {
    const players = await server.players('Ana', 'Beto', 'Carmen', 'Diego');
    const holders = async () => (await Promise.all(players.map((p) => inbox(p)))).map(({ length }) => length);
    await players[2].post('/v1/games');
    let game = await gameOf(players, { ...blockade(1), visibility: 'unlisted' });
    assert.deepEqual(await holders(), [1, 0, 0, 0]);
    game = await step(players, game);
    assert.deepEqual(await holders(), [0, 1, 0, 0]);
    await play(players, game, { until: ({ turn }) => turn.seat === 2 });
    assert.deepEqual(await holders(), [0, 0, 1, 0]);
    for (const player of players.slice(1)) await player.post(at(game, '/resign'));
    assert.deepEqual(await holders(), [0, 0, 0, 0]);
  });
});
