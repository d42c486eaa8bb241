// What the parts of the benchmark share.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { program, run } from '../support/program.js';
import { Server } from '../support/server.js';

export const tool = (name) => join(program, '../tests/bench', name);

export async function output(command, args, options) {
  const { status, stdout, stderr } = await run(command, args.map(String), { seconds: 3600, ...options });
  assert.equal(status, 0, stderr);
  return stdout + stderr;
}

/** Gives { rate, p50, p99, worst, games, busy }; see load.c. */
export const load = async (server, seconds, connections, ...what) =>
  JSON.parse(await output(tool('load'), [server.port, seconds, connections, ...what]));

export const threadedLoad = async (server, seconds, connections, ...what) =>
  JSON.parse(await output(tool('load'), ['--threads', server.port, seconds, connections, ...what]));

// Requests are logged as usual, but to nowhere: reading the log would take a good part of one core.
export const serve = (db, flags, binary = program) =>
  new Server({ db, flags, command: ['sh', '-c', 'exec "$0" "$@" 2>/dev/null', binary] }).start();

/** The processor time that the server's HTTP thread has used. */
export function httpMicros({ pid }) {
  const read = (thread, name) => readFileSync(`/proc/${pid}/task/${thread}/${name}`, 'utf8');
  const http = readdirSync(`/proc/${pid}/task`).find((thread) => read(thread, 'comm') === 'http\n');
  return parseInt(read(http, 'schedstat')) / 1000;
}

export const median = (numbers) => [...numbers].sort((a, b) => a - b)[numbers.length >> 1];

/** Takes the measures in turn, again and again, so that all suffer the same noise; gives each one's median. */
export async function medians(rounds, ...measures) {
  const results = measures.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [n, measure] of measures.entries()) results[n].push(await measure());
  }
  return results.map((runs) => runs.sort((a, b) => a.rate - b.rate)[rounds >> 1]);
}

export const peakMegabytes = ({ pid }) =>
  Number(readFileSync(`/proc/${pid}/status`, 'utf8').match(/VmHWM:\s*(\d+)/)[1]) / 1024;

export const report = (what, figure) => console.log(`${what.padEnd(52)}${figure}`);
export const whole = (number) => Math.round(number).toLocaleString('en');
export const percent = (part, all) => `${Math.round((100 * part) / all)}%`;
export const speed = ({ rate, p99 }) => `${whole(rate)} a second, p99 ${p99} ms`;
