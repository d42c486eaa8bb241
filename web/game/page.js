import { isMyTurn } from '../api/games.js';
import { identityChanges } from '../api/identity.js';
import { fill, html } from '../ui/dom.js';
import { setTitle } from '../ui/title.js';
import { bulletinPanel } from './company/bulletin.js';
import { chatPanel } from './company/chat.js';
import { endingPanel } from './company/ending.js';
import { heading } from './company/heading.js';
import { lobbyPanel } from './company/lobby.js';
import { focusKeeper } from './focus.js';
import { shownStatus } from './scene.js';
import { seatStrip } from './seats.js';
import { RECORD_PANELS, boardPanel, openSitting, runSitting } from './surface.js';
import { toolsPanel } from './tools.js';
import { turnPanel } from './turn.js';

/**
 * @param {HTMLElement} main
 * @param {string} id
 */
export async function showGame(main, id) {
  const sitting = await openSitting(id);
  const { table } = sitting;
  const [seats, board] = [seatStrip(sitting), boardPanel(sitting)];
  const side = [
    lobbyPanel,
    turnPanel,
    bulletinPanel,
    endingPanel,
    chatPanel,
    ...RECORD_PANELS,
    toolsPanel,
  ].map((panel) => panel(sitting));
  const page = html(
    'div',
    { class: 'game' },
    heading(table),
    seats.element,
    board.element,
    html('div', { class: 'side' }, ...side.map(({ element }) => element)),
  );

  const keepingFocus = focusKeeper(page);
  const render = () =>
    keepingFocus(() => {
      const status = shownStatus(sitting);
      // Where the lobby was scrolled to, a phone's board would cover the first turn.
      if (page.dataset.status === 'waiting' && status !== 'waiting') scrollTo(0, 0);
      page.dataset.status = status;
      for (const panel of [seats, board, ...side]) panel.update();
      setTitle(isMyTurn(table.game) ? `Your turn · ${table.ruleset.name}` : table.ruleset.name);
    });
  identityChanges.addEventListener('change', render);
  fill(main, page);
  await runSitting(sitting, render);
}
