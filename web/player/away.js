import { get, request, serverNow } from '../api/http.js';
import { range } from '../board/geometry.js';
import { dateAndTime, duration, paragraph } from '../text/format.js';
import { t } from '../text/messages.js';
import { bound, button, field, form, select } from '../ui/controls.js';
import { html } from '../ui/render.js';
import { loadResource } from '../ui/resource.js';

const DAY_SECONDS = 86_400;
/** A day that is begun costs a whole one, and this clock may be a little ahead of the server's. */
const MARGIN_SECONDS = 60;

/** @returns {() => Child} its view */
export function awaySection() {
  const player = loadResource(() => get('/v1/me'));
  const choice = { days: '1' };
  const comeBack = () => request('DELETE', '/v1/me/away').then(player.load);

  async function goAway() {
    const seconds = Number(choice.days) * DAY_SECONDS - MARGIN_SECONDS;
    await request('PUT', '/v1/me/away', {
      body: { until: new Date(serverNow() + seconds * 1000).toISOString() },
    });
    choice.days = '1';
    await player.load();
  }

  /** @param {string} until */
  const whileAway = (until) => [
    html('p', {}, t('away_until', { time: dateAndTime(until) })),
    html('div', {}, button(t('away_end'), comeBack)),
  ];

  /** @param {number} count of days left to take */
  function whileHere(count) {
    const days = range(count).map((index) => [index + 1, duration((index + 1) * DAY_SECONDS)]);
    return [
      html('p', {}, paragraph(t('away_effect'), t('away_days_left', { count }))),
      count > 0 &&
        form(
          'inline',
          goAway,
          field(t('away_for'), select(bound(choice, 'days'), days)),
          html('button', {}, t('away_begin')),
        ),
    ];
  }

  return () =>
    player.view(({ away_until, away_days_left }) =>
      away_until ? whileAway(away_until) : whileHere(away_days_left),
    );
}
