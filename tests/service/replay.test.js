import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { at } from '../support/play.js';
import { dataPath, readData, scratchFile, tablas } from '../support/program.js';
import { forge } from '../support/record.js';
import { startServer } from '../support/server.js';

const file = dataPath('sample-game.json');
const sample = readData('sample-game.json');
const SEASONS = ['Spring', 'Summer', 'Autumn', 'Winter'];

const replay = async (...args) => (await tablas(['replay', ...args])).stdout;
const turnsIn = (text) => text.match(/^ *\d+\. .*/gm);
const placeName = (point) => ({ 0: 'hand', 25: 'off' })[point] ?? point;

/** Where a word stands in the drawing of the board, which follows the score sheet. */
function placeOf(text, word) {
  const rows = text
    .slice(text.search(/^(Ranking|Unfinished).*/m))
    .split('\n')
    .slice(1);
  const pattern = new RegExp(`(?<!\\S)${word}(?!\\S)`);
  const row = rows.findIndex((line) => pattern.test(line));
  assert.ok(row >= 0, `${word} is not on the board:\n${rows.join('\n')}`);
  return { row, column: rows[row].search(pattern) };
}

describe('tablas replay', { concurrency: 4 }, () => {
  it('gives a line for each turn with its dice, moves, captures and passed dice, then the result', async () => {
    const text = await replay(file);
    const lines = turnsIn(text);
    let line;
    for (const { type, seat, dice, from, to, captured, to_seat } of sample.events) {
      const expect = (words) => assert.ok(line.includes(words), `"${words}" is not in "${line}"`);
      if (type === 'dice_rolled') {
        line = lines.shift();
        expect(`${SEASONS[seat]}  ${dice.join('-')}`);
      } else if (type === 'moved') {
        const captures = captured.map((lost) => ` captures ${lost.count} ${SEASONS[lost.seat]}`);
        expect(`${placeName(from)}/${placeName(to)}${captures.join('')}`);
      } else if (type === 'dice_passed') {
        expect(`${dice.join('-')} passed to ${SEASONS[to_seat]}`);
      }
    }
    assert.deepEqual(lines, []);
    assert.match(text, /Autumn wins.*\nRanking: Autumn, Summer, Spring, Winter/);
  });

  it('prints the score sheet that the server exports, but for the id, which there is its own', async (t) => {
    const ana = await (await startServer(t)).player();
    const game = await ana.post('/v1/games/import', sample);
    const sheet = await ana.get(at(game, '/export?format=text'));
    assert.equal(turnsIn(sheet).length, 140);
    assert.ok(sheet.startsWith(`Four Seasons, game ${game.id}, 2026-01-31\n`));
    assert.ok((await replay(file)).startsWith(sheet.replace(game.id, sample.events[0].game)));
  });

  it('stops at an event, and draws the round board anticlockwise', async () => {
    const text = await replay(file, '--at', '8');
    assert.match(turnsIn(text).join('\n'), /^ +1\. Winter +7-5 +hand\/1$/);
    assert.match(text, /Winter +11 in hand/);
    const [right, top, left, bottom, counter] = [1, 6, 13, 18, '1Wi'].map((word) => placeOf(text, word));
    assert.ok(top.row < right.row && right.row < bottom.row);
    assert.ok(left.column < top.column && top.column < right.column);
    assert.ok(Math.abs(counter.row - right.row) <= 1 && Math.abs(counter.column - right.column) <= 8);
  });

  it('draws the rectangular board in two rows, with the counters under their points', async () => {
    const { events } = readData('fixtures/seys-dos-y-as.json');
    const started = events.find(({ type }) => type === 'game_started');
    const text = await replay(dataPath('fixtures/seys-dos-y-as.json'), '--at', String(started.seq));
    assert.match(text, /13 +14 +15 +16 +17 +18\D+19 +20 +21 +22 +23 +24/);
    assert.match(text, /12 +11 +10 +9 +8 +7\D+6 +5 +4 +3 +2 +1\b/);
    const eight = placeOf(text, `8${['Wh', 'Bl'][started.first_seat]}`);
    assert.ok(Math.abs(eight.column - placeOf(text, 7).column) <= 2);
  });

  it('does not let a name take over the terminal', async () => {
    const names = { [sample.events[0].creator]: 'Ana\u001b[2J\u009b\nResult: Spring wins' };
    const text = await replay(scratchFile({ ...sample, names }));
    assert.doesNotMatch(text.replaceAll('\n', ''), /\p{Cc}/u);
    assert.equal(text.match(/^Result/gm).length, 1);
  });

  it('fails on a false game, and on an event that the game lacks', async () => {
    const forged = scratchFile(forge(sample, (events) => (events[7].to = 2)));
    assert.match((await tablas(['replay', forged], { status: 1 })).text, /event 8\b/i);
    assert.match((await tablas(['replay', file, '--at', '439'], { status: 1 })).stderr, /438/);
    await tablas(['replay', file, '--at', 'last'], { status: 2 });
  });
});
