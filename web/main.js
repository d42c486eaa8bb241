import { byId, fill, fragmentParameter, html } from './ui/dom.js';
import { messageOf, report, showOutages } from './ui/notices.js';
import { followDeviceLink, showProfileButton } from './ui/profile.js';

/** @param {HTMLElement} main */
async function showPage(main) {
  const gameId = location.pathname.match(/^\/games\/([^/]+)/)?.[1];
  if (gameId) await (await import('./game/page.js')).showGame(main, gameId);
  else await (await import('./home/page.js')).showHome(main);
}

/** @param {unknown} error */
function failure(error) {
  return html(
    'section',
    { class: 'card stack failure' },
    html('h1', {}, 'This page cannot be shown'),
    html('p', {}, messageOf(error)),
    html('p', {}, html('a', { href: '/' }, 'Back to the tables')),
  );
}

addEventListener('unhandledrejection', (event) => report(event.reason));
// A link pasted over this page's own address changes only the fragment, and loads nothing by itself.
addEventListener('hashchange', () => ['device', 'invite', 'at'].some(fragmentParameter) && location.reload());

showOutages();
showProfileButton();
await followDeviceLink().catch(report);
await showPage(byId('main')).catch((error) => fill(byId('main'), failure(error)));
