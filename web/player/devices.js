import { ROOT } from '../api/address.js';
import { deviceLink, loadDevices, revoke, signOut } from '../api/devices.js';
import { dayInWords } from '../record/terms.js';
import { button, confirmFirst, leaveFor, loaded, shareableLink } from '../ui/controls.js';
import { fill, html } from '../ui/dom.js';
import { openRecoveryLink } from './recovery.js';

/** @import {Device} from '../api/devices.js' */

/** @param {Device} device */
const nameOf = ({ label, created_at }) => label ?? `A device since ${dayInWords(created_at)}`;

/** @param {Device} device */
async function askToSignOut(device) {
  const consequence =
    (await loadDevices()).length > 1
      ? 'To play as yourself here again, you will need a link from another device, or your recovery link.'
      : 'This is your only device. Unless you save a recovery link first, you lose your player and its games for good.';
  confirmFirst('Sign out here?', consequence, [
    ['Sign out', () => signOut(device).then(() => leaveFor(ROOT))],
  ]);
}

export function devicesSection() {
  /** @param {Device} device */
  function row(device) {
    const { id, current, last_used_at } = device;
    const name = nameOf(device);
    const use = last_used_at ? `Last used ${dayInWords(last_used_at)}` : 'Not used yet';
    const askToRevoke = () =>
      confirmFirst('Revoke this one?', `“${name}” can no longer play as you.`, [
        ['Revoke', () => revoke(id).then(list.reload)],
      ]);
    return html(
      'li',
      {},
      html(
        'span',
        { class: 'grow' },
        html('b', {}, name),
        html('span', { class: 'quiet' }, current ? 'This device' : use),
      ),
      current
        ? button('Sign out', () => askToSignOut(device), { 'aria-label': 'Sign out here' })
        : button('Revoke', askToRevoke, { 'aria-label': `Revoke: ${name}` }),
    );
  }
  const list = loaded(async () => [html('ul', { class: 'rows' }, ...(await loadDevices()).map(row))]);

  const link = html('div', { class: 'stack' });
  async function showLink() {
    const { code, url } = await deviceLink();
    fill(
      link,
      shareableLink('Link for your other device', url),
      html('p', {}, 'Or press Sign in there, and type ', html('b', { class: 'code' }, code), '.'),
      html('p', { class: 'quiet' }, 'It works once, within ten minutes. Send it only to yourself.'),
    );
    link.querySelector('input')?.focus();
    link.scrollIntoView({ block: 'nearest' });
  }
  return html(
    'div',
    { class: 'stack' },
    list.element,
    html(
      'p',
      {},
      'A link signs another device in. A recovery link is one to keep, in case this browser forgets you.',
    ),
    html(
      'div',
      { class: 'row' },
      button('Make a link', showLink),
      button('Make a recovery link', () => openRecoveryLink().then(list.reload)),
    ),
    link,
  );
}
