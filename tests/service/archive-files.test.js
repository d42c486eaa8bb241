import assert from 'node:assert/strict';
import { before, describe, it } from 'node:test';
import { gzipSync } from 'node:zlib';
import { assertFields, refused } from '../support/client.js';
import { at } from '../support/play.js';
import { jsonLines, readData, scratchFile, scratchPath, tablas } from '../support/program.js';
import { asExported, forge } from '../support/record.js';
import { useServer } from '../support/server.js';

const sample = readData('sample-game.json');
const other = forge(sample, (events) => (events[0].game = 'AnotherGameEntire'));
const headOf = (archive) => archive.events.at(-1).hash;

const compact = JSON.stringify(sample);
const indented = JSON.stringify(sample, null, 2);
const windows = `${indented}\n`.replaceAll('\n', '\r\n');
const utf16 = (text) => Buffer.from(text, 'utf16le');
const reverseKeys = (_, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;

const SAME_GAME = {
  'on one line': compact,
  'indented with tabs': JSON.stringify(sample, null, '\t'),
  'with its keys reordered': JSON.stringify(sample, reverseKeys, 1),
  'with CRLF line ends': windows,
  'with a byte-order mark': `\ufeff${windows}`,
  'with its names escaped': compact.replace('ñ', '\\u00f1'),
  'with blank lines round it': `\n\n  ${compact}\n\n`,
  'in UTF-16 from PowerShell': utf16(`\ufeff${windows}`),
  'in UTF-16 with no byte-order mark': utf16(windows),
  'in big-endian UTF-16': utf16(`\ufeff${windows}`).swap16(),
};

const SEVERAL_GAMES = {
  'one a line': `${compact}\n${JSON.stringify(other)}\n`,
  'indented and joined': indented + JSON.stringify(other, null, 2),
  'joined, each with its byte-order mark': `\ufeff${windows}\ufeff${JSON.stringify(other)}\r\n`,
  'in UTF-16': utf16(`\ufeff${compact}\r\n${JSON.stringify(other)}\r\n`),
  'in an array': JSON.stringify([sample, other], null, 2),
};

const NO_GAME = {
  'an empty file': ['', /empty/i],
  'white space alone': ['\ufeff \r\n', /empty/i],
  'a truncated file': [compact.slice(0, 5000), /truncated|cut/i],
  'a file cut within a character': [
    Buffer.from(compact).subarray(0, compact.indexOf('ñ') + 1),
    /truncated|cut/i,
  ],
  'truncated UTF-16': [utf16(`\ufeff${compact}`).subarray(0, 5001), /truncated|cut/i],
  'an HTML error page': ['<!DOCTYPE html>\n<title>502 Bad Gateway</title>', /"<!DOCTYPE html>/i],
  'UTF-32': [Buffer.from([...`\ufeff${compact}`].flatMap((c) => [...utf16(c), 0, 0])), /not plain text/],
  compressed: [gzipSync(compact), /not plain text/],
  'a newer format': [{ ...sample, format_version: 2 }, /format_version.*2/],
  'other JSON': [{ status: 404, code: 'not_found' }, /format|not a.* archive/i],
  'an archive without events': [{ ...sample, events: [] }, /events/],
  'a repeated key': [compact.replace('"winner":2', '"winner":1,"winner":2'), /winner|twice|duplicate/i],
  'Latin-1': [Buffer.from(compact, 'latin1'), /UTF-8/],
};

describe('an archive file', { concurrency: 4 }, () => {
  const server = useServer();
  let ana;
  before(async () => (ana = await server.player()));

  async function assertReadAs(content, archives) {
    const [file, db] = [scratchFile(content), scratchPath('tablas.db')];
    const reports = jsonLines((await tablas(['verify', '--json', file])).stdout);
    assert.deepEqual(
      reports.map(({ ok, head }) => ok && head),
      archives.map(headOf),
    );
    await tablas(['import', '--db', db, file]);
    assert.deepEqual(jsonLines((await tablas(['export', '--db', db])).stdout), archives.map(asExported));
  }

  for (const [how, content] of Object.entries(SAME_GAME)) {
    it(`${how} verifies and imports as the same game`, async () => {
      await assertReadAs(content, [sample]);
      const game = await ana.post('/v1/games/import', content);
      assertFields(await ana.get(at(game, '/export')), { names: sample.names, events: sample.events });
    });
  }

  for (const [how, content] of Object.entries(SEVERAL_GAMES)) {
    it(`may hold several games, ${how}`, () => assertReadAs(content, [sample, other]));
  }

  it('with several games is refused by the route, which answers with one', async () => {
    const { detail } = await refused(
      ana.post('/v1/games/import', SEVERAL_GAMES['one a line']),
      'invalid_archive',
    );
    assert.match(detail, /one/);
  });

  for (const [what, [content, cause]] of Object.entries(NO_GAME)) {
    it(`that is ${what} is refused with the cause`, async () => {
      const file = scratchFile(content, 'saved.json');
      for (const args of [['verify'], ['replay'], ['import', '--db', scratchPath('tablas.db')]]) {
        const { text } = await tablas([...args, file], { status: 1 });
        assert.ok(text.includes(file), text);
        assert.match(text.replaceAll(file, ''), cause);
      }
      assert.match((await refused(ana.post('/v1/games/import', content), 'invalid_archive')).detail, cause);
    });
  }
});
