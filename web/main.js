import { ROOT } from './api/address.js';
import { identityChanges, me } from './api/identity.js';
import { listenForNews } from './api/news.js';
import { admitted, takeCodeFromLink } from './player/gate.js';
import { showProfileButton } from './player/profile.js';
import { followSignInLink } from './player/sign-in.js';
import { button } from './ui/controls.js';
import { byId, fill, fragmentParameter, html } from './ui/dom.js';
import { messageOf, report, say, sayWhatWasLeft, showOutages } from './ui/notices.js';
import { guardTaps } from './ui/taps.js';
import { countGamesInTitle } from './ui/title.js';

/** @returns {never} */
function lostOnTheWay() {
  throw new Error('Part of this page did not arrive. Check your connection.');
}

/** @param {HTMLElement} main */
async function showPage(main) {
  await admitted(main);
  const path = location.pathname.slice(ROOT.length).replace(/\/$/, '');
  const [, kind, id] = path.match(/^(games|print)\/([^/]+)$/) ?? [];
  if (kind === 'games') return (await import('./game/page.js').catch(lostOnTheWay)).showGame(main, id);
  if (kind === 'print') return (await import('./print/page.js').catch(lostOnTheWay)).showPrint(main, id);
  if (path === 'archive') return (await import('./archive/page.js').catch(lostOnTheWay)).showArchive(main);
  if (path !== '') throw new Error('There is nothing at this address. Part of the link may be missing.');
  await (await import('./home/page.js').catch(lostOnTheWay)).showHome(main);
  // A game comes next, and on a slow link its code can load while this page is read.
  import('./game/page.js').catch(() => {});
}

/** @param {unknown} error */
function failure(error) {
  return html(
    'section',
    { class: 'card stack failure' },
    html('h1', {}, 'This page cannot be shown'),
    html('p', {}, messageOf(error)),
    html(
      'div',
      { class: 'row' },
      button('Try again', () => location.reload()),
      html('a', { href: ROOT }, 'Back to the tables'),
    ),
  );
}

addEventListener('unhandledrejection', (event) => report(event.reason));
// A link pasted over this page's own address changes only the fragment, and loads nothing by itself.
addEventListener(
  'hashchange',
  () => ['device', 'link', 'code', 'invite'].some(fragmentParameter) && location.reload(),
);

byId('brand').setAttribute('href', ROOT);
guardTaps();
showOutages();
// Going back shows a page as it was left, and a dialog that led away from it has done its work.
addEventListener('pagehide', () => document.querySelectorAll('dialog').forEach((dialog) => dialog.close()));
showProfileButton();
sayWhatWasLeft();
countGamesInTitle();
identityChanges.addEventListener('change', () => me() || say('This device has been signed out.'));
takeCodeFromLink();
await followSignInLink().catch(report);
listenForNews();
await showPage(byId('main')).catch((error) => fill(byId('main'), failure(error)));
