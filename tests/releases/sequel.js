import { play } from '../support/play.js';

/** Plays a few more turns, the same way each time. The secret fixes the dice, so only the rules could differ. */
export const playOn = (players, game) =>
  play(players, game, { seed: 7, until: ({ version }) => version >= game.version + 24 });
