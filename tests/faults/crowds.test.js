// libmicrohttpd 0.9.75 reads ready sockets 128 at a time, and its own loop stalls after a full last batch.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { at, soloGame, step, times } from '../support/play.js';
import { startServer } from '../support/server.js';
import { openSocket, requestHead } from '../support/socket.js';
import { gaugeBecomes } from '../support/gauges.js';

/** Sends the request on `count` connections while the server is frozen, so that it finds all at once. */
async function sendTogether(server, count, request) {
  const clients = await Promise.all(times(count, () => openSocket(server)));
  server.api.disconnect();
  await gaugeBecomes(server, 'http_connections', count + 1);
  process.kill(server.pid, 'SIGSTOP');
  await Promise.all(clients.map(({ write }) => write(request)));
  process.kill(server.pid, 'SIGCONT');
  return clients.map(({ answer }) => answer);
}

async function bodiesOf(pending, status) {
  const answers = await Promise.all(pending);
  assert.deepEqual(new Set(answers.map((answer) => answer.status)), new Set([status]));
  return answers.map(({ body }) => JSON.parse(body));
}

for (const count of [128, 256]) {
  it(`exactly ${count} requests at once are all answered: reads, changes and long polls`, async (t) => {
    const server = await startServer(t, { flags: ['--quiet'] });
    const ana = await server.player();
    const game = await soloGame(ana);

    const reads = await sendTogether(server, count, requestHead(`GET ${at(game)}`));
    for (const { head } of await bodiesOf(reads, 200)) assert.equal(head, game.head);

    const create = requestHead('POST /v1/games', `Authorization: Bearer ${ana.token}`);
    const created = await bodiesOf(await sendTogether(server, count, create), 201);
    assert.equal(new Set(created.map(({ id }) => id)).size, count);

    const poll = requestHead(`GET ${at(game, `/events?after=${game.version}&wait=60`)}`);
    const polls = await sendTogether(server, count, poll);
    await gaugeBecomes(server, 'waiters', count);
    const rolled = await step(ana, game);
    for (const { events } of await bodiesOf(polls, 200)) assert.deepEqual(events, rolled.events);
  });
}
