// What a phone on a slow link waits for and fetches, on its first visit and its second.
import { launchChromium } from '../browser/browser.js';
import { Server } from '../support/server.js';

/** Lighthouse's "slow 4G": 1.6 Mbit/s down, 750 kbit/s up and a round trip of 150 ms. */
const LINK = { offline: false, latency: 150, downloadThroughput: 200_000, uploadThroughput: 93_750 };

const server = await new Server().start();
const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 360, height: 640 } });
const devTools = await page.context().newCDPSession(page);
await devTools.send('Network.enable');
await devTools.send('Network.emulateNetworkConditions', LINK);
let sizes = [];
devTools.on(
  'Network.loadingFinished',
  ({ encodedDataLength }) => encodedDataLength && sizes.push(encodedDataLength),
);

async function measure(visit, path, ready, isFirst) {
  await page.goto('about:blank');
  if (isFirst) await devTools.send('Network.clearBrowserCache');
  sizes = [];
  await page.goto(server.url + path, { waitUntil: 'commit' });
  const shown = await page.waitForFunction(
    (ready) => document.querySelector(ready) && performance.now(),
    ready,
  );
  const kB = Math.round(sizes.reduce((sum, size) => sum + size, 0) / 1000);
  return { visit, requests: sizes.length, kB, seconds: Math.round((await shown.jsonValue()) / 100) / 10 };
}

const { token } = await (
  await fetch(`${server.url}/v1/players`, { method: 'POST', body: '{"name":"Ana"}' })
).json();
const headers = { authorization: `Bearer ${token}` };
const { id } = await (await fetch(`${server.url}/v1/games`, { method: 'POST', headers })).json();
console.table([
  await measure('a game by its link, first', `/games/${id}`, '.game', true),
  await measure('home, first', '/', '.start', true),
  await measure('home, again', '/', '.start'),
  await measure('a game, again', `/games/${id}`, '.game'),
]);
await browser.close();
await server.stop();
