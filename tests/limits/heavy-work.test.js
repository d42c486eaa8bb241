import assert from 'node:assert/strict';
import { before, describe, it } from 'node:test';
import { at, idsOf, soloGame, times } from '../support/play.js';
import { endlessArchive } from '../support/scenes.js';
import { useServer } from '../support/server.js';

const CROWD = 12;

describe('while one address asks much of a long game', () => {
  const server = useServer({ flags: ['--trusted-proxy', '127.0.0.1'] });
  let ana, game, long;
  before(async () => {
    ana = await server.player();
    game = await soloGame(ana);
    long = await ana.post('/v1/games/import', JSON.stringify(endlessArchive()));
  });

  /** Requires that `other` is answered while most of a crowd asking for `route` still waits. */
  async function assertOvertakes(route, other) {
    let served = 0;
    const crowd = times(CROWD, () => server.api.get(at(long, route)).finally(() => served++));
    await Promise.race(crowd);
    await other();
    assert.ok(served < CROWD - 3, `it came after ${served} of the crowd`);
    return Promise.all(crowd);
  }

  const inbox = async () =>
    assert.deepEqual(idsOf((await ana.get('/v1/me/games?turn=mine')).games), [game.id]);

  it('an inbox does not queue behind audits', async () => {
    for (const { ok } of await assertOvertakes('/audit', inbox)) assert.equal(ok, true);
  });

  it('neither an inbox nor a keyed retry queues behind replays', async () => {
    const roll = () => ana.post(at(game, '/roll'), {}, { 'idempotency-key': 'k' });
    const rolled = await roll();
    await assertOvertakes('?at=15000', () =>
      Promise.all([inbox(), roll().then((again) => assert.deepEqual(again, rolled))]),
    );
  });

  for (const [route, own] of [
    ['?at=15000', '?at=1'],
    ['/export', '/audit'],
  ]) {
    it(`another address gets its turn among requests for ${route}`, () =>
      assertOvertakes(route, () => server.api.get(at(game, own), { 'x-forwarded-for': '192.0.2.7' })));
  }
});
