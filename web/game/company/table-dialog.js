import { isMyTurn, mySeats } from '../../api/games.js';
import { me } from '../../api/identity.js';
import { blockList } from '../../player/people.js';
import { momentInWords } from '../../record/terms.js';
import { button, openDialog } from '../../ui/controls.js';
import { html } from '../../ui/dom.js';
import { callOffButton, hasAskedToCallOff, rivals, stillPlays } from './adjourning.js';
import { mayEditDetails, openDetails } from './details.js';
import { termsList } from './terms.js';

/** @import {Table} from '../table.js' */

/**
 * @param {Table} table
 * @param {() => void} onDone
 */
function waysOut(table, onDone) {
  const { game } = table;
  if (!stillPlays(game) || hasAskedToCallOff(game)) return [];
  const isAlone = rivals(game).length === 0;
  const claimable = !isMyTurn(game) && game.claimable_at;
  return [
    html('h3', {}, 'If it cannot be finished'),
    html(
      'p',
      {},
      `${isAlone ? 'You can end it' : 'If everybody agrees, it ends'} where it stands, with no winner.`,
    ),
    html('div', {}, callOffButton(table, isAlone ? 'Leave it unfinished' : 'Ask to call it off', onDone)),
    claimable &&
      html(
        'p',
        {},
        `If nothing is played by ${momentInWords(claimable)}, you may put the absent player out.`,
      ),
  ];
}

/**
 * A game's terms, and what can be done about the game and the people in it.
 * @param {Table} table
 */
export function openTable(table) {
  const { game } = table;
  const others = game.seats.flatMap(({ player }) => (player?.name && player.id !== me()?.id ? [player] : []));
  const hasCompany = mySeats(game).length > 0 && others.length > 0;
  const edit = () => {
    dialog.close();
    openDetails(table);
  };
  const dialog = openDialog(
    'At this table',
    termsList(table),
    mayEditDetails(game) && html('div', {}, button('Edit the details', edit)),
    ...waysOut(table, () => dialog.close()),
    hasCompany && html('h3', {}, 'People'),
    hasCompany && blockList(() => others),
  );
}
