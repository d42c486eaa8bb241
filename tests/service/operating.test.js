// What an operator sees: help, messages at start-up, the log and the metrics.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { at, eventually, play, soloGame } from '../support/play.js';
import { root, run, scratchFile, scratchPath, tablas } from '../support/program.js';
import { startServer } from '../support/server.js';

describe('the command line', () => {
  it('has help and a manual page for every command and flag, and refuses an unknown flag by name', async () => {
    const commands = [...(await tablas(['--help'])).stdout.matchAll(/^ {2}(\w+)/gm)].map(([, name]) => name);
    assert.ok(commands.length >= 8);
    const manual = readFileSync(join(root, 'packaging/tablas.1'), 'utf8').replaceAll('\\-', '-');
    const flagsIn = (text) => new Set(text.match(/--(?!help)[a-z-]+/g));
    for (const command of commands) {
      const { stdout } = await tablas([command, '--help']);
      assert.match(stdout, new RegExp(`^Usage: tablas ${command} `));
      const section = manual
        .split('\n.SS ')
        .find((text) => text.startsWith(`${command} `))
        .split('.SH')[0];
      assert.deepEqual(flagsIn(section), flagsIn(stdout), command);
      assert.match((await tablas([command, '--colour=x'], { status: 2 })).stderr, /Unknown flag --colour\./);
    }
  });

  it('gives the version that the server reports', async (t) => {
    const { version } = await (await startServer(t)).api.get('/healthz');
    assert.equal((await tablas(['--version'])).stdout, `tablas ${version}\n`);
  });

  for (const [args, message, env] of [
    [[], /Usage: tablas COMMAND/],
    [['\x1b[31mplay'], /^tablas: Unknown command \?\[31mplay/],
    [['serve', '--db'], /--db needs a value/],
    [['serve', '--listen', '8080'], /--listen must be HOST:PORT/],
    [['serve', '--quiet=no'], /--quiet takes no value/],
    [['serve', '--trusted-proxy', 'nginx'], /--trusted-proxy must be .* IP addresses/],
    [['serve'], /TABLAS_IDLE_SECONDS must be a whole number from 1 to 3600/, { TABLAS_IDLE_SECONDS: 'soon' }],
    [['serve', 'tablas.db'], /Unexpected argument tablas\.db/],
    [['backup', 'copy.db'], /--db is required/],
  ]) {
    it(`explains ${JSON.stringify(args)} as wrong usage`, async () => {
      assert.match((await tablas(args, { status: 2, env })).stderr, message);
    });
  }

  it('names a taken port, and creates no database', async (t) => {
    const { port } = await startServer(t);
    const db = scratchPath('other.db');
    const { stderr } = await tablas(['serve', '--db', db, '--listen', `127.0.0.1:${port}`], { status: 1 });
    assert.match(stderr, new RegExp(`Cannot listen on 127.0.0.1:${port}: Address already in use`));
    assert.equal(existsSync(db), false);
  });

  it('names a path that it cannot write', async () => {
    const db = join(scratchFile('not a folder'), 'tablas.db');
    const { stderr } = await tablas(['serve', '--db', db, '--listen', '127.0.0.1:0'], { status: 1 });
    assert.equal(stderr, `tablas: Cannot create ${db}: Not a directory.\n`);
  });
});

describe('a running server', () => {
  it('logs one line a request, with nothing that the client wrote', async (t) => {
    const server = await startServer(t);
    const ana = await server.player('Ana');
    const game = await ana.post('/v1/games');
    await ana.send('GET', `/v1/games/${ana.token}?token=${ana.token}`);
    await ana.send('GET', `/${ana.token}`);
    await server.stop();
    const lines = server.logLines.filter(
      ({ event, route }) => event === 'request' && route !== '/openapi.json',
    );
    assert.deepEqual(
      lines.map(({ method, route, game, status, code, address }) => [
        method,
        route,
        game,
        status,
        code,
        address,
      ]),
      [
        ['POST', '/v1/players', null, 201, null, '127.0.0.1'],
        ['POST', '/v1/games', game.id, 201, null, '127.0.0.1'],
        ['GET', '/v1/games/{id}', null, 422, 'invalid_field', '127.0.0.1'],
        ['GET', 'other', null, 404, 'not_found', '127.0.0.1'],
      ],
    );
    assert.ok(!server.log.includes(ana.token) && !server.log.includes('Ana'));
  });

  it('logs no request when told by its environment to be quiet', async (t) => {
    const server = await startServer(t, { env: { TABLAS_QUIET: '1' } });
    await server.player();
    await server.stop();
    assert.deepEqual(
      server.logLines.filter(({ event }) => event === 'request'),
      [],
    );
  });

  it('counts what happens, in a form that promtool accepts', async (t) => {
    const server = await startServer(t);
    const ana = await server.player();
    const game = await play(ana, await soloGame(ana, { ruleset: 'doze-canes' }));
    await ana.send('POST', at(game, '/roll'));
    const waiting = ana.get(at(await ana.post('/v1/games'), '/events?after=2&wait=60'));
    const scrape = () => server.api.get('/metrics');
    await eventually(async () => /^tablas_waiters 1$/m.test(await scrape()), 'the long poll');
    const metrics = await scrape();
    assert.match(metrics, new RegExp(`^tablas_events_total ${game.version + 2}$`, 'm'));
    assert.ok(metrics.includes('_total{method="POST",route="/v1/games/{id}/roll",status="409"} 1\n'));
    const { status, stdout, stderr } = await run('promtool', ['check', 'metrics'], { input: metrics });
    assert.deepEqual([status, stdout + stderr], [0, '']);
    await Promise.all([server.stop(), waiting]);
  });
});
