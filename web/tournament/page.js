import { addressOf, dropFragment, fragmentParameter, linkTo, withQuery } from '../api/address.js';
import { loadRuleset } from '../api/games.js';
import { get } from '../api/http.js';
import { ensurePlayer } from '../api/player.js';
import { failurePage, showPage } from '../app.js';
import { openNotices } from '../player/notices.js';
import { signUpFields } from '../player/sign-up.js';
import { timeoutRule } from '../record/terms.js';
import { calendarDate, duration, paragraph } from '../text/format.js';
import { t } from '../text/messages.js';
import { button, form, shareableLink } from '../ui/controls.js';
import { openDialog } from '../ui/dialogs.js';
import { html, redraw } from '../ui/render.js';
import { openRules } from '../ui/rules.js';
import { openAddTable } from './add-table.js';
import { entrantsView } from './entrants.js';
import { progressOf } from './list.js';
import { openInvitations, openSettings } from './manage.js';
import { standingsView } from './standings.js';
import { TournamentStore } from './store.js';
import { tablesView } from './tables.js';

/** @param {string} link */
const qrCode = (link) =>
  html('img', { class: 'qr', src: withQuery(addressOf('/web/qr.svg'), { link }), alt: t('tournament_qr') });

/**
 * What a link in the address offers, until it has been accepted.
 * @param {TournamentStore} store
 */
function invitation(store) {
  const [entering, organising] = ['enter', 'organise'].map(fragmentParameter);
  if (entering ? store.myEntry || !store.isOpen : !organising || store.isOrganiser) return null;
  async function accept() {
    await ensurePlayer();
    await store.change('POST', entering ? '/entrants' : '/organisers', { invite: entering ?? organising });
    dropFragment();
    if (entering) openNotices();
  }
  const { turn_seconds, on_timeout } = store.tournament;
  return form(
    'card stack controls',
    accept,
    html(
      'p',
      {},
      entering
        ? paragraph(
            t('tournament_enter_explained', { time: duration(Number(turn_seconds)) }),
            timeoutRule(on_timeout),
          )
        : t('tournament_organise_explained'),
    ),
    signUpFields(),
    html('button', { class: 'primary' }, entering ? t('tournament_enter') : t('tournament_organise')),
  );
}

/**
 * The organiser's next step.
 * @param {TournamentStore} store
 */
function nextStep(store) {
  const { round, tables, entrants, version } = store.tournament;
  if (!store.isOrganiser || !store.isOpen) return null;
  if (store.isFree) return button(t('table_add'), () => openAddTable(store), { class: 'primary' });
  if (store.isOnline && round > 0) return null;
  if (entrants.length < 2)
    return (
      store.isOnline &&
      button(t('tournament_invite_players'), () => openInvitations(store), { class: 'primary' })
    );
  const latest = tables.filter((table) => table.round === round);
  const open = tables.filter(({ places }) => !places).length;
  if (open === 0)
    return button(
      t('round_pair', { round: round + 1 }),
      () => store.change('POST', '/rounds', { expected_version: version }),
      { class: 'primary' },
    );
  return [
    html('p', {}, t('round_open_tables', { count: open })),
    latest.every(({ places, game }) => !places && !game) &&
      button(t('round_take_back'), () => store.change('DELETE', `/rounds/${round}`), { class: 'plain' }),
  ];
}

/**
 * `#screen` leaves out the controls, for a big screen.
 * @param {string} id
 * @returns {Promise<Page>}
 */
export async function tournamentPage(id) {
  const tournament = await get(`/v1/tournaments/${id}`);
  const store = new TournamentStore(tournament, await loadRuleset(tournament.ruleset, tournament.options));
  store.follow().catch((error) => showPage(failurePage(error)));
  addEventListener('hashchange', redraw);
  const link = linkTo(`/tournaments/${id}`);
  const share = () =>
    openDialog(t('share'), () => [shareableLink(t('tournament_link_watch'), link), qrCode(link)]);

  function view() {
    const { title, place, date } = store.tournament;
    const facts = [
      title && store.ruleset.display_name,
      place,
      date && calendarDate(date),
      progressOf(store.tournament),
    ];
    return html(
      'div',
      { class: location.hash === '#screen' ? 'tournament screen' : 'tournament' },
      html(
        'header',
        {},
        html(
          'div',
          {},
          html('h1', {}, html('bdi', {}, store.title)),
          html('p', { class: 'muted' }, facts.filter(Boolean).join(' · ')),
        ),
        qrCode(link),
      ),
      html(
        'nav',
        { class: 'row controls', 'aria-label': t('tools') },
        button(t('rules'), () => openRules(store.ruleset), { class: 'plain' }),
        button(t('share'), share, { class: 'plain' }),
        html('a', { href: '#screen' }, t('tournament_screen')),
        button(t('print'), () => print(), { class: 'plain' }),
        store.isOrganiser && [
          button(t('tournament_invite'), () => openInvitations(store), { class: 'plain' }),
          button(t('tournament_settings'), () => openSettings(store), { class: 'plain' }),
        ],
      ),
      invitation(store),
      html('div', { class: 'row controls next-step' }, nextStep(store)),
      html(
        'div',
        { class: 'columns', 'data-status': store.tournament.status },
        tablesView(store),
        standingsView(store),
      ),
      entrantsView(store),
    );
  }
  return { view, title: () => store.title };
}
