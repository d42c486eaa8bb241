import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { at, eventually, history, play, soloGame } from '../support/play.js';
import {
  PHONE,
  assertBoardMatches,
  boardShows,
  button,
  draftTurn,
  gameOn,
  pageOf,
  press,
  sees,
  useSite,
} from './browser.js';
import { CAPTURE_POSITION, realDiceGame, tapDice } from './games.js';

describe('the browser, when things go wrong', () => {
  const { server, visit } = useSite();

  const movesOf = async (game) => (await history(server.api, game)).filter(({ type }) => type === 'moved');

  /** Spring's first two moves are laid out, and not yet confirmed. */
  async function midTurn(t) {
    const player = await server.player();
    const game = await soloGame(player, { first_seat: 0 });
    const page = await visit(t, pageOf(game), { player });
    await draftTurn(page);
    return { page, game, player };
  }

  async function assertPlayedOnce(page, game) {
    await sees(page, 'Your turn, Summer');
    await page.locator('.turn[aria-busy=false]').waitFor();
    assert.equal((await movesOf(game)).length, 2);
    assert.equal(await page.locator('.feedback').textContent(), '');
    await assertBoardMatches(page, await server.api.get(at(game)));
  }

  it('lets two people meet through an invite, and play and chat across a restart of the server', async (t) => {
    const host = await visit(t, '/');
    await press(host, 'Set up a game');
    await host.getByRole('dialog').getByLabel('Your name').fill('Ana');
    await host.getByRole('dialog').getByRole('combobox').first().selectOption('seys-dos-y-as');
    await press(host, 'Create the game');
    const invitation = await host.getByLabel('Invite link').inputValue();
    const guest = await visit(t, invitation, PHONE);
    await guest.getByLabel('Your name').fill('<img src=x> 李');
    await press(guest, 'Sit here as Black');
    await sees(host, '<img src=x> 李');
    await sees(guest, 'Ana');

    const game = await server.api.get(at(await gameOn(host)));
    const [first, second] = game.turn.seat === 0 ? [host, guest] : [guest, host];
    await draftTurn(first);
    await server.kill();
    await press(first, 'Confirm');
    for (const page of [host, guest]) await sees(page, 'Offline');
    await server.start();
    await sees(second, 'Your turn');
    const played = await movesOf(game);
    assert.ok(played.length > 0 && played.length <= 3 && played.every(({ seat }) => seat === game.turn.seat));
    for (const page of [host, guest]) {
      await page.getByText('Offline').waitFor({ state: 'detached' });
      await assertBoardMatches(page, await server.api.get(at(game)));
    }

    await guest.getByLabel('Message', { exact: true }).fill('<b>hola</b>');
    await press(guest, 'Send');
    await sees(host, '<b>hola</b>');
    assert.equal(await host.locator('main img, .chat b').count(), 0);
    const code = new URL(invitation).hash.split('=')[1];
    assert.deepEqual(
      [...host.urls, ...guest.urls].filter((url) => url.includes(code)),
      [],
    );

    await press(guest, 'Resign');
    await press(guest, 'Resign as Black');
    await press(host, 'Rematch');
    await sees(host, 'Waiting for players');
    await sees(guest, 'Press Rematch');
    await press(guest, 'Rematch');
    await host.locator('.turn').waitFor();
    await guest.waitForURL(host.url());
  });

  it('takes taps in order once the choices come, and needs no other request for a turn', async (t) => {
    const player = await server.player();
    const game = await realDiceGame(player, { position: CAPTURE_POSITION });
    const page = await visit(t, pageOf(game), { player });
    const held = new Promise((hold) => page.route('**/choices', hold));
    await tapDice(page, [4, 1]);
    const route = await held;
    for (const point of [5, 9]) await page.locator(`path.target[data-place="${point}"]`).click();
    await route.continue();
    await boardShows(page, 'Point 9: 1 Spring');

    page.urls.length = 0;
    await press(page, 'Undo');
    await draftTurn(page);
    await press(page, 'Confirm');
    await sees(page, 'Your turn, Summer');
    // The stream tells of the move before it tells of this, so only this can cause the one fetch.
    await player.patch(at(game), { details: { title: 'Renamed' } });
    await press(page, 'Table');
    await sees(page, 'Renamed');
    assert.deepEqual(
      page.urls,
      [at(game, '/moves'), at(game)].map((path) => server.url + path),
    );
  });

  it('keeps unconfirmed moves across a reload', async (t) => {
    const { page, game } = await midTurn(t);
    await page.reload();
    await press(page, 'Confirm');
    await assertPlayedOnce(page, game);
  });

  it('repeats a move under the same key when its answer is lost', async (t) => {
    const { page, game } = await midTurn(t);
    const attempts = [];
    await page.route('**/moves', async (route) => {
      const request = route.request();
      attempts.push([request.headers()['idempotency-key'], request.postDataJSON().expected_version]);
      const response = await route.fetch();
      await (attempts.length === 1 ? route.abort() : route.fulfill({ response }));
    });
    await press(page, 'Confirm');
    await assertPlayedOnce(page, game);
    assert.ok(attempts[0].every(Boolean));
    assert.deepEqual(attempts, [attempts[0], attempts[0]]);
  });

  it('sends a move that was confirmed offline, even if the page is closed before it gets through', async (t) => {
    const { page, game } = await midTurn(t);
    await page.context().setOffline(true);
    await press(page, 'Confirm');
    await sees(page, 'Offline');
    await page.close();
    assert.deepEqual(await movesOf(game), []);

    await page.context().setOffline(false);
    const reopened = await page.context().newPage();
    await reopened.goto(pageOf(game));
    await assertPlayedOnce(reopened, game);
  });

  it('plays a double tap once', async (t) => {
    const { page, game } = await midTurn(t);
    await button(page, 'Confirm').dblclick();
    await assertPlayedOnce(page, game);
  });

  it('says so when another device has played the turn first', async (t) => {
    const { page, game, player } = await midTurn(t);
    await page.route('**/moves', async (route) => {
      await play(player, await player.get(at(game)), { until: ({ turn }) => turn.seat === 1 });
      await sees(page, 'Your turn, Summer');
      await route.continue();
    });
    await press(page, 'Confirm');
    await sees(page, 'The game moved on');
    assert.equal((await movesOf(game)).length, 2);
  });

  it('explains an address that names no game, and a page that did not all arrive', async (t) => {
    const page = await visit(t, '/games/AAAAAAAAAAAAAAAA');
    const { body } = await server.api.send('GET', '/v1/games/AAAAAAAAAAAAAAAA');
    await sees(page, body.detail);

    await page.route('**/messages/en.js', (route) => route.abort(), { times: 1 });
    await page.getByRole('link', { name: 'Back to the tables' }).click();
    await sees(page, 'Part of this page did not arrive');
    await press(page, 'Try again');
    await sees(page, 'The games');
  });

  /** Opens the home page, and holds its catalogue back until `answer` has dealt with the first request. */
  async function openBeforeCatalogue(t, answer) {
    const page = await visit(t, '/archive');
    await page.addInitScript(() => {
      const { fetch } = window;
      window.fetch = (...parts) => fetch(...parts).finally(() => (window.wasAnswered = true));
    });
    await page.route('**/v1/server', answer);
    await page.route('**/messages/en.js', async (route) => {
      await eventually(() => page.evaluate(() => window.wasAnswered), 'the first request has ended');
      await route.continue();
    });
    await page.goto('/', { waitUntil: 'commit' });
    return page;
  }

  it('says that it is offline, though the connection was lost before its sentences came', async (t) => {
    const page = await openBeforeCatalogue(t, (route) => route.abort());
    await sees(page, 'Offline');
    await page.unroute('**/v1/server');
    await page.getByText('Offline').waitFor({ state: 'hidden' });
  });

  it('asks about the server again, if it was refused before its sentences came', async (t) => {
    let asked = 0;
    const page = await openBeforeCatalogue(t, (route) =>
      asked++ ? route.continue() : route.fulfill({ status: 429, json: { code: 'rate_limited' } }),
    );
    await sees(page, 'The games');
  });
});
