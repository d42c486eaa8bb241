import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { assertFields, invalid } from '../support/client.js';
import { idsOf, RULESETS, soloGame, times } from '../support/play.js';
import { root } from '../support/program.js';
import { position } from '../support/scenes.js';
import { useServer } from '../support/server.js';

const pointsFrom = (first, count) => times(count, (n) => ((first - 1 + n) % 24) + 1);
const SEASONS = ['Spring green', 'Summer red', 'Autumn black', 'Winter white'];
const HOUSE_RULES = { counters: [12, 8, 6, 4], faces: [7, 6], players: [4, 3] };
const ROUND = { shape: 'round', points: 24, off: 25, direction: 'anticlockwise' };

describe('the rulesets', () => {
  const server = useServer();
  const read = (id) => server.api.get(`/v1/rulesets/${id}`);
  const valuesOf = ({ options }) =>
    Object.fromEntries(Object.entries(options).map(([name, option]) => [name, option.values]));

  it('are listed as they read one by one, each with rules and sources', async () => {
    const { rulesets } = await server.api.get('/v1/rulesets');
    assert.deepEqual(idsOf(rulesets).slice(0, RULESETS.length), RULESETS);
    assert.equal(rulesets.length, 18);
    for (const ruleset of rulesets) {
      assert.deepEqual(await read(ruleset.id), ruleset);
      assert.ok(ruleset.rules.length > 0 && ruleset.sources.length > 0, ruleset.id);
    }
  });

  it('give four-seasons twelve points a seat, leading to the opposite season', async () => {
    const ruleset = await read('four-seasons');
    assertFields(ruleset, { board: ROUND, counters: 12, dice: { count: 2, faces: 7 }, goal: 'reach_end' });
    assert.deepEqual(valuesOf(ruleset), {
      ...HOUSE_RULES,
      dice: [2, 3],
      odd_stack: ['all', 'one'],
      opening: ['all', 'own'],
    });
    for (const [seat, season] of SEASONS.entries()) {
      const [label, colour] = season.split(' ');
      const [track, exit] = [pointsFrom(6 * seat + 1, 12), pointsFrom(6 * seat + 13, 6)];
      assert.deepEqual(ruleset.seats[seat], {
        seat,
        label,
        display_name: label,
        colour,
        track,
        home: [],
        exit,
      });
    }
  });

  it('give el-mundo eighteen points a seat, with home in the opposite season', async () => {
    const ruleset = await read('el-mundo');
    assertFields(ruleset, { board: ROUND, counters: 12, dice: { count: 3, faces: 7 }, goal: 'bear_off' });
    assert.deepEqual(valuesOf(ruleset), {
      ...HOUSE_RULES,
      bearing_off: ['own', 'all'],
      dice: [3, 2],
      must_capture: [true, false],
      opening: ['all', 'own'],
    });
    for (const { seat, track, home } of ruleset.seats) {
      assert.deepEqual([track, home], [pointsFrom(6 * seat + 1, 18), pointsFrom(6 * seat + 13, 6)]);
    }
  });

  it('give the two-seat games one shared track', async () => {
    const [seys, doze] = await Promise.all([read('seys-dos-y-as'), read('doze-canes')]);
    assertFields(seys, { counters: 15, dice: { count: 3, faces: 6 }, goal: 'bear_off' });
    assert.deepEqual(valuesOf(seys), { start: ['six-behind', 'six-ahead'] });
    assertFields(doze, { counters: 12, dice: { count: 2, faces: 6 }, goal: 'pairs', options: {} });
    for (const seat of seys.seats) assertFields(seat, { track: pointsFrom(1, 24), home: pointsFrom(19, 6) });
    for (const seat of doze.seats) assertFields(seat, { track: pointsFrom(1, 6), home: [] });
    const stacks = [[7, 1, 8], [11, 1, 4], [12, 1, 3], ...times(3, (n) => [8 + n, 0, 5])];
    assert.deepEqual(seys.start_positions[1], position(stacks, [0, 0], [0, 0]));
  });

  it('describe the ring, the larger board and the reconstruction', async () => {
    const [ring, diez, quinze] = await Promise.all(
      ['tablas-astronomicas', 'diez-casas', 'quinze-tablas'].map(read),
    );
    assertFields(ring, { goal: 'last_seat', folio: '97r', reconstruction: false });
    assert.deepEqual(ring.board, { shape: 'heptagonal', points: 49, off: 50, direction: 'anticlockwise' });
    assertFields(ring.seats[6], { label: 'Moon', home: [], exit: [] });
    assert.deepEqual([diez.board.off, diez.seats[1].home], [29, [7, 6, 5, 4, 3, 2, 1]]);
    assertFields(diez.traits, { single_until: 14, barata: true });
    assert.equal(quinze.reconstruction, true);
    assert.match(quinze.summary, /reconstruction/);
  });

  it('give the dice, the start and the words for the options in the query', async () => {
    const [usual, mild] = await Promise.all(['el-mundo', 'el-mundo?dice=2&must_capture=false'].map(read));
    assert.match(usual.rules.join(' '), /^To win.*three seven-sided dice.*have to capture/);
    assert.match(mild.rules.join(' '), /two seven-sided dice/);
    assert.doesNotMatch(mild.rules.join(' '), /three seven|have to capture/);
    assert.deepEqual([mild.dice.count, mild.chosen_options.dice, mild.options.dice.default], [2, 2, 3]);
    const fixed = await read('cab-e-quinal?fixed_die=6');
    assert.deepEqual(fixed.start_positions[0].stacks.at(-1), { point: 19, seat: 1, count: 1 });
    assert.match(fixed.rules.join(' '), /1 on point 4 and 14 on 5.*Throw two.*always shows 6/);
    await invalid(read('el-mundo?dice=4'), 'dice');
    await invalid(read('doblet?dice=2'), 'dice');
  });

  it('each have a page in the manual, with the same words and all the options', async () => {
    for (const { id, rules, options } of (await server.api.get('/v1/rulesets')).rulesets) {
      const page = readFileSync(join(root, `docs/rules/${id}.md`), 'utf8').replace(/\s+/g, ' ');
      for (const text of [...rules, ...Object.keys(options)])
        assert.ok(page.includes(text), `${id}: ${text}`);
    }
  });

  it('promise the start positions, defaults and option values that games really have', async () => {
    const ana = await server.player();
    for (const { id: ruleset, seats, start_positions, options } of (await server.api.get('/v1/rulesets'))
      .rulesets) {
      const defaults = Object.fromEntries(Object.entries(options).map(([name, o]) => [name, o.default]));
      for (const { seat } of seats) {
        const game = await soloGame(ana, { ruleset, first_seat: seat });
        assertFields(game, { position: start_positions[seat], options: defaults });
      }
      for (const [name, { values, value_labels }] of Object.entries(options)) {
        assert.equal(value_labels.length, values.length);
        for (const value of values) {
          const game = await soloGame(ana, {
            ruleset,
            options: { [name]: value },
            ...(name === 'players' && { seats: Array(value).fill('me') }),
          });
          assert.deepEqual(game.options, { ...defaults, [name]: value });
        }
      }
    }
  });
});
