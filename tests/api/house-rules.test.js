import assert from 'node:assert/strict';
import { before, describe, it } from 'node:test';
import { assertFields, invalid, refused } from '../support/client.js';
import { at, botGame, eventually, history, soloGame, step, times } from '../support/play.js';
import { scratchFile, tablas } from '../support/program.js';
import { diceSourceOf, throwDice } from '../support/record.js';
import { position } from '../support/scenes.js';
import { useServer } from '../support/server.js';

const pointsFrom = (first, count) => times(count, (n) => ((first - 1 + n) % 24) + 1);
const THREE = { options: { players: 3 }, seats: ['me', 'me', 'me'] };

describe('house rules', () => {
  const server = useServer();
  let ana;
  before(async () => (ana = await server.player()));

  it('give each of three players a third of the ring, and say so', async () => {
    for (const [id, length, homeLength, exitLength] of [
      ['four-seasons', 16, 0, 6],
      ['el-mundo', 22, 6, 0],
    ]) {
      const { seats, start_positions, rules, options } = await ana.get(`/v1/rulesets/${id}?players=3`);
      assert.deepEqual(
        seats.map(({ label, track, home, exit }) => [label, track, home, exit]),
        ['Spring', 'Summer', 'Autumn'].map((label, seat) => [
          label,
          pointsFrom(8 * seat + 1, length),
          pointsFrom(8 * seat + 17, homeLength),
          pointsFrom(8 * seat + 17, exitLength),
        ]),
      );
      assert.deepEqual(start_positions[2].hand, [12, 12, 12]);
      assert.match(rules.join(' '), /Summer from 9 and Autumn from 17.*house rules/);
      assert.doesNotMatch(rules.join(' '), /opposite season/);
      assert.deepEqual([options.players.house_rule, options.opening.house_rule], [true, false]);
    }
  });

  it('hold seats, names and positions to the options', async () => {
    const waiting = await ana.post('/v1/games', { options: { players: 3 } });
    assert.equal(waiting.seats.length, 3);
    await invalid(soloGame(ana, { options: { players: 3 } }), 'seats');
    await invalid(soloGame(ana, { ...THREE, first_seat: 3 }), 'first_seat');
    await invalid(soloGame(ana, { ...THREE, details: { names: ['a', 'b', 'c', 'd'] } }), 'details.names');
    const inHand = (count) => position([], [count, count, count, count], [0, 0, 0, 0]);
    await invalid(soloGame(ana, { ...THREE, position: inHand(12) }), 'position');
    await invalid(soloGame(ana, { options: { counters: 6 }, position: inHand(12) }), 'position');
    await soloGame(ana, { options: { counters: 6 }, position: inHand(6) });
  });

  it('throw six-sided dice, from the secret and by hand', async () => {
    const options = { faces: 6, dice: 3 };
    const game = await step(ana, await soloGame(ana, { options, first_seat: 0 }));
    await ana.post(at(game, '/abandon'));
    assert.deepEqual(game.events[0].dice, throwDice(diceSourceOf(await history(ana, game), 6), 0, 3));
    const kept = await soloGame(ana, { options, first_seat: 0, dice_source: 'manual' });
    await invalid(ana.post(at(kept, '/roll'), { dice: [7, 1, 1] }), 'dice');
  });

  it('last through a game of bots, its audit, analysis, archive and sheet', async () => {
    const options = { counters: 4, dice: 3, faces: 6, players: 3 };
    const game = await botGame(ana, { options, seats: ['bot:easy', 'bot:medium', 'bot:hard'] });
    assert.equal(game.position.off[game.result.winner], 4);
    assertFields(await ana.get(at(game, '/audit')), { ok: true, dice: 'ok' });
    const { turns } = await eventually(
      async () => [await ana.get(at(game, '/analysis'))].find(({ turns }) => turns),
      'it is analysed',
    );
    assert.equal(turns[0].win_chances.length, 3);
    const file = scratchFile(await ana.get(at(game, '/export')));
    assert.doesNotMatch((await tablas(['replay', file])).stdout, /Winter/);
    const copy = await importSheet(await ana.get(at(game, '/export?format=text')));
    assertFields(copy, { options: game.options, position: game.position, result: game.result });
  });

  const importSheet = (body) => ana.post('/v1/games/import?format=text', body);

  it('may follow the names on a sheet, but not a fourth', async () => {
    const sheet = (names) => `Four Seasons\n${names}\nPlayers: 3\n1. Summer 1-2 hand/9 hand/10\n`;
    const game = await importSheet(sheet('Spring: Ana'));
    assert.deepEqual(game.details.names, ['Ana', null, null]);
    await refused(importSheet(sheet('Winter: Ana')), 'invalid_sheet', { line: 3 });
  });

  it('are kept by a rematch, with its hints', async () => {
    const seats = ['me', 'bot:hard', 'bot:hard'];
    const game = await ana.post('/v1/games', { options: { players: 3 }, seats, first_seat: 0 });
    const { plays } = await ana.get(at(await step(ana, game), '/hint'));
    assert.ok(Math.abs(plays[0].win_chance - 0.4) < 0.25 && plays[0].win_chance !== 1 / 3);
    await ana.post(at(game, '/abandon'));
    const again = await ana.post(at(game, '/rematch'));
    assert.deepEqual([again.options.players, again.seats.length], [3, 3]);
  });
});
