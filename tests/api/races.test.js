import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { at, history, soloGame, step, times } from '../support/play.js';
import { useServer } from '../support/server.js';

/** Runs requests at once, and gives the bodies of those that won and the codes of those that lost. */
async function race(requests) {
  const outcomes = await Promise.allSettled(requests);
  return {
    won: outcomes.flatMap(({ value }) => value ?? []),
    lost: outcomes.flatMap(({ reason }) => (reason ? (reason.answer?.body.code ?? reason) : [])),
  };
}

describe('racing requests', () => {
  const server = useServer();

  it('for one version have one winner, and the rest are told that it is stale', async () => {
    const ana = await server.player();
    let game = await soloGame(ana);
    for (let round = 0; round < 10; round++) {
      const { won, lost } = await race(times(8, (n) => step(ana, game, (moves) => moves[n % moves.length])));
      assert.deepEqual(lost, Array(7).fill('stale_version'));
      assert.deepEqual(await history(ana, game, game.version), won[0].events);
      [game] = won;
    }
  });

  it('to roll throw the dice once, even with no version', async () => {
    const ana = await server.player();
    const game = await soloGame(ana);
    const { lost } = await race(times(8, () => ana.post(at(game, '/roll'))));
    assert.deepEqual(lost, Array(7).fill('must_move'));
  });

  it('to read a game never leave an older one on show than has been acknowledged', async () => {
    const ana = await server.player();
    let game = await soloGame(ana);
    for (let round = 0; round < 30; round++) {
      const name = `Ana ${round}`;
      const readers = () => times(6, () => ana.get(at(game)));
      [game] = await Promise.all([step(ana, game), ...readers()]);
      assert.equal((await ana.get(at(game))).head, game.head);
      await Promise.all([ana.patch('/v1/me', { name }), ...readers()]);
      assert.equal((await ana.get(at(game))).seats[0].player.name, name);
    }
  });

  it('for three seats seat three players, and start the game once', async () => {
    const [ana, ...crowd] = await server.players(...times(13, (n) => `Player ${n}`));
    const game = await ana.post('/v1/games', { seats: ['me', 'open', 'open', 'open'] });
    const { won, lost } = await race(crowd.map((player) => player.post(at(game, '/seats'))));
    assert.deepEqual(lost, Array(9).fill('no_free_seat'));
    const { seats, version } = await ana.get(at(game));
    assert.equal(version, 6);
    for (const { seat, player } of won.map(({ events }) => events[0]))
      assert.equal(seats[seat].player.id, player);
  });

  it('to join and to cancel never both succeed', async () => {
    const [ana, beto] = await server.players('Ana', 'Beto');
    for (let round = 0; round < 10; round++) {
      const game = await ana.post('/v1/games', { ruleset: 'doze-canes', seats: ['me', 'open'] });
      const requests = [() => beto.post(at(game, '/seats')), () => ana.post(at(game, '/cancel'))];
      const { won } = await race((round % 2 ? requests : requests.reverse()).map((send) => send()));
      assert.equal(won.length, 1);
      assert.equal((await ana.get(at(game))).head, won[0].head);
    }
  });
});
