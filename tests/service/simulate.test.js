import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { program, run, scratchFile, scratchPath, tablas } from '../support/program.js';

const words = (line) => line.split(' ');
const sum = (numbers) => numbers.reduce((total, number) => total + number);

/** The JSON report, without the one figure that differs between runs. */
async function simulate(flags) {
  const { stdout, stderr } = await tablas(words(`simulate --json ${flags}`));
  const { cpu_seconds: seconds, ...report } = JSON.parse(stdout);
  assert.equal(typeof seconds, 'number');
  assert.equal(stderr, '');
  return report;
}

describe('tablas simulate', () => {
  it('gives one result for a seed on any number of threads, and another for another seed', async () => {
    const flags = '--ruleset four-seasons --bots hard,easy,random --games 101';
    const alone = await simulate(`${flags} --seed 7 --threads 1`);
    assert.deepEqual(await simulate(`${flags} --seed 7 --threads 5`), alone);
    assert.notEqual((await simulate(`${flags} --seed 8`)).mean_moves, alone.mean_moves);
    assert.deepEqual(alone.bots, ['hard', 'easy', 'random', 'random']);
    assert.equal(sum(alone.wins) + alone.draws, 101);
    assert.equal(sum(alone.wins_by_order), sum(alone.wins));
    assert.equal(alone.wins[0], Math.max(...alone.wins));
  });

  it('starts from a given position, with seat 0 unless another is to begin', async () => {
    const stacks = [{ point: 1, seat: 1, count: 1 }, { point: 24, seat: 0, count: 1 }]; // prettier-ignore
    const position = { stacks, hand: [0, 0], off: [14, 14] };
    const flags = (content) => `--ruleset todas-tablas --games 5 --position ${scratchFile(content)}`;
    assert.deepEqual((await simulate(flags(position))).wins, [5, 0]);
    const saved = `\uFEFF${JSON.stringify({ id: 'a game', position }, null, 2)}\r\n`;
    assert.deepEqual((await simulate(`${flags(saved)} --first-seat 1`)).wins, [0, 5]);
    const short = words(`simulate ${flags({ ...position, off: [14, 13] })}`);
    assert.match((await tablas(short, { status: 1 })).stderr, /position gives seat 1 14 counters/);
  });

  it('says when a given position has it skip the opening', async () => {
    const inHand = (seats) =>
      scratchFile({ stacks: [], hand: Array(seats).fill(12), off: Array(seats).fill(0) });
    for (const [start, skipped] of [
      [`four-seasons --position ${inHand(4)}`, true],
      ['four-seasons', false],
      [`doze-canes --position ${inHand(2)}`, false],
    ]) {
      const flags = `--games 1 --ruleset ${start}`;
      assert.equal((await simulate(flags)).opening_skipped, skipped);
      const { stdout } = await tablas(words(`simulate ${flags}`));
      assert.equal(stdout.includes('without the opening'), skipped);
    }
  });

  it('plays with the options that it is given, before or after the ruleset', async () => {
    const usual = await simulate('--ruleset el-mundo --games 40');
    const gentle = await simulate(
      '--option must_capture=false --ruleset el-mundo --option opening=own --games 40',
    );
    assert.deepEqual(gentle.options, { ...usual.options, must_capture: false, opening: 'own' });
    assert.ok(gentle.mean_captures < usual.mean_captures * 0.75);
  });

  it('shows in its table the figures of its JSON', async () => {
    const flags = '--ruleset doze-canes --games 200';
    const [report, { stdout }] = await Promise.all([simulate(flags), tablas(words(`simulate ${flags}`))]);
    assert.match(stdout, new RegExp(`Black \\(random\\) +${report.wins[1]} `));
    assert.match(stdout, new RegExp(`began +${report.wins_by_order[0]} `));
    assert.match(stdout, new RegExp(`median ${report.median_turns},`));
  });

  it('shows progress on a terminal', async () => {
    const { stdout } = await run(
      'script',
      ['-qec', '"$PROGRAM" simulate --ruleset doze-canes', '/dev/null'],
      {
        env: { PROGRAM: program },
      },
    );
    assert.match(stdout, /\r\d+ of 1000 games/);
  });

  for (const [flags, message] of [
    ['--games 5', /--ruleset is required/],
    ['--ruleset chess', /one of four-seasons, el-mundo, seys-dos-y-as, doze-canes/],
    ['--ruleset el-mundo --option dice=4', /dice=4 is unknown: el-mundo has .*dice=3, dice=2, /],
    ['--ruleset el-mundo --option dice', /dice is unknown/],
    ['--ruleset doze-canes --option dice=2', /doze-canes has no options/],
    ['--ruleset doze-canes --bots hard,clever', /not "clever"/],
    ['--ruleset doze-canes --bots hard,', /not ""/],
    ['--ruleset doze-canes --bots hard,easy,easy', /has 2 seats/],
    ['--ruleset doze-canes --games 0', /--games must be a whole number from 1/],
  ]) {
    it(`says what is wrong with ${flags}`, async () => {
      assert.match((await tablas(words(`simulate ${flags}`), { status: 2 })).stderr, message);
    });
  }
});

describe('tablas train', () => {
  const train = (out, flags, status = 0) =>
    tablas([...words(`train --ruleset doze-canes ${flags}`), '--out', out], { status });

  it('replaces a file with weights that depend on the seed alone', async () => {
    const paths = [scratchFile('old weights'), scratchPath('again.bin'), scratchPath('other.bin')];
    await Promise.all([1, 1, 2].map((seed, i) => train(paths[i], `--games 20 --seed ${seed}`)));
    const [first, again, other] = paths.map((path) => readFileSync(path));
    assert.deepEqual(first, again);
    assert.notDeepEqual(first, other);
  });

  it('refuses a path that it cannot write before it starts to train', async () => {
    const { stderr } = await train(`${scratchPath('missing')}/weights.bin`, '--games 2000000000', 1);
    assert.match(stderr, /Cannot write .*weights\.bin: No such file or directory/);
  });
});
