import { button } from '../ui/controls.js';
import { fill, html } from '../ui/dom.js';
import { byGroup, character, openRules } from '../ui/rules.js';
import { picture } from './picture.js';

/**
 * Drawing every board at once would hold up a phone, so each waits until it is nearly in view.
 * @param {Ruleset} ruleset
 */
function thumbnail(ruleset) {
  const frame = html('div', { class: 'thumbnail' });
  const observer = new IntersectionObserver(
    (entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      fill(frame, picture(ruleset));
    },
    { rootMargin: '300px' },
  );
  observer.observe(frame);
  return frame;
}

/**
 * Every game, among those like it.
 * @param {Ruleset[]} rulesets
 * @param {Record<'playBots' | 'setUp', (ruleset: Ruleset) => unknown>} deeds
 */
export function catalogue(rulesets, { playBots, setUp }) {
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
          ruleset.reconstruction && html('small', { class: 'rubric' }, ' a reconstruction'),
        ),
        html('p', { class: 'quiet' }, character(ruleset)),
      ),
      html('p', { class: 'summary' }, ruleset.summary),
      html(
        'div',
        { class: 'row' },
        button('Play bots', () => playBots(ruleset)),
        button('Set up', () => setUp(ruleset), { class: 'plain' }),
        button('Rules', () => openRules(ruleset), { class: 'plain' }),
      ),
    );
  return html(
    'section',
    { id: 'games', class: 'catalogue' },
    html('h2', { class: 'ruled' }, 'The games'),
    ...byGroup(rulesets).flatMap(({ label, description, members }) => [
      html('h3', {}, label),
      html('p', { class: 'quiet' }, description),
      html('div', { class: 'rulesets' }, ...members.map(card)),
    ]),
  );
}
