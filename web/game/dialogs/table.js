import { isMyTurn, mySeats } from '../../api/games.js';
import { me } from '../../api/identity.js';
import { blocksSection } from '../../player/blocks.js';
import { termsOf } from '../../record/terms.js';
import { dateAndTime } from '../../text/format.js';
import { t } from '../../text/messages.js';
import { button } from '../../ui/controls.js';
import { openDialog } from '../../ui/dialogs.js';
import { html } from '../../ui/render.js';
import { mySeatsInPlay } from '../state/state.js';
import { callOffButton, hasAskedToCallOff, otherPeopleInPlay } from './call-off.js';
import { mayEditDetails, openDetails } from './details.js';
import { listingButton } from './scorekeeper.js';

/** @param {GameStore} store */
export const termsList = ({ game, ruleset }) =>
  html(
    'dl',
    { class: 'terms' },
    termsOf(game, ruleset).map(([subject, term]) => [html('dt', {}, subject), html('dd', {}, term)]),
  );

/**
 * @param {GameStore} store
 * @param {() => void} onDone
 */
function callOffSection(store, onDone) {
  const { game } = store;
  if (mySeatsInPlay(game).length === 0 || hasAskedToCallOff(game)) return null;
  const isAlone = otherPeopleInPlay(game).length === 0;
  const claimable = !isMyTurn(game) && game.claimable_at;
  return [
    html('h3', {}, t('call_off_heading')),
    html('p', {}, isAlone ? t('call_off_alone') : t('call_off_together')),
    html('div', {}, callOffButton(store, isAlone ? t('call_off_leave') : t('call_off_ask'), onDone)),
    claimable && html('p', {}, t('claim_from', { time: dateAndTime(claimable) })),
  ];
}

/**
 * A game's terms, and what can be done about the game and the people in it.
 * @param {GameStore} store
 */
export function openTableOptions(store) {
  const others = store.game.seats.flatMap(({ player }) =>
    player?.name && player.id !== me()?.id ? [player] : [],
  );
  const blocks = mySeats(store.game).length > 0 && others.length > 0 && blocksSection(() => others);
  function edit() {
    close();
    openDetails(store);
  }
  /** @returns {Child} */
  const view = () => [
    termsList(store),
    html(
      'div',
      { class: 'row' },
      mayEditDetails(store.game) && button(t('details_edit'), edit),
      listingButton(store),
    ),
    callOffSection(store, close),
    blocks && [html('h3', {}, t('people')), blocks()],
  ];
  const { close } = openDialog(t('table_title'), view);
}
