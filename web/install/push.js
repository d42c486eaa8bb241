// This browser's push subscription.
import { request } from '../api/http.js';
import { me } from '../api/identity.js';
import { serverInfo } from '../api/server.js';
import { readStored, writeStored } from '../api/storage.js';
import { t } from '../text/messages.js';
import { hasWorker, startWorker } from './offline.js';

export const canPush = hasWorker && 'PushManager' in window && 'Notification' in window;

export const isPushBlocked = () => canPush && Notification.permission === 'denied';

export const isPushOn = () =>
  canPush &&
  Notification.permission === 'granted' &&
  Boolean(me()) &&
  readStored('push')?.token === me()?.token;

/** @param {ArrayBuffer | null} bytes */
const base64url = (bytes) =>
  btoa(String.fromCharCode(...new Uint8Array(bytes ?? [])))
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replaceAll('=', '');

/** Browsers replace subscriptions unasked, and a server that has lost its key makes another. */
async function subscribe() {
  const [{ pushManager }, { push_key }] = await Promise.all([startWorker(), serverInfo()]);
  const old = await pushManager.getSubscription();
  if (old && base64url(old.options.applicationServerKey) !== push_key) await old.unsubscribe();
  const subscription = await pushManager
    .subscribe({ userVisibleOnly: true, applicationServerKey: push_key })
    .catch(() => Promise.reject(new Error(t('push_failed'))));
  const given = { token: me()?.token, endpoint: subscription.endpoint, day: new Date().toDateString() };
  if (JSON.stringify(readStored('push')) === JSON.stringify(given)) return;
  await request('PUT', '/v1/me/push', { body: subscription.toJSON() });
  writeStored('push', given);
}

/** Call it only from a tap. */
export async function turnPushOn() {
  if ((await Notification.requestPermission()) !== 'granted') throw new Error(t('push_blocked'));
  await subscribe();
}

export async function turnPushOff() {
  await request('DELETE', '/v1/me/push');
  writeStored('push', null);
}

export const renewPush = async () => isPushOn() && subscribe();

/** @param {string} game its id */
export async function closeNotices(game) {
  if (!isPushOn()) return;
  const registration = await navigator.serviceWorker.ready;
  registration.active?.postMessage({ seen: game });
}
