// The parts of the benchmark that hold many streams open.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect } from 'node:net';
import { at, eventually, gameOf, sleep, soloGame, step, times } from '../support/play.js';
import { endlessArchive } from '../support/scenes.js';
import {
  httpMicros,
  load,
  median,
  medians,
  peakMegabytes,
  percent,
  report,
  serve,
  speed,
  whole,
} from './measure.js';

export async function openRaw(server, path, token = '-') {
  const socket = connect(server.port, '127.0.0.1');
  socket.write(`GET ${path} HTTP/1.1\r\nHost: bench\r\nAuthorization: Bearer ${token}\r\n\r\n`);
  assert.match(String(await once(socket, 'data')), /^HTTP\/1.1 200/);
  return socket;
}

/** So that reading does not delay this client's own clock. */
function leaveUnread(socket) {
  socket.pause()._handle.readStop();
  return socket;
}

export async function streams() {
  const server = await serve();
  const tables = await Promise.all(times(100, () => server.players('Ana', 'Beto', 'Cris', 'Dani')));
  const games = await Promise.all(tables.map((players) => gameOf(players)));
  const sockets = [];
  const woken = new Set();
  for (let n = 0; n < 10_000; n++)
    sockets.push(await openRaw(server, at(games[n % 100], `/stream?after=${games[n % 100].version}`)));
  for (const socket of sockets)
    socket.on('data', (bytes) => bytes.includes('dice_rolled') && woken.add(socket));
  await Promise.all(games.map((game, n) => step(tables[n], game)));
  await eventually(() => woken.size === sockets.length, 'every stream gets its news');
  const alone = await serve();
  const [beside, without] = await medians(
    5,
    ...[server, alone].map((each) => () => load(each, 3, 64, 'play')),
  );
  report('rolls and moves beside 10,000 streams', `${speed(beside)}: ${percent(beside.rate, without.rate)}`);
  report('peak memory with them', `${whole(peakMegabytes(server))} MB`);
  await Promise.all([server.stop(), alone.stop()]);
  for (const socket of sockets) socket.destroy();
}

/** Times a move in one game, sent as soon as a move in another is answered, with and without a crowd there. */
export async function watchers() {
  const CROWD = 3000;
  const ROUNDS = 60;
  const server = await serve();
  const ana = await server.player();
  let [watched, other] = await Promise.all(times(2, () => soloGame(ana, { ruleset: 'el-mundo' })));
  const socket = connect(server.port, '127.0.0.1').setNoDelay();

  async function rawStep({ id, turn, legal_moves }) {
    const body = turn.action === 'roll' ? '' : JSON.stringify({ moves: [legal_moves[0]] });
    const head = `POST /v1/games/${id}/${body ? 'moves' : 'roll'} HTTP/1.1\r\nHost: bench\r\n`;
    socket.write(
      `${head}Authorization: Bearer ${ana.token}\r\nContent-Length: ${body.length}\r\n\r\n${body}`,
    );
    let text = '';
    while (!text.endsWith('}\n')) text += await once(socket, 'data');
    return JSON.parse(text.split('\r\n\r\n')[1]);
  }

  async function measure() {
    const [waits, before] = [[], httpMicros(server)];
    for (let round = 0; round < ROUNDS; round++) {
      watched = await rawStep(watched);
      const began = performance.now();
      other = await rawStep(other);
      waits.push(performance.now() - began);
      await sleep(150);
    }
    return { wait: median(waits), micros: (httpMicros(server) - before) / ROUNDS };
  }

  const idle = await measure();
  const crowd = [];
  while (crowd.length < CROWD)
    crowd.push(leaveUnread(await openRaw(server, at(watched, `/stream?after=${watched.version}`))));
  const busy = await measure();
  report(
    'a move while 3,000 watch another game',
    `${busy.wait.toFixed(2)} ms, against ${idle.wait.toFixed(2)} ms`,
  );
  report("the HTTP thread's time for each watcher", `${((busy.micros - idle.micros) / CROWD).toFixed(1)} µs`);
  for (const open of [socket, ...crowd]) open.destroy();
  await server.stop();
}

export async function laggards() {
  const server = await serve();
  const long = await (await server.player()).post('/v1/games/import', endlessArchive());
  const idle = await load(server, 1, 1, 'play');
  const sockets = await Promise.all(times(50, () => openRaw(server, at(long, '/stream')).then(leaveUnread)));
  const busy = await load(server, 1, 1, 'play');
  report('a move while 50 streams of a long game catch up', `${busy.p50} ms, against ${idle.p50} ms`);
  for (const socket of sockets) socket.destroy();
  await server.stop();
}
