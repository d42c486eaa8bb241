// Shows push notices, and opens the app with no connection. It stores nothing and always asks the server
// first, so it cannot hold on to old code: each page that loads stores its own edition (install/offline.js).

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = worker.registration.scope;
const PATIENCE_MS = 5000;

worker.addEventListener('install', () => worker.skipWaiting());
worker.addEventListener('activate', (event) => event.waitUntil(worker.clients.claim()));

/**
 * One page serves for every address, but its links are relative, so one is stored for each depth.
 * @param {Request} request
 */
async function openPage(request) {
  const depth = request.url.slice(ROOT.length).split(/[?#]/)[0].split('/').length;
  const stored = await caches.match(ROOT + ['', 'games/-'][depth - 1]);
  const fresh = fetch(request);
  if (!stored) return fresh;
  return Promise.race([
    fresh.then((response) => (response.status > 500 ? stored : response)).catch(() => stored),
    new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, stored)),
  ]);
}

worker.addEventListener('fetch', (event) => {
  const { request } = event;
  const path = request.url.slice(ROOT.length);
  if (path.startsWith('web-'))
    event.respondWith(caches.match(request, { ignoreVary: true }).then((stored) => stored ?? fetch(request)));
  else if (request.mode === 'navigate' && !/^(v1|embed)\/|^(metrics|healthz|openapi)/.test(path))
    event.respondWith(openPage(request));
});

/** @type {Promise<unknown>} */
let lastJob = Promise.resolve();

/**
 * Chromium forgets a notification if the list is read while it is being shown, so the two never overlap.
 * @param {() => Promise<void>} job
 */
const enqueue = (job) => (lastJob = lastJob.then(job, job));

worker.addEventListener('push', (event) => {
  const { game, turns, notification } = event.data?.json() ?? {};
  const { title, body, lang, tag } = notification;
  const options = { body, lang, tag, renotify: true, icon: `${ROOT}web/icon-192.png`, data: game };
  worker.navigator.setAppBadge?.(turns).catch(() => {});
  event.waitUntil(enqueue(() => worker.registration.showNotification(title, options)));
});

/** @param {string} tag the id of a game */
async function closeNotices(tag) {
  for (const notice of await worker.registration.getNotifications({ tag })) notice.close();
}

worker.addEventListener('message', (event) => {
  const { seen } = event.data;
  if (seen) event.waitUntil(enqueue(() => closeNotices(seen)));
});

/** @param {string} url */
async function showInWindow(url) {
  const windows = (await worker.clients.matchAll({ type: 'window' })).filter(
    ({ frameType }) => frameType !== 'nested',
  );
  const there = windows.find((each) => each.url.split('#')[0] === url);
  const chosen = there ?? (await windows[0]?.navigate(url).catch(() => null));
  return chosen ? chosen.focus() : worker.clients.openWindow(url);
}

worker.addEventListener('notificationclick', (event) => {
  const game = event.notification.data;
  event.notification.close();
  event.waitUntil(showInWindow(game ? `${ROOT}games/${game}` : ROOT));
});
