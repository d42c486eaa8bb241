// Damages a database that no server holds.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { sql } from './program.js';

const PAGE = 4096;

/** The page that follows the row at `offset` of an inner page, by SQLite's file format. */
function childAfter(page, offset) {
  const cells = Array.from({ length: page.readUInt16BE(3) }, (_, n) => page.readUInt16BE(12 + 2 * n));
  const holder = Math.max(...cells.filter((start) => start <= offset));
  return page.readUInt32BE(cells[cells.indexOf(holder) + 1] ?? 8);
}

/**
 * Zeroes the leaf of `table` that holds the row whose bytes include the hex `mark`. A table without rowids
 * keeps a few rows in inner pages; then it is the leaf where the next row would go.
 */
export async function zeroPage(db, table, mark) {
  const file = readFileSync(db);
  const pageAt = (number) => file.subarray((number - 1) * PAGE, number * PAGE);
  const pages = await sql(db, `SELECT pageno, pagetype FROM dbstat WHERE name = '${table}'`);
  const found = pages.filter(({ pageno }) => pageAt(pageno).includes(mark, 'hex'));
  assert.ok(found.length > 0);
  for (const { pageno, pagetype } of found) {
    const page = pageAt(pageno);
    (pagetype === 'leaf' ? page : pageAt(childAfter(page, page.indexOf(mark, 'hex')))).fill(0);
  }
  writeFileSync(db, file);
}
