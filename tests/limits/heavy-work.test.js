import assert from 'node:assert/strict';
import { text } from 'node:stream/consumers';
import { before, describe, it } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { at, eventually, idsOf, soloGame, times } from '../support/play.js';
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

  /** The answers to a crowd that asks for `route`, if `other` came later and was answered before four of it. */
  async function overtakes(route, other) {
    let served = 0;
    const crowd = times(CROWD, () => server.api.open('GET', at(long, route)).finally(() => served++));
    await Promise.race(crowd);
    await other();
    // Two turns of the event loop count every answer that has begun to arrive.
    await setImmediate().then(setImmediate);
    const overtaken = CROWD - served;
    const answers = await Promise.all(crowd);
    for (const { statusCode } of answers) assert.equal(statusCode, 200);
    const bodies = await Promise.all(answers.map((answer) => text(answer)));
    return overtaken >= 4 && bodies;
  }

  /** One queue for all would never let it overtake. A busy machine can spoil a try, so it gets more. */
  const assertOvertakes = (route, other) =>
    eventually(() => overtakes(route, other), `a crowd that asks for ${route} is overtaken`);

  const inbox = async () =>
    assert.deepEqual(idsOf((await ana.get('/v1/me/games?turn=mine')).games), [game.id]);

  it('an inbox does not queue behind audits', async () => {
    for (const audit of await assertOvertakes('/audit', inbox)) assert.equal(JSON.parse(audit).ok, true);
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
