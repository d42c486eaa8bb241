import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertFields } from '../support/client.js';
import { at, gameOf, history, play, SEAT_COUNTS, without } from '../support/play.js';
import { diceSourceOf, rechain, sha256, throwDice, throwsOf } from '../support/record.js';
import { startServer } from '../support/server.js';

const ENDINGS = {
  'four-seasons': 'borne_off',
  'el-mundo': 'borne_off',
  'seys-dos-y-as': 'borne_off',
  'doze-canes': 'pairs',
};

/** The final position, drawn from the first by a client that knows no rules. */
function redraw(start, events) {
  const counts = new Map(start.stacks.map(({ point, seat, count }) => [`${point} ${seat}`, count]));
  const add = (point, seat, count) =>
    counts.set(`${point} ${seat}`, (counts.get(`${point} ${seat}`) ?? 0) + count);
  start.hand.forEach((count, seat) => add(0, seat, count));
  for (const { seat, from, to, captured } of events.filter(({ type }) => type === 'moved')) {
    for (const lost of captured) {
      add(to, lost.seat, -lost.count);
      add(0, lost.seat, lost.count);
    }
    add(from, seat, -1);
    add(to, seat, 1);
  }
  const countsAt = (point) => start.hand.map((_, seat) => counts.get(`${point} ${seat}`) ?? 0);
  const stacks = [];
  for (let point = 1; point <= 24; point++) {
    countsAt(point).forEach((count, seat) => count && stacks.push({ point, seat, count }));
  }
  return { stacks, hand: countsAt(0), off: countsAt(25) };
}

describe('a whole game, across a restart', { concurrency: true }, () => {
  for (const [ruleset, reason] of Object.entries(ENDINGS)) {
    it(`${ruleset} ends with a winner, and with a log that an outsider can check`, async (t) => {
      const server = await startServer(t);
      const players = await server.players(
        ...['Ana', 'Beto', 'Carmen', 'Diego'].slice(0, SEAT_COUNTS[ruleset]),
      );
      const started = await gameOf(players, { ruleset });
      const until = (game) => game.turn.number >= 2 && game.turn.action === 'move';
      const paused = await play(players, started, { until });
      await server.restart();
      assert.deepEqual(await server.api.get(at(paused)), without(paused, 'events'));
      const game = await play(players, paused);

      assertFields(game, { status: 'finished', turn: null, legal_moves: [], commitment: started.commitment });
      assertFields(game.result, { reason, winner: game.result.ranking[0] });
      assert.deepEqual([...game.result.ranking].sort(), [...players.keys()]);

      const events = await history(server.api, game);
      assert.deepEqual(rechain(events), events);
      assertFields(events.at(-1), {
        seq: game.version,
        hash: game.head,
        secret: game.secret,
        ...game.result,
      });
      assert.deepEqual(redraw(started.position, events), game.position);

      assert.equal(sha256(Buffer.from(game.secret, 'hex')), started.commitment);
      const { dice } = await server.api.get(`/v1/rulesets/${ruleset}`);
      const source = diceSourceOf(events, dice.faces);
      throwsOf(events).forEach((thrown, n) => assert.deepEqual(thrown, throwDice(source, n, thrown.length)));

      const passed = { ok: true, finished: true, chain: 'ok', rules: 'ok', dice: 'ok', problem: null };
      passed.typed_by = null;
      Object.assign(passed, { signature: 'ok', signed_by: (await server.api.get('/v1/server')).public_key });
      assert.deepEqual(await server.api.get(at(game, '/audit')), {
        ...passed,
        events: game.version,
        head: game.head,
      });
    });
  }
});
