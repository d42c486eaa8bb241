import assert from 'node:assert/strict';
import { copyFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { it } from 'node:test';
import { pathToFileURL } from 'node:url';
import Ajv from 'ajv/dist/2020.js';
import { Contract } from '../support/contract.js';
import { readData, readOpenApi, root, run, scratchFile } from '../support/program.js';
import { startServer } from '../support/server.js';

it('a client generated from the served document type-checks, and plays a game', async (t) => {
  const server = await startServer(t);
  const cwd = dirname(scratchFile({ type: 'module' }, 'package.json'));
  writeFileSync(join(cwd, 'openapi.json'), (await server.api.send('GET', '/openapi.json')).text);
  symlinkSync(join(root, 'node_modules'), join(cwd, 'node_modules'));
  copyFileSync(join(root, 'tests/api/generated-client/play.ts'), join(cwd, 'play.ts'));

  for (const command of [
    'openapi-typescript openapi.json --output schema.d.ts',
    'tsc --strict --skipLibCheck --target es2022 --module nodenext play.ts',
  ]) {
    const [tool, ...args] = command.split(' ');
    const { status, stdout, stderr } = await run(join(root, 'node_modules/.bin', tool), args, { cwd });
    assert.equal(status, 0, stdout + stderr);
  }

  const { playGame } = await import(pathToFileURL(join(cwd, 'play.js')));
  const { winner, story, refusedAtLastVersion } = await playGame(server.url);
  assert.match(story[0], /^seat [01] rolls [1-6] and [1-6]$/);
  assert.equal(story.at(-1), `seat ${winner} wins`);
  assert.ok(refusedAtLastVersion);
});

it('a client that validates takes what a later server may add, though these tests do not', () => {
  const document = readOpenApi();
  const ajv = new Ajv({ strict: false, validateFormats: false }).addSchema(document, 'api');
  const fits = (event) => ajv.validate('api#/components/schemas/Event', event);
  const contract = new Contract(document);
  const { events } = readData('sample-game.json');
  const rolled = events.find(({ type }) => type === 'dice_rolled');
  for (const later of [
    { seq: rolled.seq, at: rolled.at, hash: rolled.hash, type: 'doubled' },
    { ...rolled, by: 'referee' },
    { ...events[0], seats: ['me', 'bot:master'] },
  ]) {
    assert.ok(fits(later), ajv.errorsText());
    assert.throws(() => contract.checkSchema('Event', later), /against the OpenAPI document/);
  }
  assert.ok(!fits({ ...rolled, dice: 'none' }), 'a broken event passes for an unknown one');
});

it("a client finds the routes beside the document, under a proxy's sub-path too", () => {
  for (const base of ['https://club.test/', 'https://club.test/tablas/'])
    assert.equal(new URL(readOpenApi().servers[0].url, `${base}openapi.json`).href, base);
});
