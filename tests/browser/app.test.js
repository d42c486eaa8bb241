// The installed app, in the whole of Chromium: the headless shell shows no notifications.
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { chromium } from 'playwright-core';
import { codeIn, emailFlags, startMailbox } from '../support/mailbox.js';
import { at, eventually, gameOf, play } from '../support/play.js';
import { scratchPath } from '../support/program.js';
import { startPushService } from '../support/push-service.js';
import { startServer } from '../support/server.js';
import {
  CHROMIUM_FLAGS,
  PHONE,
  assertBoardMatches,
  assertUsable,
  button,
  draftTurn,
  findProgram,
  newPage,
  newProfile,
  pageOf,
  press,
  sees,
} from './browser.js';

const launching = { executablePath: findProgram('chromium'), args: CHROMIUM_FLAGS };

/**
 * Counts what the worker shows and closes. Polling its list would not do: Chromium forgets a notification if
 * the list is read while it is being shown, and dismisses it unasked after 25 s.
 */
const countNotifications = (worker) =>
  worker.evaluate(() => {
    const { registration, Notification } = self;
    const [show, close] = [registration.showNotification, Notification.prototype.close];
    const counts = (self.counts = { shown: 0, held: 0, closed: 0 });
    registration.showNotification = async (...parts) => {
      if (self.holdsUntilMessage) {
        counts.held++;
        await new Promise((resolve) => self.addEventListener('message', resolve));
        // Any read that the message began is answered before this one.
        await registration.getNotifications();
      }
      await show.apply(registration, parts);
      counts.shown++;
    };
    Notification.prototype.close = function () {
      counts.closed++;
      close.call(this);
    };
  });

