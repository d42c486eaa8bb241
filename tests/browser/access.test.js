import { describe, it } from 'node:test';
import { at, gameOf, play } from '../support/play.js';
import { assertUsable, pageOf, press, sees, useSite } from './browser.js';

/** As long as a name may be, with nowhere to break. */
const LONG_NAME = 'W'.repeat(40);

describe('every page', () => {
  const { server, visit } = useSite();

  it('fits a phone in the light and a desktop in the dark, and has no axe-core finding', async (t) => {
    const [player, rival] = await server.players(LONG_NAME, LONG_NAME);
    const waiting = await player.post('/v1/games', { seats: ['me', 'invite', 'open', `player:${rival.id}`] });
    const players = [player, rival, rival, rival];
    const running = await play(players, await gameOf(players, { turn_seconds: 600 }), {
      until: ({ turn }) => turn.number > 4 && turn.seat === 0 && turn.action === 'move',
    });
    await rival.post(at(running, '/messages'), { text: 'w'.repeat(500) });
    const finished = await play([player, rival], await gameOf([player, rival]), {
      until: ({ turn }) => turn.number > 2,
    });
    await rival.post(at(finished, '/resign'));

    const page = await visit(t, '/', { player });
    await sees(page, 'Your turn');
    await assertUsable(page, 'home');
    await press(page, 'Set up a game');
    await sees(page, 'Who sits where');
    await assertUsable(page, 'the set-up form');
    await page.goto('/archive');
    await sees(page, 'You won');
    await assertUsable(page, 'the archive');
    await press(page, `Your player: ${LONG_NAME}`);
    for (const loaded of ['This device', 'Be away for', 'Someone you block']) await sees(page, loaded);
    await assertUsable(page, 'the profile');
    await page.goto(pageOf(waiting));
    await sees(page, 'Invite link');
    await assertUsable(page, 'a waiting table');
    await page.goto(pageOf(running));
    await sees(page, 'wwww');
    await assertUsable(page, 'a turn');
    await press(page, 'Rules');
    await assertUsable(page, 'the rules');
    await page.goto(pageOf(finished));
    await press(page, 'Analyse the game');
    await sees(page, 'The graph in figures');
    await assertUsable(page, 'a result');
  });
});
