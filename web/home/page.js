import { createGame, loadRulesets, pageOf } from '../api/games.js';
import { identityChanges, me } from '../api/identity.js';
import { refreshName } from '../api/player.js';
import { button, form, leaveFor } from '../ui/controls.js';
import { fill, html } from '../ui/dom.js';
import { report } from '../ui/notices.js';
import { newcomerName } from '../ui/profile.js';
import { equipment, openRules } from '../ui/rules.js';
import { archiveOpener } from './archive.js';
import { gameLists } from './lists.js';
import { picture } from './picture.js';
import { openSetup } from './setup/dialog.js';

const REFRESH_MS = 15_000;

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
        newcomerName(),
        html('button', { class: 'primary' }, `Play ${featured.name} against bots`),
        button('Set up a game', () => openSetup(rulesets, featured)),
      ),
    ),
    picture(featured),
  );

  /** @param {Ruleset} ruleset */
  const card = (ruleset) =>
    html(
      'article',
      { class: 'card ruleset', 'aria-label': ruleset.name },
      picture(ruleset),
      html('div', {}, html('h3', {}, ruleset.name), html('p', { class: 'quiet' }, equipment(ruleset))),
      html('p', { class: 'summary' }, ruleset.summary),
      html(
        'div',
        { class: 'row' },
        button('Play bots', () => playBots(ruleset)),
        button('Set up', () => openSetup(rulesets, ruleset), { class: 'plain' }),
        button('Rules', () => openRules(ruleset), { class: 'plain' }),
      ),
    );

  const lists = gameLists(rulesets);
  lists.archive.element.append(archiveOpener(rulesets));
  fill(
    main,
    html(
      'div',
      { class: 'home' },
      hero,
      lists.mine.element,
      html(
        'section',
        {},
        html('h2', { class: 'ruled' }, 'The games'),
        html('div', { class: 'rulesets' }, ...rulesets.map(card)),
      ),
      html('div', { class: 'lists' }, lists.open.element, lists.running.element, lists.archive.element),
    ),
  );

  function refresh() {
    if (!document.hidden) for (const list of Object.values(lists)) list.refresh().catch(report);
  }
  identityChanges.addEventListener('change', refresh);
  document.addEventListener('visibilitychange', refresh);
  setInterval(refresh, REFRESH_MS);
  refresh();
  refreshName().catch(report);
}
