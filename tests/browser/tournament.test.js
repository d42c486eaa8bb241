import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { at, eventually, times } from '../support/play.js';
import { PHONE, assertUsable, button, gameOn, press, sees, useSite } from './browser.js';

const table = (page, number) => page.getByRole('region', { name: `Table ${number}`, exact: true }).first();

/** Gives the tournament's path in the API. */
async function create(page, kind, fill = async () => {}) {
  await press(page, 'Run a tournament');
  await page.getByRole('combobox', { name: /^Kind/ }).selectOption(kind);
  await fill();
  await assertUsable(page);
  await press(page, 'Create the tournament');
  await page.waitForURL(/\/tournaments\//);
  return `/v1${new URL(page.url()).pathname}`;
}

async function linkFor(page, label) {
  await press(page, 'Invite');
  const link = await page.getByLabel(label).inputValue();
  await press(page, 'Close');
  return link;
}

/** Taps the seats from the last to the first, which needs no tap. */
async function enterResult(page, number, opener = 'Enter the result') {
  await table(page, number).getByRole('button', { name: opener }).click();
  await page.locator('.finisher').first().waitFor();
  for (const finisher of (await page.locator('.finisher').all()).slice(1).reverse()) await finisher.click();
  await press(page, 'Save');
  await page.locator('dialog').waitFor({ state: 'detached' });
}

describe('a club', { concurrency: 2 }, () => {
  const { server, visit } = useSite();

  it('runs an evening of 14 with two organisers, a late arrival, a kept game and a correction', async (t) => {
    const ana = await server.player();
    const first = await visit(t, '/', { player: ana, ...PHONE });
    const path = await create(first, 'evening', () => first.getByLabel('Title').fill('Tuesday'));
    await first
      .getByLabel('Names, one on each line')
      .fill(times(14, (n) => `${n + 1}. Guest ${n + 1},\r\n`).join(''));
    await press(first, 'Add 14 names');
    const second = await visit(t, await linkFor(first, 'Link for another organiser'), PHONE);
    await press(second, 'Join as an organiser');

    await press(first, 'Pair round 1');
    await table(second, 4).getByRole('button', { name: 'Keep every move' }).click();
    const game = await gameOn(second);
    await press(second, 'Resign');
    await press(second, 'Resign as Spring');
    await press(second, 'Resign');
    await press(second, 'Resign as Summer');
    await second.getByRole('link', { name: 'Tournament' }).click();
    for (const number of [1, 2, 3]) await enterResult(first, number);
    await assertUsable(first);

    await first.getByLabel('Names, one on each line').fill('Late');
    await press(first, 'Add 1 name');
    await press(second, 'Guest 1');
    await press(second, 'Withdraw');
    await sees(first, '(withdrawn)');
    for (const round of [2, 3]) {
      await press(first, `Pair round ${round}`);
      await second.getByRole('heading', { name: `Round ${round}` }).waitFor();
      await Promise.all(
        [first, second].map(async (page, n) => (await enterResult(page, n + 1), enterResult(page, n + 3))),
      );
    }
    await sees(first, 'Finished');
    await table(first, 1).getByRole('button', { name: 'Correct' }).click();
    await first.locator('.finisher').nth(0).click();
    await first.getByLabel('The next one shares that place').check();
    for (const seat of [1, 2]) await first.locator('.finisher').nth(seat).click();
    await press(first, 'Save');
    const { tables, entrants } = await eventually(
      async () => [await ana.get(path)].find(({ tables }) => tables[8].places[0] === 1),
      'it is corrected',
    );
    assert.deepEqual(
      [tables[8].places, tables[3].game, tables[3].places, entrants[13].name],
      [[1, 1, 3, 4], game.id, [3, 2, 1], 'Guest 14'],
    );

    const download = first.waitForEvent('download');
    await press(first, 'Download standings as CSV');
    assert.equal(
      readFileSync(await (await download).path(), 'utf8')
        .trim()
        .split('\n').length,
      16,
    );
    await second.getByRole('link', { name: 'Big screen' }).click();
    await second.waitForFunction(() => document.querySelector('.screen .qr')?.naturalWidth > 0);
    assert.equal(await second.getByRole('button').count(), 0);
  });

  it('runs a festival, where a name typed otherwise is the same person', async (t) => {
    const ana = await server.player();
    const page = await visit(t, '/', { player: ana, ...PHONE });
    const path = await create(page, 'festival');
    for (const names of [
      ['D’Arcy', 'Els', 'Jo'],
      ['els', 'Bo', 'Ki', "d'arcy"],
    ]) {
      await press(page, 'Add a table');
      for (const [seat, name] of names.entries()) await page.locator('dialog input').nth(seat).fill(name);
      await page.locator('dialog').getByRole('button', { name: 'Add a table' }).click();
      await enterResult(page, names.length - 2);
    }
    await sees(page, '5 entrants');
    assert.deepEqual(
      (await ana.get(path)).standings.slice(0, 2).map(({ name, games }) => [name, games]),
      [
        ['Jo', 1],
        ['D’Arcy', 2],
      ],
    );
  });

  it('runs a league that members enter by a link', async (t) => {
    const [ana, beto] = await server.players('Ana', 'Beto');
    const page = await visit(t, '/', { player: ana, ...PHONE });
    const path = await create(page, 'league', () =>
      page.getByRole('combobox', { name: /^Game/ }).selectOption('emperador'),
    );
    const link = await linkFor(page, 'Link for players to enter');
    const member = await visit(t, link, PHONE);
    await member.getByLabel('Your name').fill('Carmen');
    await press(member, 'Enter the tournament');
    await press(member, 'Close');
    await beto.post(`${path}/entrants`, { invite: link.split('=')[1] });
    await sees(page, '2 entrants');
    await press(page, 'Pair round 1');
    await member.getByRole('link', { name: 'Play your game' }).click();
    await beto.post(at(await gameOn(member), '/resign'));
    await button(member, 'Rematch').waitFor();
    await sees(page, '1. Carmen');
  });
});