describe('the app', () => {
  let browser;
  before(async () => (browser = await chromium.launch(launching)));
  after(() => browser?.close());

  it('is told of its turn with no page on the game, opens it from the notice, and opens offline', async (t) => {
    const service = await startPushService(t);
    const server = await startServer(t, { flags: ['--push-origins', service.origin, '--push-seconds', '0'] });
    const [ana, beto] = await server.players('Ana', 'Beto');
    const profile = await chromium.launchPersistentContext(scratchPath('profile'), {
      ...launching,
      baseURL: server.url,
      reducedMotion: 'reduce',
      permissions: ['notifications'],
    });
    t.after(() => profile.close());
    // The browser's own subscribing would go to its maker's service.
    const device = service.newDevice();
    await profile.addInitScript((json) => {
      PushManager.prototype.getSubscription = async () => null;
      PushManager.prototype.subscribe = async () => ({ ...json, toJSON: () => json });
    }, device.json);
    const page = await newPage(profile, { player: ana, ...PHONE });
    let game = await gameOf([ana, beto], { first_seat: 1 });
    await page.goto(pageOf(game));
    await press(page, 'Turn notices on');
    await sees(page, 'This device gets notices');
    await assertUsable(page);
    const devtools = await profile.newCDPSession(page);
    assert.deepEqual((await devtools.send('Page.getInstallabilityErrors')).installabilityErrors, []);
    await page.goto('/');
    const keptUrls = () =>
      page.evaluate(async () => (await (await caches.open('/last-seen')).keys()).map(({ url }) => url));
    await eventually(async () => /turn%3Dmine/.test(await keptUrls()), 'my games are kept');

    game = await play([ana, beto], game, { until: ({ turn }) => turn.seat === 0 });
    const registered = new Promise((resolve) =>
      devtools.on(
        'ServiceWorker.workerRegistrationUpdated',
        ({ registrations }) => registrations[0] && resolve(registrations[0]),
      ),
    );
    await devtools.send('ServiceWorker.enable');
    const { registrationId } = await registered;
    const [worker] = profile.serviceWorkers();
    await countNotifications(worker);
    const counted = (name, count) =>
      eventually(async () => (await worker.evaluate(() => self.counts))[name] >= count, `${count} ${name}`);
    const push = { origin: server.url, registrationId, data: (await device.next()).text };
    await devtools.send('ServiceWorker.deliverPushMessage', push);
    await counted('shown', 1);
    assert.deepEqual(
      await worker.evaluate(async () =>
        (await self.registration.getNotifications()).map(({ title }) => title),
      ),
      ['Your turn'],
    );
    await worker.evaluate(async () => {
      const [notification] = await self.registration.getNotifications();
      self.dispatchEvent(
        Object.assign(new Event('notificationclick'), {
          notification,
          waitUntil: (work) => work.catch(() => {}),
        }),
      );
    });
    await page.waitForURL(`**${pageOf(game)}`);
    await assertBoardMatches(page, game);

    // Seeing the game closes its notice, even one that is still being shown.
    await worker.evaluate(() => (self.holdsUntilMessage = true));
    await devtools.send('ServiceWorker.deliverPushMessage', push);
    await counted('held', 1);
    await page.reload();
    await counted('closed', 2);

    const kept = () =>
      page.evaluate(async (id) => {
        const entries = await (await caches.open('/last-seen')).keys();
        const entry = entries.find(({ url }) => url.endsWith(id));
        return (
          entry && (await caches.match('/games/-')) && (await (await caches.match(entry)).json()).game.version
        );
      }, game.id);
    await eventually(async () => (await kept()) === game.version, 'the game is kept');
    await server.stop();
    await page.goto('/');
    await page.getByRole('region', { name: 'My games' }).getByRole('link').click();
    await assertBoardMatches(page, game);
    await sees(page, 'Offline');
    await page.getByLabel('Message', { exact: true }).fill('Hola');
    await press(page, 'Send');
    await page.goto('/');
    await server.start();
    await page.goto(pageOf(game));
    await eventually(
      async () => (await beto.get(at(game, '/messages'))).messages.length === 1,
      'the line arrives',
    );
  });

  it('lets a player who has lost their phone back in by e-mail, and signs the phone out', async (t) => {
    const mailbox = await startMailbox(t);
    const server = await startServer(t, { flags: emailFlags(mailbox.port) });
    const [ana, beto] = await server.players('Ana', 'Beto');
    const open = async (options) => newPage(await newProfile(browser, server), { ...PHONE, ...options });
    const [phone, next] = [await open({ player: ana }), await open()];
    const address = 'ana@example.test';
    await phone.goto('/');
    await phone.locator('#profile button').click();
    await phone.getByLabel('E-mail address').fill(address);
    await press(phone, 'Send me a link to confirm it');
    await phone.getByLabel('There is new chat: E-mail').check();
    await eventually(
      async () => (await ana.get('/v1/me')).notices.email.includes('message'),
      'the choice is stored',
    );
    await phone.goto(`/#confirm=${codeIn(await mailbox.next(address), 'confirm')}`);
    await press(phone, 'Confirm the address');
    await sees(phone, `${address} is confirmed`);

    const games = [
      await gameOf([ana, beto], { first_seat: 0 }),
      await gameOf([ana, beto], { first_seat: 0 }),
    ];
    await beto.post(at(games[1], '/messages'), { text: 'Hola' });
    await next.goto('/');
    await press(next, 'Sign in');
    await next.getByLabel('E-mail address').fill(address);
    await press(next, 'Send me a link');
    await next.goto(`/#link=${codeIn(await mailbox.next(address), 'link')}`);
    await sees(next, '1 unread message');
    await next.locator('#profile button').click();
    await press(next, 'Sign out all the others');
    await button(next.locator('dialog').last(), 'Sign out all the others').click();
    await press(next, 'It is mine');
    await button(phone, 'Sign in').waitFor();

    await next.goto(pageOf(games[0]));
    await draftTurn(next);
    await press(next, 'Confirm');
    await press(next, 'Next game');
    await next.waitForURL(`**${pageOf(games[1])}`);
    await next.locator('.chat').scrollIntoViewIfNeeded();
    await eventually(
      async () =>
        !(await next.evaluate(async () => {
          const { token } = JSON.parse(localStorage['tablas:identity']);
          return (
            await (await fetch('/v1/me/games', { headers: { authorization: `Bearer ${token}` } })).json()
          ).games[0].unread;
        })),
      'the chat is read',
    );
  });

  it('carries the player over to the Home Screen of an iPhone', async (t) => {
    const server = await startServer(t);
    const [safari, app] = [
      await newPage(await newProfile(browser, server), { player: await server.player(), ...PHONE }),
      await newPage(await newProfile(browser, server)),
    ];
    await safari.addInitScript(() => (navigator.standalone = false));
    await safari.goto('/archive');
    await safari.locator('#profile button').click();
    await press(safari, 'Add to the Home Screen');
    await sees(safari, 'tap Share');
    for (let start = 0; start < 2; start++) {
      await app.goto('about:blank');
      await app.goto(safari.url());
      await app.locator('#profile').getByText('Ana').waitFor();
    }
    assert.equal(await app.locator('dialog, .error').count(), 0);
  });
});
