import { withQuery } from '../api/address.js';
import { PLAYED_OUT } from '../api/games.js';
import { me } from '../api/identity.js';
import { gameList } from '../archive/list.js';

const MY_LISTS = ['turn=mine', 'status=waiting', 'status=active&playing=true', ''].map(
  (query) => `/v1/me/games?${query}`,
);

/** @param {Ruleset[]} rulesets */
export const gameLists = (rulesets) => ({
  mine: gameList(rulesets, { title: 'My games', paths: () => (me() ? MY_LISTS : []) }),
  opened: gameList(rulesets, {
    title: 'Archives I have opened',
    paths: () => (me() ? ['/v1/me/games?imported=true'] : []),
  }),
  open: gameList(rulesets, {
    title: 'Open tables',
    paths: () => ['/v1/games?open=true'],
    whenEmpty: 'Nobody is looking for a player. Set up a game with a seat for anyone, and it shows here.',
  }),
  running: gameList(rulesets, {
    title: 'Being played',
    paths: () => ['/v1/games?status=active'],
    whenEmpty: 'No game to watch just now.',
  }),
  archive: gameList(rulesets, {
    title: 'Archive',
    paths: () => [withQuery('/v1/games', PLAYED_OUT)],
    whenEmpty: 'Finished games are kept here, to replay and to check.',
  }),
});
