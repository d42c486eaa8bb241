import { get, request, serverNow } from '../api/http.js';
import { momentInWords } from '../record/terms.js';
import { counted } from '../record/words.js';
import { button, field, form, loaded, select } from '../ui/controls.js';
import { html } from '../ui/dom.js';

const DAY_MS = 86_400_000;
/** A day that is begun costs a whole one, and this clock may be a little ahead of the server's. */
const MARGIN_MS = 60_000;

export function awaySection() {
  const comeBack = () => request('DELETE', '/v1/me/away').then(section.reload);

  /** @param {number} daysLeft */
  function leaveForm(daysLeft) {
    const days = select(
      Array.from({ length: daysLeft }, (_, index) => [String(index + 1), counted(index + 1, 'day')]),
    );
    async function leave() {
      const until = new Date(serverNow() + Number(days.value) * DAY_MS - MARGIN_MS).toISOString();
      await request('PUT', '/v1/me/away', { body: { until } });
      await section.reload();
    }
    return form('inline', leave, field('Be away for', days), html('button', {}, 'Go away'));
  }

  const section = loaded(async () => {
    const { away_until, away_days_left } = await get('/v1/me');
    if (away_until)
      return [
        html('p', {}, `You are away until ${momentInWords(away_until)}, or until you next roll or move.`),
        html('div', {}, button('I am back', comeBack)),
      ];
    return [
      html(
        'p',
        {},
        'While you are away, nobody can claim a game from you, and clocks of a day or more wait. ',
        `You have ${counted(away_days_left, 'day')} left to take.`,
      ),
      away_days_left > 0 && leaveForm(away_days_left),
    ];
  });
  return section.element;
}
