import { t } from '../text/messages.js';
import { button } from '../ui/controls.js';
import { html } from '../ui/render.js';
import { byGroup, keyFacts, openRules } from '../ui/rules.js';
import { picture } from './picture.js';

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
      { class: 'card ruleset', 'aria-label': ruleset.display_name },
      picture(ruleset),
      html(
        'div',
        {},
        html(
          'h4',
          {},
          ruleset.display_name,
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
