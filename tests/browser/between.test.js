import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { at } from '../support/play.js';
import { PHONE, gameOn, press, useSite } from './browser.js';

describe('what goes wrong between people', () => {
  const { server, visit } = useSite();

  it('keeps the seats when the game is changed, and has autoplay in a slow game between people', async (t) => {
    const player = await server.player();
    const page = await visit(t, '/', { player, ...PHONE });
    await press(page, 'Set up a game');
    const autoplay = page.getByLabel('Autoplay');
    await page.getByLabel('All seats but mine').selectOption('bot:easy');
    assert.ok(!(await autoplay.isChecked()));
    await page.getByRole('combobox', { name: /^Autumn/ }).selectOption('open');
    for (const id of ['doblet', 'el-mundo'])
      await page.getByRole('combobox', { name: /^Game/ }).selectOption(id);
    await page.getByLabel('Time for a turn').selectOption('60');
    assert.ok(!(await autoplay.isChecked()));
    await page.getByLabel('Time for a turn').selectOption('86400');
    await press(page, 'Create the game');
    const game = await player.get(at(await gameOn(page)));
    assert.deepEqual(
      [game.autoplay, ...game.seats.map(({ bot, status }) => bot ?? status)],
      [true, 'playing', 'easy', 'open', 'easy'],
    );
  });
});
