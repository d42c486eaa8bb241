import { t } from '../text/messages.js';
import { button } from '../ui/controls.js';
import { html, redraw } from '../ui/render.js';
import { byGroup, keyFacts, openRules } from '../ui/rules.js';
import { picture } from './picture.js';

/** @type {Set<Ruleset>} drawing every board at once would hold up a phone, so each waits until it is nearly in view */
const nearView = new Set();

/** @param {Ruleset} ruleset */
function thumbnail(ruleset) {
  /** @param {Element} frame */
  function mounted(frame) {
    const observer = new IntersectionObserver(
      (entries) => {
        if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
        observer.disconnect();
        nearView.add(ruleset);
        redraw();
      },
      { rootMargin: '300px' },
    );
    observer.observe(frame);
  }
  return html('div', { class: 'thumbnail', mounted }, nearView.has(ruleset) && picture(ruleset));
}

/**
 * A card for every game, by group.
 * @param {Ruleset[]} rulesets
 * @param {Record<'playBots' | 'setUp', (ruleset: Ruleset) => unknown>} actions
 */
export function allGames(rulesets, { playBots, setUp }) {
  /** @param {Ruleset} ruleset */
  const card = (ruleset) =>
    html(
      'article',
      { class: 'card ruleset', 'aria-label': ruleset.name },
      thumbnail(ruleset),
      html(
        'div',
        {},
        html(
          'h4',
          {},
          ruleset.name,
          ruleset.reconstruction && [' ', html('small', { class: 'accent' }, t('a_reconstruction'))],
        ),
        html('p', { class: 'muted' }, keyFacts(ruleset)),
      ),
      html('p', { class: 'summary' }, ruleset.summary),
      html(
        'div',
        { class: 'row' },
        button(t('play_bots'), () => playBots(ruleset)),
        button(t('set_up'), () => setUp(ruleset), { class: 'plain' }),
        button(t('rules'), () => openRules(ruleset), { class: 'plain' }),
      ),
    );
  return html(
    'section',
    { id: 'games', class: 'all-games' },
    html('h2', { class: 'divider' }, t('all_games_title')),
    byGroup(rulesets).map(({ label, description, members }) => [
      html('h3', {}, label),
      html('p', { class: 'muted' }, description),
      html('div', { class: 'rulesets' }, members.map(card)),
    ]),
  );
}
