import assert from 'node:assert/strict';
import { before, describe, it } from 'node:test';
import { invalid, refused } from '../support/client.js';
import { at, gameOf, play, RULESETS, soloGame, step, without } from '../support/play.js';
import { position } from '../support/scenes.js';
import { useServer } from '../support/server.js';

describe('a hint', () => {
  const server = useServer();
  let ana, beto;
  before(async () => ([ana, beto] = await server.players('Ana', 'Beto')));

  const hint = (game, query = '') => server.api.get(at(game, `/hint${query}`));

  for (const ruleset of RULESETS) {
    it(`ranks distinct, whole, legal plays in ${ruleset}`, async () => {
      const until = ({ turn }) => turn.number >= 2 && turn.action === 'move';
      const game = await play(ana, await soloGame(ana, { ruleset }), { until });
      const { plays } = await hint(game);
      const chances = plays.map(({ win_chance }) => win_chance);
      assert.ok(plays.length > 0);
      assert.deepEqual(chances, [...chances].sort((a, b) => b - a)); // prettier-ignore

      const outcomes = await Promise.all(plays.map(({ moves }) => ana.post(at(game, '/preview'), { moves })));
      assert.ok(outcomes.every(({ complete }) => complete));
      assert.equal(new Set(outcomes.map((outcome) => JSON.stringify(outcome))).size, plays.length);
      assert.deepEqual(await ana.get(at(game)), without(game, 'events'));
    });
  }

  it('puts a winning play first', async () => {
    const twoLeft = position([[6, 0, 1], [12, 0, 1]], [0, 12, 12, 12], [10, 0, 0, 0]); // prettier-ignore
    const game = await soloGame(ana, { dice_source: 'manual', position: twoLeft });
    await ana.post(at(game, '/roll'), { dice: [1, 7] });
    const [{ moves, win_chance, exact }] = (await hint(game)).plays;
    assert.deepEqual([win_chance, exact], [1, true]);
    assert.equal((await ana.post(at(game, '/moves'), { moves })).result.winner, 0);
  });

  it('is exact in an ending that counting decides, and not at the start', async () => {
    const ruleset = 'seys-dos-y-as';
    const first = async (given) => {
      const game = await soloGame(ana, { ruleset, dice_source: 'manual', position: given });
      const [{ win_chance, exact }] = (await hint(await ana.post(at(game, '/roll'), { dice: [6, 5, 4] })))
        .plays;
      return [win_chance, exact];
    };
    assert.deepEqual(await first(position([[23, 1, 7], [24, 0, 9]], [0, 0], [6, 8])), [1, true]); // prettier-ignore
    assert.deepEqual(await first(position([[23, 0, 7], [24, 1, 6]], [0, 0], [8, 9])), [0, true]); // prettier-ignore
    assert.equal((await first(null))[1], false);
  });

  it('is withheld while two people play, and given for any moment afterwards', async () => {
    const game = await step(ana, await gameOf([ana, beto], { first_seat: 0 }));
    const then = `?at=${game.version}`;
    await refused(hint(game), 'forbidden');
    await refused(hint(game, then), 'forbidden');
    await beto.post(at(game, '/resign'));
    assert.match((await refused(hint(game), 'game_not_active')).detail, /Give `at`/);
    assert.match((await refused(hint(game, `?at=${game.version - 1}`), 'must_roll')).detail, /Give `at`/);
    await invalid(hint(game, '?at=999'), 'at');
    const [{ moves }] = (await hint(game, then)).plays;
    assert.ok(game.legal_moves.some(({ from, die }) => from === moves[0].from && die === moves[0].die));
  });

  it('is given against bots, once the dice are thrown', async () => {
    const game = await ana.post('/v1/games', {
      ruleset: 'seys-dos-y-as',
      seats: ['me', 'bot:hard'],
      first_seat: 0,
    });
    await refused(hint(game), 'must_roll');
    await step(ana, game);
    assert.ok((await hint(game)).plays.length > 0);
  });
});
