// What the book's other games add, as it shows in a served game. The rules themselves are in the rule cases.
import assert from 'node:assert/strict';
import { before, describe, it } from 'node:test';
import { assertFields, invalid } from '../support/client.js';
import { at, botGame, history, soloGame, step, times } from '../support/play.js';
import { scratchFile, tablas } from '../support/program.js';
import { diceSourceOf, throwDice } from '../support/record.js';
import { position } from '../support/scenes.js';
import { useServer } from '../support/server.js';

describe('the rest of the book', () => {
  const server = useServer();
  let ana;
  before(async () => (ana = await server.player()));

  const replayed = async (game) =>
    (await tablas(['replay', scratchFile(await ana.get(at(game, '/export')))])).stdout;
  const FIXED = { ruleset: 'cab-e-quinal', options: { fixed_die: 4 }, first_seat: 0 };

  it('takes only two dice from the secret when the third is fixed', async () => {
    const game = await step(ana, await soloGame(ana, FIXED));
    await ana.post(at(game, '/resign'), { seat: 1 });
    const source = diceSourceOf(await history(ana, game), 6);
    assert.deepEqual(game.events[0].dice, [...throwDice(source, 0, 2), 4]);
    assertFields(await ana.get(at(game, '/audit')), { ok: true, dice: 'ok' });
  });

  it('accepts a manual throw with or without the fixed die, but not with another', async () => {
    for (const dice of [
      [1, 2],
      [1, 2, 4],
    ]) {
      // prettier-ignore
      const game = await soloGame(ana, { ...FIXED, dice_source: 'manual' });
      await invalid(ana.post(at(game, '/roll'), { dice: [1, 4, 2] }), 'dice');
      assert.deepEqual((await ana.post(at(game, '/roll'), { dice })).turn.dice, [1, 2, 4]);
    }
  });

  it('names an option that was added later in the log only when it is chosen', async () => {
    const logged = async (options) =>
      (await soloGame(ana, { ruleset: 'seys-dos-y-as', options })).events[0].options;
    assert.deepEqual(await logged({ start: 'six-behind' }), {});
    assert.deepEqual(await logged({ start: 'six-ahead' }), { start: 'six-ahead' });
  });

  it('warns of a barata that needs two captures, once the play is complete', async () => {
    const white = [1, 2, 3, 4, 5].map((point) => [point, 0, 1]);
    const stacks = [...white, [14, 0, 2], [19, 0, 8], [24, 1, 15]];
    const settings = { ruleset: 'emperador', position: position(stacks, [0, 0], [0, 0]) };
    const game = await soloGame(ana, { ...settings, first_seat: 0, dice_source: 'manual' });
    const warningsAfter = async (...moves) =>
      (
        await ana.post(at(game, '/preview'), {
          dice: [1, 1, 1],
          moves: moves.map((from) => ({ from, die: 1 })),
        })
      ).warnings;
    assert.deepEqual(await warningsAfter(14), []);
    assert.deepEqual(await warningsAfter(14, 19, 19), ['barata']);
    assert.deepEqual(await warningsAfter(14, 14, 19), []);
  });

  it("holds points to each game's own board", async () => {
    for (const [ruleset, off] of [
      ['emperador', 25],
      ['diez-casas', 29],
      ['tablas-astronomicas', 50],
    ]) {
      // prettier-ignore
      const game = await step(ana, await soloGame(ana, { ruleset }));
      await invalid(ana.post(at(game, '/moves'), { moves: [{ from: off + 1, die: 1 }] }), 'moves[0].from');
      const beyond = position([[off, 0, 1]], [0, 0], [0, 0]);
      await invalid(soloGame(ana, { ruleset, position: beyond }), 'position.stacks[0].point');
    }
  });

  it('plays the ring out among bots of every quick level, counting their captures', async () => {
    const stacks = times(7, (seat) => [2 * seat + 1, seat, 1]);
    const game = await botGame(ana, {
      ruleset: 'tablas-astronomicas',
      seats: times(7, (seat) => `bot:${['random', 'easy', 'medium', 'hard'][seat % 4]}`),
      position: position(stacks, times(7, () => 0), times(7, () => 6)), // prettier-ignore
    });
    assert.equal(game.result.reason, 'last_seat');
    assert.equal(game.seats.reduce((sum, { captures }) => sum + captures, 0), 6); // prettier-ignore
    assertFields(await ana.get(at(game, '/audit')), { ok: true, dice: 'ok' });
    assert.match(await replayed(game), / is out.*\nMoon +43 +44 .* 49\n.*7 lost, +\d taken, has left/s);
  });

  it('draws the board of 28 points in the terminal', async () => {
    const text = await replayed(await soloGame(ana, { ruleset: 'diez-casas' }));
    assert.match(text, /\n +15 +16 .* 28\n\+-+\+-+\+\n\|.* 17Bl +\|\n.*\n\|.* 17Wh +\|\n.*\n +14 +13 .* 1\n/);
  });
});
