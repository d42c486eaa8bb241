import assert from 'node:assert/strict';
import { it } from 'node:test';
import { at, idsOf, soloGame, times } from '../support/play.js';
import { endlessArchive } from '../support/scenes.js';
import { startServer } from '../support/server.js';

const AUDITS = 12;

it('an inbox does not queue behind audits of a long game', async (t) => {
  const server = await startServer(t);
  const ana = await server.player();
  const game = await soloGame(ana);
  const long = await ana.post('/v1/games/import', JSON.stringify(endlessArchive()));

  let audited = 0;
  const audits = times(AUDITS, () => server.api.get(at(long, '/audit')).finally(() => audited++));
  await Promise.race(audits);
  assert.deepEqual(idsOf((await ana.get('/v1/me/games?turn=mine')).games), [game.id]);
  assert.ok(audited < AUDITS - 3, `the inbox came after ${audited} audits`);
  for (const { ok } of await Promise.all(audits)) assert.equal(ok, true);
});
