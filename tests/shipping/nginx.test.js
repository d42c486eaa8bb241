// The configuration that the manual recommends, with only its addresses and certificate changed, and its
// sub-path turned on.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { at, eventually, soloGame } from '../support/play.js';
import { launch, root, run, scratchPath } from '../support/program.js';
import { useServer } from '../support/server.js';
import { playReadmeGame } from './readme.js';

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

describe('behind nginx with TLS', () => {
  const server = useServer({ flags: ['--trusted-proxy', '127.0.0.1'] });
  const folder = dirname(scratchPath('nginx.conf'));
  const env = { CURL_CA_BUNDLE: join(folder, 'fullchain.pem') };
  const curl = async (...args) => (await run('curl', ['-s', ...args], { env })).stdout;
  let nginx, url;

  before(async () => {
    const certificate = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test
      -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem`;
    await run('openssl', certificate.split(/\s+/), { cwd: folder });
    url = `https://127.0.0.1:${await freePort()}`;
    await eventually(() => server.port, 'the server');
    const site = readFileSync(join(root, 'packaging/nginx.conf'), 'utf8')
      .replace('listen 443', `listen ${new URL(url).host}`)
      .replace('127.0.0.1:8080', `127.0.0.1:${server.port}`)
      .replaceAll('/etc/ssl/tablas', folder)
      .replace(/^ +#(?=location| {4}|})/gm, '');
    const folders = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
      (use) => `${use}_temp_path tmp;`,
    );
    writeFileSync(
      join(folder, 'nginx.conf'),
      `daemon off; master_process off; pid pid; events {} http { access_log off; ${folders.join(' ')} ${site} }`,
    );
    nginx = launch('nginx', ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr']);
    await eventually(() => {
      assert.equal(nginx.child.exitCode, null, nginx.output.stderr);
      return curl(`${url}/healthz`);
    }, 'nginx');
  });

  after(() => {
    nginx.child.kill();
    return nginx.ended;
  });

  it("plays the README's game", () => playReadmeGame(url, { env }));

  it('passes each event of a stream on as it happens', async () => {
    const ana = await server.player();
    const game = await soloGame(ana);
    const stream = launch('curl', ['-sN', url + at(game, '/stream')], { env });
    await eventually(() => stream.output.stdout.includes('game_started'), 'the events so far');
    await ana.post(at(game, '/roll'));
    await eventually(() => stream.output.stdout.includes('dice_rolled'), 'the roll', 10);
    stream.child.kill();
    await stream.ended;
  });

  it("logs the client's own address, whatever it claims", async () => {
    await curl('--interface', '127.0.0.2', '-H', 'X-Forwarded-For: 192.0.2.1', `${url}/v1/rulesets`);
    const line = () => server.logLines.find(({ route }) => route === '/v1/rulesets');
    await eventually(line, 'the log line');
    assert.equal(line().address, '127.0.0.2');
  });

  it('keeps the metrics private', async () => {
    for (const path of ['/metrics', '/tablas/metrics']) assert.match(await curl(url + path), /404 Not Found/);
  });

  it('serves the client and the API under a sub-path', async () => {
    const page = `${url}/tablas/games/any/`;
    const script = new URL((await curl(page)).match(/<script[^>]* src="(.+?)"/)[1], page);
    assert.match(script.pathname, /^\/tablas\/web/);
    assert.match(await curl('--compressed', script.href), /sourceMappingURL=main\.js\.map/);
    assert.match(await curl('-L', `${url}/tablas`), /<title>Tablas/);
    const token = `Authorization: Bearer ${(await server.player()).token}`;
    assert.match(
      await curl('-i', '-H', token, '-d', '{}', `${url}/tablas/v1/games`),
      /^location: \S*\/tablas\/v1\/games\//im,
    );
  });
});
