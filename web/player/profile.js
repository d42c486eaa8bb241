import { ROOT } from '../api/address.js';
import { identityChanges, me } from '../api/identity.js';
import { erasePlayer, rename } from '../api/player.js';
import { button, confirmFirst, field, form, leaveFor, openDialog } from '../ui/controls.js';
import { byId, html, redraw, svg } from '../ui/dom.js';
import { awaySection } from './away.js';
import { devicesSection } from './devices.js';
import { nameInput } from './name.js';
import { peopleSection } from './people.js';
import { openSignIn } from './sign-in.js';

function askToErase() {
  const consequence =
    'Your name and chat are erased and your running games are resigned. This cannot be undone.';
  confirmFirst('Erase your player?', consequence, [
    ['Erase', () => erasePlayer().then(() => leaveFor(ROOT))],
  ]);
}

function openProfile() {
  const name = nameInput(me()?.name);
  const save = () => rename(name.value).then(() => dialog.close());
  const dialog = openDialog(
    'Your player',
    form('inline', save, field('Your name', name), html('button', {}, 'Rename')),
    html('h3', {}, 'Devices'),
    devicesSection(),
    html('h3', {}, 'Time away'),
    awaySection(),
    html('h3', {}, 'People'),
    peopleSection(),
    html('h3', {}, 'Leave for good'),
    html('div', {}, button('Erase my player', askToErase)),
  );
}

const portrait = () =>
  svg(
    'svg',
    { class: 'portrait', viewBox: '0 0 24 24', 'aria-hidden': 'true' },
    svg('path', { d: 'M12 3a4.5 4.5 0 1 0 .01 0zM3.5 21c0-5 4-7.5 8.5-7.5s8.5 2.5 8.5 7.5z' }),
  );

export function showProfileButton() {
  const draw = () => {
    const name = me()?.name;
    const label = [
      portrait(),
      name && html('span', { class: 'unseen' }, 'Your player: '),
      html('bdi', {}, name ?? 'Sign in'),
    ];
    redraw(byId('profile'), [name], () => [
      button(label, name ? openProfile : openSignIn, { class: 'plain' }),
    ]);
  };
  identityChanges.addEventListener('change', draw);
  draw();
}
