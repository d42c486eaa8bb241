import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { seededPicker, sleep, times } from '../support/play.js';
import { startServer } from '../support/server.js';
import { Load, LONG } from './load.js';

// Each kill is followed by an audit of everything, so the long run takes a new database now and then.
const [DATABASES, KILLS] = LONG ? [10, 20] : [1, 5];

describe('kill -9 under load', () => {
  for (let database = 1; database <= DATABASES; database++) {
    it(`loses no acknowledged event and doubles none, ${KILLS} times over (database ${database})`, async (t) => {
      const server = await startServer(t, { flags: ['--quiet'] });
      const load = new Load(await server.player(), 16);
      const pick = seededPicker(database);
      for (let kill = 0; kill < KILLS; kill++) {
        await load.advance(pick([1, 50, 100, 400]));
        await sleep(pick(times(20, (ms) => ms)));
        await load.holdDuring(async () => {
          await server.kill();
          await load.assertNoneLost();
          await server.start();
        });
      }
      await load.finish();
      assert.ok(load.retries > 0, 'no kill met a request in flight');
      t.diagnostic(`${KILLS} kills, ${load.events} events acknowledged, ${load.retries} requests cut off`);
    });
  }
});
