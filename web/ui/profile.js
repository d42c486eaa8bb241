import { ROOT } from '../api/address.js';
import { become, identityChanges, me } from '../api/identity.js';
import {
  GUEST_NAME,
  deviceLink,
  erasePlayer,
  noteTypedName,
  ownerOf,
  rename,
  typedName,
} from '../api/player.js';
import { button, confirmFirst, field, form, leaveFor, openDialog, shareableLink } from './controls.js';
import { byId, dropFragment, fill, fragmentParameter, html, svg } from './dom.js';

/** @param {string} [value] */
const nameInput = (value) =>
  html('input', { value, placeholder: GUEST_NAME, autocomplete: 'nickname', dir: 'auto' });

/** Asks a newcomer's name, which `ensurePlayer` then uses. Hidden from whoever has one. */
export function newcomerName() {
  const input = nameInput();
  input.addEventListener('input', () => noteTypedName(input.value));
  const element = field('Your name', input);
  const update = () => {
    element.hidden = me() !== null;
    input.value = typedName();
  };
  identityChanges.addEventListener('change', update);
  update();
  return element;
}

function deviceSection() {
  const showLink = async () => {
    fill(place, shareableLink('Link for your other device', await deviceLink()));
    place.querySelector('input')?.focus();
  };
  const place = html('div', {}, button('Make a link', showLink));
  return [
    html('h3', {}, 'Play on another device'),
    html('p', {}, 'Whoever opens this link plays as you, so send it only to yourself.'),
    place,
  ];
}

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
    ...deviceSection(),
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
    const player = me();
    const label = [
      portrait(),
      html('span', { class: 'unseen' }, 'Your player: '),
      html('bdi', {}, player?.name),
    ];
    fill(byId('profile'), player && button(label, openProfile, { class: 'plain' }));
  };
  identityChanges.addEventListener('change', draw);
  draw();
}

/** Signs in from a device link, but never silently in place of another player. */
export async function followDeviceLink() {
  const token = fragmentParameter('device');
  if (!token) return;
  dropFragment();
  const player = await ownerOf(token).catch(() => {
    throw new Error('That link no longer signs anyone in. Make a new one on your other device.');
  });
  const current = me();
  if (!current || current.id === player.id) return become(player);
  const consequence = `This browser plays as ${current.name}, and will lose that player’s seats unless another device has them.`;
  confirmFirst(`Play as ${player.name}?`, consequence, [['Switch player', () => become(player)]]);
}
