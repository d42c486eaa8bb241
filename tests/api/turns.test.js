import assert from 'node:assert/strict';
import { before, describe, it } from 'node:test';
import { assertFields, invalid, refused } from '../support/client.js';
import { at, gameOf, soloGame, typesOf, without } from '../support/play.js';
import { blockade } from '../support/scenes.js';
import { useServer } from '../support/server.js';

const enter = (...dice) => ({ moves: dice.map((die) => ({ from: 0, die })) });

describe('a turn', () => {
  const server = useServer();
  let ana, beto, stranger;
  before(async () => ([ana, beto, stranger] = await server.players('Ana', 'Beto', 'Carmen')));

  const table = (settings) => gameOf([ana, beto, ana, beto], { dice_source: 'manual', ...settings });
  const rolled = async (dice, settings) => ana.post(at(await table(settings), '/roll'), { dice });
  const preview = (game, body) => server.api.post(at(game, '/preview'), body);

  it('is a roll and then moves, sent together or one by one', async () => {
    const game = await rolled([5, 3]);
    assertFields(game.events[0], { type: 'dice_rolled', seat: 0, roll: 0, dice: [5, 3], by: 'player' });
    assertFields(game.turn, { number: 1, seat: 0, action: 'move', dice: [5, 3] });
    const half = await ana.post(at(game, '/moves'), { moves: [game.legal_moves[0]] });
    assertFields(half.turn, { number: 1, action: 'move', dice: [5] });
    const whole = await ana.post(at(game, '/moves'), enter(5));
    assertFields(whole.turn, { number: 2, roller: 1, seat: 1, action: 'roll', dice: [] });

    const together = await ana.post(at(await rolled([5, 3]), '/moves'), enter(3, 5));
    assert.deepEqual(typesOf(together.events), ['moved', 'moved']);
    assertFields(together, { position: whole.position, turn: whole.turn, updated_at: together.events[1].at });
  });

  it('spends the first of two equal dice', async () => {
    const game = await rolled([2, 5, 2], { ruleset: 'el-mundo' });
    assert.deepEqual((await ana.post(at(game, '/moves'), enter(2))).turn.dice, [5, 2]);
  });

  it('takes typed dice with manual dice, and only then', async () => {
    const game = await table();
    await invalid(ana.post(at(game, '/roll')), 'dice');
    for (const dice of [[], [3], [3, 3, 3], [3, 3, 3, 3, 3], [0, 3], [8, 3], [1.5, 3], ['3', 3]]) {
      const { body } = await ana.send('POST', at(game, '/roll'), { body: { dice } });
      assert.match(`${body.code} ${body.field}`, /^invalid_field dice/, JSON.stringify(dice));
    }
    const sixSided = await soloGame(ana, { ruleset: 'doze-canes', dice_source: 'manual' });
    await refused(ana.post(at(sixSided, '/roll'), { dice: [7, 1] }), 'invalid_field');
    await invalid(ana.post(at(await soloGame(ana), '/roll'), { dice: [7, 7] }), 'dice');
  });

  it('belongs to one seat, which must act in order', async () => {
    const game = await table();
    const { version } = game;
    await refused(beto.post(at(game, '/roll'), { dice: [1, 2] }), 'not_your_turn', { version });
    await refused(ana.post(at(game, '/moves'), enter(1)), 'must_roll', { version });
    await ana.post(at(game, '/roll'), { dice: [1, 2] });
    await refused(ana.post(at(game, '/roll'), { dice: [1, 2] }), 'must_move', { version: version + 1 });
    await refused(beto.post(at(game, '/moves'), enter(1)), 'not_your_turn');
  });

  it('is closed to a stranger', async () => {
    const game = await rolled([1, 2]);
    await refused(stranger.post(at(game, '/roll'), { dice: [1, 2] }), 'forbidden');
    await refused(stranger.post(at(game, '/moves'), enter(1)), 'forbidden');
    await refused(stranger.post(at(game, '/resign'), { seat: 0 }), 'forbidden');
    await refused(beto.post(at(game, '/resign'), { seat: 0 }), 'forbidden');
  });

  it('needs an active game', async () => {
    const waiting = await ana.post('/v1/games');
    const finished = await beto.post(at(await gameOf([ana, beto]), '/resign'));
    for (const game of [waiting, finished]) {
      for (const [route, body] of [['/roll'], ['/moves', enter(1)], ['/preview', enter()], ['/resign']]) {
        await refused(ana.post(at(game, route), body), 'game_not_active', { version: game.version });
      }
    }
  });

  it('checks expected_version before whose turn it is', async () => {
    const game = await rolled([1, 2]);
    const bodies = {
      '/roll': { dice: [1, 2] },
      '/moves': enter(1),
      '/preview': enter(),
      '/resign': { seat: 1 },
    };
    for (const [route, body] of Object.entries(bodies)) {
      for (const expected_version of [game.version - 1, game.version + 1]) {
        const request = beto.post(at(game, route), { ...body, expected_version });
        await refused(request, 'stale_version', { version: game.version });
      }
    }
  });

  it('names the part of a move that is misshapen', async () => {
    const game = await rolled([1, 2]);
    const good = { from: 0, die: 1 };
    for (const [field, moves] of [
      ['moves', undefined],
      ['moves', []],
      ['moves', good],
      ['moves[0]', [3]],
      ['moves[0].die', [{ from: 0 }]],
      ['moves[0].from', [{ from: -1, die: 1 }]],
      ['moves[1].die', [good, { from: 0, die: '2' }]],
      ['moves[1].die', [good, { from: 0, die: 258 }]],
      ['moves[0].seat', [{ ...good, seat: 0 }]],
    ]) {
      await invalid(ana.post(at(game, '/moves'), { moves }), field);
    }
  });

  it('can be tried out by anyone, with nothing stored', async () => {
    const game = await rolled([5, 3]);
    const { position, legal_moves } = game;
    assert.deepEqual(await preview(game, enter()), {
      position,
      dice: [5, 3],
      legal_moves,
      complete: false,
      warnings: [],
    });
    const half = await preview(game, enter(5));
    assertFields(half, { dice: [3], legal_moves: [legal_moves[0]], complete: false });
    const whole = await preview(game, enter(5, 3));
    assertFields(whole, { dice: [], legal_moves: [], complete: true });
    assert.deepEqual(await ana.get(at(game)), without(game, 'events'));
    assert.deepEqual((await ana.post(at(game, '/moves'), enter(5, 3))).position, whole.position);
  });

  it('is complete in a preview once the rest of the dice are unplayable', async () => {
    const settings = blockade(1);
    settings.position.stacks.shift();
    settings.position.hand[3] = 2;
    const game = await rolled([1, 2], settings);
    assertFields(await preview(game, enter(1)), { dice: [2], legal_moves: [], complete: true });
  });

  it('cannot be previewed before the roll', async () => {
    await refused(preview(await soloGame(ana), enter()), 'must_roll');
  });

  it('is not needed to resign, but a player with two seats must say which', async () => {
    const game = await table();
    await invalid(beto.post(at(game, '/resign')), 'seat');
    assertFields((await beto.post(at(game, '/resign'), { seat: 3 })).events[0], {
      seat: 3,
      reason: 'resigned',
    });
    assertFields((await beto.post(at(game, '/resign'))).events[0], { type: 'seat_left', seat: 1 });
    await refused(beto.post(at(game, '/resign')), 'forbidden');
    await refused(beto.post(at(game, '/roll'), { dice: [1, 2] }), 'forbidden');
  });
});
