import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { gauge, gaugeBecomes } from '../support/gauges.js';
import { eventually, soloGame, times } from '../support/play.js';
import { sql } from '../support/program.js';
import { startWithReceiver } from '../support/receiver.js';
import { startServer } from '../support/server.js';

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

const countRows = async (server, table) => (await sql(server.db, `SELECT count(*) AS n FROM ${table}`))[0].n;

describe('the server deletes', { concurrency: true }, () => {
  it('idempotency keys that are a day old, however many, and no others', async (t) => {
    const server = await startServer(t);
    const ana = await server.player();
    const create = (key) => ana.post('/v1/games', {}, { 'idempotency-key': key });
    const [expired, kept] = [await create('expired'), await create('kept')];
    await server.stop();
    await sql(
      server.db,
      `UPDATE slotted_receipts SET rowid = rowid + 2000, at = at - ${DAY} + iif(rowid = 1, -1, 1) * ${10 * MINUTE};
       INSERT INTO slotted_receipts (rowid, key, request, at, status, game, after_seq, last_seq)
       SELECT value, CAST(printf('0000%012d', value) AS BLOB), request, at, status, game, after_seq, last_seq
       FROM generate_series(1, 2000), slotted_receipts WHERE slotted_receipts.rowid = 2001;
       INSERT INTO receipts SELECT * FROM slotted_receipts WHERE rowid <= 2000`,
    );
    const countKeys = async () =>
      (await countRows(server, 'slotted_receipts')) + (await countRows(server, 'receipts'));
    assert.equal(await countKeys(), 4002);

    await server.start();
    await eventually(async () => (await countKeys()) === 1, 'one key is left');
    assert.equal((await create('kept')).id, kept.id);
    assert.notEqual((await create('expired')).id, expired.id);
  });

  it('webhooks once they are delivered, and not before', async (t) => {
    const { server, receiver } = await startWithReceiver(t);
    const accept = receiver.respond;
    receiver.respond = (response) => response.writeHead(500).end();
    const ana = await server.player();
    await Promise.all(times(40, () => soloGame(ana)));
    await receiver.reach(40);
    assert.equal(await gauge(server, 'webhooks_waiting'), 40);

    receiver.respond = accept;
    await gaugeBecomes(server, 'webhooks_waiting', 0);
    assert.equal(await countRows(server, 'outbox'), 0);
  });
});
