// A server and a Litestream with the configuration that is shipped, copying to a folder.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { eventually } from '../support/play.js';
import { launch, root, run, scratchPath } from '../support/program.js';
import { Server } from '../support/server.js';

export const skip =
  spawnSync('litestream', ['version']).status !== 0 && 'SKIPPED: Litestream is not installed';

export function arrange({ snapshotEvery = '6h' } = {}) {
  const folder = dirname(scratchPath('tablas.db'));
  const [config, socket, db] = ['litestream.yml', 'litestream.sock', 'tablas.db'].map((name) =>
    join(folder, name),
  );
  const store = scratchPath('copy');
  const env = { LITESTREAM_URL: `file://${store}` };
  const shipped = (name) =>
    readFileSync(join(root, 'packaging', name), 'utf8').replaceAll(/\/(run|var\/lib)\/tablas\b/g, folder);
  writeFileSync(config, shipped('litestream.yml').replace('interval: 6h', `interval: ${snapshotEvery}`));
  return {
    db,
    store,
    socket,
    shipped,
    server: new Server({ db, flags: ['--litestream-socket', socket, '--quiet'] }),
    replicate: (flags = [], more = {}) =>
      launch('litestream', ['replicate', '-config', config, ...flags], { env: { ...env, ...more } }),
    listening: () => eventually(() => existsSync(socket), 'Litestream listens'),
    async restore() {
      const restored = scratchPath('standby.db');
      const { status } = await run('litestream', ['restore', '-o', restored, env.LITESTREAM_URL]);
      return status === 0 && restored;
    },
  };
}

export const end = ({ child, ended }, signal) => child.kill(signal) && ended;
