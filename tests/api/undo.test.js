import assert from 'node:assert/strict';
import { before, describe, it } from 'node:test';
import { assertFields, refused } from '../support/client.js';
import { at, gameOf, history, seededPicker, soloGame, times, typesOf } from '../support/play.js';
import { tablas } from '../support/program.js';
import { forge } from '../support/record.js';
import { blockade } from '../support/scenes.js';
import { useServer } from '../support/server.js';

const playOf = ({ position, turn, legal_moves, seats }) => ({ position, turn, legal_moves, seats });

describe('taking back', () => {
  const server = useServer();
  let ana, beto;
  before(async () => ([ana, beto] = await server.players('Ana', 'Beto')));

  const atTable = (settings) => soloGame(ana, { dice_source: 'manual', ...settings });
  const roll = (game, dice) => ana.post(at(game, '/roll'), { dice });
  const move = (game, ...moves) => ana.post(at(game, '/moves'), { moves });
  const undo = (game, body, headers) => ana.post(at(game, '/undo'), body, headers);

  it('returns step by step to the start, through captures, and leaves the log whole', async () => {
    const pick = seededPicker(1283);
    const states = [await atTable({ ruleset: 'doze-canes' })];
    while (states.length < 16) {
      const game = states.at(-1);
      states.push(
        await (game.turn.action === 'roll' ? roll(game, [1, 2]) : move(game, pick(game.legal_moves))),
      );
    }
    assert.ok(states.at(-1).seats.some(({ captures }) => captures > 0));
    for (let n = states.length - 1; n > 0; n--) {
      const undone = await undo(states[0]);
      const { position, turn } = states[n - 1];
      assert.deepEqual(playOf(undone), playOf(states[n - 1]));
      assertFields(undone.events[0], { type: 'taken_back', undone: states[n].events[0].seq, position, turn });
    }
    await refused(undo(states[0]), 'nothing_to_undo');
    assert.equal((await roll(states[0], [6, 5])).events[0].roll, 5);
    assert.deepEqual(playOf(await ana.get(at(states[0], `?at=${states[7].version}`))), playOf(states[7]));
    assertFields(await ana.get(at(states[0], '/audit')), { ok: true });
  });

  it('takes with a roll what followed it by rule, and stops at a resignation', async () => {
    const game = await atTable(blockade(1));
    assert.deepEqual(typesOf((await roll(game, [3, 4])).events), ['dice_rolled', 'dice_passed']);
    assert.deepEqual(playOf(await undo(game)), playOf(game));
    await roll(game, [3, 4]);
    await ana.post(at(game, '/resign'), { seat: 3 });
    await refused(undo(game), 'nothing_to_undo');
  });

  it('is only for a running game with manual dice and one player', async () => {
    const finished = await ana.post(at(await roll(await atTable(), [1, 2]), '/abandon'));
    const shared = await roll(
      await gameOf([ana, beto], { ruleset: 'doze-canes', dice_source: 'manual' }),
      [1, 2],
    );
    const thrown = await ana.post(at(await soloGame(ana), '/roll'));
    for (const game of [finished, shared, thrown]) await refused(undo(game), 'forbidden');
    await refused(beto.post(at(await roll(await atTable(), [1, 2]), '/undo')), 'forbidden');
  });

  it('takes one step for each tap, unless the taps name a version or share a key', async () => {
    const start = await atTable();
    const twoSteps = async () => move(start, (await roll(start, [1, 2])).legal_moves[0]);
    const taps = (count, options) =>
      Promise.all(times(count, () => ana.send('POST', at(start, '/undo'), options)));
    const codes = (answers) => answers.map(({ body }) => body.code ?? 'done').sort();

    await twoSteps();
    assert.deepEqual(codes(await taps(4)), ['done', 'done', 'nothing_to_undo', 'nothing_to_undo']);
    const body = { expected_version: (await twoSteps()).version };
    assert.deepEqual(codes(await taps(3, { body })), ['done', 'stale_version', 'stale_version']);
    const keyed = { headers: { 'idempotency-key': 'oops' } };
    const answers = await taps(2, keyed);
    await server.kill();
    await server.start();
    for (const answer of [answers[1], ...(await taps(1, keyed))])
      assert.deepEqual(answer.body, answers[0].body);
    assert.deepEqual(playOf(await ana.get(at(start))), playOf(start));
    assert.equal(typesOf(await history(ana, start)).filter((type) => type === 'taken_back').length, 4);
    await tablas(['verify', '--db', server.db]);
  });

  it('is checked by the audit', async () => {
    const game = await atTable({ ruleset: 'doze-canes' });
    await move(game, (await roll(game, [1, 2])).legal_moves[0]);
    await undo(game);
    await ana.post(at(game, '/abandon'));
    const archive = await ana.get(at(game, '/export'));
    const forgeries = [
      [/`undone`/, (events) => (events[6].undone = 5)],
      [/`position`/, (events) => events[6].position.hand[0]--],
      [/`turn`/, (events) => (events[6].turn.dice = [2, 1])],
      [/written in full/, (events) => (events[6].turn.action = 'roll')],
      [
        /one player in every seat/,
        (events) =>
          events.forEach((event, n) =>
            n === 0 ? (event.seats[1] = 'open') : n === 2 && (event.player = beto.id),
          ),
      ],
      [/No roll or move/, (events) => events.splice(4, 2)],
    ];
    for (const [cause, change] of forgeries)
      assert.match(
        (await refused(ana.post('/v1/games/import', forge(archive, change)), 'invalid_archive')).detail,
        cause,
      );
    const later = forge(archive, (events) => (events[0].game = 'elsewhere'));
    assert.equal((await ana.post('/v1/games/import', later)).imported, true);
  });
});
