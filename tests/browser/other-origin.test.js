import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { it } from 'node:test';
import { at, history, soloGame } from '../support/play.js';
import { startServer } from '../support/server.js';
import { launchChromium } from './browser.js';

it('lets a page from another origin play with fetch and follow with EventSource, across a restart', async (t) => {
  const server = await startServer(t);
  const frontend = createServer((_, response) => response.end('Another frontend')).listen(0, '127.0.0.1');
  await once(frontend, 'listening');
  const browser = await launchChromium();
  t.after(() => browser.close().then(() => frontend.close()));
  const player = await server.player();
  const game = await soloGame(player, { ruleset: 'doze-canes' });

  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${frontend.address().port}`);
  await page.evaluate(
    (url) => {
      window.received = [];
      window.source = new EventSource(url);
      window.source.onmessage = ({ data }) => window.received.push(JSON.parse(data));
    },
    server.url + at(game, '/stream'),
  );
  await page.waitForFunction((version) => window.received.length === version, game.version);

  await server.restart();
  const status = await page.evaluate(
    async ([url, token]) => {
      const headers = { Authorization: `Bearer ${token}`, 'Idempotency-Key': 'resign-once' };
      return (await fetch(url, { method: 'POST', headers, body: '{"seat": 0}' })).status;
    },
    [server.url + at(game, '/resign'), player.token],
  );
  assert.equal(status, 200);
  await page.waitForFunction(() => window.source.readyState === EventSource.CLOSED);
  assert.deepEqual(await page.evaluate(() => window.received), await history(player, game));
});
