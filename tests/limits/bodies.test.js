// The server's budgets for all the large bodies that it holds at once: 64 MiB coming in, 128 MiB going out.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { LONG } from '../faults/load.js';
import { at, eventually, soloGame, step, times } from '../support/play.js';
import { endlessArchive } from '../support/scenes.js';
import { startServer } from '../support/server.js';
import { resignedArchive } from '../support/short-archive.js';
import { openSocket, requestHead } from '../support/socket.js';

const MIB = 1024 * 1024;
const PADDING = Buffer.alloc(MIB, ' ');
const PIECES = 15;

/** Sends all but the end of `count` imports of 15 MiB, a piece of each in turn. Gives how to end each. */
async function beginImports(server, count, ...headers) {
  const uploads = await Promise.all(
    times(count, async (index) => {
      const archive = JSON.stringify(resignedArchive(`game${index}`));
      const upload = await openSocket(server);
      const length = `Content-Length: ${archive.length + PIECES * MIB + 1}`;
      await upload.write(requestHead('POST /v1/games/import', length, ...headers) + archive);
      return upload;
    }),
  );
  for (let piece = 0; piece < PIECES; piece++) await Promise.all(uploads.map(({ write }) => write(PADDING)));
  return uploads.map(({ socket, write, answer }) => ({ socket, end: () => write('\n').then(() => answer) }));
}

const bearer = (player) => `Authorization: Bearer ${player.token}`;
const endAll = (uploads) => Promise.all(uploads.map(({ end }) => end()));
const statusesOf = (answers) => answers.map(({ status }) => status);

describe('large imports', () => {
  it('that arrive together are stored as far as there is room, and stop no move', async (t) => {
    const server = await startServer(t);
    const ana = await server.player();
    const game = await soloGame(ana);
    const uploads = await beginImports(server, 8, bearer(ana));
    assert.equal((await step(ana, game)).events[0].type, 'dice_rolled');

    const answers = await endAll(uploads);
    assert.deepEqual(new Set(statusesOf(answers)), new Set([201, 503]));
    for (const [index, { status, head }] of answers.entries()) {
      if (status === 503) assert.match(head, /^Retry-After: [1-9]/im);
      const again = await ana.send('POST', '/v1/games/import', { body: resignedArchive(`game${index}`) });
      assert.equal(again.status, status === 503 ? 201 : 200);
    }
  });

  it('take no room without a token, or once their connection is reset', async (t) => {
    const server = await startServer(t);
    const ana = await server.player();
    for (const { socket } of await beginImports(server, 4, bearer(ana))) socket.resetAndDestroy();
    const anonymous = await beginImports(server, 4);
    assert.deepEqual(statusesOf(await endAll(await beginImports(server, 1, bearer(ana)))), [201]);
    assert.deepEqual(statusesOf(await endAll(anonymous)), [401, 401, 401, 401]);
  });
});

it('large answers that nobody reads are refused in the end, and stop no move', { skip: !LONG }, async (t) => {
  const server = await startServer(t, { flags: ['--idle-seconds', '600'] });
  const ana = await server.player();
  const game = await soloGame(ana);
  const path = at(await ana.post('/v1/games/import', JSON.stringify(endlessArchive())), '/export');
  const exports = () => server.logLines.filter(({ route }) => route?.endsWith('/export'));

  // Three copies on one connection are more than the kernel will buffer.
  const readers = await Promise.all(times(64, () => openSocket(server)));
  for (const { socket } of readers) {
    socket.setTimeout(0).pause();
    socket.write(`GET ${path} HTTP/1.1\r\nHost: tablas.test\r\n\r\n`.repeat(3));
  }
  await eventually(() => exports().some(({ status }) => status === 503), 'an export is refused', 300);
  assert.equal((await step(ana, game)).events[0].type, 'dice_rolled');

  for (const { socket } of readers) socket.destroy();
  await eventually(async () => (await ana.open('GET', path)).resume().statusCode === 200, 'there is room');
});
