// The README's own curl game, played against any server.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from '../support/program.js';

export async function playReadmeGame(url, options) {
  const [, script] = readFileSync(join(root, 'README.md'), 'utf8').match(/^```bash\n(.*?)^```/ms);
  const { status, stdout, stderr } = await run(
    'bash',
    ['-e', '-c', script.replace('http://127.0.0.1:8080', url)],
    options,
  );
  assert.equal(status, 0, stderr);
  assert.match(stdout, /^Result: (White|Black) wins, with three pairs\.$/m);
  const { ok, finished, dice } = JSON.parse(stdout.trimEnd().split('\n').at(-1));
  assert.deepEqual({ ok, finished, dice }, { ok: true, finished: true, dice: 'ok' });
}
