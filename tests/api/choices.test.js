import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { at, seededPicker, soloGame, times, without } from '../support/play.js';
import { useServer } from '../support/server.js';

const nameOf = ({ from, die }) => `${from}:${die}`;

describe('choices', () => {
  const server = useServer();
  const { api } = server;

  /** Holds one state to the preview of a path that leads to it, and gives that preview. */
  async function assertState(game, { version, messages }, state, moves) {
    const preview = await api.post(at(game, '/preview'), { moves, at: version });
    assert.deepEqual(
      { ...without(state, 'refused'), moves: state.moves.map((move) => without(move, 'next')) },
      {
        passes_to: null,
        result: null,
        ...without(preview, 'position', 'legal_moves', 'complete'),
        moves: preview.legal_moves,
      },
    );
    assert.ok(state.refused.every(({ message }) => messages[message]));
    return preview;
  }

  /** Legal and refused moves together are every die with every counter, and `refusal` is the preview's. */
  async function assertRefusals(game, choices, state, moves, { position }, pick) {
    const { seat } = game.turn;
    const places = position.stacks.filter((stack) => stack.seat === seat).map(({ point }) => point);
    if (position.hand[seat] > 0) places.push(0);
    const attempts = places.flatMap((from) => [...new Set(state.dice)].map((die) => ({ from, die })));
    assert.deepEqual([...state.moves, ...state.refused].map(nameOf).sort(), attempts.map(nameOf).sort());
    if (state.refused.length === 0) return;
    const { from, die, reason, message } = pick(state.refused);
    const { body } = await api.send('POST', at(game, '/preview'), {
      body: { moves: [...moves, { from, die }] },
    });
    assert.equal(reason, body.reason);
    const { message_id, args, detail } = body;
    if (reason === 'turn_over') assert.notEqual(choices.messages[message].message_id, message_id);
    else assert.deepEqual(choices.messages[message], { message_id, args, detail });
  }

  /** Every path, as a list of [moves, index of the state that they reach]. */
  const pathsOf = (states, moves = [], index = 0) => [
    [moves, index],
    ...states[index].moves.flatMap(({ from, die, next }) => pathsOf(states, [...moves, { from, die }], next)),
  ];

  /** Holds every path of a small play to `preview`, and a sample of a large one's. Gives a whole play. */
  async function assertChoices(game, pick, most) {
    const choices = await api.get(at(game, '/choices'));
    assert.equal(choices.version, game.version);
    const paths = pathsOf(choices.states);
    assert.equal(new Set(paths.map(([, index]) => index)).size, choices.states.length);
    const [positions, indexes] = [new Map(), new Map()];
    for (const [moves, index] of paths.length <= most ? paths : times(most, () => pick(paths))) {
      const preview = await assertState(game, choices, choices.states[index], moves);
      await assertRefusals(game, choices, choices.states[index], moves, preview, pick);
      const key = JSON.stringify([preview.position, preview.dice, preview.result]);
      assert.equal(positions.get(index) ?? key, key, 'a state has one position');
      assert.equal(indexes.get(key) ?? index, index, 'equal states are shared');
      positions.set(index, key);
      indexes.set(key, index);
    }
    return pick(paths.filter(([, index]) => choices.states[index].moves.length === 0))[0];
  }

  /** A game with real dice, so that the seed decides all of it. */
  async function playAndCheck(player, ruleset, options, seed) {
    const pick = seededPicker(seed);
    const { seats, dice } = await api.get(`/v1/rulesets/${ruleset}?${new URLSearchParams(options)}`);
    const faces = times(dice.faces, (index) => index + 1);
    let game = await player.post('/v1/games', {
      ruleset,
      options,
      seats: seats.map(() => 'me'),
      dice_source: 'manual',
    });
    for (let plays = 0; game.status === 'active' && plays <= PLAYS;) {
      if (game.turn.action === 'roll') {
        game = await player.post(at(game, '/roll'), { dice: times(dice.count, () => pick(faces)) });
        continue;
      }
      const isChecked = plays++ % CHECK_EVERY === 0;
      let moves = isChecked && (await assertChoices(game, pick, MOST_PATHS));
      moves ||= [pick(game.legal_moves)];
      game = await player.post(at(game, '/moves'), { moves });
    }
  }

  const [PLAYS, CHECK_EVERY, MOST_PATHS] = process.env.TABLAS_LONG ? [400, 10, 400] : [66, 33, 12];

  it('agree with the preview of each path, in every ruleset', async () => {
    const player = await server.player();
    const { rulesets } = await api.get('/v1/rulesets');
    for (const [seed, { id }] of rulesets.entries()) await playAndCheck(player, id, {}, seed + 1);
  });

  it('tell of dice that pass on and of a win, with the rule against a die that is left', async () => {
    const player = await server.player();
    const stacks = [
      { point: 5, seat: 0, count: 1 },
      { point: 8, seat: 1, count: 2 },
    ];
    const position = { stacks, hand: [0, 0, 12, 12], off: [11, 10, 0, 0] };
    const throwOf = async (dice) =>
      player.post(at(await soloGame(player, { dice_source: 'manual', position }), '/roll'), { dice });

    const passing = await throwOf([1, 2]);
    await assertChoices(passing, seededPicker(1), Infinity);
    const { states, messages } = await api.get(at(passing, '/choices'));
    const stuck = states[states[0].moves[0].next];
    assert.equal(stuck.passes_to, 1);
    assert.equal(messages[stuck.refused[0].message].message_id, 'move_closed_by_even_stack');

    const winning = await throwOf([7, 1]);
    await assertChoices(winning, seededPicker(1), Infinity);
    assert.equal((await api.get(at(winning, '/choices'))).states.at(-1).result.winner, 0);
  });

  it('are given for an earlier moment, and refused before a roll', async () => {
    const player = await server.player();
    const created = await soloGame(player);
    assert.equal((await api.send('GET', at(created, '/choices'))).body.code, 'must_roll');
    const game = await player.post(at(created, '/roll'));
    const then = await api.get(at(game, '/choices'));
    await player.post(at(game, '/moves'), { moves: [without(then.states[0].moves[0], 'next')] });
    assert.deepEqual(await api.get(at(game, `/choices?at=${game.version}`)), then);
    assert.equal((await api.send('GET', at(game, '/choices?at=999'))).body.field, 'at');
  });
});
