import { ROOT } from '../api/address.js';
import { deviceLink, loadDevices, revoke, signOut } from '../api/devices.js';
import { calendarDate } from '../text/format.js';
import { rich, t } from '../text/messages.js';
import { button, navigate, shareableLink } from '../ui/controls.js';
import { confirmFirst } from '../ui/dialogs.js';
import { html } from '../ui/render.js';
import { loadResource } from '../ui/resource.js';
import { openRecoveryLink } from './recovery.js';

/** @import {Device} from '../api/devices.js' */

/** @param {Device} device */
async function askToSignOut(device) {
  const consequence =
    (await loadDevices()).length > 1 ? t('sign_out_consequence') : t('sign_out_last_device');
  confirmFirst(t('sign_out_question'), consequence, [
    [t('sign_out'), () => signOut(device).then(() => navigate(ROOT))],
  ]);
}

/**
 * @param {Device} device
 * @param {() => unknown} onRevoked
 */
function deviceRow(device, onRevoked) {
  const { id, label, current, created_at, last_used_at } = device;
  const name = label ?? t('device_unnamed', { date: calendarDate(created_at) });
  const use = last_used_at ? t('device_last_used', { date: calendarDate(last_used_at) }) : t('device_unused');
  const askToRevoke = () =>
    confirmFirst(t('revoke_question'), t('revoke_consequence', { name }), [
      [t('revoke'), () => revoke(id).then(onRevoked)],
    ]);
  return html(
    'li',
    { key: id },
    html(
      'span',
      { class: 'grow' },
      html('b', {}, name),
      html('span', { class: 'muted' }, current ? t('device_current') : use),
    ),
    current
      ? button(t('sign_out'), () => askToSignOut(device), { 'aria-label': t('sign_out_here') })
      : button(t('revoke'), askToRevoke, { 'aria-label': t('revoke_device', { name }) }),
  );
}

/** @param {{code: string, url: string}} link */
function linkView({ code, url }) {
  /** @param {Element} element */
  function mounted(element) {
    element.querySelector('input')?.focus();
    element.scrollIntoView({ block: 'nearest' });
  }
  return html(
    'div',
    { key: code, class: 'stack', mounted },
    shareableLink(t('device_link'), url),
    html('p', {}, rich('device_link_code', { code: html('b', { class: 'code' }, code) })),
    html('p', { class: 'muted' }, t('device_link_limits')),
  );
}

/** @returns {() => Child} its view */
export function devicesSection() {
  const devices = loadResource(loadDevices);
  /** @type {{code: string, url: string} | undefined} */
  let link;
  return () => [
    devices.view((all) =>
      html(
        'ul',
        { class: 'rows' },
        all.map((device) => deviceRow(device, devices.load)),
      ),
    ),
    html('p', {}, t('device_links_explained')),
    html(
      'div',
      { class: 'row' },
      button(t('device_link_make'), async () => (link = await deviceLink())),
      button(t('recovery_link_make'), () => openRecoveryLink().then(devices.load)),
    ),
    link && linkView(link),
  ];
}
