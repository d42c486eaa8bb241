// Damages a database that no server holds.
import assert from 'node:assert/strict';
import { closeSync, openSync, writeSync } from 'node:fs';
import { sql } from './program.js';

/** Zeroes the page of `table` that holds the row whose bytes include the hex `mark`. */
export async function zeroPage(db, table, mark) {
  const pages = await sql(
    db,
    `SELECT pageno FROM dbstat WHERE name = '${table}' AND pagetype = 'leaf'
    AND instr(substr(readfile('${db}'), (pageno - 1) * 4096 + 1, 4096), x'${mark}')`,
  );
  const file = openSync(db, 'r+');
  for (const { pageno } of pages) writeSync(file, Buffer.alloc(4096), 0, 4096, (pageno - 1) * 4096);
  closeSync(file);
  assert.ok(pages.length > 0);
}
