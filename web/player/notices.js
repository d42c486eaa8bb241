// The profile's choice of what is sent where.
import { request } from '../api/http.js';
import { loadAccount } from '../api/player.js';
import { serverInfo } from '../api/server.js';
import { installButton, needsHomeScreen } from '../install/home-screen.js';
import { canPush, isPushBlocked, isPushOn, turnPushOff, turnPushOn } from '../install/push.js';
import { t } from '../text/messages.js';
import { button } from '../ui/controls.js';
import { openDialog } from '../ui/dialogs.js';
import { html } from '../ui/render.js';
import { loadResource } from '../ui/resource.js';
import { showError, showToast } from '../ui/toasts.js';
import { emailView } from './email.js';

const KINDS = ['turn', 'challenge', 'deadline', 'offer', 'message', 'finished'];

function pushView() {
  const sendTest = () => request('POST', '/v1/me/push/test').then(() => showToast(t('push_test_sent')));
  /** @type {(text: string, ...buttons: Child[]) => Child} */
  const view = (text, ...buttons) => [
    html('p', {}, text),
    html('div', { class: 'row' }, buttons, installButton()),
  ];
  if (needsHomeScreen) return view(t('home_screen_why'));
  if (!canPush) return view(isSecureContext ? t('push_unsupported') : t('push_needs_https'));
  if (isPushBlocked()) return view(t('push_blocked'));
  return isPushOn()
    ? view(t('push_is_on'), button(t('push_test'), sendTest), button(t('push_turn_off'), turnPushOff))
    : view(t('push_is_off'), button(t('push_turn_on'), turnPushOn, { class: 'primary' }));
}

/** @type {Promise<unknown>} changes are sent in the order of their taps */
let saving = Promise.resolve();

/**
 * @param {Account} account
 * @param {string[]} channels
 * @param {() => unknown} reload
 */
function kindsTable({ notices }, channels, reload) {
  /** @type {(channel: string, kind: string, isWanted: boolean) => void} */
  function choose(channel, kind, isWanted) {
    notices[channel] = KINDS.filter((each) => (each === kind ? isWanted : notices[channel].includes(each)));
    const body = { notices: { [channel]: notices[channel] } };
    saving = saving
      .then(() => request('PATCH', '/v1/me', { body }))
      .catch((error) => [showError(error), reload()]);
  }
  /** @type {(channel: string, kind: string) => VNode} */
  const box = (channel, kind) =>
    html('input', {
      type: 'checkbox',
      checked: notices[channel].includes(kind),
      'aria-label': t('notice_choice', {
        kind: t(`notice_kind_${kind}`),
        channel: t(`notice_channel_${channel}`),
      }),
      input: ({ target }) => choose(channel, kind, target.checked),
    });
  return html(
    'table',
    { class: 'standings kinds' },
    html(
      'thead',
      {},
      html(
        'tr',
        {},
        html('th', {}, t('notice_kinds')),
        channels.map((channel) => html('th', {}, t(`notice_channel_${channel}`))),
      ),
    ),
    html(
      'tbody',
      {},
      KINDS.map((kind) =>
        html(
          'tr',
          {},
          html('th', { scope: 'row' }, t(`notice_kind_${kind}`)),
          channels.map((channel) => html('td', {}, box(channel, kind))),
        ),
      ),
    ),
  );
}

/** @returns {() => Child} its view */
export function noticesSection() {
  const state = loadResource(() => Promise.all([loadAccount(), serverInfo()]));
  const typed = { address: '' };
  return () =>
    state.view(
      ([account, { email }]) =>
        account && [
          pushView(),
          (email || account.email) && emailView(account.email, typed, state.load),
          kindsTable(account, email ? ['push', 'email'] : ['push'], state.load),
        ],
    );
}

export const openNotices = () => openDialog(t('profile_notices'), noticesSection());
