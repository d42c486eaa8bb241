import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertFields } from '../support/client.js';
import { at, history, play, soloGame } from '../support/play.js';
import { useServer } from '../support/server.js';

describe('autoplay', { concurrency: true }, () => {
  const server = useServer();

  /** Whether two whole plays lead to different positions or dice, found with previews alone. */
  async function hasChoice(game) {
    const outcomes = new Set();
    const explore = async (moves) => {
      const { position, dice, legal_moves, complete } = await server.api.post(at(game, '/preview'), {
        moves,
      });
      if (complete) outcomes.add(JSON.stringify([position, dice.sort()]));
      for (const move of legal_moves) if (outcomes.size < 2) await explore([...moves, move]);
    };
    await explore([]);
    return outcomes.size > 1;
  }

  for (const ruleset of ['four-seasons', 'seys-dos-y-as', 'doze-canes']) {
    it(`makes every roll and every forced move of ${ruleset}, and no choice`, async () => {
      const ana = await server.player();
      const game = await play(ana, await soloGame(ana, { ruleset, autoplay: true, first_seat: 0 }));
      assertFields(await ana.get(at(game, '/audit')), { ok: true, finished: true });

      const copy = await soloGame(ana, { ruleset, dice_source: 'manual' });
      for (const { type, seq, by, dice, from, die } of await history(ana, game)) {
        if (type === 'dice_rolled') {
          assert.equal(by, 'auto');
          await ana.post(at(copy, '/roll'), { dice });
        } else if (type === 'moved') {
          assert.equal(by, (await hasChoice(copy)) ? 'player' : 'auto', `event ${seq}`);
          await ana.post(at(copy, '/moves'), { moves: [{ from, die }] });
        }
      }
      assertFields(await ana.get(at(copy)), { result: game.result, position: game.position });
    });
  }

  it('acts within the request that gives it the turn, and stops at the first choice', async () => {
    const game = await soloGame(await server.player(), { autoplay: true });
    assert.ok(game.events.filter(({ type, by }) => type === 'moved' && by === 'auto').length >= 2);
    assert.equal(game.turn.action, 'move');
    assert.ok(await hasChoice(game));
  });
});
