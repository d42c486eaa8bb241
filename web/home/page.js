import { addressOf } from '../api/address.js';
import { sleep } from '../api/connection.js';
import { createGame, loadRulesets, pageOf } from '../api/games.js';
import { identityChanges, me } from '../api/identity.js';
import { awaitingNews } from '../api/live.js';
import { refreshName } from '../api/player.js';
import { openers } from '../archive/opener.js';
import { button, form, leaveFor } from '../ui/controls.js';
import { fill, html } from '../ui/dom.js';
import { report } from '../ui/notices.js';
import { newcomerFields } from '../player/name.js';
import { catalogue } from './catalogue.js';
import { contactList } from './contacts.js';
import { gameLists } from './lists.js';
import { picture } from './picture.js';
import { openScoreSetup, openSetup } from './setup/dialog.js';

/** The public lists are looked at so often; the player's own follows their stream. */
const REFRESH_MS = 15_000;
const BUSIEST_REFRESH_MS = 1000;

/** The games take several screens, and the lists lie beyond them. */
const shortcuts = () =>
  html(
    'nav',
    { class: 'row shortcuts', 'aria-label': 'On this page' },
    html('a', { href: '#games' }, 'All the games'),
    html('a', { href: '#tables' }, 'Open tables and the archive'),
  );

/** @param {() => Promise<unknown>} refresh */
async function followMyGames(refresh) {
  const nextNews = awaitingNews('game', () => !document.hidden);
  for (;;) {
    await sleep(BUSIEST_REFRESH_MS);
    await nextNews();
    await refresh().catch(report);
  }
}

/** @param {HTMLElement} main */
export async function showHome(main) {
  const rulesets = await loadRulesets();
  const [featured] = rulesets;

  /** @param {Ruleset} ruleset */
  async function playBots({ id, seats }) {
    // A newcomer begins, rather than first watching moves that they cannot yet follow.
    const first_seat = me() ? null : 0;
    const game = await createGame({
      ruleset: id,
      first_seat,
      seats: seats.map(({ seat }) => (seat === 0 ? 'me' : 'bot:easy')),
    });
    await leaveFor(pageOf(game));
  }

  const hero = html(
    'section',
    { class: 'hero' },
    html(
      'div',
      { class: 'stack' },
      html('p', { class: 'rubric' }, 'From the Book of Games of Alfonso X, 1283'),
      html('h1', {}, 'Race the seasons round the year'),
      html(
        'p',
        { class: 'lead' },
        'A king’s game of dice and counters for four. There is nothing to sign up for, and you learn it as you play.',
      ),
      form(
        'stack start',
        () => playBots(featured),
        newcomerFields(),
        html('button', { class: 'primary' }, `Play ${featured.name} against bots`),
        button('Set up a game', () => openSetup(rulesets, featured)),
        button('Keep score at a real board', () => openScoreSetup(rulesets, featured), { class: 'plain' }),
      ),
    ),
    picture(featured),
  );

  const lists = gameLists(rulesets);
  const contacts = contactList((rival) => openSetup(rulesets, featured, rival));
  lists.archive.element.append(
    html('a', { href: addressOf('/archive') }, 'Search the archive, and see the standings'),
    openers(),
  );
  fill(
    main,
    html(
      'div',
      { class: 'home' },
      hero,
      lists.mine.element,
      shortcuts(),
      catalogue(rulesets, { playBots, setUp: (ruleset) => openSetup(rulesets, ruleset) }),
      html(
        'div',
        { id: 'tables', class: 'lists' },
        lists.open.element,
        lists.running.element,
        lists.archive.element,
        lists.opened.element,
        contacts.element,
      ),
    ),
  );

  function refresh() {
    if (!document.hidden)
      for (const list of [...Object.values(lists), contacts]) list.refresh().catch(report);
  }
  identityChanges.addEventListener('change', refresh);
  document.addEventListener('visibilitychange', refresh);
  setInterval(refresh, REFRESH_MS);
  refresh();
  refreshName().catch(report);
  followMyGames(lists.mine.refresh);
}
