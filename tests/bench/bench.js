// The figures of docs/performance.md and docs/bots.md. Run it with scripts/bench, on an idle machine.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { rmSync, statSync } from 'node:fs';
import { connect } from 'node:net';
import { at, eventually, gameOf, sleep, step, times } from '../support/play.js';
import { program, scratchPath, sql } from '../support/program.js';
import { endlessArchive } from '../support/scenes.js';
import { Server } from '../support/server.js';
import { load, medians, output, peakMegabytes, percent, report, speed, tool, whole } from './measure.js';

// Requests are logged as usual, but to nowhere: reading the log would take a good part of one core.
const serve = (db) =>
  new Server({ db, command: ['sh', '-c', 'exec "$0" "$@" 2>/dev/null', program] }).start();

/** As many as 10,000, which is far more than the server keeps in memory. */
async function pathsOf(db, where) {
  const games = await sql(db, `SELECT id FROM games WHERE ${where} ORDER BY random() LIMIT 10000`);
  return games.map((game) => at(game));
}

async function bytesAnEvent(db) {
  const [{ events }] = await sql(db, 'SELECT count(*) AS events FROM events');
  return `${whole(statSync(db).size / events)} bytes an event, over ${whole(events)}`;
}

async function verify(label, db) {
  const text = await output('/usr/bin/time', ['-f', '%e %M', program, 'verify', '--db', db]);
  const [, events, seconds, kilobytes] = text.match(/(\d+) events.*\n([\d.]+) (\d+)/);
  report(
    `verify --db, ${label}`,
    `${whole(events / seconds)} events a second, ${whole(kilobytes / 1024)} MB`,
  );
}

async function play() {
  const floor = scratchPath('baseline.db');
  const baseline = await new Server({
    command: ['sh', '-c', 'exec "$0" "$1"', tool('baseline'), floor],
  }).start();
  const [server, keyed] = [await serve(), await serve()];
  const [writes, moves, keyedMoves] = await medians(
    5,
    () => load(baseline, 5, 64, 'post'),
    () => load(server, 5, 64, 'play'),
    () => load(keyed, 5, 64, 'play', 'keyed'),
  );
  const paths = await pathsOf(server.db, "status = 'active'");
  const [reads, gets] = await medians(
    5,
    () => load(baseline, 3, 64, 'get', '-', '/'),
    () => load(server, 3, 64, 'get', '-', ...paths),
  );
  report('baseline: synced writes', speed(writes));
  report('rolls and moves', `${speed(moves)}: ${percent(moves.rate, writes.rate)}`);
  report('the same, each with a key', `${speed(keyedMoves)}: ${percent(keyedMoves.rate, writes.rate)}`);
  report('baseline: reads', speed(reads));
  report('GET of a game', `${speed(gets)}: ${percent(gets.rate, reads.rate)}`);
  report(
    'share of a core used by the load client',
    [writes, moves, reads, gets].map((r) => r.busy).join(', '),
  );
  report('peak memory', `${whole(peakMegabytes(server))} MB`);
  await Promise.all([baseline.kill(), server.stop(), keyed.stop()]);
  report('disk', await bytesAnEvent(server.db));
  report("disk, with a day's keys", await bytesAnEvent(keyed.db));
  await verify('those games', server.db);
}

async function populate(games) {
  const db = scratchPath('many.db');
  const token = (await output(tool('populate'), [db, games])).trim();
  await verify(`${whole(games)} mixed games`, db);
  const began = performance.now();
  const server = await serve(db);
  await fetch(`${server.url}/healthz`);
  report(`start-up with ${whole(games)} games`, `${whole(performance.now() - began)} ms`);
  return Object.assign(server, { token, paths: await pathsOf(db, 'true') });
}

async function scale() {
  await (await populate(1_000)).stop();
  const servers = [await populate(10_000), await populate(100_000)];
  const lists = ['', '&status=active', '&open=true', '&ruleset=four-seasons&status=finished'];
  const measures = {
    'GET of a game': (server) => server.paths,
    'lists of 50': () => lists.map((filter) => `/v1/games?limit=50${filter}`),
    'inbox of 5': () => ['/v1/me/games?turn=mine&limit=5'],
  };
  const compare = async (name, measure) => {
    const [few, many] = await medians(5, ...servers.map((server) => () => measure(server)));
    report(
      `${name}: 10,000 games, then 100,000`,
      `${whole(few.rate)}, ${whole(many.rate)}: ${percent(many.rate, few.rate)}`,
    );
  };
  for (const [name, paths] of Object.entries(measures)) {
    await compare(name, (server) => load(server, 2, 64, 'get', server.token, ...paths(server)));
  }
  await compare('rolls and moves', (server) => load(server, 3, 64, 'play'));
  for (const server of servers) await server.stop().then(() => rmSync(server.db));
}

async function streams() {
  const server = await serve();
  const players = await server.players('Ana', 'Beto', 'Cris', 'Dani');
  const games = await Promise.all(times(100, () => gameOf(players)));
  const sockets = [];
  let woken = 0;
  for (let n = 0; n < 10_000; n++) {
    const game = games[n % games.length];
    const socket = connect(server.port, '127.0.0.1');
    socket.write(`GET ${at(game, `/stream?after=${game.version}`)} HTTP/1.1\r\nHost: bench\r\n\r\n`);
    assert.match(String(await once(socket, 'data')), /^HTTP\/1.1 200/);
    sockets.push(socket.on('data', (bytes) => (woken += bytes.includes('dice_rolled'))));
  }
  await Promise.all(games.map((game) => step(players, game)));
  await eventually(() => woken === sockets.length, 'every stream to get its event');
  report('rolls and moves beside 10,000 streams', speed(await load(server, 5, 64, 'play')));
  report('peak memory with them', `${whole(peakMegabytes(server))} MB`);
  await server.stop();
  for (const socket of sockets) socket.destroy();
}

async function imports() {
  const server = await serve();
  const archive = endlessArchive();
  const [body, ana] = [JSON.stringify(archive), await server.player()];
  const importing = sleep(1000).then(() => ana.post('/v1/games/import', body));
  const [{ worst }] = await Promise.all([load(server, 3, 4, 'play'), importing]);
  report(`slowest move while ${whole(archive.events.length)} events are imported`, `${worst} ms`);
  await server.stop();
}

async function bots() {
  console.log(await output(tool('bots_bench'), []));
}

const parts = { play, scale, streams, import: imports, bots };
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts)) {
  assert.ok(parts[name], `The parts are: ${Object.keys(parts).join(', ')}`);
  await parts[name]();
}
