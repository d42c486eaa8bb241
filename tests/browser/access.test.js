import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import axe from 'axe-core';
import { at, gameOf, play } from '../support/play.js';
import { readData } from '../support/program.js';
import { DESKTOP, PHONE, pageOf, press, sees, useSite } from './visitor.js';

/** As long as a name may be, with nowhere to break. */
const LONG_NAME = 'W'.repeat(40);

async function assertUsable(page, what) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
  const findings = violations.map(
    ({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(', ')}`,
  );
  assert.deepEqual(findings, [], what);
  const overflows = () =>
    [document.documentElement, ...document.querySelectorAll('dialog')].some(
      (box) => box.scrollWidth > box.clientWidth,
    );
  assert.equal(await page.evaluate(overflows), false, `${what} scrolls sideways`);
}

describe('every page', () => {
  const { server, visit } = useSite();

  for (const [name, device] of [
    ['a phone in the light', { ...PHONE, colorScheme: 'light' }],
    ['a desktop in the dark', { ...DESKTOP, colorScheme: 'dark' }],
  ]) {
    it(`fits ${name}, and has no axe-core finding`, async (t) => {
      const [player, rival] = await server.players(LONG_NAME, LONG_NAME);
      const waiting = await player.post('/v1/games', {
        seats: ['me', 'invite', 'open', `player:${rival.id}`],
      });
      const players = [player, rival, rival, rival];
      const running = await play(players, await gameOf(players, { turn_seconds: 600 }), {
        until: ({ turn }) => turn.number > 8 && turn.seat === 0 && turn.action === 'move',
      });
      await rival.post(at(running, '/messages'), { text: 'w'.repeat(500) });
      const finished = await player.post('/v1/games/import', readData('sample-game.json'));

      const page = await visit(t, '/', { player, ...device });
      await sees(page, 'Your turn');
      await assertUsable(page, 'home');
      await press(page, 'Set up a game');
      await assertUsable(page, 'the set-up form');
      await page.goto(pageOf(waiting));
      await sees(page, 'Invite link');
      await assertUsable(page, 'a waiting table');
      await page.goto(pageOf(running));
      await sees(page, 'wwww');
      await assertUsable(page, 'a turn');
      await press(page, 'Rules');
      await assertUsable(page, 'the rules');
      await page.goto(pageOf(finished));
      await sees(page, 'Autumn wins');
      await assertUsable(page, 'a result');
    });
  }
});
