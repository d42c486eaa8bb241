import assert from 'node:assert/strict';
import { copyFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { root, run, scratchFile } from '../support/program.js';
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
