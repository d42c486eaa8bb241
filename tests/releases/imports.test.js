// What version 1.1.0 stored of imports can be removed and erased like any other.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { Client } from '../support/client.js';
import { at, eventually } from '../support/play.js';
import { dataPath, readData, scratchFile, sql } from '../support/program.js';
import { NO_DETAILS } from '../support/record.js';
import { startServer } from '../support/server.js';

const { people } = readData('fixtures/1.1.0/record.json');
const FIRST_IMPORTS = 'SELECT id, player FROM imports JOIN games ON number = game WHERE first';
const OPERATORS = 'SELECT id FROM games WHERE labels NOT NULL AND number NOT IN (SELECT game FROM imports)';

describe('the imports of version 1.1.0', () => {
  it("lose their labels to a removal or an erasure, past or new, and the operator's keep theirs", async (t) => {
    const db = scratchFile(readFileSync(dataPath('fixtures/1.1.0/tablas.db')), 'tablas.db');
    const [imports, [operators]] = [await sql(db, FIRST_IMPORTS), await sql(db, OPERATORS)];
    const [removed, erased] = imports.filter(({ player }) => player === people[0].id);
    const leftBehind = imports.find(({ player }) => player === people[1].id);
    await sql(db, `UPDATE players SET name = NULL WHERE id = '${leftBehind.player}'`);

    const server = await startServer(t, { db });
    const ana = new Client(server, people[0]);
    const labelsOf = async (game) => {
      const { names, details, signature } = await server.api.get(at(game, '/export'));
      return { names, details, signature };
    };
    const none = { names: {}, details: NO_DETAILS, signature: undefined };
    await eventually(async () => !(await sql(db, 'SELECT 1 FROM leavers')).length, 'old erasures are done');
    assert.deepEqual(await labelsOf(leftBehind), none);

    const kept = await labelsOf(operators);
    assert.ok(kept.signature && (await labelsOf(removed)).signature);
    await ana.delete(`/v1/me/imports/${removed.id}`);
    assert.deepEqual(await labelsOf(removed), none);
    assert.equal((await labelsOf(erased)).details.title, 'Edited');
    await ana.delete('/v1/me');
    assert.deepEqual([await labelsOf(erased), await labelsOf(operators)], [none, kept]);
  });
});
