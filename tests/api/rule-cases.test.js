import assert from 'node:assert/strict';
import { before, describe, it } from 'node:test';
import { assertFields } from '../support/client.js';
import { at, soloGame } from '../support/play.js';
import { readData } from '../support/program.js';
import { useServer } from '../support/server.js';

function requestFor({ roll, move, resign }) {
  if (roll) return ['/roll', { dice: roll }];
  return move ? ['/moves', { moves: [move] }] : ['/resign', { seat: resign }];
}

describe('the rules, played over HTTP with manual dice', { concurrency: true }, () => {
  const server = useServer();
  let ana;
  before(async () => (ana = await server.player()));

  for (const { name, steps, expect, ...settings } of ['rule-cases.json', 'book-cases.json'].flatMap((file) =>
    readData(file),
  )) {
    it(`${settings.ruleset}: ${name}`, async () => {
      let game = await soloGame(ana, { ...settings, dice_source: 'manual' });
      for (const [route, body] of steps.map(requestFor)) game = await ana.post(at(game, route), body);

      const { events_of_last_step: events, turn, ...state } = expect;
      assertFields(game, state);
      if (turn) assertFields(game.turn, turn);
      else assert.equal(game.turn, null);
      assert.equal(game.events.length, events.length);
      events.forEach((event, index) => assertFields(game.events[index], event));
      assertFields(await ana.get(at(game, '/audit')), { ok: true, dice: 'manual' });
    });
  }
});
