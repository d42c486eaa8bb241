import assert from 'node:assert/strict';
import { before, describe, it } from 'node:test';
import { refused } from '../support/client.js';
import { at, soloGame, without } from '../support/play.js';
import { position } from '../support/scenes.js';
import { useServer } from '../support/server.js';

/** Seat 0 has `hand` counters in hand and the rest of its twelve off; the others have none off. */
function scene(ruleset, stacks, hand = 0) {
  const placed = (seat) => stacks.reduce((sum, [, owner, count]) => sum + (owner === seat ? count : 0), 0);
  const hands = [hand, ...[1, 2, 3].map((seat) => 12 - placed(seat))];
  return { ruleset, position: position(stacks, hands, [12 - hand - placed(0), 0, 0, 0]) };
}

// The reason, the case, the game, the roll, and [from, die] moves of which the last is the illegal one.
// prettier-ignore
const CASES = [
  ['no_such_die', 'a die that was not thrown', {}, [3, 4], [[0, 5]]],
  ['no_such_die', 'a die already spent', {}, [3, 4], [[0, 3], [0, 3]]],
  ['no_counter', 'an empty point', scene('four-seasons', [[5, 0, 2]]), [3, 4], [[4, 3]]],
  ['no_counter', 'an empty hand', scene('four-seasons', [[5, 0, 2]]), [3, 4], [[0, 3]]],
  ['no_counter', "a rival's counter", scene('four-seasons', [[5, 0, 2], [8, 1, 1]]), [1, 4], [[8, 1]]],
  ['no_counter', 'a point off the track', scene('four-seasons', [[5, 0, 2]]), [3, 4], [[20, 3]]],
  ['must_enter', 'a counter left in hand', scene('four-seasons', [[5, 0, 2]], 1), [3, 4], [[5, 3]]],
  ['opening', 'moving on in the opening', {}, [3, 4], [[0, 3], [3, 4]]],
  ['point_closed', "a rival's pair", scene('four-seasons', [[5, 0, 2], [8, 1, 2]]), [3, 4], [[5, 3]]],
  ['point_closed', 'entering on a pair', scene('four-seasons', [[3, 3, 2]], 2), [3, 4], [[0, 3]]],
  ['must_capture', 'sparing a counter', scene('el-mundo', [[5, 0, 2], [8, 1, 1]]), [3, 1, 1], [[5, 1]]],
  ['not_all_home', 'bearing off early', scene('el-mundo', [[12, 0, 1], [18, 0, 2]]), [1, 1, 1], [[18, 1]]],
  ['not_rearmost', 'too large a die', scene('el-mundo', [[13, 0, 1], [18, 0, 2]]), [2, 2, 2], [[18, 2]]],
  ['cannot_move', 'moving on in doze-canes', { ruleset: 'doze-canes' }, [1, 2], [[0, 1], [1, 2]]],
  ['cannot_move', "another point's number in doblet", { ruleset: 'doblet', position: position([[1, 0, 2], [24, 1, 1]], [0, 0], [10, 11]) }, [1, 2, 3], [[1, 2]]],
  ['point_closed', 'lowering a pile twice', { ruleset: 'doblet' }, [1, 1, 2], [[0, 1], [0, 1]]],
  ['point_closed', 'a lone rival in laquet', { ruleset: 'laquet' }, [2, 1], [[11, 2]]],
  ['no_doubling', 'a pair in the first half', { ruleset: 'emperador' }, [2, 2, 3], [[1, 2], [1, 2]]],
  ['must_play_more', 'stranding a die', { ruleset: 'fallas', position: position([[1, 0, 1], [6, 1, 9], [8, 1, 2], [9, 1, 2], [10, 1, 2], [19, 0, 14]], [0, 0], [0, 0]) }, [6, 1, 1], [[1, 1]]],
  ['turn_over', 'a move after the last die', {}, [3, 4], [[0, 3], [0, 4], [0, 3]]],
  ['turn_over', 'a fourth move', { ruleset: 'el-mundo' }, [1, 1, 1], [[0, 1], [0, 1], [0, 1], [0, 1]]],
  ['turn_over', 'a die that passes on', scene('four-seasons', [[3, 3, 2]], 2), [3, 4], [[0, 4], [0, 3]]],
  ['turn_over', 'a move after the winning one', scene('four-seasons', [[12, 0, 1]]), [3, 4], [[12, 3], [12, 4]]],
];

describe('an illegal move', () => {
  const server = useServer();
  let ana;
  before(async () => (ana = await server.player()));

  for (const [reason, what, settings, dice, pairs] of CASES) {
    it(`is ${reason} for ${what}, and none of its request is played`, async () => {
      const created = await soloGame(ana, { dice_source: 'manual', ...settings });
      const game = await ana.post(at(created, '/roll'), { dice });
      const moves = pairs.map(([from, die]) => ({ from, die }));
      const { legal_moves } = await ana.post(at(game, '/preview'), { moves: moves.slice(0, -1) });

      for (const route of ['/preview', '/moves']) {
        const expected = { reason, index: moves.length - 1, legal_moves };
        const { detail } = await refused(ana.post(at(game, route), { moves }), 'illegal_move', expected);
        assert.match(detail, /^[A-Z][^_]* [^_]* [^_]*\.$/, 'the detail is a sentence for a player');
      }
      assert.deepEqual(await ana.get(at(game)), without(game, 'events'));
    });
  }
});
